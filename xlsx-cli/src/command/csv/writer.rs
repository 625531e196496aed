//! The second pass: writes rows as lines of equally many fields.

use anyhow::Result;
use xlsx_serde::{Cell, Sheet, Value};

use super::Csv;
use super::formula::{formatted_would_run, would_run};
use super::grid::Grid;
use crate::output::Output;
use crate::progress::Progress;
use crate::spelling::Spelling;
use crate::terminal::{counted, report, report_uncalculated};

pub(super) struct Writer {
    separator: char,
    bom: bool,
    verbatim: bool,
    spelling: Spelling,
    /// Whether a number or a date can go out without a look at its text.
    values_are_plain: bool,
    scratch: String,
    guarded: u64,
    uncalculated: u64,
}

impl Writer {
    pub(super) fn new(options: &Csv) -> Self {
        Self {
            separator: options.separator,
            bom: options.bom,
            verbatim: options.verbatim,
            spelling: options.spelling,
            values_are_plain: !options.spelling.display && ",;\t|".contains(options.separator),
            scratch: String::new(),
            guarded: 0,
            uncalculated: 0,
        }
    }

    pub(super) fn write(&mut self, sheet: &mut Sheet, grid: Grid, out: &mut Output) -> Result<()> {
        out.text.extend(self.bom.then_some('\u{feff}'));
        let mut lines = 0;
        Progress::new("Writing", out.is_terminal()).each_row(sheet, |row| {
            let line = row.number() - grid.first.row;
            if line > grid.height {
                return Ok(());
            }
            for _ in lines + 1..line {
                self.write_line(out, grid, std::iter::empty())?;
            }
            lines = line;
            self.write_line(out, grid, row.cells())
        })
    }

    fn write_line<'a>(
        &mut self,
        out: &mut Output,
        grid: Grid,
        cells: impl Iterator<Item = Cell<'a>>,
    ) -> Result<()> {
        let (start, mut field) = (out.text.len(), 0);
        for cell in cells {
            let place = cell.position().column - grid.first.column;
            if place >= grid.width {
                break;
            }
            (field..place).for_each(|_| out.text.push(self.separator));
            field = place;
            // One shared string can fill a whole row, so a line may not fit in memory.
            if place > 0 {
                out.drain()?;
            }
            self.push_cell(&mut out.text, cell);
        }
        (field + 1..grid.width).for_each(|_| out.text.push(self.separator));
        // Readers skip an empty line, but not an empty field.
        if grid.width == 1 && out.text.len() == start {
            out.text.push_str("\"\"");
        }
        out.text.push('\n');
        out.drain()
    }

    #[inline]
    fn push_cell(&mut self, out: &mut String, cell: Cell<'_>) {
        match cell.value() {
            Value::Uncalculated => self.uncalculated += 1,
            Value::Text(text) if !self.spelling.display => {
                self.push_field(out, text, would_run(text));
            }
            value if self.values_are_plain => self.spelling.push(out, cell, value),
            value => {
                let mut text = std::mem::take(&mut self.scratch);
                text.clear();
                self.spelling.push(&mut text, cell, value);
                let runs = match value {
                    Value::Text(_) => would_run(&text),
                    _ => formatted_would_run(&text),
                };
                self.push_field(out, &text, runs);
                self.scratch = text;
            }
        }
    }

    #[inline]
    fn push_field(&mut self, out: &mut String, text: &str, would_run: bool) {
        let separator = self.separator as u8;
        let is_special = |byte| byte == separator || matches!(byte, b'"' | b'\r' | b'\n');
        // Without an early exit, the compiler checks many bytes at once.
        let quoted = text.bytes().fold(false, |any, byte| any | is_special(byte));
        if quoted {
            out.push('"');
        }
        if would_run && !self.verbatim {
            self.guarded += 1;
            out.push('\'');
        }
        if quoted {
            for piece in text.split_inclusive('"') {
                out.push_str(piece);
                out.extend(piece.ends_with('"').then_some('"'));
            }
            out.push('"');
        } else {
            out.push_str(text);
        }
    }

    /// Says what differs from the sheet.
    pub(super) fn report(&self) {
        if self.guarded > 0 {
            report(format_args!(
                "put an apostrophe before {} that a spreadsheet would run as a formula; \
                 --verbatim turns this off",
                counted(self.guarded, "cell")
            ));
        }
        report_uncalculated(self.uncalculated);
    }
}
