//! Date serials in the 1900 and 1904 systems.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

use crate::numfmt::FormatKind;
use crate::value::Value;

const DAY_MILLIS: i64 = 86_400_000;
/// The 1900 system counts a 29 February 1900 that never was.
const FALSE_LEAP_DAY: i64 = 60;
// Days as chrono numbers them, with 0001-01-01 as day 1.
const DAY_1899_12_30: i64 = 693_594;
const DAY_1901_01_01: i64 = 693_961;
const DAY_1904_01_01: i64 = 695_056;
const DAY_9999_12_31: i64 = 3_652_059;

/// The day from which a workbook counts its dates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DateSystem {
    /// Serial 1 is 1900-01-01.
    #[default]
    From1900,
    /// Serial 0 is 1904-01-01, as in old Excel for Mac.
    From1904,
}

impl DateSystem {
    /// The moment that a serial stands for, to the millisecond.
    ///
    /// `None` before the system's first day, after the year 9999, and on 1900-02-29.
    ///
    /// ```
    /// # use xlsx_core::DateSystem;
    /// let moment = DateSystem::From1900.date_time(45366.5).unwrap();
    /// assert_eq!(moment.to_string(), "2024-03-15 12:00:00");
    /// ```
    #[inline]
    pub fn date_time(self, serial: f64) -> Option<NaiveDateTime> {
        let millis = millis(serial).filter(|&millis| millis >= 0)?;
        let days = millis / DAY_MILLIS;
        let day = match self {
            Self::From1904 => DAY_1904_01_01 + days,
            Self::From1900 if days > FALSE_LEAP_DAY => DAY_1899_12_30 + days,
            Self::From1900 if days == FALSE_LEAP_DAY || days == 0 => return None,
            Self::From1900 => DAY_1899_12_30 + days + 1,
        };
        Some(date_of(day)?.and_time(time_of_day(millis % DAY_MILLIS)?))
    }

    /// What a serial means under a kind of format; `None` where it is just a number.
    #[inline]
    pub(crate) fn value(self, serial: f64, kind: FormatKind) -> Option<Value<'static>> {
        let time = || time_of_day(millis(serial)?).map(Value::Time);
        let date_time = || self.date_time(serial).map(Value::DateTime);
        match kind {
            FormatKind::Date => date_time().or_else(time),
            FormatKind::Time => time().or_else(date_time),
            FormatKind::Duration => {
                TimeDelta::try_milliseconds(millis(serial)?).map(Value::Duration)
            }
            FormatKind::Number | FormatKind::Text => None,
        }
    }
}

#[inline]
fn date_of(day: i64) -> Option<NaiveDate> {
    const FOUR_YEARS: u32 = 4 * 365 + 1;
    // From 1901 to 2099 every fourth year is a leap year, which spares chrono's general case.
    if let Ok(days @ ..72_684) = u32::try_from(day - DAY_1901_01_01) {
        let years = (4 * days + 3) / FOUR_YEARS;
        return NaiveDate::from_yo_opt(1901 + years as i32, days - years * FOUR_YEARS / 4 + 1);
    }
    NaiveDate::from_num_days_from_ce_opt(day as i32).filter(|_| day <= DAY_9999_12_31)
}

#[inline]
fn millis(days: f64) -> Option<i64> {
    // `f64::round` is a library call on the default x86-64 target.
    let half = 0.5f64.copysign(days);
    (days.abs() <= DAY_9999_12_31 as f64).then_some((days * DAY_MILLIS as f64 + half) as i64)
}

#[inline]
fn time_of_day(millis: i64) -> Option<NaiveTime> {
    let millis = u32::try_from(millis).ok()?;
    NaiveTime::from_num_seconds_from_midnight_opt(millis / 1000, millis % 1000 * 1_000_000)
}

#[cfg(test)]
mod tests {
    use super::DateSystem::{From1900, From1904};

    #[test]
    fn the_shortcut_for_recent_years_agrees_with_chrono() {
        for day in 693_000..770_000 {
            assert_eq!(
                super::date_of(day.into()),
                chrono::NaiveDate::from_num_days_from_ce_opt(day)
            );
        }
    }

    #[test]
    fn serials_skip_the_false_leap_day_and_round_to_the_millisecond() {
        for (system, serial, expected) in [
            (From1900, 1.0, Some("1900-01-01 00:00:00")),
            (From1900, 59.0, Some("1900-02-28 00:00:00")),
            (From1900, 60.5, None),
            (From1900, 61.0, Some("1900-03-01 00:00:00")),
            (From1900, 45_365.999_999_999, Some("2024-03-15 00:00:00")),
            (From1900, 2_958_465.0, Some("9999-12-31 00:00:00")),
            (From1900, 2_958_466.0, None),
            (From1900, 0.5, None),
            (From1900, -1.0, None),
            (From1904, 0.0, Some("1904-01-01 00:00:00")),
            (From1904, 43_904.25, Some("2024-03-15 06:00:00")),
        ] {
            let moment = system.date_time(serial).map(|moment| moment.to_string());
            assert_eq!(moment.as_deref(), expected, "{serial}");
        }
    }
}
