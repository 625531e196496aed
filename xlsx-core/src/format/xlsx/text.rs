//! SpreadsheetML's text: runs of rich text, and `_xHHHH_` escapes.

use crate::limits::Limit;
use crate::xml::{Scanner, Step, Tag};

/// Appends the text of an `si`, `is` or `text` element: its runs joined, without phonetic ones.
pub(super) fn read_rich(
    scanner: &mut Scanner<'_>,
    element: &Tag<'_>,
    out: &mut String,
) -> Step<()> {
    let start = out.len();
    while let Some(child) = scanner.child(element)? {
        match child.local_name() {
            "t" => read_plain(scanner, &child, out)?,
            "r" => {
                while let Some(part) = scanner.child(&child)? {
                    match part.local_name() {
                        "t" => read_plain(scanner, &part, out)?,
                        _ => scanner.skip(&part)?,
                    }
                }
            }
            _ => scanner.skip(&child)?,
        }
        scanner
            .limits()
            .check(Limit::CellBytes, (out.len() - start) as u64)?;
    }
    Ok(())
}

/// Appends the text of an element of the type `ST_Xstring`.
#[inline]
pub(super) fn read_plain(
    scanner: &mut Scanner<'_>,
    element: &Tag<'_>,
    out: &mut String,
) -> Step<()> {
    let start = out.len();
    scanner.text(element, out)?;
    decode_escapes(out, start);
    Ok(())
}

/// Decodes the escapes in `text[start..]` (ECMA-376 part 1, 22.9.2.19).
#[inline]
pub(super) fn decode_escapes(text: &mut String, start: usize) {
    if text.as_bytes()[start..]
        .windows(2)
        .any(|pair| pair == b"_x")
    {
        let escaped = text.split_off(start);
        append_decoded(&escaped, text);
    }
}

fn append_decoded(mut escaped: &str, out: &mut String) {
    while let Some(underscore) = escaped.find('_') {
        out.push_str(&escaped[..underscore]);
        escaped = &escaped[underscore..];
        // Half a surrogate pair is no character, and stays as it is spelled.
        let (character, len) = match char::decode_utf16(code_units(escaped)).next() {
            Some(Ok(character)) => (character, character.len_utf16() * ESCAPE_LEN),
            _ => ('_', 1),
        };
        out.push(character);
        escaped = &escaped[len..];
    }
    out.push_str(escaped);
}

const ESCAPE_LEN: usize = "_x0000_".len();

/// The values of the escapes with which the text starts.
fn code_units(text: &str) -> impl Iterator<Item = u16> {
    text.as_bytes()
        .chunks_exact(ESCAPE_LEN)
        .map_while(|escape| {
            let [b'_', b'x', digits @ .., b'_'] = escape else {
                return None;
            };
            digits.iter().try_fold(0, |unit, &digit| {
                Some(unit << 4 | char::from(digit).to_digit(16)? as u16)
            })
        })
}
