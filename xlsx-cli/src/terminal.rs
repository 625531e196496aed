//! Keeps a workbook's text from acting on a terminal.

use std::fmt::Display;
use std::io::{self, Write};

/// Whether a character controls a terminal or reorders the text around it.
pub(crate) fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out active characters as JSON would, except the `kept`.
pub(crate) fn escape(text: &str, kept: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for next in text.chars() {
        match next {
            _ if kept.contains(&next) || !is_active(next) => escaped.push(next),
            '\n' | '\r' | '\t' => escaped.extend(next.escape_default()),
            _ => escaped += &format!("\\u{:04x}", u32::from(next)),
        }
    }
    escaped
}

/// Prints one line on standard error.
pub(crate) fn report(message: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "xlsx: {}", escape(&message.to_string(), &[]));
}

pub(crate) fn report_uncalculated(count: u64) {
    if count > 0 {
        report(format_args!(
            "left out {} saved without a result; open and save the file in a spreadsheet program",
            counted(count, "formula")
        ));
    }
}

/// `1 cell` or `2 cells`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
