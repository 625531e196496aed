//! Dates and numbers that are written as text. The input is a cell, then a line with a date pattern.

#![no_main]

use std::hint::black_box;
use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use serde::de::DeserializeOwned;
use xlsx_serde::{DeserializeRows, ReadOptions, Workbook, XlsxRow};

/// Every bad cell of a row is reported, so one read tries all the fields.
#[derive(XlsxRow)]
#[expect(dead_code, reason = "only the conversions matter")]
struct Conversions {
    #[xlsx(index = 0)]
    date: NaiveDate,
    #[xlsx(index = 0)]
    moment: NaiveDateTime,
    #[xlsx(index = 0)]
    utc: DateTime<Utc>,
    #[xlsx(index = 0)]
    zoned: DateTime<FixedOffset>,
    #[xlsx(index = 0)]
    time: NaiveTime,
    #[xlsx(index = 0)]
    delta: TimeDelta,
    #[xlsx(index = 0)]
    duration: Duration,
    #[xlsx(index = 0, serial)]
    serial: NaiveDateTime,
    #[xlsx(index = 0)]
    small: u8,
    #[xlsx(index = 0)]
    wide: i128,
    #[xlsx(index = 0)]
    single: f32,
    #[xlsx(index = 0, decimal = ',')]
    comma: f64,
    #[xlsx(index = 0, number_format = "$#,##0.00;($#,##0.00)")]
    money: f64,
    #[xlsx(index = 0, number_format = "0.0%")]
    share: i64,
    #[xlsx(index = 0)]
    flag: bool,
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, options) = match input.split_once('\n') {
        Some((text, pattern)) => (text, ReadOptions::new().date_format(pattern)),
        None => (input, ReadOptions::new()),
    };
    let file = format!("\"{}\"", text.replace('"', "\"\""));
    let Ok(book) = Workbook::options().separator(',').open_bytes(file) else {
        return;
    };
    let options = options.no_header();
    black_box(first::<Conversions>(&book, &options));
    // What Rust reads as a number is that number, or an error.
    if let (Some((found,)), Ok(expected)) = (first::<(f64,)>(&book, &options), text.parse::<f64>())
    {
        assert!(found.is_finite() && found == expected, "{found}");
    }
    if let (Some((found,)), Ok(expected)) = (first::<(i64,)>(&book, &options), text.parse::<i128>())
    {
        assert_eq!(i128::from(found), expected);
    }
});

fn first<T: DeserializeOwned>(book: &Workbook, options: &ReadOptions) -> Option<T> {
    let row = book.deserialize_with(options).ok()?.next()?;
    row.inspect_err(xlsx_fuzz::check_message).ok()
}
