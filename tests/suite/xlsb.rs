//! Tests of xlsb.

use xlsx_serde::{ErrorKind, Extra, FileFormat, Limit, Row, Sheet, Visibility};
use xlsx_tests::xlsb::Cell::{Blank, Bool, Formatted, Number, Text};
use xlsx_tests::xlsb::{Builder, record, wide, words};
use xlsx_tests::{cells, cells_of, fixture, open};

const SHEET: &str = "xl/worksheets/sheet1.bin";

fn sheet(book: &Builder) -> Sheet {
    open(book.bytes()).unwrap().sheet_at(0).unwrap()
}

/// A workbook whose first row has these records.
fn with_cells(records: &[Vec<u8>]) -> Builder {
    let mut book = Builder::new("S");
    book.row(&[]).rows.extend(records.concat());
    book
}

/// The record of a name for some rows and columns of the sheets at an index.
fn area_name(name: &str, scope: u32, sheets: u8, rows: [u32; 2], columns: [u16; 2]) -> Vec<u8> {
    let columns = columns.map(u16::to_le_bytes).concat();
    let area = [&[0x3B, sheets, 0][..], &words(&rows), &columns].concat();
    let head = [&[0; 5][..], &words(&[scope]), &wide(name)].concat();
    record(39, &[&head, &words(&[15]), &area, &words(&[0, u32::MAX])])
}

fn values(book: &Builder) -> Vec<String> {
    values_of(sheet(book))
}

fn values_of(mut sheet: Sheet) -> Vec<String> {
    let (mut row, mut values) = (Row::new(), Vec::new());
    while sheet.read_row(&mut row).unwrap() {
        values.extend(
            row.cells()
                .map(|cell| format!("{} {}", cell.position(), cell.value())),
        );
    }
    values
}

#[test]
fn strings_numbers_dates_and_booleans_are_read() {
    let mut book = Builder::new("S");
    book.row(&[Text("é😀"), Number(-7.0), Blank, Number(0.1), Bool(true)]);
    book.row(&[Formatted(45366.5, "yyyy-mm-dd"), Text("é😀")]);
    assert_eq!(open(book.bytes()).unwrap().format(), FileFormat::Xlsb);
    let expected = [
        "A1 é😀",
        "B1 -7",
        "D1 0.1",
        "E1 TRUE",
        "A2 2024-03-15T12:00:00",
        "B2 é😀",
    ];
    assert_eq!(values(&book), expected);
    book.date1904 = true;
    assert_eq!(values(&book)[4], "A2 2028-03-16T12:00:00");
}

