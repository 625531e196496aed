//! Finding the table, and matching its headers.
#![expect(dead_code, reason = "rows are compared as they debug-print")]

use serde::Deserialize;
use xlsx_serde::{ErrorKind, ReadOptions, XlsxRow, from_bytes};
use xlsx_tests::{CellSpec, SheetSpec, sheet, workbook};

use super::{error_cell, records, refusal, rows, rows_with, shown};

#[derive(Debug, Deserialize)]
struct Order {
    order_id: u32,
    total: Option<u32>,
}

const ORDER: [&str; 1] = ["Order { order_id: 1, total: Some(2) }"];

#[test]
fn the_first_visible_sheet_is_read_and_an_error_names_the_others() {
    let orders = || sheet![["order_id", "total"], [1, 2]].named("Orders");
    let cover = || sheet![["Read me"]].named("Cover");
    assert_eq!(
        shown::<Order>(from_bytes(workbook([cover().hidden(), orders()]).bytes()).unwrap()),
        ORDER
    );
    assert_eq!(
        from_bytes::<Order>(workbook([cover(), orders()]).bytes())
            .unwrap_err()
            .to_string(),
        r#"Cover: missing columns "order_id", "total"; row 1 has "Read me"; the workbook's other sheets are "Orders"; an Option field needs its column unless it has #[serde(default)]"#
    );
}

#[test]
fn the_header_is_found_under_titles_and_beside_blank_columns() {
    let file = sheet![
        ["Orders"],
        ["Total", 99],
        [],
        [(), "Total", (), "Order ID"],
        [(), 2, (), 1]
    ];
    assert_eq!(rows::<Order>(file), ORDER);
}

#[test]
fn the_header_must_be_among_the_first_100_filled_rows_unless_it_is_fixed() {
    let under = |notes| {
        let table = [
            vec!["order_id".into(), "total".into()],
            vec![1.into(), 2.into()],
        ];
        SheetSpec::new(
            vec![vec![CellSpec::from("note")]; notes]
                .into_iter()
                .chain(table)
                .collect(),
        )
    };
    assert_eq!(rows::<Order>(under(99)), ORDER);
    assert_eq!(
        refusal::<Order>(under(100)).kind(),
        ErrorKind::MissingColumns
    );
    assert_eq!(
        rows_with::<Order>(under(100), &ReadOptions::new().header_row(101)),
        ORDER
    );
    assert!(records::<Order>(under(1), &ReadOptions::new().header_row(1)).is_err());
}

#[test]
fn without_a_header_fields_take_the_columns_in_order() {
    assert_eq!(
        rows_with::<Order>(sheet![[1, 2]], &ReadOptions::new().no_header()),
        ORDER
    );
}

#[test]
fn headers_match_however_they_are_spelled() {
    for header in [
        "Order ID",
        "ORDER-ID ",
        "\u{feff}OrderId",
        "Order\nID",
        "Ｏｒｄｅｒ　ＩＤ",
        "order\u{a0}id",
    ] {
        assert_eq!(
            rows::<Order>(sheet![[header, "total"], [1, 2]]),
            ORDER,
            "{header}"
        );
    }
    #[derive(Debug, Deserialize)]
    struct Grade {
        a: u8,
        größe: u8,
    }
    assert_eq!(
        rows::<Grade>(sheet![["A-", "A", "GRO\u{308}SSE"], [1, 2, 3]]),
        ["Grade { a: 2, größe: 3 }"]
    );
    assert_eq!(refusal::<Grade>(sheet![["A-", "Größe"]]).columns(), ["a"]);
}

#[test]
fn an_exact_match_wins_and_a_tie_names_both_columns() {
    assert_eq!(
        rows::<Order>(sheet![["Total", "order_id", "total"], [9, 1, 2]]),
        ORDER
    );
    let error = refusal::<Order>(sheet![["Total", "order_id", "TOTAL"]]);
    assert_eq!(error.kind(), ErrorKind::AmbiguousColumns);
    assert_eq!(
        error.to_string(),
        r#"Sheet1: A1 ("Total") and C1 ("TOTAL") could both fill `total`; rename one of the two"#
    );
}

#[test]
fn a_column_that_one_field_matches_exactly_does_not_stand_in_for_another() {
    #[derive(Deserialize)]
    struct Power {
        #[serde(rename = "mW")]
        milli: u8,
        #[serde(rename = "MW")]
        mega: u8,
    }
    assert_eq!(refusal::<Power>(sheet![["MW"]]).columns(), ["mW"]);
}

