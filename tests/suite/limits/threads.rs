//! Several sheets at once, in every format, and what a reader leaves behind.

use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{fs, panic, thread};

use serde::{Deserialize, Deserializer};
use xlsx_serde::{DeserializeRows, ReadOptions, Row, Sheet, Workbook};
use xlsx_tests::{Package, xlsb};

use super::cap::{isolated, open_file_count, thread_count};
use super::ods;
use crate::xls::biff;

/// Enough for a helper thread to start.
pub(super) const ROWS: u16 = 40_000;

/// A file of each format, whose cells count up from 0 through all its sheets.
pub(super) fn long_files() -> [Vec<u8>; 5] {
    let numbers =
        |sheet: u32| (0..ROWS).map(move |row| (row, sheet * u32::from(ROWS) + u32::from(row)));
    let spelled = |sheet, row: fn(u32) -> String| {
        numbers(sheet)
            .map(|(_, number)| row(number))
            .collect::<String>()
    };

    let xlsx = [0, 1].map(|sheet| {
        let rows = spelled(sheet, |number| {
            format!(r#"<row ht="15" spans="1:1"><c><v>{number}</v></c></row>"#)
        });
        (
            format!(r#"name="S{sheet}""#),
            format!("<sheetData>{rows}</sheetData>"),
        )
    });
    let tables = [0, 1].map(|sheet| {
        let rows = spelled(sheet, |number| {
            format!("<table-row><table-cell><p>{number}</p></table-cell></table-row>")
        });
        format!("<table>{rows}</table>")
    });
    let [first, second] = [0, 1].map(|sheet| {
        Vec::from_iter(numbers(sheet).map(|(row, number)| biff::number(row, 0, number.into())))
    });
    let xls = biff::book(
        biff::BIFF8,
        &[],
        &[("S0", [0, 0], &first), ("S1", [0, 0], &second)],
    );
    let mut xlsb = xlsb::Builder::new("S0");
    for (_, number) in numbers(0) {
        xlsb.row(&[xlsb::Cell::Number(number.into())]);
    }
    [
        Package::with_sheets(&xlsx, "").stored_bytes(),
        ods(&tables.concat()).stored_bytes(),
        biff::compound(&[("Workbook", &xls)]),
        xlsb.package().stored_bytes(),
        spelled(0, |number| format!("{number},,,,,,,,,,,,,,,,,,,,\n")).into(),
    ]
}

fn assert_counts_up(mut sheet: Sheet, first: u32) {
    let mut row = Row::new();
    for number in first..first + u32::from(ROWS) {
        assert!(sheet.read_row(&mut row).unwrap());
        assert_eq!(row.cell(0).unwrap().value().to_string(), number.to_string());
    }
    assert!(!sheet.read_row(&mut row).unwrap());
}

#[test]
fn sheets_of_one_file_are_read_at_once_in_every_format() {
    let path = tempfile::NamedTempFile::new().unwrap();
    for file in long_files() {
        fs::write(&path, file).unwrap();
        let (book, start) = (&Workbook::open(&path).unwrap(), &Barrier::new(3));
        thread::scope(|scope| {
            for index in (0..book.sheets().len()).cycle().take(3) {
                scope.spawn(move || {
                    start.wait();
                    assert_counts_up(
                        book.sheet_at(index).unwrap(),
                        index as u32 * u32::from(ROWS),
                    );
                });
            }
        });
    }
}

/// Checks that nothing outlives a use of each file, on disk and spooled from a stream.
fn assert_nothing_is_left(mut abandon: impl FnMut(Workbook)) {
    let (folder, path) = (
        tempfile::tempdir().unwrap(),
        tempfile::NamedTempFile::new().unwrap(),
    );
    let options = Workbook::options().temp_dir(folder.path());
    let (threads, files) = (thread_count(), open_file_count());
    let [.., csv] = &long_files();
    abandon(options.open_reader(&csv.repeat(10)[..]).unwrap());
    for file in long_files() {
        fs::write(&path, file).unwrap();
        abandon(options.open(&path).unwrap());
        assert_eq!(open_file_count(), files);
    }
    // The kernel counts a thread for a moment after it has been joined.
    let patience = Instant::now() + Duration::from_secs(30);
    while thread_count() > threads && Instant::now() < patience {
        thread::sleep(Duration::from_millis(1));
    }
    assert_eq!(thread_count(), threads);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn dropping_a_sheet_early_leaves_no_thread_or_file() {
    isolated(|| {
        let (alone, mut most) = (thread_count(), 0);
        assert_nothing_is_left(|book| {
            let (mut sheet, mut row) = (book.first_sheet().unwrap(), Row::new());
            while row.number() < u32::from(ROWS) / 2 {
                assert!(sheet.read_row(&mut row).unwrap());
            }
            most = most.max(thread_count());
        });
        assert!(most > alone || thread::available_parallelism().unwrap().get() == 1);
    });
}

#[test]
fn panic_in_deserialize_leaves_no_thread_or_file() {
    struct Touchy;
    impl<'de> Deserialize<'de> for Touchy {
        fn deserialize<D: Deserializer<'de>>(cell: D) -> Result<Self, D::Error> {
            if u32::deserialize(cell)? == u32::from(ROWS) / 2 {
                panic::resume_unwind(Box::new("half way"));
            }
            Ok(Self)
        }
    }
    isolated(|| {
        assert_nothing_is_left(|book| {
            let records = book.deserialize_with::<(Touchy,)>(&ReadOptions::new().no_header());
            let ending = panic::catch_unwind(panic::AssertUnwindSafe(|| records.unwrap().count()));
            assert_eq!(ending.unwrap_err().downcast_ref(), Some(&"half way"));
        });
    });
}
