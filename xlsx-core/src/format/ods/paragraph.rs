//! The text of a cell or a note (ODF 1.3 part 3, 5.1 and 6.1).

use super::{attribute, count};
use crate::error::Result;
use crate::limits::Limit;
use crate::xml::{Event, Reader, Tag};

/// Joins paragraphs with line breaks at the end of a buffer.
pub(super) struct Paragraphs<'a> {
    out: &'a mut String,
    start: usize,
    pub(super) any: bool,
    /// The spaces that were given by their number.
    pub(super) counted_spaces: usize,
}

impl<'a> Paragraphs<'a> {
    #[inline]
    pub(super) fn new(out: &'a mut String) -> Self {
        Self {
            start: out.len(),
            out,
            any: false,
            counted_spaces: 0,
        }
    }

    /// Reads the paragraphs of the innermost element, and leaves it. Gives the author of a note.
    #[inline]
    pub(super) fn read(&mut self, reader: &mut Reader) -> Result<Option<String>> {
        let mut author = None;
        let depth = reader.depth();
        while reader.depth() >= depth {
            let Some(tag) = reader.child()? else {
                continue;
            };
            match tag.local_name() {
                "p" | "h" => self.read_one(reader)?,
                "list" | "list-item" => {}
                "creator" => author = Some(reader.text()?),
                _ => reader.skip()?,
            }
        }
        Ok(author)
    }

    #[inline]
    fn read_one(&mut self, reader: &mut Reader) -> Result<()> {
        if std::mem::replace(&mut self.any, true) {
            self.out.push('\n');
        }
        let depth = reader.depth();
        while reader.depth() >= depth {
            let mut spaces = 0;
            match reader.event()? {
                Event::Text(text) => text.append_to(self.out)?,
                Event::Start(tag) => match tag.local_name() {
                    "s" => spaces = count(&tag, "c")?.unwrap_or(1),
                    "tab" => self.out.push('\t'),
                    "line-break" => self.out.push('\n'),
                    _ if is_beside_the_text(&tag) => reader.skip()?,
                    _ => {}
                },
                Event::End => {}
            }
            let size = (self.out.len() - self.start) as u64 + u64::from(spaces);
            reader.limits().check(Limit::CellBytes, size)?;
            if spaces > 0 {
                self.out.push_str(&" ".repeat(spaces as usize));
                self.counted_spaces += spaces as usize;
            }
        }
        Ok(())
    }
}

/// The target of the first link in the innermost element's text. Leaves that element.
pub(super) fn first_link(reader: &mut Reader) -> Result<Option<String>> {
    let (depth, mut link) = (reader.depth(), None);
    while reader.depth() >= depth {
        let in_paragraph = reader.depth() > depth;
        match reader.child()? {
            Some(tag) if !in_paragraph && matches!(tag.local_name(), "p" | "h") => {}
            Some(tag) if !in_paragraph || is_beside_the_text(&tag) => reader.skip()?,
            Some(tag) if tag.local_name() == "a" && link.is_none() => {
                link = attribute(&tag, "href")?;
            }
            _ => {}
        }
    }
    Ok(link)
}

/// Notes, phonetic readings and drawings have text of their own.
fn is_beside_the_text(tag: &Tag<'_>) -> bool {
    matches!(
        tag.local_name(),
        "annotation" | "note" | "ruby-text" | "frame" | "custom-shape" | "p"
    )
}
