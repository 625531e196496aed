//! Threaded comments (MS-XLSX 2.1.17 and 2.1.18), which are XML in an xlsb file too.

use std::collections::{HashMap, HashSet};

use super::element::{attribute_text, cell_of, content_text, each_child, each_named};
use crate::container::part::Part;
use crate::error::Result;
use crate::extras::{Comment, recover_threads};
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
        let mut notes = notes.map_err(|error| error.within(&name))?;
        // Excel writes a note for each thread, for the sake of its older versions.
        let threaded: HashSet<_> = comments.iter().map(|comment| comment.position).collect();
        notes.retain(|note| !threaded.contains(&note.position));
        comments.extend(recover_threads(notes, archive.limits())?);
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
