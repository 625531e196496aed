//! Walks a table's rows through the groups that hold them, noting its columns on the way.

use std::sync::Arc;

use super::content::{Content, PART};
use super::local;
use super::styles::CellStyles;
use crate::error::{Error, Result};
use crate::extras::HiddenColumns;
use crate::limits::Limit;
use crate::styles::StyleId;
use crate::xml::{Reader, Tag};

/// One row or column element, which may stand for many.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) first: u32,
    pub(super) count: u32,
    pub(super) hidden: bool,
    /// For the cells that name no style.
    pub(super) style: Option<StyleId>,
}

impl Run {
    fn read(tag: &Tag<'_>, first: u32, styles: &CellStyles) -> Result<Self> {
        let mut run = Self {
            first,
            count: 1,
            hidden: false,
            style: None,
        };
        for attribute in tag.attributes() {
            let attribute = attribute?;
            match local(attribute.name) {
                "number-rows-repeated" | "number-columns-repeated" => {
                    run.count = attribute.parsed()?.unwrap_or(1).max(1);
                }
                "visibility" => run.hidden = attribute.value()? != "visible",
                "default-cell-style-name" => run.style = Some(styles.id(&attribute.value()?)),
                _ => {}
            }
        }
        Ok(run)
    }

    pub(super) fn end(self) -> u32 {
        self.first.saturating_add(self.count)
    }
}

#[derive(Default)]
pub(super) struct Columns(Vec<Run>);

impl Columns {
    #[inline]
    pub(super) fn style(&self, column: u32) -> Option<StyleId> {
        self.0
            .get(self.0.partition_point(|run| run.end() <= column))?
            .style
    }

    fn end(&self) -> u32 {
        self.0.last().map_or(0, |run| run.end())
    }
}

/// A row element that has just been entered.
pub(super) struct OpenRow<'a> {
    pub(super) reader: &'a mut Reader,
    pub(super) run: Run,
    pub(super) columns: &'a Columns,
    pub(super) styles: &'a CellStyles,
}

pub(super) struct TableReader {
    pub(super) content: Arc<Content>,
    pub(super) sheet: usize,
    /// `None` after the table's end.
    reader: Option<Reader>,
    depth: usize,
    columns: Columns,
    next_row: u32,
}

impl TableReader {
    pub(super) fn open(content: Arc<Content>, sheet: usize) -> Result<Self> {
        let reader = content
            .enter_table(sheet)
            .map_err(|error| error.within(PART))?;
        Ok(Self {
            content,
            sheet,
            depth: reader.depth(),
            reader: Some(reader),
            columns: Columns::default(),
            next_row: 0,
        })
    }

    /// Enters the next row element. The caller leaves it.
    pub(super) fn next_row(&mut self) -> Result<Option<OpenRow<'_>>> {
        let Some(run) = self.enter_row()? else {
            if let Some(reader) = self.reader.take() {
                self.content.leave_table(self.sheet, reader);
            }
            return Ok(None);
        };
        self.next_row = run.first.checked_add(run.count).ok_or_else(too_many_rows)?;
        Ok(self.reader.as_mut().map(|reader| OpenRow {
            reader,
            run,
            columns: &self.columns,
            styles: &self.content.styles,
        }))
    }

    fn enter_row(&mut self) -> Result<Option<Run>> {
        let Some(reader) = &mut self.reader else {
            return Ok(None);
        };
        let styles = &self.content.styles;
        while reader.depth() >= self.depth {
            let Some(tag) = reader.child()? else {
                continue;
            };
            match tag.local_name() {
                "table-row" => return Run::read(&tag, self.next_row, styles).map(Some),
                "table-column" => {
                    let run = Run::read(&tag, self.columns.end(), styles)?;
                    if u64::from(run.first) < reader.limits().get(Limit::Columns) {
                        self.columns.0.push(run);
                    }
                    reader.skip()?;
                }
                "table-rows" | "table-row-group" | "table-header-rows" => {}
                "table-columns" | "table-column-group" | "table-header-columns" => {}
                _ => reader.skip()?,
            }
        }
        Ok(None)
    }

    pub(super) fn hidden_columns(&mut self) -> Result<Vec<u32>> {
        // Columns come before rows.
        self.next_row()?;
        self.leave_early()?;
        let mut hidden = HiddenColumns::new(self.content.archive.limits());
        for run in self.columns.0.iter().filter(|run| run.hidden) {
            hidden.add(run.first..run.end())?;
        }
        hidden.finish()
    }

    pub(super) fn has_own_thread(&self) -> bool {
        self.content.deserves_thread(self.sheet)
    }

    /// Passes over the rest of the table, so that a look at each sheet in turn takes one pass.
    pub(super) fn leave_early(&mut self) -> Result<()> {
        if let Some(mut reader) = self.reader.take().filter(|_| self.is_short()) {
            while reader.depth() >= self.depth {
                reader.skim()?;
            }
            self.content.leave_table(self.sheet, reader);
        }
        Ok(())
    }

    /// Whether reading to its end costs less than the next reader's way to it from the top.
    fn is_short(&self) -> bool {
        let (start, end) = self.content.extents[self.sheet];
        end - start < start && self.content.keeps_reader_after(self.sheet)
    }

    /// How much of the table has been read, from 0 to 1.
    pub(super) fn progress(&self) -> f64 {
        let (start, end) = self.content.extents[self.sheet];
        match &self.reader {
            Some(reader) if end > start => {
                ((reader.progress() - start) / (end - start)).clamp(0.0, 1.0)
            }
            Some(_) => 0.0,
            None => 1.0,
        }
    }
}

fn too_many_rows() -> Error {
    Error::damaged("a row number is too large")
}
