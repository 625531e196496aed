//! Writes the rows that did not import to a new workbook, with the reasons, for the sender to fix.
//!
//! ```text
//! cargo run --example rejected_rows orders.xlsx rejected.xlsx
//! ```

use anyhow::{Context, Result};
use chrono::NaiveDate;
use rust_xlsxwriter::{Color, Format, Workbook, Worksheet};
use xlsx_serde::{Cell, Error, Records, Row, Value};

#[derive(serde::Deserialize)]
#[expect(dead_code, reason = "a real program would store the good rows")]
struct Order {
    order_id: u64,
    customer: String,
    placed: NaiveDate,
    total: Option<f64>,
}

fn rejected(mut orders: Records<Order>) -> Result<Workbook> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    // The reasons go in front, where no stray cell can be in their way.
    sheet.write(0, 0, "Error")?;
    for (column, name) in orders
        .header()
        .context("the sheet has no header")?
        .columns()
    {
        sheet.write(0, copy_column(column)?, name)?;
    }
    let mut line = 0;
    while let Some(order) = orders.next() {
        match order {
            Ok(_) => {}
            Err(error) if error.is_fatal() => return Err(error.into()),
            Err(error) => {
                line += 1;
                write_row(sheet, line, orders.row(), &error)?;
            }
        }
    }
    sheet.autofit();
    Ok(workbook)
}

fn write_row(sheet: &mut Worksheet, line: u32, row: &Row, error: &Error) -> Result<()> {
    let reasons = error.cells().iter().map(|bad| {
        format!(
            "{}: {}",
            bad.header.as_deref().unwrap_or("?"),
            bad.problem()
        )
    });
    sheet.write(
        line,
        0,
        format!(
            "Row {}. {}",
            row.number(),
            reasons.collect::<Vec<_>>().join("; ")
        ),
    )?;
    for cell in row.cells() {
        let column = cell.position().column;
        let mut format = Format::new().set_num_format(cell.format().code());
        if error
            .cells()
            .iter()
            .any(|bad| bad.position.column == column)
        {
            format = format.set_background_color(Color::Yellow);
        }
        write_cell(sheet, line, cell, format)?;
    }
    Ok(())
}

fn write_cell(sheet: &mut Worksheet, line: u32, cell: Cell<'_>, format: Format) -> Result<()> {
    let column = copy_column(cell.position().column)?;
    let fits_a_float = |number: xlsx_serde::Number| {
        number
            .written_out()
            .is_none_or(|whole| whole.abs() < 1 << 53)
    };
    match cell.value() {
        Value::Number(number) if fits_a_float(number) => {
            sheet.write_with_format(line, column, number.as_f64(), &format)
        }
        Value::Bool(value) => sheet.write_with_format(line, column, value, &format),
        // From the date and not from its serial, which may count from 1904.
        Value::DateTime(moment) if cell.number().is_some() => {
            sheet.write_with_format(line, column, &moment, &format)
        }
        // Written as a string, text such as "=1+1" stays text.
        other => sheet.write_string_with_format(line, column, other.to_string(), &format),
    }?;
    Ok(())
}

fn copy_column(column: u32) -> Result<u16> {
    Ok((column + 1).try_into()?)
}

fn main() -> Result<()> {
    let [input, output] = [1, 2].map(|place| {
        std::env::args()
            .nth(place)
            .context("usage: rejected_rows INPUT OUTPUT")
    });
    Ok(rejected(xlsx_serde::from_path(input?)?)?.save(output?)?)
}

#[test]
fn bad_rows_come_back_as_they_were_with_their_reasons() {
    use xlsx_tests::{date, sheet};
    let file = sheet![
        ["Order ID", "Customer", "Placed", "Total"],
        [1, "Acme", date(43904), 5],
        [2.9, "=1+1", date(43904), "n/a"]
    ];
    let copy = rejected(xlsx_serde::from_bytes(file.date1904().bytes()).unwrap())
        .unwrap()
        .save_to_buffer()
        .unwrap();
    assert_eq!(
        xlsx_tests::cells(copy).unwrap()[5..],
        [
            r#"A2: Text("Row 3. Order ID: 2.9 is not a whole number; Total: \"n/a\" is not a number")"#,
            "B2: Number(2.9)",
            r#"C2: Text("=1+1")"#,
            "D2: DateTime(2024-03-15T00:00:00)",
            r#"E2: Text("n/a")"#,
        ]
    );
}
