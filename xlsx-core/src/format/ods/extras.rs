//! Merges, notes and links, which all sit in the cells themselves.

use super::cell::is_cell;
use super::paragraph::{Paragraphs, first_link};
use super::table::TableReader;
use super::{attribute, count, names};
use crate::error::Result;
use crate::extras::{Comment, Hyperlink, Links, recover_threads, repeated_text_cost};
use crate::limits::{Limit, Meter, Share};
use crate::position::{Position, Range};
use crate::xml::{Reader, Tag};

pub(super) fn merged_ranges(table: &mut TableReader) -> Result<Vec<Range>> {
    let (mut ranges, mut memory) = (Vec::new(), meter(table));
    let mut repeated = share(table);
    let spans = |tag: &Tag<'_>| {
        let further = |name| Ok(count(tag, name)?.unwrap_or(1).saturating_sub(1));
        let rows: Result<u32> = further("number-rows-spanned");
        Ok((rows?, further("number-columns-spanned")?))
    };
    each_cell(table, spans, |reader, cells, (rows, columns)| {
        if (rows, columns) != (0, 0) {
            repeated.add(copies(cells))?;
            for first in positions(cells) {
                let last = Position::new(add(first.row, rows), add(first.column, columns));
                let range = Range::new(first, last);
                memory.add_item(&range, 0)?;
                ranges.push(range);
            }
        }
        reader.skip()
    })?;
    Ok(ranges)
}

pub(super) fn comments(table: &mut TableReader) -> Result<Vec<Comment>> {
    let (mut comments, mut memory) = (Vec::new(), meter(table));
    let mut repeated = share(table);
    let mut add_note = |reader: &mut Reader, cells| -> Result<()> {
        let mut text = String::new();
        let author = Paragraphs::new(&mut text).read(reader)?;
        let author = author.filter(|name| !name.is_empty());
        let len = text.len() + author.as_ref().map_or(0, String::len);
        repeated.add(copies(cells).saturating_mul(1 + repeated_text_cost(len)))?;
        for position in positions(cells) {
            let comment = Comment {
                position,
                author: author.clone(),
                text: text.clone(),
            };
            memory.add_item(&comment, len)?;
            comments.push(comment);
        }
        Ok(())
    };
    each_cell(
        table,
        |_| Ok(()),
        |reader, cells, ()| {
            while let Some(tag) = reader.child()? {
                match tag.local_name() {
                    "annotation" => add_note(reader, cells)?,
                    _ => reader.skip()?,
                }
            }
            Ok(())
        },
    )?;
    recover_threads(comments, table.content.archive.limits())
}

pub(super) fn hyperlinks(table: &mut TableReader) -> Result<Vec<Hyperlink>> {
    let mut links = Links::new(table.content.archive.limits());
    let (content, mut repeated) = (table.content.clone(), share(table));
    let styled = |tag: &Tag<'_>| {
        Ok(attribute(tag, "style-name")?.and_then(|name| content.styles.link(&name)))
    };
    each_cell(table, styled, |reader, range, styled| {
        let in_text = first_link(reader)?;
        repeated.add(repeated_text_cost(styled.map_or(0, String::len)))?;
        let href = in_text.as_ref().or(styled);
        href.map_or(Ok(()), |href| links.add(range, names::link_target(href)))
    })?;
    Ok(links.finish())
}

fn meter(table: &TableReader) -> Meter {
    table.content.archive.limits().meter(Limit::ListBytes)
}

fn share(table: &TableReader) -> Share {
    table.content.repeated.share(table.sheet)
}

/// How many cells an element stands for besides its first.
fn copies(cells: Range) -> u64 {
    let (first, last) = (cells.first(), cells.last());
    u64::from(last.row - first.row + 1) * u64::from(last.column - first.column + 1) - 1
}

/// Visits each cell element, with the cells that it stands for and what `note` took from its tag.
/// `visit` leaves the element.
fn each_cell<T>(
    table: &mut TableReader,
    note: impl Fn(&Tag<'_>) -> Result<T>,
    mut visit: impl FnMut(&mut Reader, Range, T) -> Result<()>,
) -> Result<()> {
    while let Some(row) = table.next_row()? {
        let mut column = 0;
        while let Some(tag) = row.reader.child()? {
            if !is_cell(&tag) {
                row.reader.skip()?;
                continue;
            }
            let further = count(&tag, "number-columns-repeated")?
                .unwrap_or(1)
                .saturating_sub(1);
            let last = Position::new(row.run.end() - 1, add(column, further));
            let cells = Range::new(Position::new(row.run.first, column), last);
            let noted = note(&tag)?;
            visit(row.reader, cells, noted)?;
            column = add(last.column, 1);
        }
    }
    Ok(())
}

/// Stays short of the one index that has no number.
fn add(index: u32, more: u32) -> u32 {
    index.saturating_add(more).min(u32::MAX - 1)
}

fn positions(cells: Range) -> impl Iterator<Item = Position> {
    let in_row = move |row| {
        cells
            .columns()
            .map(move |column| Position::new(row, column))
    };
    cells.rows().flat_map(in_row)
}
