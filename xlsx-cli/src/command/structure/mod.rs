//! `xlsx struct`

mod infer;
mod names;

use anyhow::{Result, bail, ensure};
use xlsx_serde::{Position, Workbook};

use crate::headed::Headed;
use crate::input::Input;
use crate::output::Output;
use infer::{Column, Survey};
use names::{FieldNames, repeated_columns};

const EXAMPLES: &str = "\
Examples:
  xlsx struct orders.xlsx --name Order > src/order.rs
  xlsx struct report.xlsx --sheet Stock --header-row 3";

/// Print a Rust struct that reads a sheet
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Struct {
    #[command(flatten)]
    input: Input,

    /// The name of the struct
    #[arg(long, default_value = "Record", value_parser = type_name)]
    name: String,

    #[command(flatten)]
    rows: Headed,
}

fn type_name(text: &str) -> Result<String> {
    let is_word = text.chars().all(|it| it.is_ascii_alphanumeric());
    ensure!(
        is_word && text.starts_with(|it: char| it.is_ascii_uppercase()),
        "give letters and digits that start with a capital, such as Order"
    );
    let is_taken = ["Self", "Option", "String"].contains(&text);
    ensure!(!is_taken, "the struct needs that name for something else");
    Ok(text.to_owned())
}

impl Struct {
    pub(crate) fn run(self) -> Result<()> {
        let workbook = self.input.open()?;
        let survey = Survey::new(&self.rows, &workbook)?;
        if survey.columns.is_empty() {
            let sheet = self.rows.selection.sheet(&workbook)?;
            bail!("{}: there are no cells to make a struct from", sheet.name());
        }
        let header = &survey.header;
        let (repeated, mut names) = (repeated_columns(header), FieldNames::default());
        let (mut body, mut has_positions) = (String::new(), false);
        for (&index, column) in &survey.columns {
            let (title, letters) = (
                header.name_at(index),
                Position::new(0, index).column_letters(),
            );
            let name = names.for_column(title.unwrap_or_default(), &letters);
            let place = match title.filter(|_| !repeated.contains(&index)) {
                Some(title) => (title != name).then(|| format!("name = {title:?}")),
                None => {
                    has_positions = true;
                    Some(format!("column = {letters:?}"))
                }
            };
            body += &field(&name, place, column, survey.rows);
        }
        // Columns that go by position do not help to find the header.
        let header_row = Some(header.row_number()).filter(|&number| number > 0 && has_positions);

        let mut out = Output::stdout();
        out.line("use xlsx_serde::XlsxRow;\n")?;
        if let Some(call) = self.rows.selection.as_code() {
            out.line(&format!(
                "// Read with: {call}.deserialize::<{}>()",
                self.name
            ))?;
        }
        out.line("#[derive(Debug, XlsxRow)]")?;
        out.text += &attribute("", self.settings(&workbook, header_row)?);
        out.line(&format!("pub struct {} {{\n{body}}}", self.name))?;
        out.finish()
    }

    fn settings(
        &self,
        workbook: &Workbook,
        header_row: Option<u32>,
    ) -> Result<[Option<String>; 3]> {
        let sheet = self.rows.selection.sheet(workbook)?;
        let is_default = workbook
            .first_sheet()
            .is_ok_and(|it| it.info() == sheet.info());
        Ok([
            (!is_default).then(|| format!("sheet = {:?}", sheet.name())),
            (self.rows.header_row.or(header_row)).map(|number| format!("header_row = {number}")),
            (self.rows.selection.fill_merged).then(|| "fill_merged".to_owned()),
        ])
    }
}

fn field(name: &str, place: Option<String>, column: &Column, rows: u64) -> String {
    let errors = (!column.errors.is_empty())
        .then(|| format!("blank = {:?}", Vec::from_iter(&column.errors)));
    let (base, verbatim) = column.field_type();
    let warning = match verbatim {
        true => "    // Some of these numbers seem to have lost their digits after the 15th.\n",
        false => "",
    };
    let attribute = attribute(
        "    ",
        [place, errors, verbatim.then(|| "verbatim".to_owned())],
    );
    match column.values < rows.max(1) {
        true => format!("{warning}{attribute}    pub {name}: Option<{base}>,\n"),
        false => format!("{warning}{attribute}    pub {name}: {base},\n"),
    }
}

/// The line that holds these settings, or nothing.
fn attribute(indent: &str, settings: [Option<String>; 3]) -> String {
    match Vec::from_iter(settings.into_iter().flatten()).join(", ") {
        settings if settings.is_empty() => settings,
        settings => format!("{indent}#[xlsx({settings})]\n"),
    }
}