#[test]
fn one_error_lists_every_missing_column_with_near_misses() {
    #[derive(Deserialize)]
    struct Line {
        id: uuid::Uuid,
        placed: chrono::NaiveDate,
        quantity: u32,
        #[serde(alias = "Cost")]
        price: rust_decimal::Decimal,
        #[serde(default)]
        note: String,
    }
    let error = refusal::<Line>(sheet![["Report"], ["Id", "Quantiy", "Price (EUR)"]]);
    assert!(error.is_fatal());
    assert_eq!(
        error.to_string(),
        r#"Sheet1: missing columns "placed", "quantity" (did you mean "Quantiy"?), "price" (did you mean "Price (EUR)"?); row 2 has "Id", "Quantiy", "Price (EUR)""#
    );
}

#[test]
fn an_option_needs_its_column_and_a_default_does_not() {
    #[derive(Debug, Deserialize)]
    struct Lenient {
        #[serde(default)]
        total: Option<u32>,
        #[serde(default)]
        order_id: u32,
    }
    let file = || sheet![["order_id"], [1]];
    assert_eq!(refusal::<Order>(file()).columns(), ["total"]);
    assert_eq!(
        rows::<Lenient>(file()),
        ["Lenient { total: None, order_id: 1 }"]
    );
    assert_eq!(
        refusal::<Lenient>(sheet![["x"], [1]]).to_string(),
        r#"Sheet1: found none of the columns "total", "order_id"; row 1 has "x""#
    );
}

