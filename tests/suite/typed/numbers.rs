//! Cells into integers, floats and decimals.

use rust_decimal::Decimal;
use xlsx_serde::ReadOptions;
use xlsx_serde::Reason::*;
use xlsx_tests::{date, raw};

use super::{cell, cell_with, field, rows};

#[test]
fn whole_number_with_float_noise_fills_an_integer() {
    assert_eq!(cell(434.999_999_999_999_94), Ok(435u32));
    assert_eq!(cell(-7.0), Ok(-7i8));
    assert_eq!(cell::<u32>(2.9), Err(NotWhole));
    assert_eq!(cell::<u32>(1e-20), Err(NotWhole));
}

#[test]
fn an_integer_never_wraps_or_saturates() {
    assert_eq!(cell::<u8>(300), Err(OutOfRange { min: 0, max: 255 }));
    assert_eq!(
        cell::<u32>(-5),
        Err(OutOfRange {
            min: 0,
            max: u32::MAX.into()
        })
    );
    assert_eq!(
        cell::<i8>("-129"),
        Err(OutOfRange {
            min: -128,
            max: 127
        })
    );
    assert_eq!(cell::<u8>(1e300), Err(OutOfRange { min: 0, max: 255 }));
    assert_eq!(cell(&*u128::MAX.to_string()), Ok(u128::MAX));
    assert_eq!(cell(&*i128::MIN.to_string()), Ok(i128::MIN));
}

#[test]
fn digits_written_out_stay_exact() {
    assert_eq!(
        cell(110_101_199_003_074_514u64),
        Ok(110_101_199_003_074_514u64)
    );
    assert_eq!(cell(u64::MAX), Ok(u64::MAX));
    assert_eq!(cell(i64::MIN), Ok(i64::MIN));
}

#[test]
fn numeric_text_fills_an_integer() {
    for text in [
        " 42 ",
        "42.0",
        "4.2e1",
        "４２",
        "+42",
        "042",
        "\u{a0}42\u{200b}",
    ] {
        assert_eq!(cell(text), Ok(42u8), "{text}");
    }
    assert_eq!(cell("1e3"), Ok(1000));
    assert_eq!(cell("−3"), Ok(-3));
    assert_eq!(cell::<u8>("4.5"), Err(NotWhole));
    for text in ["4 2", "10²", "0x2A", "1_000", "-", "1e", "forty"] {
        assert_eq!(cell::<u32>(text), Err(NotANumber), "{text}");
    }
}

#[test]
fn a_date_or_boolean_is_no_number() {
    assert_eq!(cell::<u32>(date(45366)), Err(DateAsNumber));
    assert_eq!(cell::<f64>(date(45366)), Err(DateAsNumber));
    assert_eq!(cell::<Decimal>(date(45366)), Err(DateAsNumber));
    assert_eq!(cell::<u32>(true), Err(NotANumber));
}

#[test]
fn a_long_id_that_has_lost_digits_is_refused_unless_verbatim() {
    let as_float = || raw("n", "<v>4.11111111111111E+15</v>");
    assert_eq!(cell::<u64>(4_111_111_111_111_110u64), Err(LostDigits));
    assert_eq!(cell::<String>(4_111_111_111_111_110u64), Err(LostDigits));
    assert_eq!(cell::<u64>(as_float()), Err(LostDigits));
    assert_eq!(cell::<u64>("4.91511E+12"), Err(LostDigits));
    assert_eq!(cell("4.915112345678E+12"), Ok(4_915_112_345_678u64));
    assert_eq!(cell("4111111111111110"), Ok(4_111_111_111_111_110u64));
    assert_eq!(cell(999_999_999_999_990u64), Ok(999_999_999_999_990u64));
    assert_eq!(
        field!(
            #[xlsx(verbatim)]
            u64,
            as_float()
        ),
        Ok(4_111_111_111_111_110)
    );
    assert_eq!(
        field!(
            #[xlsx(verbatim)]
            String,
            as_float()
        ),
        Ok("4111111111111110".into())
    );
}

#[test]
fn a_float_is_the_stored_number() {
    assert_eq!(cell(1.1 * 3.0), Ok(3.300_000_000_000_000_3));
    assert_eq!(cell("-.5"), Ok(-0.5f32));
    assert_eq!(cell::<f64>("NaN"), Err(NotANumber));
    assert_eq!(cell::<f64>("inf"), Err(NotANumber));
    assert_eq!(cell::<f64>("1e999"), Err(Overflow));
    assert_eq!(cell::<f32>(1e39), Err(Overflow));
}

