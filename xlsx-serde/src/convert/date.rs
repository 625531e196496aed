//! A cell as a date, a time of day or a length of time.

use std::sync::Arc;

use chrono::{FixedOffset, NaiveDateTime, NaiveTime, TimeDelta};
use xlsx_core::{Cell, FormatKind, Reason, Value};

use super::{DatePattern, Found, date_text, trim};
use crate::fault::Fault;

/// A date and time as written, with the offset that its text gave.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Moment {
    pub(crate) local: NaiveDateTime,
    pub(crate) offset: Option<FixedOffset>,
}

impl From<NaiveDateTime> for Moment {
    #[inline]
    fn from(local: NaiveDateTime) -> Self {
        Self {
            local,
            offset: None,
        }
    }
}

impl Found<'_> {
    /// A date and time for a type that holds no offset.
    #[inline]
    pub(crate) fn local_moment(&self) -> Result<NaiveDateTime, Fault> {
        let moment = self.moment()?;
        match moment.offset {
            None => Ok(moment.local),
            Some(_) => Err(Reason::UnexpectedOffset.into()),
        }
    }

    #[inline]
    pub(crate) fn moment(&self) -> Result<Moment, Fault> {
        /// Later than any sum of hours that a clock format has turned into a date.
        const RECENT: NaiveDateTime = chrono::NaiveDate::from_yo_opt(1905, 1)
            .unwrap()
            .and_time(NaiveTime::MIN);
        match self.value {
            Some(Value::DateTime(local)) if local >= RECENT => Ok(local.into()),
            Some(Value::Text(text)) if self.rules.date_patterns.is_empty() => {
                match date_text::iso_date(text) {
                    Some(date) => Ok(date.and_time(NaiveTime::MIN).into()),
                    None => self.unusual_moment(),
                }
            }
            _ => self.unusual_moment(),
        }
    }

    fn unusual_moment(&self) -> Result<Moment, Fault> {
        let serial = self.serial();
        let system = self.rules.date_system.or(self.cell.map(Cell::date_system));
        if let Some(local) = serial.and_then(|serial| system.unwrap_or_default().date_time(serial))
        {
            return Ok(local.into());
        }
        // The advice to set `serial` is no use where it is set, or the cell is formatted already.
        let is_serial = || {
            serial.is_some()
                || self
                    .cell
                    .is_some_and(|cell| cell.format().kind() == FormatKind::Date)
        };
        match self.value {
            Some(Value::DateTime(local)) if self.overflowed_clock().is_none() => Ok(local.into()),
            Some(Value::Text(text)) => {
                match date_text::moment(trim(text), &self.rules.date_patterns) {
                    Err(Reason::NumberAsDate) if serial.is_some() => Err(Reason::NotADate.into()),
                    moment => Ok(moment?),
                }
            }
            // 20240315 is past the last serial, so it has one reading. 2024.10 has lost its zero.
            Some(Value::Number(number)) => {
                match date_text::moment(&number.to_string(), &self.rules.date_patterns) {
                    Ok(moment) if number.as_f64().fract() == 0.0 => Ok(moment),
                    _ if is_serial() => Err(Reason::NotADate.into()),
                    _ => Err(Reason::NumberAsDate.into()),
                }
            }
            _ => Err(self.refuse(Reason::NotADate)),
        }
    }

    /// A date cell, or text that fits a `date_format` attribute, as ISO 8601.
    pub(crate) fn iso_under_pattern(&self) -> Option<String> {
        let moment = match self.value.filter(|_| self.rules.writes_dates)? {
            Value::DateTime(local) => local.into(),
            Value::Text(text) => {
                let fits = |pattern: &Arc<DatePattern>| pattern.moment(text).is_some();
                self.rules
                    .date_patterns
                    .iter()
                    .any(fits)
                    .then(|| self.moment().ok())??
            }
            _ => return None,
        };
        Some(match moment.offset {
            Some(offset) => format!("{:?}{offset}", moment.local),
            None => Value::DateTime(moment.local).to_string(),
        })
    }

    /// A plain number of days, where the rules allow one.
    fn serial(&self) -> Option<f64> {
        self.rules.serial.then(|| self.float().ok())?
    }

    /// The days in a cell whose clock format, such as `h:mm`, has run past 24 hours.
    fn overflowed_clock(&self) -> Option<f64> {
        const MOST_DAYS: f64 = 366.0;
        let cell = self
            .cell
            .filter(|cell| cell.format().kind() == FormatKind::Time)?;
        Some(cell.number()?.as_f64()).filter(|days| days.abs() < MOST_DAYS)
    }

    pub(crate) fn time_of_day(&self) -> Result<NaiveTime, Fault> {
        let shows_clock = || {
            self.cell
                .is_some_and(|cell| cell.format().kind() == FormatKind::Time)
        };
        let time = match (self.value, self.serial()) {
            (_, Some(days)) => from_days(days).and_then(within_a_day),
            (Some(Value::Time(time)), _) => Some(time),
            (Some(Value::DateTime(moment)), _) if shows_clock() => Some(moment.time()),
            (Some(Value::Duration(length)), _) => within_a_day(length),
            (Some(Value::Text(text)), _) => return Ok(self.time_from_text(trim(text))?),
            (Some(Value::Number(_)), _) if !shows_clock() => {
                return Err(Reason::NumberAsDate.into());
            }
            _ => None,
        };
        time.ok_or_else(|| self.refuse(Reason::NotATime))
    }

    fn time_from_text(&self, text: &str) -> Result<NaiveTime, Reason> {
        let by_pattern = self
            .rules
            .date_patterns
            .iter()
            .find_map(|pattern| DatePattern::time(pattern, text));
        by_pattern.map_or_else(|| date_text::time(text), Ok)
    }

    pub(crate) fn duration(&self) -> Result<TimeDelta, Fault> {
        let length = match (
            self.value,
            self.serial().or_else(|| self.overflowed_clock()),
        ) {
            (Some(Value::Duration(length)), _) => Some(length),
            (Some(Value::Time(time)), _) => Some(time - NaiveTime::MIN),
            (_, Some(days)) => from_days(days),
            (Some(Value::Text(text)), _) => date_text::duration(trim(text)),
            (Some(Value::Number(_)), _) => return Err(Reason::NumberAsDate.into()),
            _ => None,
        };
        length.ok_or_else(|| self.refuse(Reason::NotADuration))
    }
}

fn from_days(days: f64) -> Option<TimeDelta> {
    let millis = (days * 86_400_000.0).round();
    TimeDelta::try_milliseconds(millis as i64).filter(|_| millis.abs() < 1e18)
}

fn within_a_day(length: TimeDelta) -> Option<NaiveTime> {
    (TimeDelta::zero()..TimeDelta::days(1))
        .contains(&length)
        .then(|| NaiveTime::MIN + length)
}
