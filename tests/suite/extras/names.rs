//! Tables and defined names.

use rust_xlsxwriter::{Table, TableColumn};
use xlsx_serde::{Result, Sheet, Workbook};
use xlsx_tests::{cells_of, open};

/// `Orders` and `Bare` are tables on the second sheet.
fn workbook() -> Workbook {
    let mut file = rust_xlsxwriter::Workbook::new();
    file.add_worksheet();
    let sheet = file.add_worksheet().set_name("It's 2024!").unwrap();
    let columns = [
        TableColumn::new()
            .set_header("Item")
            .set_total_label("Total"),
        TableColumn::new().set_header("Unit\nprice"),
    ];
    let table = |name| Table::new().set_name(name).set_columns(&columns);
    sheet
        .add_table(1, 1, 3, 2, &table("Orders").set_total_row(true))
        .unwrap();
    sheet
        .add_table(6, 1, 7, 2, &table("Bare").set_header_row(false))
        .unwrap();
    sheet.write_row(2, 0, ["beside", "tea"]).unwrap();
    for (name, formula) in [
        ("Tea", "='It''s 2024!'!$B$3"),
        ("Sheet1!Tea", "=Sheet1!$A:$B"),
        ("Sheet1!Own", "=Sheet1!$A$1:$B$2"),
        ("Sheet1!Twice", "=Sheet1!$A$1"),
        ("'It''s 2024!'!Twice", "=Sheet1!$A$2"),
        ("Rate", "=0.19"),
        ("Union", "=Sheet1!$A$1,Sheet1!$C$1"),
        ("Outside", "=[1]Sheet1!$A$1"),
        ("Lost", "=Sheet1!#REF!"),
        ("Alias", "=Sheet1!Sales2020"),
    ] {
        file.define_name(name, formula).unwrap();
    }
    open(file.save_to_buffer().unwrap()).unwrap()
}

fn place(sheet: Result<Sheet>) -> String {
    match sheet {
        Ok(sheet) => format!("{} {}", sheet.name(), sheet.range().unwrap()),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_table_is_read_with_its_header_and_without_its_totals() {
    assert_eq!(
        cells_of(workbook().table("ORDERS").unwrap()).unwrap(),
        [
            r#"B2: Text("Item")"#,
            r#"C2: Text("Unit\nprice")"#,
            r#"B3: Text("tea")"#
        ]
    );
}

#[test]
fn a_table_without_a_header_row_still_names_its_columns() {
    let sheet = workbook().table("Bare").unwrap();
    let table = sheet.table().unwrap();
    assert_eq!((table.has_header, table.has_totals), (false, false));
    assert_eq!(table.columns, ["Item", "Unit\nprice"]);
    assert_eq!(place(Ok(sheet)), "It's 2024! B7:C8");
}

#[test]
fn a_name_of_the_workbook_comes_before_that_of_a_sheet() {
    let workbook = workbook();
    for (name, expected) in [
        ("tea", "It's 2024! B3"),
        ("sheet1!tea", "Sheet1 A1:B"),
        ("Own", "Sheet1 A1:B2"),
        ("'It''s 2024!'!Twice", "Sheet1 A2"),
    ] {
        assert_eq!(place(workbook.named_range(name)), expected);
    }
}

#[test]
fn a_name_for_anything_but_one_range_cannot_be_read() {
    let workbook = workbook();
    for name in ["Rate", "Union", "Outside", "Lost", "Alias"] {
        assert_eq!(
            place(workbook.named_range(name)),
            format!("the name {name:?} does not stand for one range of cells in this workbook")
        );
    }
}

#[test]
fn a_miss_lists_what_there_is() {
    let workbook = workbook();
    assert_eq!(
        place(workbook.table("Order")),
        r#"no table is named "Order"; the workbook has "Orders", "Bare""#
    );
    assert_eq!(
        place(workbook.named_range("Coffee")),
        r#"no range is named "Coffee"; the workbook has "Sheet1!Own", "Tea", "Sheet1!Tea", "Sheet1!Twice", "It's 2024!!Twice""#
    );
    assert_eq!(
        place(workbook.named_range("Twice")),
        r#""Twice" is defined on several sheets, so name the sheet too; the workbook has "Sheet1!Twice", "It's 2024!!Twice""#
    );
}
