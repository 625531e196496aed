//! Cells into dates, times and durations, of chrono, jiff and time.

use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use xlsx_serde::ReadOptions;
use xlsx_serde::Reason::{self, *};
use xlsx_tests::{date, formatted, sheet};

use super::{cell, cell_with, field, rows};

const IDES: NaiveDate = NaiveDate::from_ymd_opt(2024, 3, 15).unwrap();

fn text(found: Result<impl ToString, Reason>) -> String {
    found.unwrap().to_string()
}

#[test]
fn date_cells_fill_bare_chrono_types() {
    assert_eq!(cell(date(45366.9)), Ok(IDES));
    assert_eq!(
        text(cell::<NaiveDateTime>(date(45_366.354_166_666_6))),
        "2024-03-15 08:30:00"
    );
    assert_eq!(
        text(cell::<DateTime<Utc>>(date(45366.5))),
        "2024-03-15 12:00:00 UTC"
    );
    assert_eq!(text(cell::<NaiveDate>(date(59))), "1900-02-28");
    assert_eq!(
        rows::<(NaiveDate,)>(sheet![[date(43904)]].date1904()),
        ["(2024-03-15,)"]
    );
}

#[test]
fn text_with_one_reading_is_a_date() {
    for text in [
        "2024-03-15",
        "2024/3/15",
        "2024.03.15",
        "2024年3月15日",
        "20240315",
        "15.03.2024",
        "15. 3. 2024",
        "15 Mar 2024",
        "15-MAR-2024",
        "15th March 2024",
        "Mar 15, 2024",
        "Friday, March 15, 2024",
        "２０２４－０３－１５",
        "2024-03-15 23:59",
    ] {
        assert_eq!(cell(text), Ok(IDES), "{text}");
    }
    assert_eq!(cell(20_240_315), Ok(IDES));
    for text in [
        "2024-03-15T14:05:00",
        "15.03.2024 14:05",
        "Mar 15, 2024, 2:05 PM",
        "2024年3月15日 14:05:00.000",
    ] {
        assert_eq!(
            cell(text),
            Ok(IDES.and_hms_opt(14, 5, 0).unwrap()),
            "{text}"
        );
    }
}

#[test]
fn text_with_two_readings_or_none_is_refused() {
    for text in [
        "03/04/2024",
        "31/01/2024",
        "03-04-2024",
        "15.03.24",
        "15-Mar-24",
    ] {
        assert_eq!(cell::<NaiveDate>(text), Err(AmbiguousDate), "{text}");
    }
    for text in [
        "soon",
        "2023-02-29",
        "1900-02-29",
        "31.04.2024",
        "12:30",
        "2024-03-15 25:00",
        "2024-03",
        "01022024",
        "Mon 15 Mar 2024",
    ] {
        assert_eq!(cell::<NaiveDate>(text), Err(NotADate), "{text}");
    }
}

#[test]
fn a_plain_number_is_a_date_only_with_serial() {
    assert_eq!(
        [cell::<NaiveDate>(2024), cell(45366), cell("45366")],
        [const { Err(NumberAsDate) }; 3]
    );
    assert_eq!(
        field!(
            #[xlsx(serial)]
            NaiveDate,
            45366
        ),
        Ok(IDES)
    );
    assert_eq!(
        field!(
            #[xlsx(serial)]
            String,
            45366
        ),
        Ok("2024-03-15".into())
    );
    assert_eq!(
        cell_with("45366", &ReadOptions::new().serial(true)),
        Ok(IDES)
    );
    assert_eq!(
        field!(
            #[xlsx(serial)]
            NaiveDate,
            -1
        ),
        Err(NotADate)
    );
}

#[test]
fn date1904_overrides_the_workbook() {
    assert_eq!(
        field!(
            #[xlsx(date1904)]
            NaiveDate,
            date(43904)
        ),
        Ok(IDES)
    );
    assert_eq!(
        field!(
            #[xlsx(serial, date1904)]
            NaiveDate,
            43904
        ),
        Ok(IDES)
    );
}

#[test]
fn a_time_alone_the_false_leap_day_and_a_serial_out_of_range_are_no_dates() {
    for refused in [
        formatted(0.5, "h:mm"),
        formatted(1.5, "h:mm"),
        date(60),
        date(3_000_000),
        date(-1),
    ] {
        assert_eq!(cell::<NaiveDateTime>(refused), Err(NotADate));
    }
}

