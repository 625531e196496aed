//! Display text, merges, comments, links, formulas and tables as typed fields, in every format.
#![expect(dead_code, reason = "rows are compared as they debug-print")]

use chrono::{NaiveDate, NaiveDateTime};
use xlsx_serde::{DeserializeRows, Extra, Reason, XlsxRow, from_path};
use xlsx_tests::{fixture, formatted, open, raw, sheet, workbook};

use super::{error_cell, field, rows, shown};

#[test]
fn every_format_gives_the_same_rows() {
    #[derive(Debug, serde::Deserialize)]
    struct Order {
        id: u8,
        code: String,
        total: rust_decimal::Decimal,
        placed: NaiveDate,
        shipped_at: Option<NaiveDateTime>,
        paid: bool,
    }
    for name in ["table.xlsx", "table.xls", "table.ods", "table.csv"] {
        let expected = [
            r#"Order { id: 1, code: "00007", total: 1234.5, placed: 2024-03-15, shipped_at: Some(2024-03-16T08:30:00), paid: true }"#,
            r#"Order { id: 2, code: "00420", total: 19.99, placed: 2024-02-29, shipped_at: None, paid: false }"#,
            r#"Order { id: 3, code: "90210", total: -0.75, placed: 1999-12-31, shipped_at: Some(2000-01-01T23:59:59), paid: true }"#,
        ];
        assert_eq!(
            shown::<Order>(from_path(fixture(name)).unwrap()),
            expected,
            "{name}"
        );
    }
}

#[test]
fn extras_arrive_with_their_row_in_every_format() {
    #[derive(Debug, XlsxRow)]
    struct Order {
        #[xlsx(display)]
        total: String,
        #[xlsx(name = "Customer", comment)]
        note: Option<String>,
        #[xlsx(name = "Customer", hyperlink)]
        link: Option<String>,
        #[xlsx(fill_merged)]
        region: String,
        #[xlsx(name = "Region")]
        own: Option<String>,
    }
    for name in ["table.xlsx", "table.xls", "table.ods"] {
        let expected = [
            r#"Order { total: "1,234.50", note: Some("Pays late"), link: None, region: "North", own: Some("North") }"#,
            r#"Order { total: "19.99", note: None, link: Some("https://example.com/customers/2"), region: "North", own: None }"#,
            r#"Order { total: "-0.75", note: None, link: None, region: "South", own: Some("South") }"#,
        ];
        assert_eq!(
            shown::<Order>(from_path(fixture(name)).unwrap()),
            expected,
            "{name}"
        );
    }
}

#[test]
fn display_and_number_format_say_how_a_string_is_written() {
    assert_eq!(
        field!(
            #[xlsx(display)]
            String,
            formatted(0.256, "0.0%")
        ),
        Ok("25.6%".into())
    );
    assert_eq!(
        field!(
            #[xlsx(display)]
            f64,
            formatted(1.256, "0.0")
        ),
        Ok(1.3)
    );
    assert_eq!(
        field!(
            #[xlsx(display)]
            String,
            error_cell("#N/A")
        ),
        Err(Reason::ErrorValue)
    );
    assert_eq!(
        field!(
            #[xlsx(number_format = "#,##0.00")]
            String,
            1234.5
        ),
        Ok("1,234.50".into())
    );
    assert_eq!(
        field!(
            #[xlsx(number_format = "#,##0.00", decimal = ',')]
            String,
            1234.5
        ),
        Ok("1.234,50".into())
    );
}

#[test]
fn a_formula_comes_in_place_of_its_value() {
    assert_eq!(
        field!(
            #[xlsx(formula)]
            String,
            raw("n", "<f>A2*2</f>")
        ),
        Ok("A2*2".into())
    );
    assert_eq!(field!(#[xlsx(formula)] Option<String>, 3), Ok(None));
}

#[test]
fn a_header_merged_downward_does_not_fill_the_data() {
    #[derive(Debug, XlsxRow)]
    #[xlsx(fill_merged)]
    struct Row {
        team: String,
    }
    let file = sheet![["Team"], [], ["Red"], []]
        .merge("A1:A2")
        .merge("A3:A4");
    assert_eq!(rows::<Row>(file), [r#"Row { team: "Red" }"#; 2]);
}

#[test]
fn merges_filled_on_the_sheet_fill_every_field() {
    let sheet = open(sheet![["Red", 1], [(), 2]].merge("A1:A2").bytes())
        .unwrap()
        .first_sheet()
        .unwrap();
    assert_eq!(
        shown::<(String, u8)>(sheet.with(Extra::FillMerged).deserialize().unwrap()),
        [r#"("Red", 1)"#, r#"("Red", 2)"#]
    );
}

#[test]
fn a_table_gives_its_own_header_and_no_totals() {
    #[derive(Debug, serde::Deserialize)]
    struct Row {
        count: u8,
    }
    let table = |attributes: &str| {
        let part = format!(
            r#"<table xmlns="{}" name="T" displayName="T" totalsRowCount="1" {attributes}><tableColumns><tableColumn name="Count"/></tableColumns></table>"#,
            xlsx_tests::MAIN_NAMESPACE
        );
        let package = workbook([sheet![["Count"], [9, "Count"], [9, 1], [9, 2], [9, 3]]]);
        let package = package
            .relate("xl/worksheets/sheet1.xml", "t", "table", "../t.xml")
            .part("xl/t.xml", part);
        open(package.bytes()).unwrap().table("T").unwrap()
    };
    for attributes in [r#"ref="B2:B5""#, r#"ref="B3:B5" headerRowCount="0""#] {
        assert_eq!(
            shown::<Row>(table(attributes).deserialize().unwrap()),
            ["Row { count: 1 }", "Row { count: 2 }"]
        );
        assert_eq!(
            shown::<(u8,)>(table(attributes).deserialize().unwrap()),
            ["(1,)", "(2,)"]
        );
    }
}
