//! The `xlsx` command.

use std::io::Write;

use clap::Parser;
use xlsx_serde::{Row, Value, Workbook};

#[derive(Parser)]
enum Command {
    /// Print every cell as a line of JSON
    Cells {
        file: std::path::PathBuf,
        #[arg(long)]
        password: Option<String>,
    },
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Command::Cells { file, password } = Command::parse();
    let mut options = Workbook::options();
    if let Some(password) = password {
        options = options.password(password);
    }
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let mut row = Row::new();
    for mut sheet in options.open(file)?.worksheets() {
        while sheet.read_row(&mut row)? {
            for cell in row.cells() {
                let text = serde_json::Value::from(cell.value().to_string());
                let (kind, value) = match cell.value() {
                    Value::Text(_) => ("text", text),
                    Value::Number(number) => ("number", number.as_f64().into()),
                    Value::Bool(value) => ("bool", value.into()),
                    Value::DateTime(_) => ("date", text),
                    Value::Time(_) => ("time", text),
                    Value::Duration(_) => ("duration", text),
                    Value::Error(_) => ("error", text),
                    Value::Uncalculated => continue,
                };
                let (address, serial) = (
                    cell.position().to_string(),
                    cell.number().map(|number| number.as_f64()),
                );
                let line = serde_json::json!({"sheet": sheet.name(), "cell": address, "type": kind, "value": value, "serial": serial});
                writeln!(out, "{line}")?;
            }
        }
    }
    Ok(out.flush()?)
}
