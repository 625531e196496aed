//! Imports a bank statement with title rows, a blank row, dates typed as text and a totals row.

use xlsx_serde::{Result, Row, Value, XlsxRow};

#[derive(Debug, XlsxRow)]
pub(crate) struct Entry {
    #[xlsx(name = "Booking date", date_format = "%d/%m/%Y")]
    booked: chrono::NaiveDate,
    description: String,
    amount: rust_decimal::Decimal,
}

pub(crate) fn import() -> Result<Vec<Entry>> {
    let is_total = |row: &Row| row.cells().any(|cell| cell.value() == Value::Text("Total"));
    let entries = xlsx_serde::from_bytes(xlsx_tests::samples::bank_statement())?;
    entries.stop_at(is_total).collect()
}

fn main() -> Result<()> {
    for entry in import()? {
        println!("{} {:>9} {}", entry.booked, entry.amount, entry.description);
    }
    Ok(())
}
