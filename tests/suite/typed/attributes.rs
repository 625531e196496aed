//! The attributes of `XlsxRow` that say where a field's value comes from.
#![expect(dead_code, reason = "rows are compared as they debug-print")]

use xlsx_serde::{Cell, ReadOptions, Reason, Value, XlsxRow, from_bytes};
use xlsx_tests::{formatted, sheet, workbook};

use super::{error_cell, field, refusal, rows, rows_with, shown};

#[derive(Debug, XlsxRow)]
struct Payment {
    #[xlsx(name = "Zahlungs-Nr.", alias = "Payment no")]
    id: u64,
    #[xlsx(name = "Datum", date_format = "%d/%m/%Y")]
    paid: chrono::NaiveDate,
}

#[test]
fn a_name_replaces_the_fields_own_and_an_alias_adds_to_it() {
    for header in ["Zahlungs-Nr.", "payment no"] {
        assert_eq!(
            rows::<Payment>(sheet![[header, "Datum"], [1, "03/04/2024"]]),
            ["Payment { id: 1, paid: 2024-04-03 }"]
        );
    }
    assert_eq!(
        refusal::<Payment>(sheet![["id", "Datum"]]).columns(),
        ["Zahlungs-Nr."]
    );
}

#[test]
fn the_struct_reads_from_json_under_its_rust_names() {
    let payment: Payment = serde_json::from_str(r#"{"id": 1, "paid": "2024-04-03"}"#).unwrap();
    assert_eq!(
        format!("{payment:?}"),
        "Payment { id: 1, paid: 2024-04-03 }"
    );
}

#[test]
fn positions_skip_no_row_unless_a_header_is_declared() {
    #[derive(Debug, XlsxRow)]
    struct Row {
        #[xlsx(column = "C")]
        c: String,
        #[xlsx(index = 0)]
        a: String,
    }
    let file = || sheet![["x", "y", "z"], [1, 2, 3]];
    assert_eq!(
        rows::<Row>(file()),
        [r#"Row { c: "z", a: "x" }"#, r#"Row { c: "3", a: "1" }"#]
    );
    assert_eq!(
        rows_with::<Row>(file(), &ReadOptions::new().header_row(1)),
        [r#"Row { c: "3", a: "1" }"#]
    );
}

#[test]
fn the_struct_names_its_sheet_and_header_row_and_sets_defaults() {
    #[derive(Debug, XlsxRow)]
    #[xlsx(sheet = "Data", header_row = 2, decimal = ',', non_blank)]
    struct Row {
        #[xlsx(row_number)]
        line: u32,
        #[xlsx(sheet_name)]
        tab: String,
        a: f64,
        #[xlsx(decimal = '.')]
        b: f64,
        #[xlsx(non_blank = false)]
        c: String,
    }
    let data = sheet![["a", "b", "c"], ["c", "a", "b"], [], [(), "1,5", "2.5"]].named("Data");
    let found = shown::<Row>(from_bytes(workbook([sheet![["Cover"]], data]).bytes()).unwrap());
    assert_eq!(
        found,
        [r#"Row { line: 4, tab: "Data", a: 1.5, b: 2.5, c: "" }"#]
    );
}

#[test]
fn the_structs_own_default_fills_blank_cells_and_absent_columns() {
    #[derive(Debug, XlsxRow)]
    #[serde(default)]
    struct Row {
        a: u8,
        #[serde(skip)]
        b: u8,
        r#type: u8,
        d: u8,
    }
    impl Default for Row {
        fn default() -> Self {
            Self {
                a: 1,
                b: 2,
                r#type: 3,
                d: 4,
            }
        }
    }
    assert_eq!(
        rows::<Row>(sheet![["a", "Type"], [(), 9]]),
        ["Row { a: 1, b: 2, type: 9, d: 4 }"]
    );
}

#[derive(Debug, PartialEq)]
struct Money(String);

fn money(cell: Cell<'_>) -> Result<Money, &'static str> {
    match cell.value() {
        Value::Number(amount) => Ok(Money(format!(
            "{amount} as {} at {}",
            cell.format().code(),
            cell.position()
        ))),
        _ => Err("no amount"),
    }
}

#[test]
fn a_converter_sees_the_cells_type_format_and_position() {
    assert_eq!(
        field!(
            #[xlsx(with = money)]
            Money,
            formatted(5, "0 €")
        ),
        Ok(Money("5 as 0 € at B2".into()))
    );
    assert_eq!(
        field!(
            #[xlsx(with = money)]
            Money,
            "5"
        ),
        Err(Reason::Invalid {
            detail: "no amount".into()
        })
    );
}

#[test]
fn a_converter_is_not_called_for_blanks_and_error_cells() {
    assert_eq!(field!(#[xlsx(with = money)] Option<Money>, " "), Ok(None));
    assert_eq!(
        field!(
            #[xlsx(with = money)]
            Money,
            ()
        ),
        Err(Reason::Blank)
    );
    assert_eq!(
        field!(#[xlsx(with = money)] Option<Money>, error_cell("#N/A")),
        Err(Reason::ErrorValue)
    );
}

#[test]
fn a_csv_file_stands_for_the_sheet_that_the_struct_names() {
    #[derive(Debug, XlsxRow)]
    #[xlsx(sheet = "Data")]
    struct Row {
        a: u8,
    }
    assert_eq!(rows::<Row>("a,b\n1,2\n"), ["Row { a: 1 }"]);
}

#[test]
fn the_structs_number_format_does_not_dress_up_a_string() {
    #[derive(Debug, XlsxRow)]
    #[xlsx(number_format = "$#,##0.00")]
    struct Row {
        invoice: String,
        total: f64,
    }
    assert_eq!(
        rows::<Row>(sheet![["Invoice", "Total"], [1001, "$5.00"]]),
        [r#"Row { invoice: "1001", total: 5.0 }"#]
    );
}

#[test]
fn without_a_header_an_extra_stays_with_the_column_that_it_names() {
    #[derive(Debug, XlsxRow)]
    struct Row {
        a: u8,
        #[xlsx(name = "a", display)]
        shown: String,
        b: u8,
    }
    assert_eq!(
        rows_with::<Row>(
            sheet![[formatted(1, "0.0"), 2, 3]],
            &ReadOptions::new().no_header()
        ),
        [r#"Row { a: 1, shown: "1.0", b: 2 }"#]
    );
}

#[test]
fn a_header_given_as_column_letters_is_refused() {
    #[derive(XlsxRow)]
    struct Row {
        #[xlsx(column = "ID")]
        id: String,
        name: String,
    }
    assert_eq!(
        refusal::<Row>("ID,Name\n1,Ada\n").to_string(),
        r#"`column` on the field `id` takes column letters; for the header, write name = "ID""#
    );
}
