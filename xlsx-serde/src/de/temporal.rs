//! Hands a date, time or duration to a visitor in the form that its library reads.

use std::ops::Range;

use chrono::{Datelike, NaiveDate, NaiveDateTime, Offset, Timelike, Utc};
use serde::de::Visitor;
use serde::de::value::SeqDeserializer;
use xlsx_core::{Reason, Value};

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
        (Temporal::Date, _) => match found.value {
            // The library is about to parse it anyway.
            Some(Value::Text(text))
                if is_iso_date(text) && found.rules.date_patterns.is_empty() =>
            {
                visitor
                    .visit_str(text)
                    .map_err(|_: Fault| Reason::NotADate.into())
            }
            _ => visitor.visit_str(Iso::new(found.local_moment()?.date()).text(Iso::DATE)),
        },
        (Temporal::DateTime, _) => {
            visitor.visit_str(Iso::with_time(found.local_moment()?).text(Iso::DATE_TIME))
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

#[inline]
fn is_iso_date(text: &str) -> bool {
    const DIGIT: std::ops::RangeInclusive<u8> = b'0'..=b'9';
    match *text.as_bytes() {
        [b'1'..=b'9', a, b, c, b'-', d, e, b'-', f, g] => [a, b, c, d, e, f, g]
            .iter()
            .all(|byte| DIGIT.contains(byte)),
        _ => false,
    }
}

/// ISO 8601 written by hand, since formatting costs more than the rest of a row. Aligned whole
/// words are the fastest to check for UTF-8.
#[repr(align(8))]
struct Iso([u8; 32]);

impl Iso {
    const DATE: usize = 10;
    const DATE_TIME: usize = 29;

    #[inline]
    fn new(date: NaiveDate) -> Self {
        let mut iso = Self(*b"0000-00-00T00:00:00.000000000   ");
        iso.put(0..4, date.year() as u32);
        iso.put(5..7, date.month());
        iso.put(8..10, date.day());
        iso
    }

    #[inline]
    fn with_time(moment: NaiveDateTime) -> Self {
        let mut iso = Self::new(moment.date());
        iso.put(11..13, moment.hour());
        iso.put(14..16, moment.minute());
        iso.put(17..19, moment.second());
        // chrono counts a leap second in the nanoseconds.
        iso.put(20..29, moment.nanosecond().min(999_999_999));
        iso
    }

    /// A number that does not fit leaves text that no library reads.
    #[inline(always)]
    fn put(&mut self, places: Range<usize>, mut number: u32) {
        for digit in self.0[places].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        if number > 0 {
            self.0[0] = b'?';
        }
    }

    #[inline]
    fn text(&self, length: usize) -> &str {
        str::from_utf8(&self.0).map_or("", |text| &text[..length])
    }
}

fn iso_text(found: &Found<'_>, kind: Temporal, library: Library) -> Result<String, Fault> {
    let zoned = || -> Result<_, Fault> {
        let moment = found.moment()?;
        Ok((moment.local, moment.offset.unwrap_or(Utc.fix())))
    };
    Ok(match (kind, library) {
        (Temporal::Time, _) => found.time_of_day()?.to_string(),
        (Temporal::Duration, _) => Value::Duration(found.duration()?).to_string(),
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
    use chrono::NaiveTime;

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
