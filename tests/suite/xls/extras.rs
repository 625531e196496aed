//! What an xls file holds besides values.

use xlsx_serde::{ErrorKind, Extra, Row, Sheet, Workbook};
use xlsx_tests::{cells_of, fixture, open};

use super::biff::*;

fn sheet(file: Bytes) -> Sheet {
    open(file).unwrap().first_sheet().unwrap()
}

fn notes(sheet: &Sheet) -> Vec<String> {
    let notes = sheet.comments().unwrap().into_iter();
    let shown = notes.map(|note| format!("{} {:?} {}", note.position, note.author, note.text));
    shown.collect()
}

fn links(sheet: &Sheet) -> Vec<String> {
    let links = sheet.hyperlinks().unwrap().into_iter();
    let shown = links.map(|link| format!("{} {}", link.range, link.target));
    shown.collect()
}

fn names(workbook: &Workbook) -> Vec<String> {
    let names = workbook.defined_names().unwrap().into_iter();
    let shown = names.map(|name| format!("{} {:?} {:?}", name.name, name.scope, name.target));
    shown.collect()
}

#[test]
fn extras_saved_by_libreoffice_are_read_also_when_encrypted() {
    for name in ["table.xls", "table-rc4.xls", "table-xor.xls"] {
        let options = Workbook::options().password("secret");
        let workbook = options.open(fixture(name)).unwrap();
        let sheet = workbook.first_sheet().unwrap();
        assert_eq!(sheet.merged_ranges().unwrap(), ["H2:H3".parse().unwrap()]);
        assert_eq!(notes(&sheet), ["B2 None Pays late"]);
        assert_eq!(links(&sheet), ["B3 https://example.com/customers/2"]);
        assert_eq!(
            names(&workbook),
            [r#"AllOrders None Some(("Orders", A1:H4))"#]
        );
        assert_eq!(workbook.tables().unwrap(), []);
        let properties = workbook.properties().unwrap();
        assert_eq!(properties.author.unwrap(), "Accounts");
        assert_eq!(
            properties.created.unwrap().to_string(),
            "2024-04-01 09:00:00"
        );
    }
}

#[test]
fn note_has_its_author_and_the_text_of_its_own_box() {
    let text_box = |object_type, id, text: &[u8]| {
        let object = record(OBJ, &[0x15, 18, object_type, id], &[0; 14]);
        let header = record(TXO, &[0, 0, 0, 0, 0, text.len() as u16, 0, 0, 0], &[]);
        [
            object,
            header,
            record(CONTINUE, &[], &[b"\0", text].concat()),
        ]
        .concat()
    };
    let records = [
        text_box(0x19, 7, b"Check"),
        text_box(0x06, 7, b"A shape"),
        text_box(0x19, 8, b"linkid=870924\n\nComment:\n    Paid?"),
        record(NOTE, &[2, 1, 0, 7], &string("Sales")),
        record(NOTE, &[3, 1, 0, 8], &string("tc={1}")),
    ];
    let found = notes(&sheet(biff8(&[], &records)));
    assert_eq!(found, [r#"B3 Some("Sales") Check"#, "B4 None Paid?"]);
}

#[test]
fn biff5_note_runs_over_several_records() {
    let records = [
        record(NOTE, &[0, 0, 4], b"ca"),
        record(NOTE, &[0xFFFF, 0, 2], b"f\xE9"),
    ];
    assert_eq!(notes(&sheet(biff5(&[], &records))), ["A1 None café"]);
}

#[test]
fn links_lead_to_places_and_to_files() {
    let link = |flags: u16, parts: &[&[u8]]| {
        let body = [&[0; 20], &words(&[flags, 0])[..], &parts.concat()].concat();
        record(HLINK, &[0, 1, 0, 0], &body)
    };
    let place = [words(&[8, 0]), utf16("Data!B2\0")].concat();
    let file = [
        &words(&[0x0303, 0, 0, 0, 0, 0, 0, 0, 1, 6, 0]),
        &b"a.xls\0"[..],
        &[0; 28],
    ]
    .concat();
    let records = [link(0x08, &[&place]), link(0x09, &[&file, &place])];
    let expected = ["A1:A2 #Data!B2", r"A1:A2 ..\a.xls#Data!B2"];
    assert_eq!(links(&sheet(biff8(&[], &records))), expected);
}

#[test]
fn hidden_rows_and_columns_are_marked() {
    let records = [
        record(COL_INFO, &[0, 1, 0, 0, 0, 0], &[]),
        record(COL_INFO, &[254, 256, 0, 0, 1, 0], &[]),
        number(0, 0, 1.0),
        number(1, 0, 2.0),
        record(ROW, &[1, 0, 1, 0, 0, 0, 0x20, 0], &[]),
    ];
    let (mut sheet, mut row) = (sheet(biff8(&[], &records)), Row::new());
    assert_eq!(sheet.hidden_columns().unwrap(), [254, 255]);
    let mut next_is_hidden = || sheet.read_row(&mut row).unwrap() && row.is_hidden();
    assert_eq!([next_is_hidden(), next_is_hidden()], [false, true]);
}

fn name(flags: u16, scope: u16, text: &[u8], length: u16, formula: &[&[u8]]) -> Bytes {
    let formula = formula.concat();
    let fields = [flags, length << 8, formula.len() as u16, 0, scope, 0, 0];
    record(NAME, &fields, &[text, &formula].concat())
}

#[test]
fn name_has_a_target_only_if_it_is_one_range_of_this_workbook() {
    let area = |reference| [vec![0x3B], words(&[reference, 0, 9, 1, 2])].concat();
    let globals = [
        record(SUP_BOOK, &[1], &string("other.xls")),
        record(SUP_BOOK, &[1, 0x0401], &[]),
        record(EXTERN_SHEET, &[2, 0, 0, 0, 1, 0, 0], &[]),
        name(0x20, 1, b"\0\x06", 1, &[&area(1)]),
        name(0, 0, b"\0Far", 3, &[&area(0)]),
        name(0, 0, b"\0Two", 3, &[&area(1), &area(1), &[0x10]]),
    ];
    let expected = [
        r#"_xlnm.Print_Area Some("Data") Some(("Data", B1:C10))"#,
        "Far None None",
        "Two None None",
    ];
    assert_eq!(names(&open(biff8(&globals, &[])).unwrap()), expected);
}

#[test]
fn biff5_name_has_a_target() {
    let cell = words(&[0xFFFF, 0, 0, 0, 0, 0, 0, 4]);
    let file = biff5(&[name(0, 0, b"Rate", 4, &[&[0x3A], &cell, &[2]])], &[]);
    assert_eq!(
        names(&open(file).unwrap()),
        [r#"Rate None Some(("Data", C5))"#]
    );
}

#[test]
fn table_has_its_name_range_and_columns() {
    let filtered_column = |caption| {
        let flags = words(&[1, 0, 0, 0, 0, 0]);
        [vec![0; 24], flags, string("1"), string(caption), vec![0; 6]].concat()
    };
    let parts = [
        vec![0; 15],
        words(&[0, 0, 1, 0, 1, 0, 1, 0]),
        vec![0; 48],
        string("Sales"),
        words(&[2]),
        filtered_column("Item"),
        filtered_column("Price"),
    ];
    let table = record(FEATURE_11, &[FEATURE_11, 1, 2, 6, 1, 2], &parts.concat());
    let table = open(biff8(&[], &[table]))
        .unwrap()
        .tables()
        .unwrap()
        .remove(0);
    let place = format!("{} {}!{}", table.name, table.sheet, table.range);
    assert_eq!(place, "Sales Data!B3:C7");
    assert_eq!(table.columns, ["Item", "Price"]);
    assert!(table.has_header && table.has_totals);
}

#[test]
fn asking_for_formulas_is_an_error() {
    let error = cells_of(sheet(biff8(&[], &[])).with(Extra::Formulas)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(
        error.to_string(),
        "Data: formulas are not read from xls files; save the file as xlsx"
    );
}