#[test]
fn formulas_give_their_cached_results_but_not_their_text() {
    let formula = [0; 10];
    let book = with_cells(&[
        record(8, &[&words(&[0, 0]), &wide("a"), &formula]),
        record(9, &[&words(&[1, 0]), &2.5f64.to_le_bytes(), &formula]),
        record(10, &[&words(&[2, 0]), &[0], &formula]),
        record(11, &[&words(&[3, 0]), &[0x2A], &formula]),
    ]);
    assert_eq!(values(&book), ["A1 a", "B1 2.5", "C1 FALSE", "D1 #N/A"]);
    let error = cells_of(sheet(&book).with(Extra::Formulas)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

#[test]
fn short_records_follow_the_cell_before_them() {
    let style = words(&[0]);
    let book = with_cells(&[
        record(62, &[&words(&[1, 0]), &[1], &wide("rich"), &words(&[1, 0])]),
        record(12, &[&style]),
        record(13, &[&style, &words(&[5 << 2 | 2])]),
        record(14, &[&style, &[0x07]]),
        record(15, &[&style, &[1]]),
        record(16, &[&style, &0.5f64.to_le_bytes()]),
        record(17, &[&style, &wide("b")]),
    ]);
    assert_eq!(
        values(&book),
        ["B1 rich", "D1 5", "E1 #DIV/0!", "F1 TRUE", "G1 0.5", "H1 b"]
    );
}

#[test]
fn wide_rows_stay_whole_across_batches_and_blocks() {
    let mut book = Builder::new("S");
    let numbers: Vec<_> = (0..16_384)
        .map(|number| Number(f64::from(number) + 0.5))
        .collect();
    book.hidden_row(&numbers).row(&numbers);
    let (mut sheet, mut row) = (sheet(&book), Row::new());
    for hidden in [true, false] {
        assert!(sheet.read_row(&mut row).unwrap());
        assert_eq!((row.cells().len(), row.is_hidden()), (16_384, hidden));
        assert_eq!(row.cell(16_383).unwrap().value().to_string(), "16383.5");
    }
}

#[test]
fn hidden_sheets_and_columns_are_known() {
    let mut book = Builder::new("S");
    book.state = 2;
    book.before_rows = [(1, 2, 1), (3, 3, 2)]
        .map(|(first, last, flags)| record(60, &[&words(&[first, last, 0, 0]), &[flags, 0]]))
        .concat();
    assert_eq!(sheet(&book).info().visibility, Visibility::VeryHidden);
    assert_eq!(sheet(&book).hidden_columns().unwrap(), [1, 2]);
}

#[test]
fn names_lead_only_to_ranges_of_this_workbook() {
    let name = |name, scope, sheets| area_name(name, scope, sheets, [1, 4], [0xC000, 2]);
    let mut book = Builder::new("S");
    book.after_sheets = [
        record(355, &[&wide("rId9")]),
        record(357, &[]),
        record(362, &[&words(&[2, 0, 0, 0, 1, 0, 0])]),
        name("Far", u32::MAX, 0),
        name("Near", 0, 1),
    ]
    .concat();
    let names = open(book.bytes()).unwrap().defined_names().unwrap();
    let found: Vec<_> = names
        .into_iter()
        .map(|it| (it.name, it.scope, it.target))
        .collect();
    let target = ("S".into(), "A2:C5".parse().unwrap());
    assert_eq!(
        found,
        [
            ("Far".into(), None, None),
            ("Near".into(), Some("S".into()), Some(target))
        ]
    );
}

#[test]
fn merges_notes_links_and_tables_are_listed() {
    let mut book = Builder::new("S");
    book.merge("A2:B3")
        .note("C1", "Ann", "why?")
        .link("D4", "https://example.com/?a&b");
    let sheet = sheet(book.table("Sales", "A1:B9", &["id", "sum"]));
    assert_eq!(sheet.merged_ranges().unwrap(), ["A2:B3".parse().unwrap()]);
    let note = &sheet.comments().unwrap()[0];
    assert_eq!(
        format!("{} {:?} {}", note.position, note.author, note.text),
        r#"C1 Some("Ann") why?"#
    );
    let link = &sheet.hyperlinks().unwrap()[0];
    assert_eq!(
        format!("{} {}", link.range, link.target),
        "D4 https://example.com/?a&b"
    );
    let table = &sheet.workbook().tables().unwrap()[0];
    assert_eq!(
        format!("{} {} {:?}", table.name, table.range, table.columns),
        r#"Sales A1:B9 ["id", "sum"]"#
    );
    assert_eq!((table.has_header, table.has_totals), (true, false));
}

#[test]
fn records_that_lie_about_their_length_are_errors() {
    for (cell, kind) in [
        (record(5, &[&words(&[0, 0]), &[0; 7]]), ErrorKind::Damaged),
        (
            record(6, &[&words(&[0, 0, 0x7FFF_FFFF])]),
            ErrorKind::Damaged,
        ),
        (vec![6, 0x7F], ErrorKind::Damaged),
        (
            vec![6, 0xFF, 0xFF, 0xFF, 0x7F],
            ErrorKind::LimitExceeded(Limit::CellBytes),
        ),
        (
            record(4, &[&words(&[16_384, 0]), &[1]]),
            ErrorKind::LimitExceeded(Limit::Columns),
        ),
    ] {
        assert_eq!(cells(with_cells(&[cell]).bytes()).unwrap_err().kind(), kind);
    }
}

#[test]
fn sheet_without_its_closing_record_is_an_error() {
    let cut = Builder::new("S").package().part(SHEET, record(129, &[]));
    assert_eq!(
        cells(cut.bytes()).unwrap_err().to_string(),
        "S: xl/worksheets/sheet1.bin: its records end in the middle; the part is cut short"
    );
}

/// The table of `fixtures/make.py`, which has no tool that writes xlsb.
fn table() -> Builder {
    let header = [
        "ID",
        "Customer",
        "Code",
        "Total",
        "Placed",
        "Shipped at",
        "Paid",
        "Region",
    ];
    let mut book = Builder::new("Orders");
    book.row(&header.map(Text));
    let shipped = |serial| Formatted(serial, "yyyy-mm-dd hh:mm:ss");
    let (morning, last_second) = (
        shipped(45367.0 + 8.5 / 24.0),
        shipped(36527.0 - 1.0 / 86400.0),
    );
    for (id, customer, code, total, placed, shipped, paid, region) in [
        (
            1.0,
            "Müller & Söhne",
            7.0,
            1234.5,
            45366.0,
            morning,
            true,
            Text("North"),
        ),
        (2.0, "東京商事", 420.0, 19.99, 45351.0, Blank, false, Blank),
        (
            3.0,
            "Café, Inc.",
            90210.0,
            -0.75,
            36525.0,
            last_second,
            true,
            Text("South"),
        ),
    ] {
        book.row(&[
            Number(id),
            Text(customer),
            Formatted(code, "00000"),
            Formatted(total, "#,##0.00"),
            Formatted(placed, "yyyy-mm-dd"),
            shipped,
            Bool(paid),
            region,
        ]);
    }
    book.merge("H2:H3").note("B2", "Accounts", "Pays late");
    book.link("B3", "https://example.com/customers/2");
    let references = [record(357, &[]), record(362, &[&words(&[1, 0, 0, 0])])].concat();
    book.after_sheets = [
        record(353, &[]),
        references,
        record(354, &[]),
        area_name("AllOrders", u32::MAX, 0, [0, 3], [0, 7]),
    ]
    .concat();
    book
}

/// Set `WRITE_FIXTURES` to make the file again.
#[test]
fn fixture_is_the_table_that_the_builder_writes() {
    let (path, built) = (fixture("table.xlsb"), table().package().stored_bytes());
    if std::env::var_os("WRITE_FIXTURES").is_some() {
        std::fs::write(&path, &built).unwrap();
    }
    let everything = |file: Vec<u8>| {
        let sheet = open(file).unwrap().first_sheet().unwrap();
        let names = sheet.workbook().defined_names().unwrap();
        let (notes, links) = (sheet.comments().unwrap(), sheet.hyperlinks().unwrap());
        (
            names,
            notes,
            links,
            sheet.merged_ranges().unwrap(),
            values_of(sheet),
        )
    };
    let expected = everything(std::fs::read(fixture("table.xlsx")).unwrap());
    assert_eq!(everything(built), expected);
    assert_eq!(everything(std::fs::read(path).unwrap()), expected);
}
