//! Structs, tuples, lists, maps and groups as rows, with serde's attributes.
#![expect(dead_code, reason = "rows are compared as they debug-print")]

use std::borrow::Cow;
use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::Deserialize;
use serde_json::Value;
use xlsx_serde::{ErrorKind, ReadOptions, XlsxRow, from_bytes};
use xlsx_tests::{CellSpec, SheetSpec, date, sheet};

use super::{records, refusal, rows, rows_with};

#[test]
fn tuples_and_lists_skip_no_row_unless_a_header_is_declared() {
    let file = || sheet![["a", "b", "c"], [1, 2]];
    assert_eq!(
        rows::<(String, String)>(file()),
        [r#"("a", "b")"#, r#"("1", "2")"#]
    );
    assert_eq!(
        rows::<Vec<String>>(file()),
        [r#"["a", "b", "c"]"#, r#"["1", "2"]"#]
    );
    let headed = ReadOptions::new().header_row(1);
    assert_eq!(
        rows_with::<Vec<Option<u8>>>(file(), &headed),
        ["[Some(1), Some(2), None]"]
    );
    assert_eq!(rows_with::<(i64, i32)>(file(), &headed), ["(1, 2)"]);
    assert_eq!(rows_with::<u8>(file(), &headed), ["1"]);
    assert_eq!(
        rows_with::<[u8; 3]>(file(), &headed),
        ["Sheet1!C2 (c): the cell is blank, but needs a value"]
    );
}

#[test]
fn a_map_loses_no_column_to_a_repeated_or_blank_header() {
    let file = sheet![
        ["Title"],
        ["a", "a", (), "a_2 "],
        [1, 2, 3, ()],
        [4, 5, (), 6, 7]
    ];
    let found: Vec<_> = records::<Value>(file, &ReadOptions::new())
        .unwrap()
        .map(Result::unwrap)
        .collect();
    let expected = serde_json::json!([
        {"a": 1, "a_3": 2, "column_C": 3, "a_2": null},
        {"a": 4, "a_3": 5, "a_2": 6, "column_E": 7},
    ]);
    assert_eq!(Value::from(found), expected);
    assert!(rows::<Value>(sheet![]).is_empty());
}

#[test]
fn a_map_types_its_keys_and_values() {
    let file = sheet![[2023, 2024], ["1.5", 2], ["x", 2]];
    assert_eq!(
        rows::<BTreeMap<u16, f32>>(file),
        [
            "{2023: 1.5, 2024: 2.0}",
            r#"Sheet1!A3 (2023): "x" is not a number"#
        ]
    );
}

#[derive(Debug, Deserialize)]
struct Address {
    city: String,
    zip: u32,
}

#[test]
fn a_nested_struct_is_a_group_and_a_map_takes_the_rest() {
    #[derive(Debug, Deserialize)]
    struct Row {
        id: u8,
        home: Option<Address>,
        rest: BTreeMap<String, String>,
    }
    let file = sheet![
        ["Zip", "Id", "Pet", "City"],
        [7, 1, "cat", "Ulm"],
        [(), 2],
        [(), 3, (), "Ulm"]
    ];
    let expected = [
        r#"Row { id: 1, home: Some(Address { city: "Ulm", zip: 7 }), rest: {"Pet": "cat"} }"#,
        r#"Row { id: 2, home: None, rest: {"Pet": ""} }"#,
        "Sheet1!A4 (Zip): the cell is blank, but needs a value",
    ];
    assert_eq!(rows::<Row>(file), expected);
    assert_eq!(refusal::<Row>(sheet![["Id", "City"]]).columns(), ["zip"]);
}

#[test]
fn two_groups_of_one_type_go_by_their_names() {
    #[derive(Debug, Deserialize)]
    struct Row {
        home: Address,
        work: Address,
    }
    let expected = [
        r#"Row { home: Address { city: "Ulm", zip: 1 }, work: Address { city: "Bonn", zip: 2 } }"#,
    ];
    let stacked = sheet![
        ["Home", (), "Work"],
        ["City", "Zip", "City", "Zip"],
        ["Ulm", 1, "Bonn", 2]
    ];
    assert_eq!(rows::<Row>(stacked.merge("A1:B1").merge("C1:D1")), expected);
    assert_eq!(
        rows::<Row>("Home city,Home zip,work.city,work_zip\nUlm,1,Bonn,2\n"),
        expected
    );
    assert_eq!(
        refusal::<Row>(sheet![["City", "Zip"]]).kind(),
        ErrorKind::MissingColumns
    );
}

#[test]
fn flatten_is_typed_under_xlsx_row_and_refused_under_a_plain_derive() {
    #[derive(Debug, Deserialize)]
    struct Stay {
        from: Option<NaiveDate>,
        room: String,
    }
    #[derive(Debug, XlsxRow)]
    struct Typed {
        #[serde(flatten)]
        stay: Stay,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }
    #[derive(Deserialize)]
    struct Plain {
        #[serde(flatten)]
        stay: Stay,
    }
    let file = || sheet![["From ", "Room", "Beds"], [date(45366), 12, "2"]];
    assert_eq!(
        rows::<Typed>(file()),
        [r#"Typed { stay: Stay { from: Some(2024-03-15), room: "12" }, rest: {"Beds": 2} }"#]
    );
    let error = refusal::<Plain>(file());
    assert_eq!(error.kind(), ErrorKind::UnsuitableType);
    assert!(
        error
            .to_string()
            .ends_with("derive xlsx_serde::XlsxRow in place of Deserialize")
    );
}

#[test]
fn types_that_hide_their_columns_or_contain_themselves_are_refused() {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Either {
        A { a: Option<u8> },
    }
    #[derive(Deserialize)]
    struct Chain {
        a: u8,
        next: Option<Box<Chain>>,
    }
    assert_eq!(
        refusal::<Either>(sheet![["a"]]).kind(),
        ErrorKind::UnsuitableType
    );
    assert_eq!(
        refusal::<Chain>(sheet![["a"]]).kind(),
        ErrorKind::UnsuitableType
    );
}

#[test]
fn serdes_attributes_apply() {
    fn tags<'de, D: serde::Deserializer<'de>>(cell: D) -> Result<Vec<String>, D::Error> {
        Ok(String::deserialize(cell)?
            .split('|')
            .map(str::to_owned)
            .collect())
    }
    #[derive(Debug, Deserialize)]
    #[serde(rename_all = "UPPERCASE")]
    struct Row {
        #[serde(alias = "A", alias = "Z")]
        first: u8,
        #[serde(skip)]
        skipped: u8,
        #[serde(rename = "No.")]
        second: u8,
        #[serde(deserialize_with = "tags")]
        tags: Vec<String>,
        #[serde(with = "chrono::serde::ts_seconds")]
        at: chrono::DateTime<chrono::Utc>,
    }
    assert_eq!(
        rows::<Row>(sheet![
            ["No.", "skipped", "Z", "TAGS", "AT"],
            [2, 9, 1, "a|b", 60]
        ]),
        [r#"Row { first: 1, skipped: 0, second: 2, tags: ["a", "b"], at: 1970-01-01T00:01:00Z }"#]
    );
}

#[test]
fn a_rows_own_check_is_a_row_error() {
    #[derive(Deserialize)]
    struct Ends {
        from: u8,
        to: u8,
    }
    #[derive(Debug, Deserialize)]
    #[serde(try_from = "Ends")]
    struct Length(u8);
    impl TryFrom<Ends> for Length {
        type Error = &'static str;
        fn try_from(ends: Ends) -> Result<Self, Self::Error> {
            ends.to
                .checked_sub(ends.from)
                .map(Self)
                .ok_or("it ends before it starts")
        }
    }
    assert_eq!(
        rows::<Length>(sheet![["From", "To"], [3, 1], [1, 3]]),
        ["Sheet1!A2: it ends before it starts", "Length(2)"]
    );
}

#[test]
fn the_lending_reader_fills_borrowed_text() {
    #[derive(Debug, XlsxRow)]
    struct Row<'a, T> {
        name: &'a str,
        #[serde(borrow)]
        code: Cow<'a, str>,
        size: T,
    }
    let file = sheet![
        ["Name", "Code", "Size"],
        [" Ada ", 7, 1],
        ["Bo", "x", 2],
        ["Cy"]
    ];
    let mut rows = from_bytes::<Row<u8>>(file.bytes()).unwrap();
    let first = rows.next_borrowed::<Row<u8>>().unwrap().unwrap();
    assert_eq!((first.name, &*first.code, first.size), ("Ada", "7", 1));
    assert!(matches!(
        rows.next_borrowed::<Row<u8>>().unwrap().unwrap().code,
        Cow::Borrowed("x")
    ));
    assert_eq!(
        rows.next_borrowed::<Row<u16>>()
            .unwrap()
            .unwrap_err()
            .kind(),
        ErrorKind::UnsuitableType
    );
}

#[test]
fn the_widest_sheet_binds_and_reports_every_cell() {
    let row = |text| vec![CellSpec::from(text); 16_384];
    let file = SheetSpec::new(vec![row("same"), row("1"), row("x")]);
    let mut rows = records::<BTreeMap<String, u8>>(file, &ReadOptions::new()).unwrap();
    assert_eq!(rows.next().unwrap().unwrap().len(), 16_384);
    let error = rows.next().unwrap().unwrap_err();
    assert_eq!(error.cells().len(), 16_384);
    assert!(error.to_string().ends_with("; and 16364 more"));
}

#[test]
fn a_list_does_not_copy_one_shared_string_without_end() {
    let cells = r#"<c t="s"><v>0</v></c>"#.repeat(16_384);
    let package = xlsx_tests::Package::with_rows(&format!("<row>{cells}</row>"));
    let file = package
        .strings(&format!("<si><t>{}</t></si>", "x".repeat(100_000)))
        .bytes();
    let error = from_bytes::<Vec<String>>(file)
        .and_then(|mut rows| rows.next().unwrap())
        .unwrap_err();
    assert_eq!(
        error.kind(),
        ErrorKind::LimitExceeded(xlsx_serde::Limit::RowBytes)
    );
}

#[test]
fn a_struct_that_reads_no_column_is_refused() {
    #[derive(XlsxRow)]
    struct Row {
        #[xlsx(row_number)]
        line: u32,
    }
    assert_eq!(
        refusal::<Row>(sheet![["a"]]).kind(),
        ErrorKind::UnsuitableType
    );
}

#[test]
fn one_group_picks_its_columns_from_several_alike() {
    #[derive(Debug, Deserialize)]
    struct Row {
        work: Address,
    }
    let file = sheet![
        ["Home", (), "Work"],
        ["City", "Zip", "City", "Zip"],
        ["Ulm", 1, "Bonn", 2]
    ];
    assert_eq!(
        rows::<Row>(file.merge("A1:B1").merge("C1:D1")),
        [r#"Row { work: Address { city: "Bonn", zip: 2 } }"#]
    );
}

#[test]
#[expect(unreachable_patterns, reason = "serde's own warning of the mistake")]
fn two_fields_with_one_serde_name_are_refused() {
    #[derive(Deserialize)]
    struct Row {
        a: u8,
        #[serde(rename = "a")]
        b: Option<u8>,
    }
    assert_eq!(refusal::<Row>("a\n1\n").kind(), ErrorKind::UnsuitableType);
}
