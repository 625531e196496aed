//! Number formats: the kind of value that they mark, and the text that they show.

use proptest::prelude::*;
use xlsx_serde::{DateSystem, FormatKind, Number, NumberFormat, Row, Value};
use xlsx_tests::{Package, open};

fn show(code: &str, value: Value<'_>) -> String {
    let shown = NumberFormat::new(code).display(value, DateSystem::From1900);
    shown.into_owned()
}

fn number(value: f64) -> Value<'static> {
    Value::Number(Number::from_f64(value).unwrap())
}

#[track_caller]
fn assert_shows(cases: &[(&str, f64, &str)]) {
    for &(code, value, shown) in cases {
        assert_eq!(show(code, number(value)), shown, "{value} under {code}");
    }
}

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
fn only_a_whole_number_that_starts_with_a_zero_pads() {
    let padding = |code| NumberFormat::new(code).zero_padding();
    assert_eq!(padding("000000"), Some(6));
    assert_eq!(padding("[Blue]000_ ;@"), Some(3));
    assert_eq!(padding("000-000"), Some(6));
    for code in [
        "General", "0.00", "#000", "00/00", "00,", "00E+0", "00%", "",
    ] {
        assert_eq!(padding(code), None, "{code}");
    }
}

#[test]
fn numbers_round_in_decimal_and_carry() {
    assert_shows(&[
        ("0.00", 1.005, "1.01"),
        ("0.00", 2_087.024_999_999_999_6, "2087.03"),
        ("0", 2.5, "3"),
        ("0", -2.5, "-3"),
        ("0.0%", 0.2845, "28.5%"),
        ("#,##0.00", 999.999, "1,000.00"),
        ("0.00E+00", 999.999, "1.00E+03"),
        ("##0.0E+0", 999.99, "1.0E+3"),
        ("0.00", -0.001, "0.00"),
        ("0.00000000000000000", 0.1, "0.10000000000000000"),
        ("0", 123_456_789_012_345_678.0, "123456789012346000"),
    ]);
}

#[test]
fn placeholders_pad_with_zeros_spaces_or_nothing() {
    assert_shows(&[
        ("000000", 123.0, "000123"),
        ("#.##", 0.5, ".5"),
        ("#.##", 5.0, "5."),
        ("#", 0.0, ""),
        (".00", 12.5, "12.50"),
        ("???.???", 1.5, "  1.5  "),
        ("000-00-0000", 12_345_678.0, "012-34-5678"),
        ("(###) ###-####", 18_005_551_234.0, "(1800) 555-1234"),
        ("00/00/0000", 3_152_024.0, "03/15/2024"),
    ]);
}

