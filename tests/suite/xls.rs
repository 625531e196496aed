//! The sheets and cells of xls files.

pub(crate) mod biff;
mod damage;
mod extras;

use biff::*;
use xlsx_serde::{ErrorKind, FileFormat, Row, SheetKind, Visibility, Workbook};
use xlsx_tests::{cells, cells_of, fixture, open};

#[test]
fn table_saved_by_libreoffice_is_read() {
    let workbook = Workbook::open(fixture("table.xls")).unwrap();
    assert_eq!(workbook.format(), FileFormat::Xls);
    let cells = cells_of(workbook.first_sheet().unwrap()).unwrap();
    assert_eq!(cells.len(), 30);
    let second_order = [
        "A3: Number(2.0)",
        r#"B3: Text("東京商事")"#,
        "C3: Number(420.0)",
        "D3: Number(19.99)",
        "E3: DateTime(2024-02-29T00:00:00)",
        "G3: Bool(false)",
    ];
    assert_eq!(cells[16..22], second_order);
}

#[test]
fn every_kind_of_cell_record_is_read() {
    let sheet = [
        number(0, 0, 1.5),
        record(RK, &[0, 1, 0, 1234 << 2 | 3, 0], &[]),
        record(MUL_RK, &[0, 2, 0, 0, 0x4000, 0, 0xFFFE, 0xFFFF, 3], &[]),
        record(BOOL_ERR, &[1, 0, 0], &[1, 0]),
        record(BOOL_ERR, &[1, 1, 0], &[0x2A, 1]),
        record(LABEL, &[1, 2, 0], &string("été")),
    ];
    let expected = [
        "A1: Number(1.5)",
        "B1: Number(12.34)",
        "C1: Number(2.0)",
        "D1: Number(-1.0)",
        "A2: Bool(true)",
        "B2: Error(NotAvailable)",
        r#"C2: Text("été")"#,
    ];
    assert_eq!(cells(biff8(&[], &sheet)).unwrap(), expected);
}

#[test]
fn formulas_give_cached_results_of_every_type() {
    let sheet = [
        record(FORMULA, &[0, 0, 0, 0, 0, 0, 0x4004], &[0; 8]),
        formula(0, 1, 0, 0),
        record(ARRAY, &[0; 7], &[]),
        record(STRING, &[4], b"\0ab"),
        record(CONTINUE, &[], b"\0cd"),
        formula(0, 2, 1, 1),
        formula(0, 3, 2, 7),
        formula(0, 4, 3, 0),
        formula(0, 5, 0, 0),
    ];
    let expected = [
        "A1: Number(2.5)",
        r#"B1: Text("abcd")"#,
        "C1: Bool(true)",
        "D1: Error(DivisionByZero)",
        "F1: Uncalculated",
    ];
    assert_eq!(cells(biff8(&[], &sheet)).unwrap(), expected);
}

