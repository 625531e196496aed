//! `xlsx cells`

use anyhow::Result;
use serde_json::{Value as Json, json};
use xlsx_serde::{
    Cell, ErrorKind, Extra, FormatKind, Number, NumberFormat, Row, Sheet, Value, Workbook,
};

use crate::input::Input;
use crate::output::Output;
use crate::progress::Progress;
use crate::terminal::report;

const EXAMPLES: &str = "\
Examples:
  xlsx cells orders.xlsx
  xlsx cells orders.xlsx --extras | jq 'select(.type == \"comment\")'";

/// Print every cell of every worksheet as a line of JSON
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Cells {
    #[command(flatten)]
    input: Input,

    /// Add formats, display text, formulas, comments, links, merges, tables, names and properties
    #[arg(long)]
    extras: bool,
}

impl Cells {
    pub(crate) fn run(self) -> Result<()> {
        let workbook = self.input.open()?;
        let mut out = Output::stdout();
        for (mut sheet, probe) in workbook.worksheets().zip(workbook.worksheets()) {
            if self.extras && gives_formulas(probe)? {
                sheet = sheet.with(Extra::Formulas);
            }
            let name = json!(sheet.name());
            Progress::new("Reading", out.is_terminal()).each_row(&mut sheet, |row| {
                let mut lines = row.cells().filter_map(|cell| self.line(&name, row, cell));
                lines.try_for_each(|fields| print(&mut out, &fields))
            })?;
            if self.extras {
                print_sheet_extras(&mut out, &sheet)?;
            }
        }
        if self.extras {
            print_workbook_extras(&mut out, &workbook)?;
        }
        out.finish()
    }

    fn line(&self, sheet: &Json, row: &Row, cell: Cell<'_>) -> Option<Vec<(&'static str, Json)>> {
        let text = || json!(cell.value().to_string());
        let (kind, value) = match cell.value() {
            Value::Text(_) => ("text", text()),
            Value::Number(number) => match false_leap_day(cell, number) {
                Some(day) => ("date", json!(day)),
                None => ("number", exact(number)),
            },
            Value::Bool(value) => ("bool", json!(value)),
            Value::DateTime(_) => ("date", text()),
            Value::Time(_) => ("time", text()),
            Value::Duration(_) => ("duration", text()),
            Value::Error(_) => ("error", text()),
            Value::Uncalculated if self.extras => ("uncalculated", Json::Null),
            Value::Uncalculated => return None,
        };
        let mut fields = vec![
            ("sheet", sheet.clone()),
            ("cell", json!(cell.position().to_string())),
            ("type", json!(kind)),
            ("value", value),
        ];
        if matches!(kind, "date" | "time" | "duration") {
            fields.push(("serial", json!(cell.number().map(exact))));
        }
        if self.extras {
            fields.push(("format", json!(cell.format().code())));
            fields.push(("display", json!(cell.display())));
            let formula = row.formula(cell.position().column);
            fields.extend(formula.map(|formula| ("formula", json!(formula))));
            fields.extend(row.is_hidden().then_some(("hidden_row", json!(true))));
        }
        Some(fields)
    }
}

/// Excel's 29 February 1900 is a date to Excel, though no date type can hold it.
fn false_leap_day(cell: Cell<'_>, serial: Number) -> Option<String> {
    let is_dated = matches!(cell.format().kind(), FormatKind::Date | FormatKind::Time);
    (is_dated && serial.as_f64().floor() == 60.0).then(|| {
        let iso = NumberFormat::new(r"yyyy-mm-dd\Thh:mm:ss.000");
        let text = iso.display(Value::Number(serial), cell.date_system());
        text.trim_end_matches(".000")
            .trim_end_matches("T00:00:00")
            .to_owned()
    })
}

fn exact(number: Number) -> Json {
    let float = number.as_f64();
    let is_small_whole = float.fract() == 0.0 && float.abs() < 1e15;
    match number.written_out() {
        Some(whole) => json!(whole),
        None if is_small_whole => json!(float as i64),
        None => json!(float),
    }
}

/// Prints an object with its keys in this order.
fn print(out: &mut Output, fields: &[(&str, Json)]) -> Result<()> {
    let members: Vec<_> = fields
        .iter()
        .map(|(key, value)| format!("\"{key}\":{value}"))
        .collect();
    out.line(&format!("{{{}}}", members.join(",")))
}

/// What a format cannot give is left out, with a note.
fn if_supported<T: Default>(result: xlsx_serde::Result<T>) -> Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            report(error);
            Ok(T::default())
        }
        result => Ok(result?),
    }
}

fn gives_formulas(sheet: Sheet) -> Result<bool> {
    if_supported(sheet.with(Extra::Formulas).read_row(&mut Row::new()))
}

fn print_sheet_extras(out: &mut Output, sheet: &Sheet) -> Result<()> {
    let mut line = |place: (&str, String), kind: &str, more: &[(&str, Json)]| {
        let start = [
            ("sheet", json!(sheet.name())),
            (place.0, json!(place.1)),
            ("type", json!(kind)),
        ];
        print(out, &[&start, more].concat())
    };
    for comment in if_supported(sheet.comments())? {
        let more = [
            ("value", json!(comment.text)),
            ("author", json!(comment.author)),
        ];
        line(("cell", comment.position.to_string()), "comment", &more)?;
    }
    for link in if_supported(sheet.hyperlinks())? {
        let more = [("value", json!(link.target))];
        line(("range", link.range.to_string()), "hyperlink", &more)?;
    }
    for range in if_supported(sheet.merged_ranges())? {
        line(("range", range.to_string()), "merge", &[])?;
    }
    for column in if_supported(sheet.hidden_columns())? {
        let letters = xlsx_serde::Position::new(0, column).column_letters();
        line(("column", letters), "hidden_column", &[])?;
    }
    Ok(())
}

fn print_workbook_extras(out: &mut Output, workbook: &Workbook) -> Result<()> {
    for table in if_supported(workbook.tables())? {
        let fields = [
            ("sheet", json!(table.sheet)),
            ("range", json!(table.range.to_string())),
            ("type", json!("table")),
            ("name", json!(table.name)),
            ("columns", json!(table.columns)),
        ];
        print(out, &fields)?;
    }
    for name in if_supported(workbook.defined_names())? {
        let (sheet, range) = name.target.unzip();
        let fields = [
            ("sheet", json!(sheet)),
            ("range", json!(range.map(|range| range.to_string()))),
            ("type", json!("name")),
            ("name", json!(name.name)),
            ("scope", json!(name.scope)),
        ];
        print(out, &fields)?;
    }
    let properties = if_supported(workbook.properties())?;
    let [created, modified] = [properties.created, properties.modified]
        .map(|moment| json!(moment.map(|moment| format!("{moment:?}Z"))));
    let fields = [
        ("type", json!("properties")),
        ("application", json!(properties.application)),
        ("author", json!(properties.author)),
        ("created", created),
        ("modified", modified),
    ];
    print(out, &fields)
}
