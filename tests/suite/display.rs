//! Number formats: the kind of value that they mark, and the text that they show.

use xlsx_serde::{FormatKind, NumberFormat};

#[track_caller]
fn assert_kind(kind: FormatKind, codes: &[&str]) {
    for code in codes {
        assert_eq!(NumberFormat::new(code).kind(), kind, "{code}");
    }
}

#[test]
fn date_letters_mark_dates_times_and_durations() {
    use FormatKind::*;
    assert_kind(Date, &["yyyy-mm-dd", "d/m/y", "mm", "MMM YY", "aaa", "e"]);
    assert_kind(Date, &["m/d/yy h:mm;@", "[$-411]ge.m.d", "yyyy年m月d日"]);
    assert_kind(Date, &["yyyy-mm-ddThh:mm:ss", "dd/mm/yyyy 00:00"]);
    assert_kind(Time, &["h:mm", "mm:ss.0", "h AM/PM", "s.00", "hh:mm:00"]);
    assert_kind(Duration, &["[h]:mm", "[MM]:SS", "[s]", "[Red][hh]"]);
    assert_kind(Text, &["@", r#""id "@"#]);
}

#[test]
fn letters_in_quotes_brackets_and_words_mark_no_date() {
    let number = |codes| assert_kind(FormatKind::Number, codes);
    number(&["", ";;;", "General", "GENERAL", "Standard", "G/通用格式"]);
    number(&[r#"0 "days""#, r"0\d", "0_m", "0*d", "[Red]0", "[$USD] 0"]);
    number(&["0.00E+00", "0.00 USD", "CHF 0.00", "0 mm", "0 days", "Text"]);
}

#[test]
fn the_first_section_for_a_range_of_values_decides_the_kind() {
    assert_kind(FormatKind::Date, &["[=0]0;d/m/yy", "[<1]h:mm;d/m/yy"]);
    assert_kind(FormatKind::Date, &[r#"[<1]"";d/m/yy"#, "d/m/yy;0"]);
    assert_kind(FormatKind::Number, &["0;d/m/yy", "0;@"]);
}

#[test]
fn only_an_all_zero_format_pads() {
    let padding = |code| NumberFormat::new(code).zero_padding();
    assert_eq!(padding("000000"), Some(6));
    assert_eq!(padding("[Blue]000_ ;@"), Some(3));
    for code in ["General", "0.00", "#000", "000-000", "00%", ""] {
        assert_eq!(padding(code), None, "{code}");
    }
}
