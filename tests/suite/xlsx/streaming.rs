//! Sheets of many chunks, with and without the second thread.

use xlsx_serde::{Row, Sheet, Workbook};
use xlsx_tests::{Package, cells_of};

const ROWS: u32 = 30_000;

fn large(between_rows: &str) -> Package {
    let row = |n| {
        format!(
            r#"<row r="{n}"><c r="A{n}"><v>{n}</v></c><c r="B{n}" t="str"><v>表😀{n}</v></c></row>{between_rows}"#
        )
    };
    Package::with_rows(&(1..=ROWS).map(row).collect::<String>())
}

fn sheet(bytes: &[u8], threads: bool) -> Sheet {
    Workbook::options()
        .threads(threads)
        .open_bytes(bytes)
        .unwrap()
        .first_sheet()
        .unwrap()
}

#[test]
fn threads_do_not_change_the_cells() {
    let expected: Vec<_> = (1..=ROWS)
        .flat_map(|n| {
            [
                format!("A{n}: Number({n})"),
                format!("B{n}: Text(\"表😀{n}\")"),
            ]
        })
        .collect();
    for between_rows in ["", "<!-- </row> -->"] {
        let bytes = large(between_rows).bytes();
        for threads in [false, true] {
            assert!(cells_of(sheet(&bytes, threads)).unwrap() == expected);
        }
    }
}

#[test]
fn damage_in_a_large_sheet_ends_it_at_the_same_row_with_and_without_threads() {
    let mut bytes = large("").stored_bytes();
    let digit = bytes
        .windows(9)
        .position(|window| window == b"<v>12345<")
        .unwrap()
        + 3;
    bytes[digit] = b'9';
    let [alone, helped] = [false, true].map(|threads| {
        let (mut sheet, mut row, mut count) = (sheet(&bytes, threads), Row::new(), 0);
        loop {
            match sheet.read_row(&mut row) {
                Ok(more) => count += more.then_some(1).expect("the sheet must not end cleanly"),
                Err(error) => return (count, error.to_string()),
            }
        }
    });
    assert_eq!(alone, helped);
    assert_eq!(
        alone.1,
        "Sheet1: xl/worksheets/sheet1.xml: its checksum is wrong; the file is damaged"
    );
}

#[test]
fn progress_estimates_the_total_and_ends_exact() {
    let (mut sheet, mut row) = (sheet(&large("").bytes(), true), Row::new());
    while sheet.read_row(&mut row).unwrap() {
        if row.number() == ROWS / 2 {
            assert!(sheet.progress().estimated_rows.unwrap().abs_diff(ROWS) < ROWS / 10);
        }
    }
    assert_eq!(
        (sheet.progress().fraction, sheet.progress().estimated_rows),
        (1.0, Some(ROWS))
    );
}

#[test]
fn a_sheet_outlives_its_workbook_and_moves_to_another_thread() {
    let book = xlsx_tests::open(large("").bytes()).unwrap();
    let readers = [(); 3]
        .map(|()| book.first_sheet().unwrap())
        .map(|sheet| std::thread::spawn(|| cells_of(sheet).unwrap().len()));
    drop(book);
    assert_eq!(
        readers.map(|reader| reader.join().unwrap()),
        [2 * ROWS as usize; 3]
    );
}
