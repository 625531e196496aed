//! Threaded comments (MS-XLSX 2.1.17 and 2.1.18), which are XML in an xlsb file too.

use std::collections::{HashMap, HashSet};

use super::element::{attribute_text, cell_of, content_text, each_child, each_named};
use crate::container::part::Part;
use crate::error::Result;
use crate::extras::Comment;
use crate::format::office::Package;
use crate::limits::Limit;
use crate::xml::Reader;

/// A sheet's notes and threaded comments, in the order of their cells.
pub(in crate::format) fn with_notes(
    package: &Package,
    sheet: usize,
    read_notes: impl FnOnce(Part) -> Result<Vec<Comment>>,
) -> Result<Vec<Comment>> {
    let (archive, related) = (&package.archive, package.sheet_relationships(sheet)?);
    let (mut comments, mut parts) = (Vec::new(), Vec::new());
    if let Some(part) = related.parts(archive, "threadedComment").next() {
        let people = read_people(package)?;
        comments = Reader::read_part(archive, &part, |reader| read_threads(reader, &people))?;
        parts.extend(package.related_part("person").into_iter().chain([part]));
    }
    if let Some(name) = related.parts(archive, "comments").next() {
        let notes = read_notes(archive.part(&name, Limit::MetadataPartBytes)?);
        let threaded: HashSet<_> = comments.iter().map(|comment| comment.position).collect();
        let mut memory = archive.limits().meter(Limit::ListBytes);
        // Excel writes a note for each thread, for the sake of its older versions.
        for note in notes.map_err(|error| error.within(&name))? {
            if !threaded.contains(&note.position) {
                recover_thread(note, |comment| {
                    comment.count_towards(&mut memory)?;
                    comments.push(comment);
                    Ok(())
                })?;
            }
        }
        parts.push(name);
    }
    package.count_comment_parts(sheet, &parts)?;
    comments.sort_by_key(|comment| comment.position);
    Ok(comments)
}

/// The names of the workbook's commenters, by their ids.
fn read_people(package: &Package) -> Result<HashMap<String, String>> {
    let mut people = HashMap::new();
    let mut memory = package.options.limits.meter(Limit::ListBytes);
    if let Some(part) = package.related_part("person") {
        Reader::read_part(&package.archive, &part, |reader| {
            each_child(reader, "person", |tag| {
                let person = (
                    attribute_text(tag, "id")?,
                    attribute_text(tag, "displayName")?,
                );
                memory.add_item(&person, person.0.len() + person.1.len())?;
                people.insert(person.0.to_lowercase(), person.1);
                Ok(())
            })
        })?;
    }
    Ok(people)
}

fn read_threads(reader: &mut Reader, people: &HashMap<String, String>) -> Result<Vec<Comment>> {
    let mut memory = reader.limits().meter(Limit::ListBytes);
    let mut comments = Vec::new();
    while let Some(tag) = reader.child()? {
        if tag.local_name() != "threadedComment" {
            reader.skip()?;
            continue;
        }
        let author = people.get(&attribute_text(&tag, "personId")?.to_lowercase());
        let mut comment = Comment {
            position: cell_of(&tag)?,
            author: author.filter(|author| !author.is_empty()).cloned(),
            text: String::new(),
        };
        each_named(reader, "text", |reader| {
            comment.text = content_text(reader)?;
            Ok(())
        })?;
        comment.count_towards(&mut memory)?;
        comments.push(comment);
    }
    Ok(comments)
}

/// Hands on a note, or the messages in it if it stands in for a thread.
///
/// A program that knows no threads saves only the stand-in. That is a notice in the author's
/// language, ending in a link, and then each message, indented, under a line such as `Reply:`.
fn recover_thread(note: Comment, mut add: impl FnMut(Comment) -> Result<()>) -> Result<()> {
    const END_OF_NOTICE: &str = "linkid=870924";
    let text = note.text.replace("\r\n", "\n");
    let first = (text.split_once(END_OF_NOTICE)).and_then(|(_, rest)| split_at_label(rest));
    let mut unread = match first {
        Some((between, messages)) if between.trim().is_empty() => Some(messages),
        _ => return add(note),
    };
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
    Ok(())
}

/// What stands before the first label's line, and after the indent that follows it.
fn split_at_label(text: &str) -> Option<(&str, &str)> {
    text.match_indices("\n    ").find_map(|(offset, indent)| {
        let (before, label) = text[..offset].rsplit_once('\n')?;
        let is_label = label.trim_end().ends_with([':', '：']);
        is_label.then(|| (before, &text[offset + indent.len()..]))
    })
}
