//! Knows a cell by sight when it is spelled like an earlier one of its column.
//!
//! Nine tenths of a cell's bytes are names that never change. Comparing them is far cheaper than
//! scanning them, and whatever does not match goes to the scanner.

use super::cell::Head;
use super::local;
use crate::xml::Tag;
use crate::xml::search::find_any;

/// Longer text between two gaps is not worth remembering.
const LONGEST_PIECE: usize = 400;

/// A cell element with gaps for what differs from cell to cell.
#[derive(Default)]
struct Spelling {
    head: Head,
    /// Up to the formula's quote; empty if there is no formula.
    before_formula: String,
    /// On to the value's quote; empty if there is no value.
    before_value: String,
    /// On to the text of the one paragraph, or to the end of an empty element.
    before_text: String,
    /// The end tags; empty for an empty element.
    after_text: String,
}

/// A cell that was known by sight.
pub(super) struct Sighted<'a> {
    pub(super) head: Head,
    pub(super) value: &'a str,
    pub(super) text: Option<&'a str>,
    pub(super) len: usize,
}

/// The last two spellings of a column, so that blanks or stripes among its cells cost nothing.
#[derive(Default)]
pub(super) struct Spellings([Spelling; 2]);

impl Spellings {
    #[inline]
    pub(super) fn recognize<'a>(&self, xml: &'a str) -> Option<Sighted<'a>> {
        self.0.iter().find_map(|spelling| spelling.recognize(xml))
    }

    /// Learns from a tag whose value is in the attribute of this name.
    pub(super) fn remember(&mut self, tag: &Tag<'_>, head: Head, value_name: &str) {
        self.0.swap(0, 1);
        if self.0[0].learn(tag, head, value_name).is_none() {
            self.0[0] = Spelling::default();
        }
    }
}

impl Spelling {
    #[inline(always)]
    fn recognize<'a>(&self, xml: &'a str) -> Option<Sighted<'a>> {
        // A gap ends at any character that would need decoding, and the next piece then fails.
        let (mut rest, mut value, mut text) = (xml, "", None);
        if !self.before_formula.is_empty() {
            gap(&mut rest, &self.before_formula, [b'"', b'<'])?;
        }
        if !self.before_value.is_empty() {
            value = gap(
                &mut rest,
                &self.before_value,
                [b'"', b'<', b'&', b'\t', b'\r', b'\n'],
            )?;
        }
        let last = if self.after_text.is_empty() {
            &self.before_text
        } else {
            text = Some(gap(&mut rest, &self.before_text, [b'<', b'&', b'\r'])?);
            &self.after_text
        };
        (!last.is_empty() && rest.starts_with(last)).then(|| Sighted {
            head: self.head,
            value,
            text,
            len: xml.len() - rest.len() + last.len(),
        })
    }

    fn learn(&mut self, tag: &Tag<'_>, head: Head, value_name: &str) -> Option<()> {
        self.head = head;
        let Self {
            before_formula,
            before_value,
            before_text: piece,
            after_text,
            ..
        } = self;
        for text in [&mut *before_formula, before_value, piece, after_text] {
            text.clear();
        }
        piece.extend(["<", tag.name]);
        let mut copied = 0;
        for attribute in tag.attributes() {
            let attribute = attribute.ok()?;
            let before = match local(attribute.name) {
                "formula" if before_value.is_empty() => &mut *before_formula,
                name if name == value_name => &mut *before_value,
                _ => continue,
            };
            let start = attribute.raw.as_ptr().addr() - tag.attributes.as_ptr().addr();
            piece.push_str(&tag.attributes[copied..start]);
            if !before.is_empty() || !piece.ends_with('"') || piece.len() > LONGEST_PIECE {
                return None;
            }
            std::mem::swap(before, piece);
            copied = start + attribute.raw.len();
        }
        piece.push_str(&tag.attributes[copied..]);
        if tag.is_empty {
            piece.push_str("/>");
        } else {
            piece.push_str("><text:p>");
            after_text.extend(["</text:p></", tag.name, ">"]);
        }
        (piece.len() <= LONGEST_PIECE).then_some(())
    }
}

/// Passes a known piece, and takes what lies between it and the first of some bytes.
#[inline(always)]
fn gap<'a, const N: usize>(rest: &mut &'a str, piece: &str, ends: [u8; N]) -> Option<&'a str> {
    let after = rest.strip_prefix(piece)?;
    let gap;
    (gap, *rest) = after.split_at(find_any(after.as_bytes(), 0, ends)?);
    Some(gap)
}
