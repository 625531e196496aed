//! Tests of files that are not workbooks.

use xlsx_serde::{ErrorKind, FileFormat};
use xlsx_tests::open;

/// What the error calls the file.
fn named(file: impl Into<Vec<u8>>) -> String {
    let error = open(file).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotAWorkbook, "{error}");
    let message = error.to_string();
    let (what, _advice) = message.split_once("; ").unwrap();
    what.strip_prefix("the file is ").unwrap().into()
}

#[test]
fn error_says_what_to_do() {
    assert_eq!(
        open("<table><tr><td>1</td></tr></table>")
            .unwrap_err()
            .to_string(),
        "the file is a web page (HTML); open it in a spreadsheet program and save it as xlsx"
    );
}

#[test]
fn empty_file_is_refused() {
    for file in ["", "\u{feff}", " \r\n"] {
        assert_eq!(named(file), "empty");
    }
}

#[test]
fn other_text_formats_are_named_in_utf8_and_utf16() {
    for (file, what) in [
        ("\r\n<!DOCTYPE HTML>\n<p>a,b", "a web page (HTML)"),
        ("<h1>Sales</h1><TABLE>", "a web page (HTML)"),
        (
            "MIME-Version: 1.0\r\nContent-Type: multipart/related;",
            "a single-file web page (MHTML)",
        ),
        (
            r#"<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Table>"#,
            "an XML Spreadsheet 2003",
        ),
        ("<Error><Code>AccessDenied</Code></Error>", "XML"),
        ("ID;PWXL;N;E\r\nP;PGeneral\r\nE", "a SYLK file"),
        ("TABLE\r\n0,1\r\n\"EXCEL\"", "a DIF file"),
        ("{\\rtf1\\ansi", "an RTF document"),
        ("[\n {\"id\": 1, \"name\": 2}]", "JSON"),
    ] {
        assert_eq!(named(file), what);
        let marked = format!("\u{feff}{file}");
        let wide: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(named(wide), what);
    }
}

#[test]
fn binary_files_are_named() {
    for (file, what) in [
        (&b"%PDF-1.7\n"[..], "a PDF document"),
        (b"\x89PNG\r\n\x1A\n", "a PNG image"),
        (b"\x1F\x8B\x08", "a gzip archive"),
        (b"\x09\x04\x06\x00\x00\x00\x10\x00", "an Excel 4 worksheet"),
        (
            b"a\0,\0b\0",
            "probably UTF-16 text without a byte order mark",
        ),
        (
            b"\x7FELF\x02\x01\x01\0\0\0",
            "binary data in no spreadsheet format",
        ),
        (
            b"\x93\x02\xF1\x11\x07",
            "binary data in no spreadsheet format",
        ),
    ] {
        assert_eq!(named(file), what);
    }
}

#[test]
fn headers_that_resemble_signatures_are_csv() {
    for (file, separator) in [
        ("ID;Price\n1;2", ';'),
        ("<TICKER>,<DATE>\nA,<b>x</b>", ','),
        ("<5,5-10\n1,2", ','),
        ("[id],[name]\n1,2", ','),
        ("a,b\0\n1,2", ','),
        ("BMI,PK\n1,2", ','),
        ("From:,To:\n1,2", ','),
    ] {
        assert_eq!(open(file).unwrap().format(), FileFormat::Csv { separator });
    }
}
