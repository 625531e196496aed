//! Ways to read the elements of the parts that hold no cells.

use super::text::decode_escapes;
use crate::error::{Error, Result};
use crate::position::{Position, Range};
use crate::xml::{Reader, Tag};

/// Visits the start tag of each child of a name, and leaves the innermost element.
pub(super) fn each_child(
    reader: &mut Reader,
    name: &str,
    mut visit: impl FnMut(&Tag<'_>) -> Result<()>,
) -> Result<()> {
    while let Some(tag) = reader.child()? {
        if tag.local_name() == name {
            visit(&tag)?;
        }
        reader.skip()?;
    }
    Ok(())
}

/// An attribute of the type `ST_Xstring`; empty if it is absent.
pub(super) fn attribute_text(tag: &Tag<'_>, name: &str) -> Result<String> {
    let mut text = tag.attribute(name)?.unwrap_or_default().into_owned();
    decode_escapes(&mut text, 0);
    Ok(text)
}

/// Has `read` take each child of a name to its end, and leaves the innermost element.
pub(super) fn each_named(
    reader: &mut Reader,
    name: &str,
    mut read: impl FnMut(&mut Reader) -> Result<()>,
) -> Result<()> {
    while let Some(tag) = reader.child()? {
        if tag.local_name() == name {
            read(reader)?;
        } else {
            reader.skip()?;
        }
    }
    Ok(())
}

/// Leaves an element of the type `ST_Xstring`, and returns its text.
pub(super) fn content_text(reader: &mut Reader) -> Result<String> {
    let mut text = reader.text()?;
    decode_escapes(&mut text, 0);
    Ok(text)
}

/// The cell that a comment is on.
pub(super) fn cell_of(comment: &Tag<'_>) -> Result<Position> {
    let range = comment.parsed("ref")?;
    (range.map(Range::first)).ok_or_else(|| Error::damaged("a comment is on no cell"))
}
