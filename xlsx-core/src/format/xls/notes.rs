//! The notes on a sheet's cells.

use std::collections::HashMap;

use super::kind;
use super::layout::position;
use super::records::Records;
use super::stream::Substream;
use super::text::{CodePage, Version};
use crate::container::fields::Fields;
use crate::error::Result;
use crate::extras::{Comment, recover_threads};
use crate::limits::{Limit, Limits, Meter};

pub(super) fn read(sheet: &Substream, limits: &Limits) -> Result<Vec<Comment>> {
    let memory = limits.meter(Limit::ListBytes);
    match sheet.version {
        Version::Biff5(code_page) => read_biff5(sheet, code_page, memory),
        Version::Biff8 => recover_threads(read_biff8(sheet, memory)?, limits),
    }
}

/// A Note record names a drawing object, whose text is in the TxO record that follows the object.
fn read_biff8(sheet: &Substream, mut memory: Meter) -> Result<Vec<Comment>> {
    let (mut notes, mut texts, mut object) = (Vec::new(), HashMap::new(), None);
    sheet.each_record(|kind, records| {
        match kind {
            kind::OBJ => object = note_object(records)?,
            kind::TXO => {
                if let Some(id) = object.take() {
                    let text = object_text(records)?;
                    memory.add_item(&text, text.len())?;
                    texts.insert(id, text);
                }
            }
            kind::NOTE => {
                let position = position(records.u16()?, records.u16()?);
                let (_flags, id) = (records.u16()?, records.u16()?);
                let author = Version::Biff8.string(records)?;
                memory.add_item(&author, author.len())?;
                notes.push((position, id, author));
            }
            _ => {}
        }
        Ok(())
    })?;
    let comments = notes.into_iter().map(|(position, id, author)| {
        let comment = Comment {
            position,
            author: Some(author).filter(|author| !author.trim().is_empty()),
            text: texts.get(&id).cloned().unwrap_or_default(),
        };
        memory.add_item(&comment, comment.text.len())?;
        Ok(comment)
    });
    comments.collect()
}

/// The id in an Obj record ([MS-XLS] 2.4.181), if the object is a note's box.
fn note_object(records: &mut Records) -> Result<Option<u16>> {
    const NOTE: u16 = 0x19;
    let (_header, object_type, id) = (records.u32()?, records.u16()?, records.u16()?);
    Ok((object_type == NOTE).then_some(id))
}

/// The text of a TxO record ([MS-XLS] 2.4.329), which starts in its first continuation.
fn object_text(records: &mut Records) -> Result<String> {
    const BEFORE_LENGTH: usize = 10;
    records.skip(BEFORE_LENGTH)?;
    let count = records.u16()?;
    if count == 0 {
        return Ok(String::new());
    }
    records.take(usize::MAX);
    Version::Biff8.text(records, count.into())
}

/// A Note record holds its own text, which may run on in further Note records.
fn read_biff5(sheet: &Substream, code_page: CodePage, mut memory: Meter) -> Result<Vec<Comment>> {
    let mut comments = Vec::new();
    sheet.each_record(|kind, records| {
        if kind != kind::NOTE {
            return Ok(());
        }
        let position = position(records.u16()?, records.u16()?);
        let count = records.u16()?.into();
        let mut bytes = records.take(count).to_vec();
        while bytes.len() < count && records.next_if(|kind| kind == kind::NOTE)? {
            let (_no_position, count) = (records.u32()?, records.u16()?);
            bytes.extend(records.bytes(count.into())?);
        }
        let comment = Comment {
            position,
            author: None,
            text: code_page.terminated(&bytes)?,
        };
        memory.add_item(&comment, comment.text.len())?;
        comments.push(comment);
        Ok(())
    })?;
    Ok(comments)
}
