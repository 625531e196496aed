//! A comments part, which holds what Excel now calls notes (ECMA-376 part 1, 18.7).

use super::element::{cell_of, content_text, each_named};
use super::text::read_rich;
use crate::error::Result;
use crate::extras::Comment;
use crate::limits::{Limit, Meter};
use crate::xml::Reader;

/// Reads the notes from before the root element.
pub(super) fn read(reader: &mut Reader) -> Result<Vec<Comment>> {
    let mut memory = reader.limits().meter(Limit::ListBytes);
    let (mut authors, mut notes) = (Vec::new(), Vec::new());
    reader.root()?;
    while let Some(tag) = reader.child()? {
        match tag.local_name() {
            "authors" => each_named(reader, "author", |reader| {
                let author = content_text(reader)?;
                memory.add_item(&author, author.len())?;
                authors.push(author);
                Ok(())
            })?,
            "commentList" => read_list(reader, &authors, &mut notes, &mut memory)?,
            _ => reader.skip()?,
        }
    }
    reader.finish().map(|()| notes)
}

fn read_list(
    reader: &mut Reader,
    authors: &[String],
    notes: &mut Vec<Comment>,
    memory: &mut Meter,
) -> Result<()> {
    while let Some(tag) = reader.child()? {
        if tag.local_name() != "comment" {
            reader.skip()?;
            continue;
        }
        let author = (tag.parsed::<usize>("authorId")?).and_then(|id| authors.get(id));
        let mut note = Comment {
            position: cell_of(&tag)?,
            author: author.filter(|author| !author.is_empty()).cloned(),
            text: String::new(),
        };
        each_named(reader, "text", |reader| {
            note.text = reader.whole(|scanner, element| {
                let mut text = String::new();
                read_rich(scanner, element, &mut text).map(|()| text)
            })?;
            Ok(())
        })?;
        note.count_towards(memory)?;
        notes.push(note);
    }
    Ok(())
}
