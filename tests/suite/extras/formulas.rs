//! The text of formulas.

use xlsx_serde::{ErrorKind, Extra, Limit, Result, Row, Sheet};
use xlsx_tests::{Package, cells_of};

use super::{found, limited, sheet_of};

const MEMBER: &str = r#"<c><f t="shared" si="0"/></c>"#;

fn formulas(sheet: Sheet) -> Result<Vec<String>> {
    let formula = |row: &Row, column| row.formula(column).map(str::to_owned);
    found(sheet.with(Extra::Formulas), formula)
}

fn first_member(formula: &str) -> String {
    format!(r#"<c><f t="shared" si="0" ref="A1:H9">{formula}</f></c>"#)
}

#[test]
fn each_member_of_a_shared_formula_has_its_own_text() {
    let file = Package::with_rows(&format!(
        r#"<row><c/>{}{MEMBER}</row><row>{MEMBER}<c><f>1&lt;2</f></c></row><row r="5">{MEMBER}</row>"#,
        first_member("D1*$H$1")
    ));
    assert_eq!(
        formulas(sheet_of(&file)).unwrap(),
        [
            "B1 D1*$H$1",
            "C1 E1*$H$1",
            "A2 C2*$H$1",
            "B2 1<2",
            "A5 C5*$H$1"
        ]
    );
    let below = sheet_of(&file).within("A2:A3".parse().unwrap());
    assert_eq!(formulas(below).unwrap(), ["A2 C2*$H$1"]);
}

#[test]
fn a_member_may_repeat_the_text_or_start_the_group_anew() {
    let cells = ["A9", "A9", "Z9"].map(first_member).concat();
    let file = Package::with_rows(&format!("<row>{cells}{MEMBER}</row>"));
    assert_eq!(
        formulas(sheet_of(&file)).unwrap(),
        ["A1 A9", "B1 B9", "C1 Z9", "D1 AA9"]
    );
}

#[test]
fn a_long_sheet_keeps_its_values_beside_its_formulas() {
    let row = r#"<row><c t="str"><f t="shared" si="0"/><v>text</v></c></row>"#;
    let file = Package::with_rows(&format!(
        "<row>{}</row>{}",
        first_member("B1"),
        row.repeat(9999)
    ));
    let expected: Vec<_> = (1..=10_000).map(|row| format!("A{row} B{row}")).collect();
    assert_eq!(formulas(sheet_of(&file)).unwrap(), expected);
    assert_eq!(
        cells_of(sheet_of(&file).with(Extra::Formulas)).unwrap(),
        cells_of(sheet_of(&file)).unwrap()
    );
}

#[test]
fn a_formula_arrives_even_if_its_result_is_empty() {
    let file = Package::with_rows(r#"<row><c t="str"><f>""</f><v/></c></row>"#);
    assert_eq!(formulas(sheet_of(&file)).unwrap(), [r#"A1 """#]);
}

#[test]
fn an_array_formula_has_no_braces_and_a_data_table_no_text() {
    let file = Package::with_rows(
        r#"<row><c><f t="array" ref="A1">SUM(C1:C3*D1:D3)</f></c><c><f t="dataTable" ref="B1" r1="A1"/></c></row>"#,
    );
    assert_eq!(formulas(sheet_of(&file)).unwrap(), ["A1 SUM(C1:C3*D1:D3)"]);
}

#[test]
fn a_member_without_a_first_is_an_error() {
    let file = Package::with_rows(&format!(r#"<row r="4">{MEMBER}</row>"#));
    assert_eq!(
        formulas(sheet_of(&file)).unwrap_err().to_string(),
        "Sheet1: A4: it shares a formula that no earlier cell spells out"
    );
}

#[test]
fn a_long_formula_cannot_be_shared_without_end() {
    let first = first_member(&"1+".repeat(3200));
    let file = Package::with_rows(&format!("<row>{first}{}</row>", MEMBER.repeat(20)));
    for (limit, most) in [(Limit::RepeatedCells, 1000), (Limit::RowBytes, 50_000)] {
        let error = formulas(limited(&file, limit, most)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(limit));
    }
}

#[test]
fn every_cell_of_an_array_has_its_formula() {
    let value = "<c><v>1</v></c>";
    let file = Package::with_rows(&format!(
        r#"<row>{value}<c><f t="array" ref="B1:C2">G1:H2*2</f></c>{value}{value}</row>
        <row>{value}{value}<c><f ca="1"/></c>{value}</row><row>{value}{value}</row>"#
    ));
    assert_eq!(
        formulas(sheet_of(&file)).unwrap(),
        ["B1 G1:H2*2", "C1 G1:H2*2", "B2 G1:H2*2", "C2 G1:H2*2"]
    );
}
