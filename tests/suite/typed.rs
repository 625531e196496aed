//! Rows into structs.

use chrono::NaiveDate;
use xlsx_serde::{Result, XlsxRow, from_bytes};
use xlsx_tests::{date, sheet};

#[test]
fn a_plain_derive_and_xlsx_row_read_a_sheet() {
    #[derive(Debug, serde::Deserialize)]
    struct Order {
        id: u64,
        placed: NaiveDate,
        total: Option<f64>,
    }
    #[derive(Debug, XlsxRow)]
    struct Payment {
        #[xlsx(name = "Placed", date_format = "%d/%m/%Y")]
        on: String,
        #[xlsx(index = 0)]
        id: u8,
    }
    let file = sheet![
        ["Title"],
        ["Id", "Placed", "Total"],
        [1, date(45366), ()],
        [2.9, "soon", 2]
    ]
    .bytes();
    let rows: Vec<Result<Order>> = from_bytes(file.clone()).unwrap().collect();
    let order = rows[0].as_ref().unwrap();
    assert_eq!(
        (order.id, order.placed.to_string(), order.total),
        (1, "2024-03-15".into(), None)
    );
    assert_eq!(
        rows[1].as_ref().unwrap_err().to_string(),
        r#"Sheet1!A4 (Id): 2.9 is not a whole number; Sheet1!B4 (Placed): "soon" is not a date"#
    );
    let payment = from_bytes::<Payment>(file)
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!((&*payment.on, payment.id), ("15/03/2024", 1));
}
