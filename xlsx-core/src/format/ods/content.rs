//! The one part that holds every sheet: its list of them, and the way to each.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::attribute;
use super::styles::{CellStyles, StyleSheet};
use crate::container::zip::Archive;
use crate::error::{Error, Result};
use crate::format::foreign;
use crate::limits::{Allowance, Limit};
use crate::workbook::{SheetInfo, SheetKind, Visibility};
use crate::xml::Reader;

pub(super) const PART: &str = "content.xml";
const COMMON_STYLES: &str = "styles.xml";
/// One for the rows, and one for each kind of extra.
const MOST_BOOKMARKS: usize = 5;

pub(super) struct Content {
    pub(super) archive: Archive,
    pub(super) sheets: Vec<SheetInfo>,
    /// Where each sheet starts and ends, as shares of the part.
    pub(super) extents: Vec<(f64, f64)>,
    pub(super) styles: CellStyles,
    pub(super) repeated: Allowance,
    threads: bool,
    /// Readers that stand before a sheet, so that reading every sheet in turn takes one pass.
    bookmarks: Mutex<Vec<(usize, Reader)>>,
}

impl Content {
    /// Passes over the whole part, which also checks that it is intact.
    pub(super) fn survey(archive: Archive, threads: bool) -> Result<Self> {
        let mut styles = StyleSheet::new(archive.limits());
        if archive.contains(COMMON_STYLES) {
            Reader::read_part(&archive, COMMON_STYLES, |reader| {
                while let Some(tag) = reader.child()? {
                    match tag.local_name() {
                        "styles" => styles.read(reader)?,
                        _ => reader.skip()?,
                    }
                }
                Ok(())
            })?;
        }
        let mut reader = start(&archive, threads)?;
        let sheets = list_sheets(&mut reader, &mut styles).map_err(|error| error.within(PART))?;
        let (sheets, extents) =
            sheets.ok_or_else(|| foreign::zip(|name| archive.contains(name)))?;
        Ok(Self {
            repeated: Allowance::new(archive.limits(), Limit::RepeatedCells, sheets.len()),
            sheets,
            extents,
            threads,
            styles: styles.finish()?,
            archive,
            bookmarks: Mutex::default(),
        })
    }

    /// A reader inside the spreadsheet element, before its first child.
    pub(super) fn spreadsheet(&self, own_thread: bool) -> Result<Reader> {
        let mut reader = start(&self.archive, own_thread)?;
        enter_spreadsheet(&mut reader, Reader::skim)?;
        Ok(reader)
    }

    /// A reader that has just entered a sheet's table.
    pub(super) fn enter_table(&self, sheet: usize) -> Result<Reader> {
        let own_thread = self.deserves_thread(sheet);
        let bookmark = if own_thread {
            None
        } else {
            self.take_bookmark(sheet)
        };
        let (next, mut reader) = match bookmark {
            Some(bookmark) => bookmark,
            None => (0, self.spreadsheet(own_thread)?),
        };
        for place in next..=sheet {
            if !enter(&mut reader, "table")? {
                return Err(Error::damaged("the file has changed since it was opened"));
            }
            if place < sheet {
                reader.skim()?;
            }
        }
        Ok(reader)
    }

    /// Keeps a reader that has just left a sheet's table.
    pub(super) fn leave_table(&self, sheet: usize, reader: Reader) {
        if self.keeps_reader_after(sheet) {
            let mut bookmarks = self.bookmarks();
            if bookmarks.len() == MOST_BOOKMARKS {
                bookmarks.remove(0);
            }
            bookmarks.push((sheet + 1, reader));
        }
    }

    pub(super) fn keeps_reader_after(&self, sheet: usize) -> bool {
        sheet + 1 < self.sheets.len() && !self.deserves_thread(sheet)
    }

    /// A reader with a thread is never kept, so only a few large sheets may have one.
    pub(super) fn deserves_thread(&self, sheet: usize) -> bool {
        let (start, end) = self.extents[sheet];
        self.threads && end - start > 0.4
    }

    fn take_bookmark(&self, sheet: usize) -> Option<(usize, Reader)> {
        let mut bookmarks = self.bookmarks();
        let before = (0..bookmarks.len()).filter(|&place| bookmarks[place].0 <= sheet);
        let nearest = before.max_by_key(|&place| bookmarks[place].0)?;
        Some(bookmarks.remove(nearest))
    }

    fn bookmarks(&self) -> MutexGuard<'_, Vec<(usize, Reader)>> {
        self.bookmarks
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

fn start(archive: &Archive, own_thread: bool) -> Result<Reader> {
    let reader = Reader::new(archive.part(PART, Limit::InflatedBytes)?);
    Ok(if own_thread {
        reader.inflating_ahead()
    } else {
        reader
    })
}

type SheetList = (Vec<SheetInfo>, Vec<(f64, f64)>);

/// `None` for a document that is no spreadsheet.
fn list_sheets(reader: &mut Reader, styles: &mut StyleSheet) -> Result<Option<SheetList>> {
    if !enter_spreadsheet(reader, |reader| styles.read(reader))? {
        return Ok(None);
    }
    let mut memory = reader.limits().meter(Limit::ListBytes);
    let (mut sheets, mut extents) = SheetList::default();
    while let Some(tag) = reader.child()? {
        if tag.local_name() == "table" {
            let style = attribute(&tag, "style-name")?.unwrap_or_default();
            let name = attribute(&tag, "name")?;
            let sheet = SheetInfo {
                name: name.unwrap_or_else(|| format!("Sheet{}", sheets.len() + 1)),
                kind: SheetKind::Worksheet,
                visibility: if styles.hides_table(&style) {
                    Visibility::Hidden
                } else {
                    Visibility::Visible
                },
            };
            memory.add_item(&sheet, sheet.name.len())?;
            sheets.push(sheet);
            let start = reader.progress();
            reader.skim()?;
            extents.push((start, reader.progress()));
        } else {
            reader.skip()?;
        }
    }
    reader.finish()?;
    Ok(Some((sheets, extents)))
}

fn enter_spreadsheet(
    reader: &mut Reader,
    mut read_styles: impl FnMut(&mut Reader) -> Result<()>,
) -> Result<bool> {
    reader.root()?;
    while let Some(tag) = reader.child()? {
        match tag.local_name() {
            "automatic-styles" => read_styles(reader)?,
            "body" => return enter(reader, "spreadsheet"),
            _ => reader.skip()?,
        }
    }
    Ok(false)
}

/// Enters the next child of a name, if there is one.
fn enter(reader: &mut Reader, name: &str) -> Result<bool> {
    while let Some(tag) = reader.child()? {
        if tag.local_name() == name {
            return Ok(true);
        }
        reader.skip()?;
    }
    Ok(false)
}
