//! `xlsx head`

use xlsx_tests::{date, sheet};

use crate::xlsx;

#[test]
fn rows_line_up_under_their_letters_with_wide_characters_measured() {
    let file = sheet![
        ["名前", (), "Total"],
        [],
        ["a\nb\u{9b}", (), 5],
        [date(45366), (), 12.5],
        ["cut"]
    ];
    assert_eq!(
        xlsx("head in -n 3", file.bytes()).quiet(),
        r"   A           C
1  名前        Total
3  a\nb\u009b      5
4  2024-03-15   12.5
"
    );
}

#[test]
fn long_text_is_cut() {
    let shown = xlsx("head in", "語".repeat(1000)).quiet();
    assert_eq!(shown, format!("   A\n1  {}…\n", "語".repeat(19)));
}
