//! Hands a date, time or duration to a visitor in the form that its library reads.

use chrono::{Datelike, NaiveDate, Offset, Utc};
use serde::de::Visitor;
use serde::de::value::SeqDeserializer;
use xlsx_core::Reason;

use super::target::{Library, Temporal};
use crate::convert::Found;
use crate::fault::Fault;

#[inline(always)]
pub(crate) fn visit_temporal<'de, V: Visitor<'de>>(
    found: &Found<'_>,
    kind: Temporal,
    library: Library,
    visitor: V,
) -> Result<V::Value, Fault> {
    match (kind, library) {
        #[cfg(feature = "time")]
        (_, Library::Time) => visit_numbers(time_numbers(found, kind)?, visitor),
        (Temporal::Duration, Library::Chrono | Library::Std) => {
            let length = found.duration()?;
            // Both count the nanoseconds upward from the second below.
            let nanos = i64::from(length.subsec_nanos());
            let seconds = length.num_seconds() + nanos.div_euclid(1_000_000_000);
            if seconds < 0 && library == Library::Std {
                return Err(Reason::NegativeDuration.into());
            }
            visit_numbers([seconds, nanos.rem_euclid(1_000_000_000)], visitor)
        }
        (Temporal::Date, _) => {
            let digits = iso_date(found.local_moment()?.date());
            visitor.visit_str(str::from_utf8(&digits).unwrap_or_default())
        }
        _ => visitor.visit_str(&iso_text(found, kind, library)?),
    }
}

fn visit_numbers<'de, V: Visitor<'de>>(
    numbers: impl IntoIterator<Item = i64>,
    visitor: V,
) -> Result<V::Value, Fault> {
    visitor.visit_seq(SeqDeserializer::new(numbers.into_iter()))
}

/// By hand, since formatting costs more than the rest of a row.
#[inline]
fn iso_date(date: NaiveDate) -> [u8; 10] {
    let digit = |number: u32| b'0' + (number % 10) as u8;
    let (year, month, day) = (date.year() as u32, date.month(), date.day());
    // A year past four digits gives text that no library reads.
    let dash = if year <= 9999 { b'-' } else { b'?' };
    [
        digit(year / 1000),
        digit(year / 100),
        digit(year / 10),
        digit(year),
        dash,
        digit(month / 10),
        digit(month),
        dash,
        digit(day / 10),
        digit(day),
    ]
}

fn iso_text(found: &Found<'_>, kind: Temporal, library: Library) -> Result<String, Fault> {
    let zoned = || -> Result<_, Fault> {
        let moment = found.moment()?;
        Ok((moment.local, moment.offset.unwrap_or(Utc.fix())))
    };
    Ok(match (kind, library) {
        (Temporal::Date | Temporal::DateTime, _) => format!("{:?}", found.local_moment()?),
        (Temporal::Time, _) => found.time_of_day()?.to_string(),
        (Temporal::Duration, _) => xlsx_core::Value::Duration(found.duration()?).to_string(),
        #[cfg(feature = "jiff")]
        (Temporal::Offset, Library::Jiff) => match found.value {
            // Only jiff knows the zone that such text names.
            Some(xlsx_core::Value::Text(text)) if text.ends_with(']') => text.to_owned(),
            _ => zoned().map(|(local, offset)| format!("{local:?}{offset}[{offset}]"))?,
        },
        _ => zoned().map(|(local, offset)| format!("{local:?}{offset}"))?,
    })
}

/// The `time` crate reads its types from their parts, whichever of its features are on.
#[cfg(feature = "time")]
fn time_numbers(found: &Found<'_>, kind: Temporal) -> Result<Vec<i64>, Fault> {
    use chrono::{NaiveDateTime, NaiveTime, Timelike};

    let clock = |time: NaiveTime| {
        [time.hour(), time.minute(), time.second(), time.nanosecond()].map(i64::from)
    };
    let parts = |moment: NaiveDateTime| {
        [
            &[moment.year().into(), moment.ordinal().into()][..],
            &clock(moment.time()),
        ]
        .concat()
    };
    Ok(match kind {
        Temporal::Date | Temporal::DateTime => parts(found.local_moment()?),
        Temporal::Time => clock(found.time_of_day()?).into(),
        Temporal::Duration => {
            let length = found.duration()?;
            vec![length.num_seconds(), length.subsec_nanos().into()]
        }
        Temporal::Utc => {
            let moment = found.moment()?;
            let utc = moment
                .local
                .checked_sub_offset(moment.offset.unwrap_or(Utc.fix()));
            parts(utc.ok_or(Reason::NotADate)?)
        }
        Temporal::Offset => {
            let moment = found.moment()?;
            let east = i64::from(moment.offset.map_or(0, |offset| offset.local_minus_utc()));
            [
                parts(moment.local),
                vec![east / 3600, east / 60 % 60, east % 60],
            ]
            .concat()
        }
    })
}
