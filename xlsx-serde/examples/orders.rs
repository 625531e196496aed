//! Imports a workbook into structs: the sample beside this file, or the file that you name.

use xlsx_serde::XlsxRow;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/orders.xlsx");

#[derive(XlsxRow)]
struct Order {
    #[xlsx(name = "Order ID")]
    id: u64,
    customer: String,
    placed: chrono::NaiveDate,
    quantity: u32,
    total: Option<f64>,
}

fn main() -> xlsx_serde::Result<()> {
    let path = std::env::args().nth(1).unwrap_or(SAMPLE.into());
    for order in xlsx_serde::from_path::<Order>(path)? {
        match order {
            Ok(Order {
                id,
                customer,
                placed,
                quantity,
                total,
            }) => {
                println!("{id}: {quantity} for {customer:?} on {placed}, total {total:?}");
            }
            Err(error) if error.is_fatal() => return Err(error),
            Err(error) => println!("{error}"),
        }
    }
    Ok(())
}
