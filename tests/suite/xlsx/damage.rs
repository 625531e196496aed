//! A damaged file is an error that names the part and the cause.

use xlsx_serde::Row;
use xlsx_tests::{Package, cells, open};

const SHEET: &str = "xl/worksheets/sheet1.xml";
const ROWS: &str =
    r#"<row r="1"><c r="A1"><v>12345</v></c></row><row r="2"><c r="A2"><v>6</v></c></row>"#;

fn message(bytes: Vec<u8>) -> String {
    cells(bytes).unwrap_err().to_string()
}

fn find_last(bytes: &[u8], needle: &[u8]) -> usize {
    bytes
        .windows(needle.len())
        .rposition(|window| window == needle)
        .unwrap()
}

#[test]
fn a_changed_digit_is_caught_by_the_checksum() {
    let mut bytes = Package::with_rows(ROWS).stored_bytes();
    let digit = find_last(&bytes, b"12345");
    bytes[digit] = b'9';
    assert_eq!(
        message(bytes),
        "Sheet1: xl/worksheets/sheet1.xml: its checksum is wrong; the file is damaged"
    );
}

#[test]
fn a_size_that_differs_from_the_directory_is_an_error() {
    const SIZE_BEFORE_NAME: usize = 22;
    for change in [-1, 1, -100] {
        let mut bytes = Package::with_rows(ROWS).bytes();
        let size = find_last(&bytes, SHEET.as_bytes()) - SIZE_BEFORE_NAME;
        let claimed =
            u16::from_le_bytes([bytes[size], bytes[size + 1]]).wrapping_add_signed(change);
        bytes[size..size + 2].copy_from_slice(&claimed.to_le_bytes());
        assert_eq!(
            message(bytes),
            "Sheet1: xl/worksheets/sheet1.xml: its size is not the one in the zip's directory; the file is damaged"
        );
    }
}

#[test]
fn a_part_cut_off_anywhere_is_an_error() {
    let file = Package::with_rows(ROWS);
    let xml = file.text(SHEET).unwrap();
    for len in 0..xml.len() {
        let found = message(file.clone().part(SHEET, &xml[..len]).bytes());
        assert_eq!(
            found,
            "Sheet1: xl/worksheets/sheet1.xml: the XML ends in the middle; the part is cut short"
        );
    }
}

#[test]
fn a_doctype_is_refused() {
    let file = Package::with_rows(ROWS).part(
        "xl/workbook.xml",
        r#"<!DOCTYPE a [<!ENTITY b "c">]><workbook>&b;</workbook>"#,
    );
    assert_eq!(
        message(file.bytes()),
        "xl/workbook.xml: it has a DOCTYPE, which a workbook may not have"
    );
}

#[test]
fn invalid_utf_8_is_refused() {
    let file = Package::with_rows(ROWS).strings("").part(
        "xl/sharedStrings.xml",
        b"<sst><si><t>caf\xE9</t></si></sst>",
    );
    assert_eq!(
        message(file.bytes()),
        "Sheet1: xl/sharedStrings.xml: it is not valid UTF-8"
    );
}

#[test]
fn a_string_index_out_of_range_names_the_cell() {
    let file = Package::with_rows(r#"<row r="3"><c r="B3" t="s"><v>1</v></c></row>"#)
        .strings("<si><t>a</t></si>");
    assert_eq!(
        message(file.bytes()),
        "Sheet1: B3: shared string 1 does not exist; there are 1"
    );
}

#[test]
fn missing_styles_cannot_turn_dates_into_numbers() {
    let file = Package::with_rows(ROWS).styles("").without("xl/styles.xml");
    assert_eq!(
        message(file.bytes()),
        "Sheet1: xl/styles.xml: the part is missing"
    );
}

#[test]
fn a_row_that_goes_backward_is_an_error() {
    let file = Package::with_rows(&format!(r#"{ROWS}<row r="1"><c r="B1"><v>7</v></c></row>"#));
    assert_eq!(
        message(file.bytes()),
        "Sheet1: row 1 is stored after row 2; open the file in a spreadsheet program and save it again"
    );
}

#[test]
fn a_cell_stored_twice_must_agree_with_itself() {
    let twice = |second| {
        Package::with_rows(&format!(
            r#"<row r="1"><c r="A1"><v>1</v></c><c r="A1"><v>{second}</v></c></row>"#
        ))
        .bytes()
    };
    assert_eq!(cells(twice(1)).unwrap(), ["A1: Number(1)"]);
    assert_eq!(
        message(twice(2)),
        "Sheet1: A1: the cell is stored twice, with different values"
    );
}

#[test]
fn a_cut_off_upload_does_not_open_as_the_workbook_embedded_in_it() {
    let inner = Package::with_rows(ROWS).stored_bytes();
    let mut outer = Package::with_rows("")
        .part("xl/embeddings/inner.xlsx", inner.clone())
        .stored_bytes();
    outer.truncate(find_last(&outer, &inner) + inner.len());
    assert!(
        message(outer)
            .starts_with("the zip's directory cannot be read, so the file is cut short or damaged")
    );
}

#[test]
fn a_failed_sheet_never_reports_a_clean_end() {
    let mut sheet = open(Package::with_rows("<row><c><v>1</c></row>").bytes())
        .unwrap()
        .first_sheet()
        .unwrap();
    let expected =
        r#"Sheet1: xl/worksheets/sheet1.xml: malformed XML: the element "v" is closed by "c""#;
    for _ in 0..2 {
        assert_eq!(
            sheet.read_row(&mut Row::new()).unwrap_err().to_string(),
            expected
        );
    }
}