#[test]
fn columns_behind_a_validating_type_are_checked_on_the_first_row_that_passes_it() {
    #[derive(Debug, Deserialize)]
    #[serde(try_from = "String")]
    struct Sku;
    impl TryFrom<String> for Sku {
        type Error = &'static str;
        fn try_from(text: String) -> Result<Self, Self::Error> {
            text.starts_with("SKU").then_some(Self).ok_or("no SKU")
        }
    }
    #[derive(Debug, Deserialize)]
    struct Item {
        sku: Sku,
        name: String,
        note: Option<String>,
    }
    let found = rows::<Item>(sheet![
        ["sku", "name", "nte"],
        ["x", "a"],
        ["SKU1", "b"],
        ["SKU2", "c"]
    ]);
    assert_eq!(found.len(), 2);
    assert_eq!(found[0], r#"Sheet1!A2 (sku): "x" is not valid: no SKU"#);
    assert!(
        found[1].starts_with(r#"Sheet1: missing column "note" (did you mean "nte"?)"#),
        "{found:?}"
    );
    let file = sheet![["sku"], ["sku", "name", "note"], ["SKU1"]];
    assert_eq!(
        rows::<Item>(file),
        [r#"Item { sku: Sku, name: "", note: None }"#]
    );
}

#[test]
fn extra_columns_are_ignored_unless_denied() {
    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Strict {
        order_id: u32,
    }
    let file = || {
        sheet![
            ["order_id", "total", "x"],
            [1, 2, error_cell("#REF!"), "stray"]
        ]
    };
    assert_eq!(rows::<Order>(file()), ORDER);
    assert_eq!(
        refusal::<Strict>(file()).to_string(),
        r#"Sheet1: row 1 has columns that are not expected: "total", "x"; remove them"#
    );
    assert_eq!(
        rows::<Strict>(sheet![["Order ID"], [1]]),
        ["Strict { order_id: 1 }"]
    );
}

#[test]
fn a_csv_field_past_the_header_is_a_row_error() {
    let found = rows::<Order>("order_id,total\n1,2,\n1,2,500\n");
    assert_eq!(found[0], ORDER[0]);
    assert!(
        found[1].contains(r#"!C3: "500" lies past the last header"#),
        "{found:?}"
    );
}

#[test]
fn a_note_beside_a_padded_csv_table_is_no_shift() {
    let found = rows::<Order>("order_id,total,\n1,2,note\n1,2,500,\n");
    assert_eq!(found[0], ORDER[0]);
    assert!(
        found[1].contains(r#"!C3: "500" lies past the last header"#),
        "{found:?}"
    );
}

#[derive(Debug, XlsxRow)]
struct Person {
    id: u32,
    #[xlsx(name = ["Home", "City"])]
    home: String,
    #[xlsx(name = ["Work", "City"])]
    work: String,
}

#[test]
fn a_path_matches_through_merged_header_cells() {
    let person = [r#"Person { id: 1, home: "Ulm", work: "Bonn" }"#];
    let file = |top| {
        sheet![
            ["Staff"],
            ["Id", top, (), "Work"],
            [(), "Zip", "City", "City"],
            [1, 2, "Ulm", "Bonn"]
        ]
        .merge("A2:A3")
        .merge("B2:C2")
    };
    assert_eq!(rows::<Person>(file("Home")), person);
    for number in [2, 3] {
        assert_eq!(
            rows_with::<Person>(file("Home"), &ReadOptions::new().header_row(number)),
            person
        );
    }
    assert_eq!(
        rows::<Person>("Id,Home,,Work\n,Zip,City,City\n1,2,Ulm,Bonn\n"),
        person
    );
    assert_eq!(refusal::<Person>(file("Birth")).columns(), ["Home / City"]);
}

#[test]
fn single_names_match_a_header_on_two_rows() {
    let file = sheet![["Order ID", "Money"], [(), "Total"], [1, 2]].merge("A1:A2");
    assert_eq!(rows::<Order>(file), ORDER);
}

#[test]
fn blank_rows_are_skipped_and_keep_their_numbers() {
    let file = sheet![
        ["order_id", "total", "x"],
        [],
        [" ", ""],
        [(), (), "note"],
        [1, 2],
        [(), 3]
    ];
    assert_eq!(
        rows::<Order>(file),
        [
            ORDER[0],
            "Sheet1!A6 (order_id): the cell is blank, but needs a value"
        ]
    );
}

#[test]
fn hidden_rows_are_read_unless_skipped() {
    let file = || sheet![["order_id", "total"], [7, 7], [1, 2]].hide_row(2);
    assert_eq!(rows::<Order>(file()).len(), 2);
    assert_eq!(
        rows_with::<Order>(file(), &ReadOptions::new().skip_hidden_rows(true)),
        ORDER
    );
}

#[test]
fn options_map_fields_to_columns() {
    let file = || sheet![["Nr", "Summe", "total"], [1, 2, 9]];
    let options = ReadOptions::new().column_named("order_id", "nr");
    assert_eq!(
        rows_with::<Order>(file(), &options.clone().column_named("total", "Summe")),
        ORDER
    );
    assert_eq!(
        rows_with::<Order>(
            file(),
            &ReadOptions::new()
                .column_at("order_id", 0)
                .column_at("total", 1)
        ),
        ORDER
    );
    let unknown = records::<Order>(file(), &options.column_named("sum", "Summe")).unwrap_err();
    assert_eq!(unknown.kind(), ErrorKind::InvalidOption);
    let headless = ReadOptions::new()
        .no_header()
        .column_named("total", "Summe");
    assert_eq!(
        records::<Order>(file(), &headless).unwrap_err().kind(),
        ErrorKind::InvalidOption
    );
}

#[derive(Debug, Deserialize)]
struct Contact {
    id: String,
    #[serde(default)]
    phone: String,
    #[serde(default)]
    email: String,
}

const CONTACT: [&str; 1] = [r#"Contact { id: "1", phone: "p", email: "e" }"#];

#[test]
fn a_label_above_the_table_is_not_its_header() {
    let file = sheet![["Id", 123], [], ["Id", "Phone", "Email"], [1, "p", "e"]];
    assert_eq!(rows::<Contact>(file), CONTACT);
}

#[test]
fn a_second_table_with_one_more_column_does_not_hide_the_first() {
    let found = rows::<Contact>("Id,Phone\n1,p\nId,Phone,Email\n");
    assert_eq!(found[0], r#"Contact { id: "1", phone: "p", email: "" }"#);
}

#[test]
fn optional_columns_are_found_on_either_row_of_a_header() {
    let below = sheet![["Id", "Reach"], [(), "Phone", "Email"], [1, "p", "e"]];
    let above = sheet![["Phone", "Account"], [(), "Id", "Email"], ["p", 1, "e"]];
    for (file, number) in [(below, 1), (above, 2)] {
        let file = file.merge("A1:A2").merge("B1:C1");
        assert_eq!(rows::<Contact>(file.clone()), CONTACT);
        assert_eq!(
            rows_with::<Contact>(file, &ReadOptions::new().header_row(number)),
            CONTACT
        );
    }
}

#[test]
fn data_that_spells_an_absent_column_is_still_data() {
    assert_eq!(
        rows::<Contact>(sheet![["Id", "Channel"], [1, "Phone"]]),
        [r#"Contact { id: "1", phone: "", email: "" }"#]
    );
}

#[test]
fn a_repeated_header_is_a_bad_row_even_if_it_would_convert() {
    let repeat = "Sheet1!A3: the row repeats the header; remove it";
    assert_eq!(
        rows::<Contact>("Id,Phone,Email\n1,p,e\nId,Phone,Email\n1,p,e\n"),
        [CONTACT[0], repeat, CONTACT[0]]
    );
    assert_eq!(
        rows::<Order>("order_id,total\n1,2\norder_id,total\n"),
        [ORDER[0], repeat]
    );
    for data in ["Id\nId\n", "Id,Phone\nId,p\n"] {
        assert!(rows::<Contact>(data)[0].starts_with("Contact"), "{data}");
    }
}

#[test]
fn a_name_and_its_alias_are_rivals_however_they_are_spelled() {
    #[derive(Deserialize)]
    struct Row {
        #[serde(alias = "Amount")]
        total: u8,
    }
    assert_eq!(
        refusal::<Row>("Total,Amount\n1,2\n").columns(),
        ["Total", "Amount"]
    );
}
