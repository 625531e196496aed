//! `xlsx head`

use std::collections::BTreeMap;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;
use xlsx_serde::{Cell, Position, Row, Value};

use crate::input::Input;
use crate::output::Output;
use crate::selection::Selection;
use crate::spelling::Spelling;
use crate::terminal::escape;

const EXAMPLES: &str = "\
Examples:
  xlsx head orders.xlsx
  xlsx head orders.xlsx -n 30 --range B:F --display";

/// The widest that a column gets, in terminal cells.
const MAX_WIDTH: usize = 40;

/// Show the first rows as a table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Head {
    #[command(flatten)]
    input: Input,

    /// How many rows to show; blank ones do not count
    #[arg(short = 'n', long, value_name = "COUNT", default_value_t = 10)]
    rows: usize,

    #[command(flatten)]
    spelling: Spelling,

    #[command(flatten)]
    selection: Selection,
}

struct Entry {
    text: String,
    aligns_right: bool,
}

/// The entries of a line, by column.
type Entries = BTreeMap<u32, Entry>;

impl Head {
    pub(crate) fn run(self) -> Result<()> {
        let mut sheet = self.selection.sheet(&self.input.open()?)?;
        let (mut row, mut lines) = (Row::new(), Vec::new());
        while lines.len() < self.rows && sheet.read_row(&mut row)? {
            let entries = row.cells().map(|it| (it.position().column, self.entry(it)));
            lines.push((row.number().to_string(), entries.collect()));
        }
        print_table(lines)
    }

    fn entry(&self, cell: Cell<'_>) -> Entry {
        let mut text = String::new();
        self.spelling.push(&mut text, cell, cell.value());
        Entry {
            text: shortened(&text),
            aligns_right: matches!(cell.value(), Value::Number(_)),
        }
    }
}

fn shortened(text: &str) -> String {
    // Some characters take no room, so look at more than would fit.
    let start: String = text.chars().take(4 * MAX_WIDTH).collect();
    let mut shown = escape(&start, &[]);
    if shown.width() > MAX_WIDTH || start.len() < text.len() {
        while shown.width() >= MAX_WIDTH {
            shown.pop();
        }
        shown.push('…');
    }
    shown
}

/// Columns without a cell in these lines are left out; the letters show the gap.
fn print_table(mut lines: Vec<(String, Entries)>) -> Result<()> {
    let Some(margin) = lines.last().map(|(number, _)| number.len()) else {
        return Ok(());
    };
    let mut widths = BTreeMap::new();
    let mut letters = Entries::new();
    for (&column, entry) in lines.iter().flat_map(|(_, entries)| entries) {
        let letter = letters.entry(column).or_insert_with(|| Entry {
            text: Position::new(0, column).column_letters(),
            aligns_right: false,
        });
        let width = widths.entry(column).or_insert(letter.text.len());
        *width = entry.text.width().max(*width);
    }
    lines.insert(0, (String::new(), letters));

    let mut out = Output::stdout();
    for (number, entries) in lines {
        let mut line = format!("{number:>margin$}");
        for (column, &width) in &widths {
            let entry = entries.get(column);
            let text = entry.map_or("", |entry| &entry.text);
            let padding = " ".repeat(width - text.width());
            line.extend(match entry.is_some_and(|entry| entry.aligns_right) {
                true => ["  ", &padding, text],
                false => ["  ", text, &padding],
            });
        }
        out.line(line.trim_end())?;
    }
    out.finish()
}
