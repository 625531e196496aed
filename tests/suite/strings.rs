//! Tests of what may go to a temporary file: shared strings and streams.

use std::io::{self, Read};

use xlsx_serde::{ErrorKind, Limit, Limits, OpenOptions, Result, Workbook};
use xlsx_tests::{Package, cells_of};

const MIB: u64 = 1 << 20;

/// About 2 MiB of strings: short ones, empty ones, and some longer than a block of the file.
fn strings() -> Vec<String> {
    let repeats = |number: usize| if number % 500 == 1 { 2000 } else { number % 90 };
    (0..8000)
        .map(|number| format!("é{number}").repeat(repeats(number)))
        .collect()
}

/// A workbook with these strings in column A.
fn workbook(indices: &[usize]) -> Vec<u8> {
    let item = |text: &String| format!("<si><t>{text}</t></si>");
    let row = |index: &usize| format!(r#"<row><c t="s"><v>{index}</v></c></row>"#);
    Package::with_rows(&indices.iter().map(row).collect::<String>())
        .strings(&strings().iter().map(item).collect::<String>())
        .stored_bytes()
}

fn small_budget() -> OpenOptions {
    Workbook::options().string_memory(MIB)
}

fn read(options: OpenOptions, indices: &[usize]) -> Result<Vec<String>> {
    cells_of(options.open_bytes(workbook(indices))?.first_sheet()?)
}

#[test]
fn strings_on_disk_come_back_in_any_order_on_any_thread() {
    let strings = strings();
    let indices: Vec<_> = (0..8000)
        .chain((0..8000).map(|n| n * 4999 % 8000))
        .collect();
    let expected: Vec<_> = (1..)
        .zip(indices.iter().map(|&index| &strings[index]))
        .filter(|(_, text)| !text.is_empty())
        .map(|(row, text)| format!("A{row}: Text({text:?})"))
        .collect();
    let book = small_budget().open_bytes(workbook(&indices)).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert!(cells_of(book.first_sheet().unwrap()).unwrap() == expected));
        }
    });
}

#[test]
fn strings_that_repeat_all_over_a_file_larger_than_its_cache_come_back() {
    let text = |index: usize| format!("é{index}{}", "x".repeat(index % 40));
    let items: String = (0..200_000)
        .map(|index| format!("<si><t>{}</t></si>", text(index)))
        .collect();
    let indices = (0..30_000).map(|row| row % 10_000 * 4999 % 200_000);
    let rows: String = (indices.clone())
        .map(|index| format!(r#"<row><c t="s"><v>{index}</v></c></row>"#))
        .collect();
    let file = Package::with_rows(&rows).strings(&items).stored_bytes();
    let book = small_budget().open_bytes(file).unwrap();
    let expected: Vec<_> = ((1..).zip(indices))
        .map(|(row, index)| format!("A{row}: Text({:?})", text(index)))
        .collect();
    assert!(cells_of(book.first_sheet().unwrap()).unwrap() == expected);
}

#[test]
fn index_past_the_strings_on_disk_is_an_error() {
    assert_eq!(
        read(small_budget(), &[8000]).unwrap_err().to_string(),
        "Sheet1: A1: shared string 8000 does not exist; there are 8000"
    );
}

#[test]
fn disk_is_used_only_past_the_budget_and_if_allowed() {
    let nowhere = tempfile::tempdir().unwrap().path().join("gone");
    let error = read(small_budget().temp_dir(&nowhere), &[2]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::NotFound));
    for options in [Workbook::options(), small_budget().temp_files(false)] {
        assert_eq!(
            read(options.temp_dir(&nowhere), &[2]).unwrap(),
            [r#"A1: Text("é2é2")"#]
        );
    }
}

#[test]
fn limits_count_text_and_index() {
    let bytes = strings()
        .iter()
        .map(|text| text.len() as u64 + 4)
        .sum::<u64>();
    for (limit, options) in [
        (Limit::SharedStringBytes, small_budget()),
        (
            Limit::UnspilledStringBytes,
            small_budget().temp_files(false),
        ),
    ] {
        let with = |most| options.clone().limits(Limits::default().with(limit, most));
        assert_eq!(read(with(bytes), &[7999]).unwrap().len(), 1);
        let error = read(with(bytes - 1), &[2]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(limit));
    }
}

#[test]
fn long_string_is_refused() {
    let options = Workbook::options().limits(Limits::default().with(Limit::CellBytes, 11_999));
    let error = read(options, &[2]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::CellBytes));
}

/// A CSV file of two cells, too long to stay in memory.
fn long_stream() -> impl Read {
    b"a,"
        .chain(io::repeat(b' ').take(9 * MIB))
        .chain(&b"\"z\""[..])
}

#[test]
fn long_stream_is_read_whole_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let options = Workbook::options().separator(',').temp_dir(folder.path());
    let book = options.open_reader(long_stream()).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    let found = cells_of(book.first_sheet().unwrap()).unwrap();
    assert_eq!(found, [r#"A1: Text("a")"#, r#"B1: Text("z")"#]);
}

#[test]
fn only_a_long_stream_needs_the_disk() {
    let options = Workbook::options().temp_dir(tempfile::tempdir().unwrap().path().join("gone"));
    options.open_reader(&b"a,b"[..]).unwrap();
    let error = options.open_reader(long_stream()).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("cannot make a temporary file in"),
        "{error}"
    );
    options
        .temp_files(false)
        .open_reader(long_stream())
        .unwrap();
}

#[test]
fn endless_stream_stops_at_the_limit() {
    for most in [MIB, 8 * MIB, 9 * MIB] {
        let options = Workbook::options().limits(Limits::default().with(Limit::StreamBytes, most));
        options.open_reader(io::repeat(b'a').take(most)).unwrap();
        let error = options.open_reader(io::repeat(b'a')).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::StreamBytes));
    }
}

#[test]
fn stream_that_breaks_is_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    for length in [10, 9 * MIB] {
        let error = Workbook::options().open_reader(long_stream().take(length).chain(Broken));
        assert_eq!(
            error.unwrap_err().kind(),
            ErrorKind::Io(io::ErrorKind::ConnectionReset)
        );
    }
}

#[test]
fn file_that_shrinks_while_open_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "a,b\n1,2\n").unwrap();
    let book = Workbook::open(&file).unwrap();
    file.as_file().set_len(4).unwrap();
    let error = cells_of(book.first_sheet().unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "Sheet1: the file is cut short");
}