#[test]
fn shared_strings_change_width_and_split_anywhere_across_records() {
    let strings = [
        record(SST, &[2, 0, 2, 0, 5], b"\x0C\x01\0\x02\0\0\0a\xE9"),
        record(CONTINUE, &[], b"\x01\x71\x67\x3D\xD8"),
        record(CONTINUE, &[], b"\x01\x00\xDEru"),
        record(CONTINUE, &[], b"nsph\x02\0\0"),
        record(CONTINUE, &[], b"\0ok"),
    ];
    let read = cells(biff8(&strings, &[shared(0, 0, 0), shared(0, 1, 1)]));
    assert_eq!(
        read.unwrap(),
        [r#"A1: Text("aé東😀")"#, r#"B1: Text("ok")"#]
    );
}

#[test]
fn count_of_shared_strings_is_not_trusted() {
    for count in [0, 0xFFFF] {
        let strings = record(SST, &[0, 0, count, count], &string("x"));
        let read = cells(biff8(&[strings], &[shared(0, 0, 0)]));
        assert_eq!(read.unwrap(), [r#"A1: Text("x")"#]);
    }
}

#[test]
fn dates_follow_the_format_and_the_1904_system() {
    let globals = [
        record(DATE_1904, &[1], &[]),
        record(FORMAT, &[164], &string("d mmm yy")),
        record(XF, &[0, 164], &[]),
    ];
    let read = cells(biff8(&globals, &[number(0, 0, 1.5)]));
    assert_eq!(read.unwrap(), ["A1: DateTime(1904-01-02T12:00:00)"]);
}

#[test]
fn format_with_a_miscounted_length_is_still_read() {
    for (id, count) in [(164, 9), (14, 0)] {
        let format = record(FORMAT, &[id, count], b"\0dd/mm/yy");
        let read = cells(biff8(
            &[format, record(XF, &[0, id], &[])],
            &[number(0, 0, 45366.0)],
        ));
        assert_eq!(read.unwrap(), ["A1: DateTime(2024-03-15T00:00:00)"]);
    }
}

fn biff5_label(globals: &[Bytes], bytes: &[u8]) -> Bytes {
    let label = record(LABEL, &[0, 0, 0, bytes.len() as u16], bytes);
    biff5(globals, &[label])
}

#[test]
fn biff5_text_follows_the_code_page_or_else_the_font() {
    for (global, bytes, text) in [
        (record(CODE_PAGE, &[1251], &[]), b"\xC4\xE0", "Да"),
        (record(CODE_PAGE, &[932], &[]), b"\x93\x8C", "東"),
        (record(CODE_PAGE, &[0x8000], &[]), b"\x8E\x8F", "éè"),
        (record(CODE_PAGE, &[437], &[]), b"ok", "ok"),
        (record(FONT, &[0; 6], &[204]), b"\xC4\xE0", "Да"),
        (record(FONT, &[0; 6], &[0]), b"\xC4\xE0", "Äà"),
    ] {
        let read = cells(biff5_label(&[global], bytes));
        assert_eq!(read.unwrap(), [format!("A1: Text({text:?})")]);
    }
}

#[test]
fn encoding_option_applies_only_where_the_file_names_no_code_page() {
    let read = |globals: &[Bytes]| {
        let options = Workbook::options().encoding("windows-1251");
        let workbook = options.open_bytes(biff5_label(globals, b"\xC4\xE0"));
        cells_of(workbook.unwrap().first_sheet().unwrap()).unwrap()
    };
    assert_eq!(read(&[]), [r#"A1: Text("Да")"#]);
    let western = record(CODE_PAGE, &[1252], &[]);
    assert_eq!(read(&[western]), [r#"A1: Text("Äà")"#]);
}

#[test]
fn text_that_its_code_page_cannot_decode_is_an_error() {
    for code_page in [437, 932] {
        let file = biff5_label(&[record(CODE_PAGE, &[code_page], &[])], b"\x93");
        assert_eq!(cells(file).unwrap_err().kind(), ErrorKind::Encoding);
    }
}

#[test]
fn sheets_are_listed_with_kind_and_visibility() {
    let dialog = [record(WS_BOOL, &[0x10], &[])];
    let tabs: [Tab<'_>; 4] = [
        ("Old", [1, 0], &[]),
        ("Plot", [0, 2], &[]),
        ("Code", [2, 1], &[]),
        ("Form", [0, 0], &dialog),
    ];
    let workbook = open(book(BIFF8, &[], &tabs)).unwrap();
    let sheets = workbook.sheets().iter();
    let listed: Vec<_> = sheets.map(|s| (&*s.name, s.kind, s.visibility)).collect();
    let expected = [
        ("Old", SheetKind::Worksheet, Visibility::Hidden),
        ("Plot", SheetKind::Chart, Visibility::Visible),
        ("Code", SheetKind::Macro, Visibility::VeryHidden),
        ("Form", SheetKind::Dialog, Visibility::Visible),
    ];
    assert_eq!(listed, expected);
}

#[test]
fn data_of_an_embedded_chart_is_not_taken_for_cells() {
    let chart = substream(BIFF8, 0x20, &[number(0, 0, 9.0)]);
    let read = cells(biff8(&[], &[chart, number(1, 0, 1.0)]));
    assert_eq!(read.unwrap(), ["A2: Number(1.0)"]);
}

#[test]
fn worksheet_without_a_workbook_is_read() {
    let file = substream(BIFF5, 0x10, &[record(LABEL, &[0, 0, 0, 2], b"id")]);
    assert_eq!(cells(file).unwrap(), [r#"A1: Text("id")"#]);
}

#[test]
fn newer_stream_wins_in_a_file_saved_for_two_versions() {
    let (old, new) = (biff5(&[], &[]), biff8(&[], &[number(0, 0, 8.0)]));
    let file = compound(&[("Book", &old), ("WORKBOOK", &new)]);
    assert_eq!(cells(file).unwrap(), ["A1: Number(8.0)"]);
}

#[test]
fn sheet_is_found_though_its_offset_is_wrong() {
    let mut file = biff8(&[], &[number(0, 0, 1.0)]);
    file[16] += 20;
    assert_eq!(cells(file).unwrap(), ["A1: Number(1.0)"]);
}

#[test]
fn rows_out_of_order_come_out_in_order_with_their_text() {
    let text = record(STRING, &[], &string("late"));
    let sheet = [
        number(1, 1, 4.0),
        formula(2, 0, 0, 0),
        text,
        number(1, 0, 3.0),
    ];
    let expected = ["A2: Number(3.0)", "B2: Number(4.0)", r#"A3: Text("late")"#];
    assert_eq!(cells(biff8(&[], &sheet)).unwrap(), expected);
}

#[test]
fn sheet_stored_by_columns_is_sorted_though_larger_than_the_buffer() {
    let text = |row: u16, column: u16| format!("{row} {column}") + &" ".repeat(4000);
    let label = |row, column| {
        let text = text(row, column);
        let start = [row, column, 0, text.len() as u16];
        record(LABEL, &start, &[b"\0", text.as_bytes()].concat())
    };
    let by_columns = (0..2).flat_map(|column| (0..1500).map(move |row| label(row, column)));
    let file = biff8(&[], &by_columns.collect::<Vec<_>>());
    let (mut sheet, mut row) = (open(file).unwrap().first_sheet().unwrap(), Row::new());
    for index in 0..1500 {
        assert!(sheet.read_row(&mut row).unwrap());
        let found: Vec<_> = row.cells().map(|cell| cell.value().to_string()).collect();
        assert_eq!(found, [text(index, 0), text(index, 1)]);
    }
    assert!(!sheet.read_row(&mut row).unwrap());
}

#[test]
fn sheets_are_read_at_once_from_several_threads() {
    let column = |value| (0..20_000).map(|row| number(row, 0, value)).collect();
    let (ones, twos): (Vec<_>, Vec<_>) = (column(1.0), column(2.0));
    let stream = book(BIFF8, &[], &[("1", [0, 0], &ones), ("2", [0, 0], &twos)]);
    let workbook = open(compound(&[("Workbook", &stream)])).unwrap();
    std::thread::scope(|scope| {
        for sheet in workbook.worksheets().chain(workbook.worksheets()) {
            let cell = |row| format!("A{row}: Number({}.0)", sheet.name());
            let expected: Vec<_> = (1..=20_000).map(cell).collect();
            scope.spawn(move || assert_eq!(cells_of(sheet).unwrap(), expected));
        }
    });
}
