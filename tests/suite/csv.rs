//! Tests of CSV and TSV.

use proptest::prelude::*;
use xlsx_serde::{ErrorKind, FileFormat, Limit, Limits, OpenOptions, Result, Row, Workbook};
use xlsx_tests::{cells, open};

/// Each row that has cells, with `""` for the gaps.
fn rows_with(options: OpenOptions, file: impl Into<Vec<u8>>) -> Result<Vec<Vec<String>>> {
    let mut sheet = options.open_bytes(file)?.first_sheet()?;
    let (mut row, mut rows) = (Row::new(), Vec::new());
    while sheet.read_row(&mut row)? {
        let mut fields = Vec::new();
        for cell in row.cells() {
            fields.resize(cell.position().column as usize, String::new());
            fields.push(cell.value().to_string());
        }
        rows.push(fields);
    }
    Ok(rows)
}

fn rows(file: impl Into<Vec<u8>>) -> Vec<Vec<String>> {
    rows_with(Workbook::options(), file).unwrap()
}

fn failure(file: impl Into<Vec<u8>>) -> String {
    cells(file).unwrap_err().to_string()
}

#[test]
fn fields_stay_text() {
    assert_eq!(
        cells("007,,1e3").unwrap(),
        [r#"A1: Text("007")"#, r#"C1: Text("1e3")"#]
    );
}

#[test]
fn separator_is_found() {
    for (file, separator) in [
        ("a,b\n1,2", ','),
        ("a;b\n1;2", ';'),
        ("a\tb\n1\t2", '\t'),
        ("a|b\n1|2", '|'),
        ("a;b", ';'),
        ("Sales, March\nby region, net, EUR\n\nid;name\n1;Ann", ';'),
        ("Export; final\nid,tags\n1,a;b\n2,c;d", ','),
        ("name;price\nA;1,5\nB;2,5", ';'),
        ("1,5;2,5\n3,5;4,5", ';'),
        ("Report, March\nname, first;price\nA;1,5\nB;2,5", ';'),
        (
            "Report, March\nid;name\n1;Roe, J\n2;Doe, J\nEnd, at last",
            ';',
        ),
        ("id,codes\n1,2;3\n2,4;5", ','),
        ("a;b;c\n1,5;2\n3,5;4;5;6\n7,5;1", ';'),
        ("\"a,b,c\";d\n\"e,f,g\";h", ';'),
        ("d;\"a,b,c\"\nh;\"e,f,g\"", ';'),
        ("a,b\tc\nd,e\tf", '\t'),
        ("id\tdata\n1\t{\"a\":1,\"b\":2}\n2\t[\"a\",\"b\"]", '\t'),
        ("id|note\n1|said, \"hi\"\n2|said, \"bye\"", '|'),
        ("id\t,name\t,sum\n007\t,Ann\t,5", ','),
        ("id;\tname\n1;\tAnn", ';'),
        ("1,2\n3,4", ','),
        ("Title\na,b,c\n1,2\n3,4,5,6", ','),
        ("ID;Price\n1;2", ';'),
    ] {
        assert_eq!(
            open(file).unwrap().format(),
            FileFormat::Csv { separator },
            "{file}"
        );
    }
}

#[test]
fn separator_is_found_behind_a_very_long_field() {
    let long = "x".repeat(200_000);
    assert_eq!(rows(format!("{long};b")), [[&long, "b"]]);
}

#[test]
fn short_table_is_found_between_a_title_and_a_long_footer() {
    for table in ["a,b\n1,2", "a\tb\n1\t2", "a;b\n1;2\n"] {
        let found = rows(format!("Title\n{table}\nOne\nTwo\nThree"));
        assert_eq!(found[1..3], [["a", "b"], ["1", "2"]]);
    }
}

#[test]
fn one_column_is_not_split() {
    for file in [
        "price\n1,5\n2\n1.234,25",
        "note\nfine\nlate; sorry\nfine\nfine",
        "name\nAnn\tLee\nBob",
        "tags\na|b|c\nd\ne|f",
        "tags\na;b\nc;d\ne\nf\ng",
        "note\nfine\nwell, no\nfine\nfine",
    ] {
        let lines: Vec<_> = file.lines().map(|line| [line]).collect();
        assert_eq!(rows(file), lines);
    }
    assert_eq!(rows("name\n\"Doe, J\""), [["name"], ["Doe, J"]]);
}

#[test]
fn ambiguous_separator_is_an_error_until_it_is_named() {
    let file = "a,b;c\nd,e;f";
    assert_eq!(
        failure(file),
        "the fields could be separated by ',' or by ';'; say which with the separator option, \
         or with a first line of sep= and the separator"
    );
    let with_tabs = failure("a,\tb\nc,\td\ne;\tf");
    assert!(with_tabs.contains(r"by '\t' or") && !with_tabs.contains('\t'));
    let named = rows_with(Workbook::options().separator(';'), file);
    assert_eq!(named.unwrap(), [["a,b", "c"], ["d,e", "f"]]);
}

#[test]
fn sep_line_names_the_separator_and_is_no_row() {
    for line in ["sep=:", "\u{feff}SEP=:", "\"sep=:\"", "sep=:::"] {
        let found = cells(format!("{line}\r\na,b:c")).unwrap();
        assert_eq!(found, [r#"A1: Text("a,b")"#, r#"B1: Text("c")"#]);
    }
}

#[test]
fn rows_are_numbered_as_in_excel_under_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let found = cells(format!("\"a\nb\"{end}{end}c{end}\x1A")).unwrap();
        assert_eq!(found, [r#"A1: Text("a\nb")"#, r#"A3: Text("c")"#]);
    }
}

#[test]
fn space_after_every_separator_belongs_to_it() {
    assert_eq!(
        rows("a, b, c\n1, \"x, y\" , 3"),
        [["a", "b", "c"], ["1", "x, y", "3"]]
    );
    assert_eq!(rows("a,b\n1, 2"), [["a", "b"], ["1", " 2"]]);
}

#[test]
fn quotes_that_enclose_no_field_are_kept() {
    assert_eq!(
        rows("a,b\n5\" pipe,6\"\n\"Big\" Joe,\"say \"\"hi\"\"\""),
        [
            ["a", "b"],
            ["5\" pipe", "6\""],
            ["\"Big\" Joe", "say \"hi\""]
        ]
    );
}

#[test]
fn quotes_that_could_swallow_fields_are_errors() {
    for rest in [
        "1,\"open\n2,\"next\"",
        "1,\"a \"b\" c\"",
        "\"5\" pipe, long\",2",
    ] {
        assert_eq!(
            failure(format!("a,b\n{rest}")),
            "Sheet1: line 2: a field opens with a quote, but its next quote does not end it; \
             close the field, and write each quote inside it twice"
        );
    }
}

#[test]
fn unclosed_quote_names_its_line_after_the_good_rows() {
    let mut sheet = open("a,\"b\r\nc\"\r\n1,\"x\r\n2,y")
        .unwrap()
        .first_sheet()
        .unwrap();
    assert!(sheet.read_row(&mut Row::new()).unwrap());
    let error = sheet.read_row(&mut Row::new()).unwrap_err().to_string();
    assert!(
        error.starts_with("Sheet1: line 3: a quote is opened and never closed"),
        "{error}"
    );
}

#[test]
fn byte_order_mark_or_option_gives_the_encoding() {
    let utf16: Vec<_> = "\u{feff}名\t£"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let gbk = || Workbook::options().encoding("GBK");
    assert_eq!(rows_with(gbk(), utf16).unwrap(), [["名", "£"]]);
    assert_eq!(
        rows_with(gbk(), *b"\xC3\xFB,\x81\x7C").unwrap(),
        [["名", "亅"]]
    );
    let long = [b"\xA3".repeat(100_000), b",b".to_vec()].concat();
    let western = Workbook::options().encoding("windows-1252").separator(',');
    assert_eq!(
        rows_with(western, long).unwrap(),
        [["£".repeat(100_000), "b".into()]]
    );
}

#[test]
fn undecodable_bytes_name_the_line_and_the_option() {
    assert_eq!(
        failure([b"a,b\r\n".repeat(30_000), b"\xA35,x".to_vec()].concat()),
        "Sheet1: line 30001: the text is not UTF-8; save the file as \"CSV UTF-8\", or name its \
         encoding (such as windows-1252, GBK or Shift_JIS) with the encoding option"
    );
}

#[test]
fn unusable_options_are_refused() {
    for options in [
        Workbook::options().encoding("klingon"),
        Workbook::options().separator('"'),
    ] {
        assert_eq!(
            options.open_bytes("a").unwrap_err().kind(),
            ErrorKind::InvalidOption
        );
    }
}

#[test]
fn limits_hold_for_fields_rows_and_columns() {
    for (limit, file) in [
        (Limit::CellBytes, "x".repeat(101)),
        (Limit::CellBytes, format!("\"{}", "x\n".repeat(1 << 20))),
        (Limit::RowBytes, ",".repeat(1 << 20)),
        (Limit::Columns, "x,".repeat(101)),
    ] {
        let options = Workbook::options().limits(Limits::default().with(limit, 100));
        assert_eq!(
            rows_with(options, file).unwrap_err().kind(),
            ErrorKind::LimitExceeded(limit)
        );
    }
}

#[test]
fn there_are_no_extras() {
    let workbook = open("a,b").unwrap();
    let sheet = workbook.first_sheet().unwrap();
    assert_eq!(sheet.merged_ranges().unwrap(), []);
    assert_eq!(sheet.comments().unwrap(), []);
    assert_eq!(sheet.hyperlinks().unwrap(), []);
    assert_eq!(workbook.tables().unwrap(), []);
    assert_eq!(workbook.defined_names().unwrap(), []);
}

proptest! {
    #[test]
    fn any_fields_come_back_across_a_chunk_border(
        table in prop::collection::vec(prop::collection::vec("[a,;\"\r\n é]{1,9}", 1..4), 1..4),
        shift in 0..40usize,
    ) {
        let quote = |field: &String| format!("\"{}\"", field.replace('"', "\"\""));
        let mut file = "x".repeat(65_536 - shift);
        for row in &table {
            file += &format!("\r\n{}", row.iter().map(quote).collect::<Vec<_>>().join(","));
        }
        let found = rows_with(Workbook::options().separator(','), file).unwrap();
        prop_assert_eq!(&found[1..], table);
    }

    #[test]
    fn any_text_gives_rows_or_a_named_fault(file in "[a1,;|\t\"\r\n é]{0,40}") {
        if let Err(error) = cells(file) {
            let known = ["quote", "separated by", "is empty"];
            prop_assert!(known.iter().any(|cause| error.to_string().contains(cause)), "{}", error);
        }
    }
}
