//! The subcommands.

mod cells;
mod completions;
mod csv;
mod head;
mod json;
mod sheets;
mod structure;

const EXAMPLES: &str = "\
Examples:
  xlsx sheets orders.xlsx
  xlsx head orders.xlsx --sheet 2024
  xlsx csv orders.xlsx -o orders.csv
  xlsx json - < orders.xls
  xlsx struct orders.xlsx > src/order.rs";

/// Turns xlsx, xls, xlsb, ods and CSV sheets into CSV, JSON or a Rust struct
#[derive(clap::Parser)]
#[command(name = "xlsx", version, after_help = EXAMPLES)]
pub(crate) enum Command {
    Sheets(sheets::Sheets),
    Head(head::Head),
    Csv(csv::Csv),
    Json(json::Json),
    Struct(structure::Struct),
    Cells(cells::Cells),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Sheets(command) => command.run(),
            Self::Head(command) => command.run(),
            Self::Csv(command) => command.run(),
            Self::Json(command) => command.run(),
            Self::Struct(command) => command.run(),
            Self::Cells(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