#[test]
fn an_offset_is_honoured_by_zoned_types_and_refused_by_naive_ones() {
    let zoned = "2024-03-15T01:00:00+02:00";
    assert_eq!(
        text(cell::<DateTime<Utc>>(zoned)),
        "2024-03-14 23:00:00 UTC"
    );
    assert_eq!(
        text(cell::<DateTime<FixedOffset>>(zoned)),
        "2024-03-15 01:00:00 +02:00"
    );
    assert_eq!(cell::<NaiveDateTime>(zoned), Err(UnexpectedOffset));
    assert_eq!(
        cell::<NaiveDate>("2024-03-15T01:00Z"),
        Err(UnexpectedOffset)
    );
}

#[test]
fn patterns_read_text_and_leave_date_cells_alone() {
    let read = |cell: xlsx_tests::CellSpec| {
        field!(
            #[xlsx(date_format = "%m/%d/%Y", date_format = "%m/%d/%y")]
            NaiveDate,
            cell
        )
    };
    for accepted in [
        "3/15/2024".into(),
        "03/15/24".into(),
        "3/15/2024 9:00".into(),
        "2024-03-15".into(),
        date(45366),
    ] {
        assert_eq!(read(accepted), Ok(IDES));
    }
    let patterns = vec!["%m/%d/%Y".to_owned(), "%m/%d/%y".to_owned()];
    assert_eq!(
        read("15/03/2024".into()),
        Err(DatePattern {
            patterns: patterns.clone()
        })
    );
    assert_eq!(read("03.04.2024".into()), Err(DatePattern { patterns }));
    assert_eq!(
        text(field!(
            #[xlsx(date_format = "%b %Y")]
            NaiveDate,
            "Mar 2024"
        )),
        "2024-03-01"
    );
    assert_eq!(
        field!(
            #[xlsx(date_format = "%d/%m/%Y")]
            String,
            date(45366)
        ),
        Ok("15/03/2024".into())
    );
}

#[test]
fn patterns_that_disagree_are_an_error() {
    let both = ReadOptions::new()
        .date_format("%d/%m/%Y")
        .date_format("%m/%d/%Y");
    assert_eq!(cell_with("15/03/2024", &both), Ok(IDES));
    assert_eq!(
        cell_with::<NaiveDate>("03/04/2024", &both),
        Err(AmbiguousDate)
    );
}

#[test]
fn times_and_durations_come_from_cells_and_text() {
    assert_eq!(text(cell::<NaiveTime>(formatted(0.75, "h:mm"))), "18:00:00");
    assert_eq!(text(cell::<NaiveTime>("12:05 am")), "00:05:00");
    let long = TimeDelta::minutes(26 * 60 + 24);
    for accepted in [
        formatted(1.1, "[h]:mm"),
        formatted(1.1, "h:mm"),
        "26:24".into(),
        "PT26H24M".into(),
    ] {
        assert_eq!(cell(accepted), Ok(long));
    }
    assert_eq!(cell("-0:00:01.5"), Ok(TimeDelta::milliseconds(-1500)));
    assert_eq!(
        cell(formatted(0.25, "h:mm")),
        Ok(Duration::from_secs(6 * 3600))
    );
}

#[test]
fn other_values_are_no_times_or_durations() {
    assert_eq!(cell::<NaiveTime>(formatted(1.1, "[h]:mm")), Err(NotATime));
    assert_eq!(cell::<NaiveTime>(date(45366)), Err(NotATime));
    assert_eq!(cell::<NaiveTime>(0.5), Err(NumberAsDate));
    assert_eq!(cell::<TimeDelta>("1:75"), Err(NotADuration));
    assert_eq!(cell::<TimeDelta>(date(45366)), Err(NotADuration));
    assert_eq!(cell::<Duration>("-1:00"), Err(NegativeDuration));
}

