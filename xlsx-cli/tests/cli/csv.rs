//! What `xlsx csv` writes.

use xlsx_tests::{Package, date, formatted, raw, sheet};

use crate::{damaged, xlsx};

#[test]
fn formulas_give_their_results_and_dates_are_iso() {
    let sum = raw("n", "<f>A2+2</f><v>3</v>");
    let file = sheet![["a", "b"], [1, sum], [date(44603), date(44604)]];
    assert_eq!(
        xlsx("csv in", file.bytes()).quiet(),
        "a,b\n1,3\n2022-02-11,2022-02-12\n"
    );
}

#[test]
fn cells_keep_their_places_in_equally_wide_rows() {
    let file = sheet![[], [(), "b"], [], [1, (), 3, ""], [""]];
    assert_eq!(xlsx("csv in", file.bytes()).quiet(), ",,\n,b,\n,,\n1,,3\n");
    assert_eq!(
        xlsx("csv in", sheet![[1], [], [3]].bytes()).quiet(),
        "1\n\"\"\n3\n"
    );
    assert_eq!(xlsx("csv in", sheet![].bytes()).quiet(), "");
}

#[test]
fn numbers_have_15_digits_unless_exact_or_displayed() {
    let file = sheet![[
        1.1 * 3.0,
        formatted(-42, "00000"),
        formatted(1234.5, "#,##0"),
        u64::MAX
    ]]
    .bytes();
    for (arguments, line) in [
        ("csv in", "3.3,-00042,1234.5,18446744073709551615\n"),
        (
            "csv in --exact",
            "3.3000000000000003,-00042,1234.5,18446744073709551615\n",
        ),
        ("csv in --display", "3.3,-00042,\"1,235\",1.84467E+19\n"),
    ] {
        assert_eq!(xlsx(arguments, &file).quiet(), line);
    }
}

#[test]
fn fields_are_quoted_where_the_separator_needs_it() {
    let file = sheet![["a,b", "say \"hi\"", "x\r\ny", "c;d", 1.5]].bytes();
    for (arguments, line) in [
        ("csv in", "\"a,b\",\"say \"\"hi\"\"\",\"x\r\ny\",c;d,1.5\n"),
        (
            "csv in --separator ; --bom",
            "\u{feff}a,b;\"say \"\"hi\"\"\";\"x\r\ny\";\"c;d\";1.5\n",
        ),
        ("csv in --range D1:E1 --separator tab", "c;d\t1.5\n"),
        ("csv in --range D1:E1 --separator .", "c;d.\"1.5\"\n"),
    ] {
        assert_eq!(xlsx(arguments, &file).quiet(), line);
    }
}

#[test]
fn text_that_would_run_gets_an_apostrophe_and_is_counted() {
    let file = sheet![["=1+1", "+A1", "-2+3", "@SUM(1,2)", "\tx", "\rx"]].bytes();
    let outcome = xlsx("csv in", &file);
    assert_eq!(
        outcome.stdout,
        "'=1+1,'+A1,'-2+3,\"'@SUM(1,2)\",'\tx,\"'\rx\"\n"
    );
    assert_eq!(
        outcome.stderr,
        "xlsx: put an apostrophe before 6 cells that a spreadsheet would run as a formula; \
         --verbatim turns this off\n"
    );
    assert_eq!(
        xlsx("csv in --verbatim --range A1:B1", &file).quiet(),
        "=1+1,+A1\n"
    );
}

#[test]
fn signed_numbers_and_phone_numbers_get_no_apostrophe() {
    let file = sheet![[-5, "-5.5", "+1e-3", "-12%", "+1 (555) 010-0100"]];
    assert_eq!(
        xlsx("csv in", file.bytes()).quiet(),
        "-5,-5.5,+1e-3,-12%,+1 (555) 010-0100\n"
    );
}

#[test]
fn a_number_format_cannot_smuggle_a_formula_in() {
    let [equals, call, text] = [r#""=A"0"#, r#""-SUM("0")""#, r#""="@"#];
    let file = sheet![[
        formatted(1, equals),
        formatted(1, call),
        formatted("A1", text),
        formatted(-5, "$0")
    ]];
    assert_eq!(
        xlsx("csv in --display", file.bytes()).stdout,
        "'=A1,'-SUM(1),'=A1,-$5\n"
    );
}

#[test]
fn errors_print_and_uncalculated_formulas_are_counted() {
    let outcome = xlsx(
        "csv in",
        sheet![[raw("e", "<v>#N/A</v>"), raw("n", "<f>1+1</f>")]].bytes(),
    );
    assert_eq!(outcome.stdout, "#N/A,\n");
    assert_eq!(
        outcome.stderr,
        "xlsx: left out 1 formula saved without a result; \
         open and save the file in a spreadsheet program\n"
    );
}

#[test]
fn a_range_starts_at_its_corner_and_keeps_its_width() {
    let file = sheet![["title"], [(), 1, 2], [(), 3]].bytes();
    assert_eq!(xlsx("csv in --range B2:D9", &file).quiet(), "1,2,\n3,,\n");
    assert_eq!(xlsx("csv in --range 2:2", &file).quiet(), ",1,2\n");
}

#[test]
fn a_stray_cell_is_named_instead_of_padding_out_to_it() {
    let file = Package::with_rows(
        r#"<row><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row>"#,
    );
    assert_eq!(
        xlsx("csv in", file.bytes()).failure(),
        "xlsx: Sheet1!XFD1048576 lies far from the other cells, so the CSV would be 1048576 rows \
         of 16384 fields, nearly all empty; choose the cells with --range, such as --range A1:D20"
    );
    assert_eq!(xlsx("csv in --range A1:B20", file.bytes()).quiet(), "1,\n");
}

#[test]
fn a_stray_cell_in_an_early_row_is_named_too() {
    let rows = r#"<row><c><v>1</v></c></row>"#.repeat(100);
    let file = Package::with_rows(&format!(r#"<row><c r="XFD1"><v>1</v></c></row>{rows}"#));
    assert!(
        xlsx("csv in", file.bytes())
            .failure()
            .starts_with("xlsx: Sheet1!XFD1 lies")
    );
}

#[test]
fn a_damaged_sheet_prints_no_rows() {
    let message = xlsx("csv in", damaged(sheet![[1], [12345]].bytes())).failure();
    assert!(message.starts_with("xlsx: Sheet1: "), "{message}");
}
