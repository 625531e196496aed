//! Streams rows into Arrow record batches, which Polars and DataFusion take.
//!
//! ```text
//! cargo run --example arrow_batches orders.xlsx
//! ```

use std::sync::Arc;

use anyhow::{Context, Result};
use arrow_array::RecordBatch;
use arrow_schema::{DataType, Field};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use xlsx_serde::Records;

#[derive(Deserialize, Serialize)]
struct Order {
    order_id: u64,
    customer: String,
    placed: NaiveDate,
    total: Option<f64>,
}

/// A batch with a bad row in it is that row's error.
fn batches(
    mut orders: Records<Order>,
    batch_rows: usize,
) -> impl Iterator<Item = Result<RecordBatch>> {
    let fields = [
        Field::new("order_id", DataType::UInt64, false),
        Field::new("customer", DataType::Utf8, false),
        Field::new("placed", DataType::Date32, false),
        Field::new("total", DataType::Float64, true),
    ]
    .map(Arc::new);
    std::iter::from_fn(move || {
        match orders
            .by_ref()
            .take(batch_rows)
            .collect::<Result<Vec<_>, _>>()
        {
            Ok(rows) if rows.is_empty() => None,
            Ok(rows) => Some(serde_arrow::to_record_batch(&fields, &rows).map_err(Into::into)),
            Err(error) => Some(Err(error.into())),
        }
    })
}

fn main() -> Result<()> {
    let path = std::env::args()
        .nth(1)
        .context("usage: arrow_batches FILE")?;
    for batch in batches(xlsx_serde::from_path(path)?, 8192) {
        println!("{:?}", batch?);
    }
    Ok(())
}

#[test]
fn rows_arrive_in_typed_columns() {
    use arrow_array::cast::AsArray;
    use arrow_array::types::{Date32Type, Float64Type};
    use xlsx_tests::{date, sheet};

    let file = sheet![
        ["Order ID", "Customer", "Placed", "Total"],
        [1, "A", date(45366), 9.5],
        [2, "B", date(45367)],
        [3, "C", date(45368)]
    ];
    let found: Vec<_> = batches(xlsx_serde::from_bytes(file.bytes()).unwrap(), 2)
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        found.iter().map(RecordBatch::num_rows).collect::<Vec<_>>(),
        [2, 1]
    );
    assert_eq!(
        found[0]["placed"]
            .as_primitive::<Date32Type>()
            .value_as_date(0),
        NaiveDate::from_ymd_opt(2024, 3, 15)
    );
    assert_eq!(
        found[0]["total"]
            .as_primitive::<Float64Type>()
            .iter()
            .collect::<Vec<_>>(),
        [Some(9.5), None]
    );
}
