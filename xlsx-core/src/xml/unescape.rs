//! Turns character data into the text that it stands for (XML 1.0, 2.11, 3.3.3 and 4.1).

use super::malformed;
use super::search::find_any;
use crate::error::{Quoted, Result};

/// Where character data stands, which decides what is special in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Context {
    Content,
    Cdata,
    Attribute,
}

impl Context {
    #[inline]
    pub(super) fn find_special(self, raw: &str) -> Option<usize> {
        let bytes = raw.as_bytes();
        match self {
            Self::Content => find_any(bytes, 0, [b'&', b'\r']),
            Self::Cdata => find_any(bytes, 0, [b'\r']),
            Self::Attribute => find_any(bytes, 0, [b'&', b'\r', b'\n', b'\t']),
        }
    }
}

pub(super) fn unescape(mut raw: &str, context: Context, out: &mut String) -> Result<()> {
    while let Some(special) = context.find_special(raw) {
        out.push_str(&raw[..special]);
        raw = &raw[special..];
        if let Some(rest) = raw.strip_prefix('&') {
            let resolved = rest
                .split_once(';')
                .and_then(|(name, rest)| Some((reference(name)?, rest)));
            let (character, rest) =
                resolved.ok_or_else(|| malformed(format!("{} is no entity", Quoted(raw))))?;
            out.push(character);
            raw = rest;
        } else {
            out.push(if context == Context::Attribute {
                ' '
            } else {
                '\n'
            });
            raw = raw.strip_prefix("\r\n").unwrap_or(&raw[1..]);
        }
    }
    out.push_str(raw);
    Ok(())
}

fn reference(name: &str) -> Option<char> {
    match name.as_bytes() {
        b"amp" => Some('&'),
        b"lt" => Some('<'),
        b"gt" => Some('>'),
        b"quot" => Some('"'),
        b"apos" => Some('\''),
        [b'#', b'x', first, ..] if first.is_ascii_hexdigit() => {
            char::from_u32(u32::from_str_radix(&name[2..], 16).ok()?)
        }
        [b'#', b'0'..=b'9', ..] => char::from_u32(name[1..].parse().ok()?),
        _ => None,
    }
}
