//! What rust_xlsxwriter writes comes back equal.

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_xlsxwriter::{Format, Workbook, Worksheet};
use serde::de::DeserializeOwned;
use xlsx_serde::{DeserializeRows, ReadOptions};
use xlsx_tests::{SheetSpec, date, open};

fn read<T: DeserializeOwned>(file: Vec<u8>, options: &ReadOptions) -> Vec<T> {
    let rows = open(file)
        .unwrap()
        .deserialize_with::<(T,)>(options)
        .unwrap();
    rows.map(|row| row.unwrap().0).collect()
}

fn written<T>(values: &[T], write: impl Fn(&mut Worksheet, u32, &T)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    (0..)
        .zip(values)
        .for_each(|(row, value)| write(sheet, row, value));
    workbook.save_to_buffer().unwrap()
}

const DAY_MILLIS: i64 = 86_400_000;

/// Serials with the moments that they stand for, counted from a day 0.
fn moments(day_zero: (i32, u32, u32), millis: &[i64]) -> (Vec<f64>, Vec<NaiveDateTime>) {
    let start =
        NaiveDateTime::from(NaiveDate::from_ymd_opt(day_zero.0, day_zero.1, day_zero.2).unwrap());
    millis
        .iter()
        .map(|&millis| {
            (
                millis as f64 / DAY_MILLIS as f64,
                start + TimeDelta::milliseconds(millis),
            )
        })
        .unzip()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn floats_come_back_exactly(values in vec(prop::num::f64::NORMAL, 50)) {
        let file = written(&values, |sheet, row, &value| _ = sheet.write(row, 0, value).unwrap());
        prop_assert_eq!(read::<f64>(file, &ReadOptions::new()), values);
    }

    #[test]
    fn integers_of_15_digits_come_back(values in vec(-999_999_999_999_999i64..=999_999_999_999_999, 50)) {
        let file = written(&values, |sheet, row, &value| _ = sheet.write(row, 0, value as f64).unwrap());
        prop_assert_eq!(read::<i64>(file, &ReadOptions::new()), values);
    }

    #[test]
    fn text_comes_back(values in vec("[ \t\n]?[a-z_<&](\\PC|_x000D_|[\r\n\x01]){0,12}", 50)) {
        let file = written(&values, |sheet, row, value| _ = sheet.write(row, 0, value).unwrap());
        prop_assert_eq!(read::<String>(file, &ReadOptions::new().verbatim(true)), values);
    }

    #[test]
    fn dates_come_back_to_the_millisecond(millis in vec(61 * DAY_MILLIS..2_958_466 * DAY_MILLIS, 50)) {
        let (serials, expected) = moments((1899, 12, 30), &millis);
        let format = Format::new().set_num_format("yyyy-mm-dd hh:mm:ss.000");
        let file = written(&serials, |sheet, row, &serial| _ = sheet.write_with_format(row, 0, serial, &format).unwrap());
        prop_assert_eq!(read::<NaiveDateTime>(file, &ReadOptions::new()), expected);
    }

    // rust_xlsxwriter writes only the 1900 system.
    #[test]
    fn dates_come_back_from_the_1904_system(millis in vec(0..2_957_004 * DAY_MILLIS, 50)) {
        let (serials, expected) = moments((1904, 1, 1), &millis);
        let file = SheetSpec::new(serials.into_iter().map(|serial| vec![date(serial)]).collect()).date1904().bytes();
        prop_assert_eq!(read::<NaiveDateTime>(file, &ReadOptions::new()), expected);
    }

    #[test]
    fn no_text_makes_a_conversion_panic(texts in vec("([0-9]{1,10}|[-+.,:/ eTPHM%'年é]|Mar|pm){1,8}", 200)) {
        type Row = (i128, f32, rust_decimal::Decimal, chrono::DateTime<chrono::Utc>, chrono::NaiveTime, TimeDelta, time::UtcDateTime);
        let file = SheetSpec::new(texts.iter().map(|text| vec![text.as_str().into(); 7]).collect()).bytes();
        for options in [ReadOptions::new(), ReadOptions::new().serial(true).decimal(',').date_format("%d/%m/%Y")] {
            let mut rows = open(file.clone()).unwrap().deserialize_with::<Row>(&options).unwrap();
            prop_assert!(rows.all(|row| row.is_ok() || row.is_err_and(|error| !error.cells().is_empty())));
        }
    }
}