#[test]
fn jiff_types_follow_the_same_rules() {
    use jiff::civil;
    let zoned = "15.03.2024 01:00 +02:00";
    assert_eq!(cell("15 Mar 2024"), Ok(civil::date(2024, 3, 15)));
    assert_eq!(
        cell(date(45366.5)),
        Ok(civil::date(2024, 3, 15).at(12, 0, 0, 0))
    );
    assert_eq!(cell("6 pm"), Ok(civil::time(18, 0, 0, 0)));
    assert_eq!(text(cell::<jiff::Timestamp>(zoned)), "2024-03-14T23:00:00Z");
    assert_eq!(
        text(cell::<jiff::ZonedDateTime>(zoned)),
        "2024-03-15T01:00:00+02:00[+02:00]"
    );
    assert_eq!(
        text(cell::<jiff::ZonedDateTime>(date(45366))),
        "2024-03-15T00:00:00+00:00[UTC]"
    );
    assert_eq!(cell("26:00"), Ok(jiff::SignedDuration::from_hours(26)));
    assert_eq!(cell::<civil::DateTime>(zoned), Err(UnexpectedOffset));
    assert_eq!(cell::<civil::Date>(45366), Err(NumberAsDate));
}

#[test]
fn time_types_follow_the_same_rules() {
    let day = time::Date::from_calendar_date(2024, time::Month::March, 15).unwrap();
    let zoned = "15.03.2024 01:00 -02:30";
    assert_eq!(cell("15 Mar 2024"), Ok(day));
    assert_eq!(cell(date(45366.5)), Ok(day.with_hms(12, 0, 0).unwrap()));
    assert_eq!(cell("6 pm"), Ok(time::Time::from_hms(18, 0, 0).unwrap()));
    assert_eq!(
        cell(zoned),
        Ok(day.with_hms(3, 30, 0).unwrap().assume_utc())
    );
    assert_eq!(cell(zoned), Ok(day.with_hms(3, 30, 0).unwrap().as_utc()));
    assert_eq!(cell("-0:00:01.5"), Ok(time::Duration::milliseconds(-1500)));
    assert_eq!(
        cell::<time::PrimitiveDateTime>(zoned),
        Err(UnexpectedOffset)
    );
    assert_eq!(cell::<time::Date>("03/04/2024"), Err(AmbiguousDate));
}

#[test]
fn a_users_own_visitor_gets_the_text_untouched() {
    fn american<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<NaiveDate, D::Error> {
        struct American;
        impl serde::de::Visitor<'_> for American {
            type Value = NaiveDate;
            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a date")
            }
            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<NaiveDate, E> {
                NaiveDate::parse_from_str(text, "%m/%d/%Y").map_err(E::custom)
            }
        }
        deserializer.deserialize_str(American)
    }
    assert_eq!(
        field!(
            #[serde(deserialize_with = "american")]
            NaiveDate,
            "03/15/2024"
        ),
        Ok(IDES)
    );
}

#[test]
fn a_pattern_gives_other_types_the_date_as_iso() {
    let json = |text| {
        field!(
            #[xlsx(date_format = "%d/%m/%Y")]
            serde_json::Value,
            text
        )
        .unwrap()
    };
    assert_eq!(
        [json("15/03/2024"), json("20240315")],
        ["2024-03-15", "20240315"]
    );
    let path = field!(
        #[xlsx(date_format = "%d/%m/%Y")]
        std::path::PathBuf,
        date(45366)
    );
    assert_eq!(path, Ok("2024-03-15".into()));
}

#[test]
fn a_pattern_does_not_read_a_number_that_has_lost_a_zero() {
    let under = |pattern| ReadOptions::new().date_format(pattern);
    let first_of = |month| Ok(NaiveDate::from_ymd_opt(2024, month, 1).unwrap());
    assert_eq!(cell_with("011124", &under("%d%m%y")), first_of(11));
    assert!(cell_with::<NaiveDate>("11124", &under("%d%m%y")).is_err());
    assert!(cell_with::<NaiveDate>(11124, &under("%d%m%y")).is_err());
    assert!(cell_with::<NaiveTime>("130", &under("%H%M")).is_err());
    assert_eq!(cell_with("2024.10", &under("%Y.%m")), first_of(10));
    assert!(cell_with::<NaiveDate>(2024.10, &under("%Y.%m")).is_err());
}

#[test]
fn eight_digits_are_a_date_beside_serials_too() {
    let serials = ReadOptions::new().serial(true);
    let day = NaiveDate::from_ymd_opt(2024, 3, 15).unwrap();
    assert_eq!(cell_with(20_240_315, &serials), Ok(day));
    assert_eq!(cell_with("20240315", &serials), Ok(day));
    assert_eq!(cell_with::<NaiveDate>("-5", &serials), Err(NotADate));
}
