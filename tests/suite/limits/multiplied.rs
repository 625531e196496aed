//! Small files that use one thing again and again, so that no single use looks large.

use xlsx_serde::{ErrorKind, Limit, Limits, Row, Workbook};
use xlsx_tests::{Package, open, sheet};

use super::{count_cells, count_with_extras, ods};

fn limited(limit: Limit, most: u64) -> xlsx_serde::OpenOptions {
    Workbook::options().limits(Limits::default().with(limit, most))
}

fn two_sheets(content: &str) -> Package {
    let sheet = |name: &str| (format!(r#"name="{name}""#), content.to_owned());
    Package::with_sheets(&[sheet("A"), sheet("B")], "")
}

#[test]
fn two_tabs_cannot_share_one_part() {
    let package = two_sheets("<sheetData/>");
    let name = "xl/_rels/workbook.xml.rels";
    let shared = package.text(name).unwrap().replace("sheet2", "SHEET1");
    let book = open(package.part(name, shared).bytes()).unwrap();
    assert_eq!(count_cells(book.sheet("A").unwrap()).unwrap(), 0);
    assert_eq!(
        count_cells(book.sheet("B").unwrap())
            .unwrap_err()
            .to_string(),
        r#"B: xl/workbook.xml: the sheet "B" has no part of its own"#
    );
}

#[test]
fn notes_count_again_for_each_sheet_that_shares_them() {
    let notes = format!("<commentList>{}</commentList>", " ".repeat(100_000));
    let file = two_sheets("<sheetData/>")
        .relate("xl/worksheets/sheet1.xml", "a", "comments", "../notes.xml")
        .relate("xl/worksheets/sheet2.xml", "a", "comments", "../notes.xml")
        .xml("xl/notes.xml", "comments", &notes);
    let error = count_with_extras(&limited(Limit::InflatedBytes, 150_000), file.bytes());
    assert_eq!(
        error.unwrap_err().kind(),
        ErrorKind::LimitExceeded(Limit::InflatedBytes)
    );
}

#[test]
fn sheets_share_one_allowance_of_repeated_cells() {
    let cell = r#"<t:table-cell t:number-columns-repeated="60"><x:p>a</x:p></t:table-cell>"#;
    let repeats = ods(&format!("<t:table><t:table-row>{cell}</t:table-row></t:table>").repeat(2));
    let merges = two_sheets(
        r#"<sheetData><row><c><v>1</v></c></row></sheetData><mergeCells><mergeCell ref="A1:A60"/></mergeCells>"#,
    );
    for file in [repeats.bytes(), merges.bytes()] {
        assert_eq!(
            count_with_extras(&limited(Limit::RepeatedCells, 120), file.clone()).unwrap(),
            120
        );
        let error = count_with_extras(&limited(Limit::RepeatedCells, 100), file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::RepeatedCells));
    }
}

#[test]
fn each_copy_of_a_text_counts_towards_its_row() {
    let text = "a".repeat(1000);
    let cell =
        format!(r#"<t:table-cell t:number-columns-repeated="26"><x:p>{text}</x:p></t:table-cell>"#);
    let repeats = ods(&format!(
        "<t:table><t:table-row>{cell}</t:table-row></t:table>"
    ));
    for file in [repeats.bytes(), sheet![[&*text]].merge("A1:Z1").bytes()] {
        assert_eq!(
            count_with_extras(&limited(Limit::RowBytes, 30_000), file.clone()).unwrap(),
            26
        );
        let error = count_with_extras(&limited(Limit::RowBytes, 25_000), file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::RowBytes));
    }
}

#[test]
fn repeated_merges_and_notes_of_ods_count_as_repeated_cells() {
    for (spans, note) in [(r#"number-rows-spanned="2""#, ""), ("", "<annotation/>")] {
        let cell =
            format!(r#"<table-cell number-columns-repeated="61" {spans}>{note}</table-cell>"#);
        let file = ods(&format!("<table><table-row>{cell}</table-row></table>").repeat(2));
        let count = |most| count_with_extras(&limited(Limit::RepeatedCells, most), file.bytes());
        assert_eq!(count(120).unwrap(), 0);
        assert_eq!(
            count(119).unwrap_err().kind(),
            ErrorKind::LimitExceeded(Limit::RepeatedCells)
        );
    }
}

#[test]
fn long_target_counts_for_each_sheet_that_names_it() {
    let sheets = format!(
        "<sheets>{}</sheets>",
        r#"<sheet name="A" r:id="long"/>"#.repeat(1000)
    );
    let target = "./".repeat(100_000) + "worksheets/sheet1.xml";
    let file = Package::with_rows("")
        .relate("xl/workbook.xml", "long", "worksheet", &target)
        .xml("xl/workbook.xml", "workbook", &sheets);
    assert_eq!(
        open(file.bytes()).unwrap_err().kind(),
        ErrorKind::LimitExceeded(Limit::ListBytes)
    );
}

#[test]
fn ods_style_cannot_hand_down_a_huge_name() {
    let style = format!(
        r#"<style family="table-cell" data-style-name="{}"/>"#,
        "a".repeat(2000)
    );
    let file = ods("<table/>").part("styles.xml", format!("<a><styles>{style}</styles></a>"));
    assert_eq!(
        open(file.bytes()).unwrap_err().to_string(),
        "styles.xml: the name of a style is too long"
    );
}

#[test]
fn damaged_strings_are_read_once_for_all_sheets() {
    let path = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &path,
        two_sheets("<sheetData/>").strings("<si></t>").bytes(),
    )
    .unwrap();
    let book = Workbook::open(&path).unwrap();
    for name in ["A", "B"] {
        assert_eq!(
            count_cells(book.sheet(name).unwrap())
                .unwrap_err()
                .to_string(),
            format!(
                r#"{name}: xl/sharedStrings.xml: malformed XML: the element "si" is closed by "t""#
            )
        );
        // A second reading would now find another fault.
        path.as_file().set_len(0).unwrap();
    }
}

/// Rows of cells that all name one string of 100,000 bytes.
fn one_long_string(rows: usize, columns: usize) -> Vec<u8> {
    let row = format!("<row>{}</row>", r#"<c t="s"><v>0</v></c>"#.repeat(columns));
    let string = format!("<si><t>{}</t></si>", "a".repeat(100_000));
    Package::with_rows(&row.repeat(rows))
        .strings(&string)
        .bytes()
}

#[test]
fn each_use_of_a_shared_string_counts() {
    for (limit, rows, columns) in [(Limit::RowBytes, 1, 10), (Limit::InflatedBytes, 10, 1)] {
        let count = |most| count_with_extras(&limited(limit, most), one_long_string(rows, columns));
        assert_eq!(count(1_001_000).unwrap(), 10);
        assert_eq!(
            count(999_999).unwrap_err().kind(),
            ErrorKind::LimitExceeded(limit)
        );
    }
}

#[test]
fn ods_sheet_left_early_leads_on_to_the_next() {
    let table = |sheet| {
        let row = format!("<table-row><table-cell><p>{sheet}</p></table-cell></table-row>");
        format!(
            "<table><table-rows>{}</table-rows></table>",
            row.repeat(20_000)
        )
    };
    let book = open(ods(&(0..5).map(table).collect::<String>()).stored_bytes()).unwrap();
    let mut row = Row::new();
    for (index, mut sheet) in book.worksheets().enumerate() {
        assert!(sheet.read_row(&mut row).unwrap());
        assert_eq!(format!("{row:?}"), format!(r#"[A1: Text("{index}")]"#));
    }
}

#[test]
fn sheet_read_again_counts_once() {
    let row = r#"<t:table-row t:number-rows-repeated="60"><t:table-cell><x:p>a</x:p></t:table-cell></t:table-row>"#;
    let limits = Limits::default()
        .with(Limit::RepeatedCells, 60)
        .with(Limit::InflatedBytes, 400);
    let file = ods(&format!("<t:table>{row}</t:table>")).bytes();
    let book = Workbook::options().limits(limits).open_bytes(file).unwrap();
    for _ in 0..3 {
        assert_eq!(count_cells(book.first_sheet().unwrap()).unwrap(), 60);
    }
}
