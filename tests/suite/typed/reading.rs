//! Steering a read: skipping, stopping, ranges, and what happens on damage.

use xlsx_serde::{
    DeserializeRows, Error, ErrorKind, ReadOptions, Records, Row, Value, from_bytes, from_reader,
};
use xlsx_tests::{open, sheet};

use super::{records, shown};

fn starts_with(word: &'static str) -> impl Fn(&Row) -> bool {
    move |row| {
        row.cell(0)
            .is_some_and(|cell| cell.value() == Value::Text(word))
    }
}

#[test]
fn totals_are_never_guessed_but_can_be_skipped_or_stopped_at() {
    let read = || {
        records::<(u8,)>(
            sheet![[1], ["Sub"], [2], ["Total"], [3]],
            &ReadOptions::new(),
        )
        .unwrap()
    };
    assert_eq!(shown(read())[3], r#"Sheet1!A4: "Total" is not a number"#);
    assert_eq!(
        shown(
            read()
                .skip_if(starts_with("Sub"))
                .stop_at(starts_with("Total"))
        ),
        ["(1,)", "(2,)"]
    );
}

#[test]
fn the_header_and_the_raw_row_stay_available() {
    let file = sheet![["Title"], ["Id", " Id", "Name"], [1, "x"]].bytes();
    let mut rows = from_reader::<std::collections::HashMap<String, u8>>(&file[..]).unwrap();
    let header = rows.header().unwrap();
    assert_eq!(
        (header.row_number(), header.columns().collect()),
        (2, vec![(0, "Id"), (1, "Id_2"), (2, "Name")])
    );
    assert!(rows.next().unwrap().is_err());
    assert_eq!(
        format!("{:?}", rows.row()),
        r#"[A3: Number(1), B3: Text("x")]"#
    );
}

#[test]
fn a_range_limits_the_rows_and_moves_the_first_column() {
    let sheet = open(sheet![[9, 9, 9], [9, 1, 2], [9, 9, 9]].bytes())
        .unwrap()
        .first_sheet()
        .unwrap();
    assert_eq!(
        shown::<Vec<u8>>(
            sheet
                .within("B2:C2".parse().unwrap())
                .deserialize()
                .unwrap()
        ),
        ["[1, 2]"]
    );
}

#[test]
fn collect_valid_keeps_the_good_rows_and_the_first_errors() {
    let rows = records::<u8>(sheet![[1], ["a"], ["b"], [2]], &ReadOptions::new()).unwrap();
    let collected = rows.collect_valid(1).unwrap();
    assert_eq!(
        (collected.rows, collected.errors.len(), collected.bad_rows),
        (vec![1, 2], 1, 2)
    );
}

#[test]
fn damage_is_fatal_even_after_a_footer() {
    let mut file = sheet![[77], ["Total"]].bytes();
    let digit = file.windows(4).position(|bytes| bytes == b">77<").unwrap() + 1;
    file[digit] = b'1';
    let outcome =
        from_bytes::<u8>(file).and_then(|rows| rows.stop_at(starts_with("Total")).collect_valid(9));
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn invalid_options_are_refused() {
    let options = ReadOptions::new;
    for invalid in [
        options().header_row(0),
        options().decimal(';'),
        options().date_format("dd/mm/yyyy"),
        options().date_format("%F %R %Z"),
    ] {
        assert_eq!(
            records::<u8>(sheet![[1]], &invalid).unwrap_err().kind(),
            ErrorKind::InvalidOption
        );
    }
}

const _: () = {
    const fn sendable<T: Send + 'static>() {}
    sendable::<Records<std::rc::Rc<u8>>>();
    sendable::<std::sync::Arc<Error>>();
};
