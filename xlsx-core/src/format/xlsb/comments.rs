//! A comments part, which holds what Excel now calls notes.

use super::record::{BEGIN_COMMENT, COMMENT_AUTHOR, COMMENT_TEXT, END_COMMENTS, Record};
use super::stream::Records;
use crate::container::part::Part;
use crate::error::Result;
use crate::extras::Comment;
use crate::limits::Limit;

pub(super) fn read(part: Part) -> Result<Vec<Comment>> {
    let mut memory = part.limits().meter(Limit::ListBytes);
    let (mut authors, mut comments) = (Vec::<String>::new(), Vec::<Comment>::new());
    let visit = |mut record: Record<'_>| {
        match (record.kind, comments.last_mut()) {
            (COMMENT_AUTHOR, _) => {
                let author = record.text()?;
                memory.add_item(&author, author.len())?;
                authors.push(author);
            }
            (BEGIN_COMMENT, _) => {
                let author = authors.get(record.u32()? as usize);
                let comment = Comment {
                    position: record.range()?.first(),
                    author: author.filter(|author| !author.is_empty()).cloned(),
                    text: String::new(),
                };
                memory.add_item(&comment, author.map_or(0, String::len))?;
                comments.push(comment);
            }
            (COMMENT_TEXT, Some(comment)) => {
                comment.text.clear();
                record.rich_text_to(&mut comment.text)?;
                memory.add_item(&(), comment.text.len())?;
            }
            _ => {}
        }
        Ok(())
    };
    Records::new(part, END_COMMENTS).visit(visit)?;
    Ok(comments)
}
