//! What an error holds and says.
#![expect(dead_code, reason = "only the errors are looked at")]

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use xlsx_serde::{Error, ReadOptions};
use xlsx_tests::{SheetSpec, sheet};

use super::{records, refusal};

fn first_error<T: DeserializeOwned>(file: SheetSpec) -> Error {
    records::<T>(file, &ReadOptions::new())
        .unwrap()
        .find_map(Result::err)
        .unwrap()
}

#[derive(Deserialize)]
struct Line {
    quantity: u8,
}

#[test]
fn one_error_holds_every_bad_cell_from_left_to_right() {
    #[derive(Deserialize)]
    struct Pair {
        b: u8,
        c: u8,
        d: u8,
    }
    #[derive(Deserialize)]
    struct Row {
        e: bool,
        pair: Pair,
        a: u8,
    }
    let file = || sheet![["a", "b", "c", "d", "e"], [2.9, "x", 1, (), 7]];
    let error = first_error::<Row>(file());
    assert!(!error.is_fatal());
    let cells: Vec<_> = error
        .cells()
        .iter()
        .map(|cell| format!("{} {}", cell.position, cell.field.as_ref().unwrap()))
        .collect();
    assert_eq!(cells, ["A2 a", "B2 pair.b", "D2 pair.d", "E2 e"]);
    assert_eq!(
        first_error::<(u8, chrono::NaiveDate, String, bool)>(file())
            .cells()
            .len(),
        3
    );
    assert_eq!(first_error::<Vec<u8>>(file()).cells().len(), 5);
}

#[test]
fn the_text_names_sheet_cell_header_and_cause() {
    let error = first_error::<Line>(sheet![["Quantity"], [2.9]].named("Orders"));
    assert_eq!(
        error.to_string(),
        "Orders!A2 (Quantity): 2.9 is not a whole number"
    );
}

#[test]
fn a_files_text_cannot_steer_the_terminal_or_flood_the_message() {
    let text = format!("\u{9b}2J\u{202e}\n{}", "é".repeat(5000));
    let error = first_error::<Line>(sheet![["Quan\ntity"], [&*text]]);
    let expected = format!(
        r#"Sheet1!A2 (Quan\ntity): "\u{{9b}}2J\u{{202e}}\n{}…" is not a number"#,
        "é".repeat(55)
    );
    assert_eq!(error.to_string(), expected);
}

#[test]
fn errors_serialize() {
    let expected = json!({
        "kind": "bad_row", "fatal": false, "columns": [],
        "message": "Sheet1!A2 (Quantity): 300 is not between 0 and 255",
        "cells": [{
            "sheet": "Sheet1", "cell": "A2", "row": 2, "header": "Quantity", "field": "quantity", "value": "300",
            "reason": "out_of_range", "min": 0, "max": 255, "message": "300 is not between 0 and 255",
        }],
    });
    assert_eq!(
        json!(first_error::<Line>(sheet![["Quantity"], [300]])),
        expected
    );
    let missing = json!(refusal::<Line>(sheet![["x"]]));
    assert_eq!(
        (&missing["kind"], &missing["columns"]),
        (&json!("missing_columns"), &json!(["quantity"]))
    );
}

#[test]
fn the_bounds_of_the_widest_integers_serialize_too() {
    let error = first_error::<(u128,)>(sheet![[-1]]);
    assert_eq!(json!(error)["cells"][0]["max"], u128::MAX.to_string());
}
