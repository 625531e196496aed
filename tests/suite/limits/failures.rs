//! Sources and disks that fail, and damage that shows only at the end.

use std::io::{self, Read};

use xlsx_serde::{DeserializeRows, ErrorKind, ReadOptions, Workbook};
use xlsx_tests::{Package, open};

use super::cap::isolated_after;
use super::swell::swell;
use super::threads::{ROWS, long_files};
use super::{MIB, count_all, count_cells, fixture_bytes};

#[test]
fn stream_that_breaks_is_an_error_even_after_a_whole_file() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    for name in [
        "table.xlsx",
        "table.xlsb",
        "table.xls",
        "table.ods",
        "table.csv",
    ] {
        let file = fixture_bytes(name);
        for len in [0, file.len() / 2, file.len()] {
            let error = xlsx_serde::from_reader::<Vec<String>>(file[..len].chain(Broken));
            assert_eq!(
                error.unwrap_err().kind(),
                ErrorKind::Io(io::ErrorKind::ConnectionReset)
            );
        }
    }
}

#[test]
fn full_temporary_disk_is_an_error_that_names_the_options() {
    // Past a cap on the size of files, writing fails part-way as it does on a full disk.
    isolated_after("trap '' XFSZ && ulimit -f 1024", || {
        let options = Workbook::options().string_memory(0);
        let strings = Package::with_rows("").strings("<si/>").bytes();
        let string = format!("<si><t>{}</t></si>", "a".repeat(1000));
        let strings = swell(&strings, "xl/sharedStrings.xml", "<si/>", string, 4 * MIB);
        for error in [
            options.open_reader(io::repeat(b'a')).unwrap_err(),
            count_all(&options, strings).unwrap_err(),
        ] {
            assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::FileTooLarge));
            let advice = "cannot write a temporary file (see the temp_dir and temp_files options)";
            assert!(error.to_string().contains(advice), "{error}");
        }
    });
}

#[test]
fn file_cut_short_while_open_is_an_error_in_every_format() {
    let path = tempfile::NamedTempFile::new().unwrap();
    for file in long_files() {
        std::fs::write(&path, &file).unwrap();
        let book = Workbook::open(&path).unwrap();
        path.as_file().set_len(file.len() as u64 / 3).unwrap();
        let error = count_cells(book.first_sheet().unwrap()).unwrap_err();
        assert!(
            error.to_string().ends_with("the file is cut short"),
            "{error}"
        );
    }
}

#[test]
fn wrong_checksum_ends_the_records_with_a_fatal_error() {
    let [mut file, ..] = long_files();
    let digit = file
        .windows(8)
        .position(|bytes| bytes == b"<v>7</v>")
        .unwrap()
        + 3;
    file[digit] = b'8';
    let options = ReadOptions::new().no_header();
    let records = open(file).unwrap().deserialize_with::<(u32,)>(&options);
    let mut records: Vec<_> = records.unwrap().collect();
    let error = records.pop().unwrap().unwrap_err();
    assert!(error.is_fatal());
    assert_eq!(
        error.to_string(),
        "S0: xl/worksheets/sheet1.xml: its checksum is wrong; the file is damaged"
    );
    // The changed row has been delivered by then, which is why importers commit at the end.
    assert_eq!(records[7].as_ref().unwrap(), &(8,));
    assert!(records.len() < ROWS.into() && records.iter().all(Result::is_ok));
}