#[test]
fn commas_group_between_digits_and_scale_after_them() {
    assert_shows(&[
        ("#,##0", 1_234_567.0, "1,234,567"),
        ("0,000", 12.0, "0,012"),
        (r#"#,##0,"K""#, 1_234_567.0, "1,235K"),
        (r#"0.0,,"M""#, 12_250_000.0, "12.3M"),
        (r#""a",0"#, 1234.0, "a,1234"),
    ]);
}

#[test]
fn scientific_exponents_step_by_the_whole_places() {
    assert_shows(&[
        ("0.00E+00", 0.0, "0.00E+00"),
        ("0.00E+00", -0.000_123, "-1.23E-04"),
        ("0.0e-0", 1500.0, "1.5e3"),
        ("0E+0", 1e300, "1E+300"),
        ("##.#E+#", 0.0, "00.E+0"),
        ("0%E+ 0", 1200.0, "1%E +3"),
        ("##0.0E+0", 12_345.0, "12.3E+3"),
        ("##0.0E+0", 0.012, "12.0E-3"),
    ]);
}

#[test]
fn fractions_keep_their_slashes_in_line() {
    assert_shows(&[
        ("# ?/?", 1.5, "1 1/2"),
        ("# ?/?", -0.75, "- 3/4"),
        ("# ?/?", 1.999, "2    "),
        ("# ?/?", 0.0, "0    "),
        ("# ??/??", 5.25, "5  1/4 "),
        ("# ???/???", std::f64::consts::PI, "3  16/113"),
        ("# ?/2", -0.24, "0    "),
        ("# ??/16", 1.0, "1      "),
        ("# ?/?????????", 1.05, "1 1/20       "),
        ("# ??/??", 0.97, " 32/33"),
        ("?/?", 2.5, "5/2"),
        ("#-#/#", 0.75, "3/4"),
        ("#-#/#", 2.0, "2"),
        ("# 0/0", 2.0, "2 0/1"),
        ("?/?", 0.0, "0/1"),
        ("# ?/8", 2.5, "2 4/8"),
        ("# ??/100", 1.005, "1  1/100"),
    ]);
}

#[test]
fn general_fits_eleven_characters() {
    assert_shows(&[
        ("General", 1.0 / 3.0, "0.333333333"),
        ("General", -1_234.567_890_123, "-1234.56789"),
        ("General", 99_999_999_999.0, "99999999999"),
        ("General", 99_999_999_999.5, "1E+11"),
        ("General", 123_456_789_012.0, "1.23457E+11"),
        ("General", 0.000_000_001, "0.000000001"),
        ("General", 0.015_626_562_5, "0.015626563"),
        ("General", 0.000_010_000_000_000_166, "1E-05"),
        ("General", 0.000_012_345_678, "1.23457E-05"),
        (r#"General" kg""#, -1.5, "-1.5 kg"),
        ("@", 1.5, "1.5"),
        ("", 1.5, "1.5"),
    ]);
}

#[test]
fn sections_are_chosen_by_sign_or_condition() {
    let scaled = r#"[>=1000]0,"K";[<=-1000]0,"K";0"#;
    assert_shows(&[
        ("$0", -5.0, "-$5"),
        ("0;(0)", -5.0, "(5)"),
        ("0;(0)", 0.0, "0"),
        (r#"0;(0);"nil""#, 0.0, "nil"),
        ("0;;", -5.0, ""),
        ("0;@", -5.0, "-5"),
        ("[<100]0.0;0", -5.0, "-5.0"),
        ("[>100]0.0;0", 5.5, "6"),
        ("[>100]0.0", 5.25, "5.25"),
        ("[<-10]0.0", -11.0, "-11.0"),
        (scaled, 2500.0, "3K"),
        (scaled, -5.0, "-5"),
    ]);
}

#[test]
fn literals_and_currencies_show_while_colours_and_fills_do_not() {
    let accounting = r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#;
    assert_shows(&[
        (accounting, 1234.5, " $1,234.50 "),
        (accounting, -1234.5, " $(1,234.50)"),
        (accounting, 0.0, " $-   "),
        (r"[Red]0.00\ [$€-407]", 5.0, "5.00 €"),
        (r#"0"%;""#, 5.0, "5%;"),
        ("0.00 USD", 5.0, "5.00 USD"),
        ("[$-010409]0.00", 5.0, "5.00"),
        ("General_)", 5.0, "5 "),
        ("[DBNum1][$-804]General", 12.0, "12"),
    ]);
}

#[test]
fn text_goes_through_the_text_section_alone() {
    for (code, shown) in [
        ("0.00", "abc"),
        (r#""<"@">""#, "<abc>"),
        ("0;0;0;@-@", "abc-abc"),
        (";;;", ""),
    ] {
        assert_eq!(show(code, Value::Text("abc")), shown, "{code}");
    }
    assert_eq!(show("0.00", Value::Bool(true)), "TRUE");
}

#[test]
fn dates_show_names_and_tell_minutes_from_months() {
    let serial = 45_356.546_585_648_15;
    assert_shows(&[
        ("yyyy-mm-dd hh:mm:ss", serial, "2024-03-05 13:07:05"),
        ("d/m/yy h:m:s", serial, "5/3/24 13:7:5"),
        ("ddd dddd mmm mmmm mmmmm", serial, "Tue Tuesday Mar March M"),
        ("mm:ss mm", serial, "07:05 03"),
        ("h:mm AM/PM", serial, "1:07 PM"),
        ("hh a/p", 0.0, "12 a"),
        ("[$-F800]d/m", serial, "Tuesday, March 5, 2024"),
        ("[$-F400]h", serial, "1:07:05 PM"),
    ]);
}

#[test]
fn locale_tags_choose_names_eras_and_calendars() {
    assert_shows(&[
        ("[$-407]dddd, d. mmmm", 45_366.0, "Freitag, 15. März"),
        ("[$-fr-FR]d mmmm", 45_366.0, "15 mars"),
        ("[$-804]aaaa AM/PM", 45_366.0, "星期五 上午"),
        (r#"[$-411]ggge"年""#, 43_585.0, "平成31年"),
        ("[$-411]gee.mm.dd", 43_586.0, "R01.05.01"),
        ("[$-404]e/m/d", 45_366.0, "113/3/15"),
        ("[$-1070000]d/m/yyyy", 45_366.0, "15/3/2567"),
    ]);
}

#[test]
fn times_round_to_the_shown_part_of_a_second_and_carry() {
    let before_midnight = 45_365.0 + 86_399.9 / 86_400.0;
    assert_shows(&[
        ("d h:mm:ss", before_midnight, "15 0:00:00"),
        ("d h:mm:ss.00", before_midnight, "14 23:59:59.90"),
        ("h:mm:ss", 44_927.000_005_787_035, "0:00:01"),
        ("h:mm", 119.0 / 86_400.0, "0:01"),
        ("s.0", 0.15 / 86_400.0, "0.2"),
        ("[h]:mm", 1.104_166_666_666, "26:30"),
        ("[mm]:ss", 0.5, "720:00"),
        ("[h]:mm", -0.0625, "-1:30"),
    ]);
}

#[test]
fn early_serials_show_excels_false_days_and_impossible_ones_stay_numbers() {
    assert_shows(&[
        ("m/d/yyyy", 0.0, "1/0/1900"),
        ("ddd m/d/yyyy", 60.0, "Wed 2/29/1900"),
        ("ddd m/d/yyyy", 61.0, "Thu 3/1/1900"),
        ("m/d/yyyy", -1.0, "-1"),
        ("m/d/yyyy", 20_240_315.0, "20240315"),
    ]);
    let shown = NumberFormat::new("ddd m/d/yyyy").display(number(0.0), DateSystem::From1904);
    assert_eq!(shown, "Fri 1/1/1904");
}

#[test]
fn dates_that_the_file_spells_out_follow_their_format() {
    let moment = Value::DateTime("1815-06-18T23:59:59.9".parse().unwrap());
    assert_eq!(show("ddd d mmm yyyy h:mm", moment), "Mon 19 Jun 1815 0:00");
    assert_eq!(show("General", moment), "1815-06-18T23:59:59.900");
    let time = Value::Time("13:30:00".parse().unwrap());
    assert_eq!(show("h:mm AM/PM", time), "1:30 PM");
    let duration = Value::Duration(chrono::TimeDelta::minutes(-1590));
    assert_eq!(show("[h]:mm", duration), "-26:30");
}

#[test]
fn cells_show_built_in_formats_by_id() {
    for (id, value, shown) in [
        (4, 1234.5, "1,234.50"),
        (14, 45_366.0, "3/15/2024"),
        (31, 45_366.0, "2024年3月15日"),
        (56, 45_366.0, "3月15日"),
        (55, 0.75, "下午6时00分"),
        (71, 45_366.0, "15/3/2567"),
        (200, 45_366.0, "45366"),
    ] {
        let file = Package::with_rows(&format!(r#"<row><c s="1"><v>{value}</v></c></row>"#))
            .styles(&format!(r#"<cellXfs><xf/><xf numFmtId="{id}"/></cellXfs>"#));
        let (mut sheet, mut row) = (
            open(file.bytes()).unwrap().first_sheet().unwrap(),
            Row::new(),
        );
        sheet.read_row(&mut row).unwrap();
        assert_eq!(row.cell(0).unwrap().display(), shown, "{id}");
    }
}

#[test]
fn huge_codes_give_bounded_text() {
    assert_eq!(show(&"0".repeat(1 << 20), number(0.0)), "0".repeat(255));
    let text = "x".repeat(1 << 20);
    assert_eq!(show(&"@".repeat(255), Value::Text(&text)), text);
}

proptest! {
    #[test]
    fn any_code_shows_any_number_briefly(
        code in r#"([0#?.,%/ ;@"\\_*19ymdhsegb年]|E\+|\[h\]|\[<1\]|\[\$-411\]|AM/PM|General){0,24}"#,
        value in prop_oneof![proptest::num::f64::NORMAL, -3e6..3e6, -2.0..2.0, Just(f64::MAX)],
    ) {
        prop_assert!(show(&code, number(value)).len() < 1000);
    }

    #[test]
    fn a_usual_pattern_agrees_with_one_that_is_shown_place_by_place(
        whole in "(#,##)?", decimals in 0..5usize, value in -1.0..1.0, power in -6..24,
    ) {
        let (value, zeros) = (number(value * 10f64.powi(power)), "0".repeat(decimals));
        let usual = show(&format!("${whole}0.0{zeros}%"), value);
        let unusual = show(&format!("${whole}0.|0{zeros}%"), value);
        prop_assert_eq!(usual, unusual.replace('|', ""));
    }
}
