//! Cells into strings, booleans, enums and other types; blanks and error cells.

use serde::Deserialize;
use serde_json::{Value, json};
use uuid::Uuid;
use xlsx_serde::ReadOptions;
use xlsx_serde::Reason::*;
use xlsx_tests::{date, formatted, raw};

use super::{cell, cell_with, error_cell, field, rows};

const ZIP_CODE: &str = r"[<=99999]00000;00000\-0000";

#[test]
fn a_string_takes_text_trimmed_and_other_values_in_plain_form() {
    for (found, expected) in [
        (cell(" a b\n"), "a b"),
        (cell(29.02), "29.02"),
        (cell(1.0), "1"),
        (cell(13_800_138_000.0), "13800138000"),
        (cell(0.1 + 0.2), "0.3"),
        (cell(formatted(123, "000000")), "000123"),
        (cell(formatted(12_345_678, r"000\-00\-0000")), "012345678"),
        (cell(formatted(1_022_024, "00/00/0000")), "01022024"),
        (cell(formatted(42, r#""INV-"0000"#)), "0042"),
        (cell(formatted(612_345_678, "0# ## ## ## ##")), "0612345678"),
        (cell(formatted(2134, ZIP_CODE)), "02134"),
        (cell(formatted(21_341_234, ZIP_CODE)), "021341234"),
        (cell(formatted(1.256, "0.0")), "1.256"),
        (cell(date(45366)), "2024-03-15"),
        (cell(date(45366.5)), "2024-03-15T12:00:00"),
        (cell("NA"), "NA"),
        (cell(()), ""),
        (
            field!(
                #[xlsx(verbatim)]
                String,
                " a "
            ),
            " a ",
        ),
    ] {
        assert_eq!(found, Ok(String::from(expected)));
    }
}

#[test]
fn a_char_takes_exactly_one() {
    assert_eq!(cell(" é "), Ok('é'));
    assert_eq!(cell(7), Ok('7'));
    assert_eq!(cell::<char>("ab"), Err(NotOneCharacter));
}

#[test]
fn a_bool_takes_only_the_plain_spellings() {
    assert_eq!(
        [cell(true), cell(1), cell("YES"), cell("True"), cell("1")],
        [const { Ok(true) }; 5]
    );
    assert_eq!(
        [cell(false), cell(0), cell("no"), cell("FALSE")],
        [const { Ok(false) }; 4]
    );
    assert_eq!(
        [cell::<bool>(2), cell("y"), cell("x")],
        [const { Err(NotABool) }; 3]
    );
}

#[test]
fn an_enum_takes_a_name_exactly_then_loosely() {
    #[derive(Debug, Deserialize, PartialEq)]
    enum Status {
        InProgress,
        #[serde(rename = "1")]
        One,
        #[serde(rename = "1-2")]
        Few,
        #[serde(rename = "mW")]
        Milli,
        #[serde(rename = "MW")]
        Mega,
    }
    assert_eq!(cell(" in progress"), Ok(Status::InProgress));
    assert_eq!(cell(1), Ok(Status::One));
    assert_eq!(cell("MW"), Ok(Status::Mega));
    let variants = &["InProgress", "1", "1-2", "mW", "MW"];
    for text in ["done", "mw", "12"] {
        assert_eq!(
            cell::<Status>(text),
            Err(UnknownVariant { variants }),
            "{text}"
        );
    }
}

#[test]
fn self_describing_types_see_integers_text_and_iso_dates() {
    assert_eq!(cell(3.0), Ok(json!(3)));
    assert_eq!(cell(1.1 * 3.0), Ok(json!(3.3)));
    assert_eq!(cell("007"), Ok(json!("007")));
    assert_eq!(cell(date(45366)), Ok(json!("2024-03-15")));
    assert_eq!(cell(()), Ok(Value::Null));
    assert_eq!(cell::<Value>(error_cell("#REF!")), Err(ErrorValue));

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(untagged)]
    enum Size {
        Count(u8),
        Word(String),
    }
    assert_eq!(
        [cell(3.0), cell("XL")],
        [Ok(Size::Count(3)), Ok(Size::Word("XL".into()))]
    );
}

#[test]
fn any_other_type_gets_what_it_asks_for_and_keeps_its_message() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Id(u32);
    assert_eq!(cell("7"), Ok(Id(7)));
    assert_eq!(
        cell("00000000-0000-0000-0000-00000000002a"),
        Ok(Uuid::from_u128(42))
    );
    assert_eq!(cell::<Uuid>(()), Err(Blank));
    assert_eq!(
        cell::<std::num::NonZeroU8>(0),
        Err(Invalid {
            detail: "expected a nonzero u8".into()
        })
    );
}

#[test]
fn a_blank_is_none_or_the_default_and_a_bad_value_is_neither() {
    assert_eq!(
        [cell(()), cell(""), cell(" \t")],
        [const { Ok(None::<u8>) }; 3]
    );
    assert_eq!(cell::<Option<String>>(" "), Ok(None));
    assert_eq!(
        field!(
            #[serde(default)]
            u8,
            " "
        ),
        Ok(0)
    );
    assert_eq!(cell::<u8>(()), Err(Blank));
    assert_eq!(cell::<Option<u8>>("n/a"), Err(NotANumber));
    assert_eq!(
        field!(
            #[serde(default)]
            u8,
            "n/a"
        ),
        Err(NotANumber)
    );
    assert_eq!(
        field!(
            #[xlsx(non_blank)]
            String,
            " "
        ),
        Err(Blank)
    );
}

#[test]
fn more_values_can_count_as_blank() {
    assert_eq!(
        field!(#[xlsx(blank = ["n/a", "#N/A"])] Option<u8>, " N/A"),
        Ok(None)
    );
    assert_eq!(
        field!(#[xlsx(blank = ["n/a", "#N/A"])] Option<u8>, error_cell("#N/A")),
        Ok(None)
    );
    assert_eq!(
        field!(#[xlsx(blank = "#N/A")] Option<u8>, error_cell("#REF!")),
        Err(ErrorValue)
    );
    assert_eq!(
        cell_with::<Option<i32>>(-999, &ReadOptions::new().blank("-999")),
        Ok(None)
    );
}

#[test]
fn error_cells_and_uncalculated_formulas_are_errors_even_in_an_option() {
    assert_eq!(cell::<Option<f64>>(error_cell("#N/A")), Err(ErrorValue));
    assert_eq!(cell::<String>(error_cell("#DIV/0!")), Err(ErrorValue));
    assert_eq!(
        cell::<Option<String>>(raw("n", "<f>A1</f>")),
        Err(Uncalculated)
    );
    assert_eq!(cell(raw("n", "<f>A1</f><v>3</v>")), Ok(3));
    let csv = rows::<(String, String)>("#1,#N/A\n");
    assert!(
        csv[0].ends_with("!B1: the cell holds the error \"#N/A\""),
        "{csv:?}"
    );
}

#[test]
fn csv_text_that_an_export_protects_as_a_formula_is_that_text() {
    let file = "=\"007\",\"=\"\"12\"\"\",=\"\",=\"a\"&\"b\"\n";
    assert_eq!(
        super::rows::<(String, u8, Option<u8>, String)>(file),
        [r#"("007", 12, None, "=\"a\"&\"b\"")"#]
    );
    let verbatim = ReadOptions::new().verbatim(true);
    assert_eq!(
        super::rows_with::<(String,)>(file, &verbatim),
        [r#"("=\"007\"",)"#]
    );
}

#[test]
fn the_nuls_that_pad_a_fixed_width_export_are_trimmed() {
    assert_eq!(cell::<String>("Ulm_x0000__x0000_"), Ok("Ulm".into()));
}

#[test]
fn a_loose_variant_keeps_its_numbers_apart_and_may_have_aliases() {
    #[derive(Debug, Deserialize, PartialEq)]
    enum Delivery {
        #[serde(rename = "1-2 days")]
        Soon,
        #[serde(alias = "next week")]
        NextWeek,
    }
    assert_eq!(cell("1 - 2 Days"), Ok(Delivery::Soon));
    assert!(cell::<Delivery>("12 days").is_err());
    assert_eq!(cell("Next Week"), Ok(Delivery::NextWeek));
}
