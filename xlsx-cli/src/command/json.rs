//! `xlsx json`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use xlsx_serde::{Cell, Value};

use crate::headed::{AnyRow, Headed};
use crate::input::Input;
use crate::output::Output;
use crate::progress::Progress;
use crate::spelling::Spelling;
use crate::terminal::report_uncalculated;

const EXAMPLES: &str = "\
Examples:
  xlsx json orders.xlsx | jq .Total
  xlsx json report.xlsx --table Orders -o orders.jsonl";

/// Write a sheet as JSON Lines, keyed by header
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Json {
    #[command(flatten)]
    input: Input,

    /// The file to write, whole or not at all
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    spelling: Spelling,

    #[command(flatten)]
    rows: Headed,
}

impl Json {
    pub(crate) fn run(self) -> Result<()> {
        let workbook = self.input.open()?;
        let records = self.rows.open::<AnyRow>(&workbook)?;
        let header = records.header().cloned().unwrap_or_default();
        let key = |column| {
            let mut key = String::new();
            push_string(&mut key, &header.key_at(column));
            key + ":"
        };
        let headed: Vec<_> = (header.columns())
            .map(|(column, _)| (column, key(column)))
            .collect();
        let mut out = Output::to(self.output.as_deref(), &self.input)?;
        let mut uncalculated = 0;
        let progress = Progress::new("Writing", out.is_terminal());
        self.rows.each_row(records, progress, |row, _| {
            let mut separator = '{';
            let mut member = |key: &str, cell: Option<Cell<'_>>| {
                out.text.push(std::mem::replace(&mut separator, ','));
                out.text.push_str(key);
                match cell {
                    Some(cell) if cell.value() != Value::Uncalculated => {
                        self.push_value(&mut out.text, cell)
                    }
                    _ => {
                        uncalculated += u64::from(cell.is_some());
                        out.text.push_str("null");
                    }
                }
                out.drain()
            };
            let mut headed = headed.iter().peekable();
            for cell in row.cells().filter(|cell| cell.value() != Value::Text("")) {
                let column = cell.position().column;
                while let Some((_, key)) = headed.next_if(|entry| entry.0 < column) {
                    member(key, None)?;
                }
                match headed.next_if(|entry| entry.0 == column) {
                    Some((_, key)) => member(key, Some(cell))?,
                    None => member(&key(column), Some(cell))?,
                }
            }
            headed.try_for_each(|(_, key)| member(key, None))?;
            out.line("}").map(ControlFlow::Continue)
        })?;
        self.rows.report_titles(&workbook, &header)?;
        out.finish()?;
        report_uncalculated(uncalculated);
        Ok(())
    }

    fn push_value(&self, out: &mut String, cell: Cell<'_>) {
        match cell.value() {
            _ if self.spelling.display => push_string(out, &cell.display()),
            Value::Text(text) => push_string(out, text),
            Value::Bool(value) => out.push_str(if value { "true" } else { "false" }),
            // A JSON number cannot keep the zeros of a postal code.
            value @ Value::Number(_) if cell.format().zero_padding() < Some(2) => {
                self.spelling.push(out, cell, value);
            }
            value => {
                out.push('"');
                self.spelling.push(out, cell, value);
                out.push('"');
            }
        }
    }
}

fn push_string(out: &mut String, text: &str) {
    if text
        .bytes()
        .any(|byte| matches!(byte, ..b' ' | b'"' | b'\\'))
    {
        out.push_str(&serde_json::Value::from(text).to_string());
    } else {
        out.extend(["\"", text, "\""]);
    }
}
