//! `xlsx json`

use xlsx_tests::{date, formatted, raw, sheet};

use crate::xlsx;

#[test]
fn rows_below_the_header_keep_their_types_and_order() {
    let file = sheet![
        ["Z \"id\"", "Total", "Paid", "Placed", "Zip"],
        [
            u64::MAX,
            1.1 * 3.0,
            true,
            date(45366),
            formatted(420, "00000")
        ],
        [" "],
        ["a\\\n", raw("e", "<v>#N/A</v>")],
    ];
    assert_eq!(
        xlsx("json in", file.bytes()).quiet(),
        r##"{"Z \"id\"":18446744073709551615,"Total":3.3,"Paid":true,"Placed":"2024-03-15","Zip":"00420"}
{"Z \"id\"":"a\\\n","Total":"#N/A","Paid":null,"Placed":null,"Zip":null}
"##
    );
}

#[test]
fn rows_above_the_header_are_counted() {
    let file = sheet![["Orders of March"], [()], ["a", "b"], [1, 2]].bytes();
    let outcome = xlsx("json in", &file);
    assert_eq!(outcome.stdout, "{\"a\":1,\"b\":2}\n");
    assert_eq!(
        outcome.stderr,
        "xlsx: took row 3 for the header and left out 1 row above it; --header-row names another\n"
    );
    xlsx("json in --header-row 3", &file).quiet();
    xlsx("json in --range A2:B9", &file).quiet();
}

#[test]
fn a_header_row_below_all_cells_is_a_failure() {
    assert_eq!(
        xlsx("json in --header-row 9", "a\n1\n").failure(),
        "xlsx: Sheet1: there are no cells from row 9 on"
    );
}

#[test]
fn no_column_is_lost_to_a_repeated_or_blank_header() {
    let file = sheet![["a", (), "a", "column_B"], [1, 2, 3, 4]];
    assert_eq!(
        xlsx("json in", file.bytes()).quiet(),
        "{\"a\":1,\"column_B_\":2,\"a_2\":3,\"column_B\":4}\n"
    );
}

#[test]
fn the_header_row_and_display_text_can_be_asked_for() {
    let file = sheet![["title"], ["share"], [formatted(0.25, "0%")]].bytes();
    assert_eq!(
        xlsx("json in --header-row 2 --display", file).quiet(),
        "{\"share\":\"25%\"}\n"
    );
}

#[test]
fn an_uncalculated_formula_is_null_and_counted() {
    let outcome = xlsx("json in", sheet![["a"], [raw("n", "<f>1</f>")]].bytes());
    assert_eq!(outcome.stdout, "{\"a\":null}\n");
    assert!(outcome.stderr.starts_with("xlsx: left out 1 formula"));
}

#[test]
fn an_empty_sheet_gives_no_lines() {
    assert_eq!(xlsx("json in", sheet![].bytes()).quiet(), "");
}

#[test]
fn a_shifted_csv_row_is_a_failure() {
    let message = xlsx("json in", "a,b\n1,2\n3,4\n5,6,7\n").failure();
    assert!(message.starts_with("xlsx: Sheet1!C4"), "{message}");
}

#[test]
fn output_that_is_nearly_all_nulls_is_refused() {
    let file = format!("{}\n{}", "a,".repeat(10_000), "1\n".repeat(200));
    assert_eq!(
        xlsx("json in --input-separator , -o out", file).failure(),
        "xlsx: Sheet1: nearly all cells below the 10000 headers are empty; \
         choose the cells with --range, such as --range A1:D20"
    );
}
