//! The workbooks that the examples and the manual read.

use crate::{date, formatted, sheet, workbook};

/// A statement with title rows, a blank row, text among its dates and amounts, and a totals row.
pub fn bank_statement() -> Vec<u8> {
    let statement = sheet![
        ["Account statement"],
        ["Period", "March 2024"],
        [],
        ["Booking date", "Description ", "Amount"],
        [date(45352), "Salary", 2500],
        ["04/03/2024", "Rent", "-950.10"],
        [],
        [date(45366), "Groceries", -1.1 * 3.0],
        ["Total", (), 1546.6],
    ];
    statement.named("Statement").bytes()
}

/// A list with a merged header on two rows, a merged team, and ids under the format `000000`.
pub fn staff_list() -> Vec<u8> {
    let id = |number| formatted(number, "000000");
    let staff = sheet![
        ["Staff no.", "Team", "Home", (), "Office"],
        [(), (), "Postcode", "City", "Postcode", "City"],
        [id(123), "Sales", "LS1", "Leeds", "YO1", "York"],
        [id(4711), (), "BA1", "Bath"],
    ];
    let merges = ["A1:A2", "B1:B2", "C1:D1", "E1:F1", "B3:B4"];
    merges
        .into_iter()
        .fold(staff.named("Staff"), crate::SheetSpec::merge)
        .bytes()
}

/// The sheets `Orders`, with one bad row and a totals row, and `Products`.
pub fn orders() -> Vec<u8> {
    let orders = sheet![
        ["Orders in March"],
        ["Order ID", "Placed", "Quantity"],
        [1, date(45352), 5],
        [2, "soon", 2.9],
        [3, date(45366), 1],
        [4, date(45367), 2],
        ["Total", (), 10.9],
    ];
    let products = sheet![["Name", "Preis"], ["Tea", "4,50"]];
    workbook([orders.named("Orders"), products.named("Products")]).bytes()
}