#[test]
fn a_decimal_has_15_digits_of_a_number_and_all_of_a_text() {
    let digits = |found: Result<Decimal, _>| found.map(|decimal| decimal.to_string());
    assert_eq!(digits(cell(1.1 * 3.0)), Ok("3.3".into()));
    assert_eq!(
        digits(cell("1,234,567,890,123,456.7890")),
        Ok("1234567890123456.7890".into())
    );
    assert_eq!(
        digits(field!(
            #[xlsx(number_format = "0.0%")]
            Decimal,
            "12.5%"
        )),
        Ok("0.125".into())
    );
    assert_eq!(digits(cell("1,234")), Err(DecimalMark));
    assert_eq!(digits(cell("1_000")), Err(NotANumber));
    assert_eq!(digits(cell(())), Err(Blank));
}

#[test]
fn grouped_text_needs_a_single_reading() {
    assert_eq!(cell("1,234.5"), Ok(1234.5));
    assert_eq!(cell("1,234,567"), Ok(1_234_567));
    assert_eq!(cell("12,34,567.5"), Ok(1_234_567.5));
    assert_eq!(cell::<f64>("123,45,678"), Err(NotANumber));
    assert_eq!(cell("1’234.50"), Ok(1234.5));
    assert_eq!(cell("1.000"), Ok(1.0));
    assert_eq!(cell::<u32>("1.000"), Err(DecimalMark));
    for text in ["12,5", "1,234", "1.234,5", "1.234.567", "0,123"] {
        assert_eq!(cell::<f64>(text), Err(DecimalMark), "{text}");
    }
    assert_eq!(cell::<f64>("1,23.4"), Err(NotANumber));
}

#[test]
fn the_decimal_option_settles_the_mark() {
    let (comma, point) = (
        ReadOptions::new().decimal(','),
        ReadOptions::new().decimal('.'),
    );
    assert_eq!(cell_with("1.234,5", &comma), Ok(1234.5));
    assert_eq!(cell_with("1\u{202f}234,5", &comma), Ok(1234.5));
    assert_eq!(cell_with("1.000", &comma), Ok(1000));
    assert_eq!(cell_with::<f64>("1.5", &comma), Err(DecimalMark));
    assert_eq!(cell_with("1,234", &point), Ok(1234));
    assert_eq!(
        field!(
            #[xlsx(decimal = ',')]
            f64,
            "12,5"
        ),
        Ok(12.5)
    );
}

#[test]
fn a_semicolon_csv_takes_its_mark_from_its_opening_rows() {
    #[derive(Debug, serde::Deserialize)]
    #[expect(dead_code)]
    struct Row {
        a: f64,
    }
    assert_eq!(
        rows::<Row>("a;b\n1.500;x\n12,5;y\n"),
        ["Row { a: 1500.0 }", "Row { a: 12.5 }"]
    );
    assert_eq!(
        rows::<Row>("a;b\n1.500;x\n12.5;y\n"),
        ["Row { a: 1.5 }", "Row { a: 12.5 }"]
    );
    let unsettled = rows::<Row>("a;version\n1.500;1.2\n");
    assert!(
        unsettled[0].ends_with("set the `decimal` option"),
        "{unsettled:?}"
    );
}

#[test]
fn a_decimal_comma_in_any_other_csv_puts_a_point_in_doubt() {
    for file in ["1.500\tx\n12,5\ty\n", "1.500,x\n\"12,5\",y\n"] {
        let found = rows::<(f64,)>(file);
        assert!(found[0].ends_with("set the `decimal` option"), "{found:?}");
    }
    assert_eq!(rows::<(f64,)>("1.500,x\n2.250,y\n"), ["(1.5,)", "(2.25,)"]);
}

#[test]
fn decorated_text_needs_a_number_format() {
    for text in ["12%", "$5", "(5.00)", "5,00 €"] {
        assert_eq!(cell::<f64>(text), Err(DecoratedNumber), "{text}");
    }
    let money = |text| {
        field!(
            #[xlsx(number_format = "$#,##0.00;($#,##0.00);-")]
            f64,
            text
        )
    };
    for (text, value) in [
        ("$1,234.50", 1234.5),
        ("($5.00)", -5.0),
        ("-$5", -5.0),
        ("$ -5", -5.0),
        ("7", 7.0),
        ("-", 0.0),
    ] {
        assert_eq!(money(text), Ok(value), "{text}");
    }
    assert!(money("€5").is_err() && money("-$-5").is_err());
    let percent = |text| {
        field!(
            #[xlsx(number_format = "#,##0.00%")]
            f64,
            text
        )
    };
    assert_eq!(percent("7.1 %"), Ok(0.071));
    assert_eq!(
        percent("12"),
        Err(Invalid {
            detail: "expected a number in the format #,##0.00%".into()
        })
    );
    assert_eq!(
        field!(
            #[xlsx(number_format = "#,##0.00 €", decimal = ',')]
            f64,
            "1.234,50 €"
        ),
        Ok(1234.5)
    );
    assert_eq!(
        field!(
            #[xlsx(number_format = r#"0.00 "CR";0.00 "DR""#)]
            f64,
            "3.10 DR"
        ),
        Ok(-3.1)
    );
}
