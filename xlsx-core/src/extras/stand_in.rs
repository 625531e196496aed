//! The note that Excel saves in place of a threaded comment, for programs that know no threads.
//!
//! It is a notice in the author's language, ending in a link, and then each message, indented,
//! under a line such as `Reply:`.

use super::Comment;
use crate::error::Result;
use crate::limits::{Limit, Limits};

const END_OF_NOTICE: &str = "linkid=870924";

/// The notes, with each stand-in replaced by the messages in it.
pub(crate) fn recover_threads(notes: Vec<Comment>, limits: &Limits) -> Result<Vec<Comment>> {
    let (mut comments, mut memory) = (Vec::new(), limits.meter(Limit::ListBytes));
    let mut add = |comment: Comment| {
        let counted = comment.count_towards(&mut memory);
        counted.map(|()| comments.push(comment))
    };
    for note in notes {
        let text = note.text.replace("\r\n", "\n");
        let mut unread = after_notice(&text);
        if unread.is_none() {
            add(note)?;
            continue;
        }
        while let Some(messages) = unread {
            let split = split_at_label(messages);
            unread = split.map(|(_, later)| later);
            add(Comment {
                position: note.position,
                // The stand-in's author is the thread's id.
                author: None,
                text: split.map_or(messages, |(message, _)| message).to_owned(),
            })?;
        }
    }
    Ok(comments)
}

/// The text from the first message on, if the note is a stand-in.
fn after_notice(text: &str) -> Option<&str> {
    let (between, messages) = split_at_label(text.split_once(END_OF_NOTICE)?.1)?;
    between.trim().is_empty().then_some(messages)
}

/// What stands before the first label's line, and after the indent that follows it.
fn split_at_label(text: &str) -> Option<(&str, &str)> {
    text.match_indices("\n    ").find_map(|(offset, indent)| {
        let (before, label) = text[..offset].rsplit_once('\n')?;
        let is_label = label.trim_end().ends_with([':', '：']);
        is_label.then(|| (before, &text[offset + indent.len()..]))
    })
}
