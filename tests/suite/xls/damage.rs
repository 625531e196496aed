//! Damaged and oversized xls files.

use xlsx_serde::{ErrorKind, Limit, Limits, Result, Workbook};
use xlsx_tests::{cells, cells_of, fixture, open};

use super::biff::*;

fn message(file: Bytes) -> String {
    let error = cells(file).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Damaged);
    error.to_string()
}

fn open_limited(file: Bytes, limit: Limit, most: u64) -> Result<Workbook> {
    let limits = Limits::default().with(limit, most);
    Workbook::options().limits(limits).open_bytes(file)
}

#[test]
fn stream_cut_at_any_byte_is_an_error() {
    let stream = biff8(&[], &[number(0, 0, 1.0), number(1, 0, 2.0)]);
    for len in 0..stream.len() {
        let error = cells(compound(&[("Workbook", &stream[..len])])).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Damaged, "{len}: {error}");
    }
}

#[test]
fn file_cut_anywhere_gives_an_error_or_every_cell() {
    let file = std::fs::read(fixture("table.xls")).unwrap();
    let whole = cells(file.clone()).unwrap();
    for len in (8..file.len()).step_by(61) {
        match cells(&file[..len]) {
            Ok(found) => assert_eq!(found, whole, "{len}"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Damaged, "{len}"),
        }
    }
}

#[test]
fn sheet_without_its_end_does_not_run_into_the_next() {
    let tabs: [Tab<'_>; 2] = [("A", [0, 0], &[number(0, 0, 1.0)]), ("B", [0, 0], &[])];
    let mut file = book(BIFF8, &[], &tabs);
    let first_end = file.len() - substream(BIFF8, 0x10, &[]).len() - 4;
    file[first_end] = 0;
    assert_eq!(
        message(file),
        "A: the records end too soon; the file is cut short or damaged"
    );
}

#[test]
fn record_that_lies_about_its_length_is_an_error() {
    let swallowed = [&[0; 8], &number(0, 1, 2.0)[..]].concat();
    let (wrong, short) = (
        "Data: A1: a record has the wrong length",
        "Data: A1: a record is shorter than what it should hold",
    );
    for (record, expected) in [
        (record(NUMBER, &[0, 0, 0], &swallowed), wrong),
        (record(MUL_RK, &[0, 0, 0, 0, 0, 9], &[]), wrong),
        (record(NUMBER, &[0, 0, 0], &[0; 7]), short),
        (record(LABEL, &[0, 0, 0, 0xFFFF], b"\0abc"), short),
    ] {
        assert_eq!(message(biff8(&[], &[record])), expected);
    }
}

#[test]
fn bytes_that_only_look_like_the_end_do_not_end_the_sheet() {
    // This length takes in the next header, and row 10, column 0 spells an EOF record.
    let liar = words(&[ROW, 4]);
    let file = biff8(&[], &[number(0, 0, 1.0), liar, number(10, 0, 2.0)]);
    assert_eq!(message(file), "Data: a record has the wrong length");
}

#[test]
fn shared_string_that_is_cut_short_is_an_error() {
    let strings = record(SST, &[1, 0, 1, 0, 9], b"\0abc");
    assert_eq!(
        message(biff8(&[strings], &[shared(0, 0, 0)])),
        "Data: shared strings: a record is shorter than what it should hold"
    );
}

#[test]
fn two_tabs_cannot_share_one_sheet() {
    let again = record(BOUND_SHEET, &[42, 0, 0, 1], b"B");
    let file = book(BIFF8, &[again], &[("A", [0, 0], &[])]);
    assert_eq!(file[42..44], BOF.to_le_bytes());
    assert_eq!(
        message(file),
        "the sheets are not where the workbook says; the file is cut short or damaged"
    );
}

#[test]
fn sector_chain_that_loops_is_an_error() {
    let rows: Vec<_> = (0..1000).map(|row| number(row, 0, 1.0)).collect();
    let file = compound(&[("Workbook", &biff8(&[], &rows))]);
    let table = 512 * (1 + usize::from(file[76]));
    // Sector 20 lies inside the workbook's chain.
    for earlier in 0..=20 {
        let mut file = file.clone();
        file[table + 4 * 20] = earlier;
        let message = message(file);
        assert!(message.ends_with("its sectors are damaged"), "{message}");
    }
}

#[test]
fn too_many_entries_are_refused() {
    let names: Vec<_> = (0..1000).map(|name| name.to_string()).collect();
    for (folder, count) in [("", 11), ("inner/", 1000)] {
        let mut file = cfb::CompoundFile::create(std::io::Cursor::new(Vec::new())).unwrap();
        file.create_storage("inner").unwrap();
        for name in &names[..count] {
            file.create_stream(format!("{folder}{name}")).unwrap();
        }
        let error = open_limited(file.into_inner().into_inner(), Limit::Entries, 10).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::Entries));
    }
}

#[test]
fn long_lists_are_refused() {
    let too_long = ErrorKind::LimitExceeded(Limit::ListBytes);
    let tabs: [Tab<'_>; 100] = [("A", [0, 0], &[]); 100];
    let opened = open_limited(book(BIFF8, &[], &tabs), Limit::ListBytes, 1000);
    assert_eq!(opened.unwrap_err().kind(), too_long);

    let merge = record(MERGE_CELLS, &[1, 0, 0xFFFF, 0, 255], &[]);
    let note = record(NOTE, &[0, 0, 0, 1], &string("Sales"));
    let file = biff8(&[], &[merge.repeat(100), note.repeat(100)]);
    let workbook = open_limited(file, Limit::ListBytes, 1000).unwrap();
    let sheet = workbook.first_sheet().unwrap();
    assert_eq!(sheet.merged_ranges().unwrap_err().kind(), too_long);
    assert_eq!(sheet.comments().unwrap_err().kind(), too_long);
}

#[test]
fn any_changed_byte_gives_a_result_or_a_fatal_error() {
    let read_all = |file: Bytes| -> Result<()> {
        let workbook = open(file)?;
        for sheet in workbook.worksheets() {
            sheet.merged_ranges()?;
            sheet.comments()?;
            sheet.hyperlinks()?;
            sheet.hidden_columns()?;
            cells_of(sheet)?;
        }
        workbook.defined_names()?;
        workbook.properties().map(drop)
    };
    let file = std::fs::read(fixture("table.xls")).unwrap();
    let mut refused = 0;
    for at in (0..file.len()).step_by(3) {
        let mut file = file.clone();
        file[at] ^= 0xFF;
        refused += usize::from(read_all(file).is_err_and(|error| error.is_fatal()));
    }
    assert!(refused > 100, "{refused}");
}
