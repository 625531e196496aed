//! A file's text inside a message, where it must stay short and harmless to a terminal.

use std::borrow::Cow;
use std::fmt::{self, Write};

/// Prints text between double quotes, shortened, with control characters escaped.
pub struct Quoted<'a>(pub &'a str);

/// As [`Quoted`], without the quotes and with room for a sentence.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", Escaped(&shortened(self.0, 60)))
    }
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = shortened(self.0, 300);
        if !text.contains(steers_terminal) {
            return f.write_str(&text);
        }
        text.chars().try_for_each(|c| match steers_terminal(c) {
            true => c.escape_default().fmt(f),
            false => f.write_char(c),
        })
    }
}

/// Control characters, line separators, and the marks that reorder text.
fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text, cut after a number of characters.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most {
        return text.into();
    }
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
