//! Hands a date, time or duration to a visitor in the form that its library reads.

use chrono::{Offset, Utc};
use serde::de::Visitor;
use serde::de::value::SeqDeserializer;
use xlsx_core::{Reason, Value};

use super::direct::as_same_type;
use super::target::{Library, Temporal};
use crate::convert::{Found, plain};
use crate::fault::Fault;

#[inline(always)]
pub(crate) fn visit_temporal<'de, V: Visitor<'de>>(
    found: &Found<'_>,
    kind: Temporal,
    library: Library,
    visitor: V,
) -> Result<V::Value, Fault> {
    let direct = match (kind, library) {
        (Temporal::Date, Library::Chrono) => as_same_type(found.local_moment()?.date()),
        (Temporal::DateTime, Library::Chrono) => as_same_type(found.local_moment()?),
        (Temporal::Time, Library::Chrono) => as_same_type(found.time_of_day()?),
        _ => None,
    };
    if let Some(value) = direct {
        return Ok(value);
    }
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
        _ => visitor.visit_str(&iso_text(found, kind, library)?),
    }
}

fn visit_numbers<'de, V: Visitor<'de>>(
    numbers: impl IntoIterator<Item = i64>,
    visitor: V,
) -> Result<V::Value, Fault> {
    visitor.visit_seq(SeqDeserializer::new(numbers.into_iter()))
}

fn iso_text(found: &Found<'_>, kind: Temporal, library: Library) -> Result<String, Fault> {
    let zoned = || -> Result<_, Fault> {
        let moment = found.moment()?;
        Ok((moment.local, moment.offset.unwrap_or(Utc.fix())))
    };
    Ok(match (kind, library) {
        (Temporal::Date | Temporal::DateTime, _) => plain(Value::DateTime(found.local_moment()?)),
        (Temporal::Time, _) => plain(Value::Time(found.time_of_day()?)),
        (Temporal::Duration, _) => plain(Value::Duration(found.duration()?)),
        #[cfg(feature = "jiff")]
        (Temporal::Offset, Library::Jiff) => match found.value {
            // Only jiff knows the zone that such text names.
            Some(Value::Text(text)) if text.ends_with(']') => text.to_owned(),
            _ => zoned().map(|(local, offset)| format!("{local:?}{offset}[{offset}]"))?,
        },
        _ => zoned().map(|(local, offset)| format!("{local:?}{offset}"))?,
    })
}

/// The `time` crate reads its types from their parts, whichever of its features are on.
#[cfg(feature = "time")]
fn time_numbers(found: &Found<'_>, kind: Temporal) -> Result<Vec<i64>, Fault> {
    use chrono::{Datelike, NaiveDateTime, NaiveTime, Timelike};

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
