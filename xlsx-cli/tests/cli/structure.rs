//! `xlsx struct`

#[allow(dead_code, unreachable_pub)]
#[rustfmt::skip]
mod generated;

use xlsx_tests::{date, formatted, raw, sheet, workbook};

use crate::xlsx;
use generated::Record;

fn awkward() -> Vec<u8> {
    let (error, price) = (raw("e", "<v>#N/A</v>"), |value: i32| {
        formatted(value, "0.00")
    });
    #[rustfmt::skip]
    let orders = sheet![
        ["Orders of March"],
        ["id", "Größe (cm)", "姓名", "type", "Self", "Total", "Total", (), "say \"hi\"\\\n*/\u{202e}", 2024, "Zip", "Placed", "At", "Card", "Empty"],
        [1, 1.5, "张三", true, "12", price(5), 1, "x", formatted(0.5, "h:mm"), formatted(1.5, "[h]"), formatted(420, "00000"), date(45366), date(45366), 4_111_111_111_111_110_i64],
        [2, 2, (), "no", "13", price(6), error, (), "08:30", formatted(0.5, "h:mm"), 90210, "15.03.2024", date(45366.5), 5],
    ];
    workbook([sheet![["Cover"]], orders.named("\"Orders\"")]).bytes()
}

/// The expected output is a module of this test, so the compiler has accepted it.
#[test]
fn the_printed_struct_compiles_and_reads_its_file() {
    let printed = xlsx("struct in --sheet \"Orders\"", awkward()).quiet();
    assert_eq!(printed, include_str!("structure/generated.rs"));

    let rows = xlsx_serde::from_bytes::<Record>(awkward()).unwrap();
    let rows: Vec<_> = rows.map(Result::unwrap).collect();
    let [first, second] = &rows[..] else {
        panic!("{rows:?}")
    };
    assert_eq!(
        (first.column_c.as_deref(), &*first.zip),
        (Some("张三"), "00420")
    );
    assert_eq!(
        (first.total, first.total_2, second.total_2),
        (5.0, Some(1), None)
    );
    assert_eq!((second.type_, second.placed), (false, first.placed));
    assert_eq!(second.say_hi.to_string(), "08:30:00");
}

fn types(csv: &str) -> Vec<String> {
    let printed = xlsx("struct in", csv).quiet();
    let types = printed.lines().filter_map(|line| line.split_once(": "));
    types
        .map(|(_, name)| name.trim_end_matches(',').replace("chrono::", ""))
        .collect()
}

#[test]
fn csv_columns_are_typed_by_what_the_library_would_read() {
    assert_eq!(
        types(
            "a,b,c,d,e,f\n1,1,yes,2024-03-15,2024-03-15T10:00:00+01:00,03/04/2024\n0,2.5,,2024-3-1,2024-03-15T10:00:00Z,05/06/2024\n"
        ),
        [
            "i64",
            "f64",
            "Option<bool>",
            "NaiveDate",
            "DateTime<Utc>",
            "String"
        ]
    );
    assert_eq!(types("a;b\n1,5;x\n2;y\n"), ["f64", "String"]);
}

#[test]
fn digits_that_a_number_would_change_stay_text() {
    assert_eq!(
        types("a,b,c,d\n1,1,1,1\n007,+4930123,4111111111111111,008.45\n"),
        ["String"; 4]
    );
}

#[test]
fn a_name_that_would_not_compile_is_refused() {
    for name in ["order", "Self", "Option"] {
        let outcome = xlsx(&format!("struct in --name {name}"), "a\n");
        assert_eq!(outcome.code, Some(2));
    }
}

#[test]
fn an_empty_sheet_has_no_struct() {
    assert_eq!(
        xlsx("struct in", sheet![].bytes()).failure(),
        "xlsx: Sheet1: there are no cells to make a struct from"
    );
}
