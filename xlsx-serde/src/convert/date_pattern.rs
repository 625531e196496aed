//! Dates read and written with a chrono pattern.

use chrono::format::{Fixed, Item, Pad, Parsed, StrftimeItems, parse, parse_and_remainder};
use chrono::{Datelike, FixedOffset, NaiveDateTime, NaiveTime};
use xlsx_core::Value;

use super::{Moment, date_text};

pub(crate) struct DatePattern {
    pub(super) text: String,
    items: Vec<Item<'static>>,
    /// How many digits a pattern without separators needs. chrono would settle for fewer, and read
    /// 11124, which has lost the zero of 011124, as 11 12 4.
    least_digits: usize,
}

impl DatePattern {
    pub(crate) fn new(text: &str) -> Option<Self> {
        let items = StrftimeItems::new(text).parse_to_owned().ok()?;
        let has_fields = items
            .iter()
            .any(|item| matches!(item, Item::Numeric(..) | Item::Fixed(_)));
        // chrono skips the name of a zone, so 10:30 PST would pass for UTC.
        if !has_fields || items.contains(&Item::Fixed(Fixed::TimezoneName)) {
            return None;
        }
        let is_packed = items
            .iter()
            .all(|item| matches!(item, Item::Numeric(_, Pad::Zero)));
        let mut pattern = Self {
            text: text.to_owned(),
            items,
            least_digits: 0,
        };
        if is_packed {
            pattern.least_digits = pattern
                .write(Value::DateTime(NaiveDateTime::default()))?
                .len();
        }
        Some(pattern)
    }

    fn has_enough_digits(&self, text: &str) -> bool {
        let start = text.as_bytes().get(..self.least_digits);
        start.is_some_and(|start| start.iter().all(u8::is_ascii_digit))
    }

    /// A pattern without a time still reads text that has one. One without a day means the first.
    pub(super) fn moment(&self, text: &str) -> Option<Moment> {
        if !self.has_enough_digits(text) {
            return None;
        }
        let mut parsed = Parsed::new();
        let rest = parse_and_remainder(&mut parsed, text, self.items.iter()).ok()?;
        let offset = parsed.offset().and_then(FixedOffset::east_opt);
        if parsed.timestamp().is_some() {
            let local = parsed
                .to_naive_datetime_with_offset(parsed.offset().unwrap_or(0))
                .ok()?;
            return rest.is_empty().then_some(Moment { local, offset });
        }
        if parsed.month().is_some() && parsed.day().is_none() {
            parsed.set_day(1).ok()?;
        }
        // `%Y` would take the 24 of 03/04/24 for the year 24.
        let date = parsed
            .to_naive_date()
            .ok()
            .filter(|date| (1000..=9999).contains(&date.year()))?;
        if parsed.hour_mod_12().is_none() && offset.is_none() {
            return date_text::with_time(date, rest);
        }
        let time = if parsed.hour_mod_12().is_none() {
            NaiveTime::MIN
        } else {
            time_of(parsed)?
        };
        rest.is_empty().then(|| Moment {
            local: date.and_time(time),
            offset,
        })
    }

    /// The time, under a pattern that has nothing else.
    pub(super) fn time(&self, text: &str) -> Option<NaiveTime> {
        let mut parsed = Parsed::new();
        parse(&mut parsed, text, self.items.iter()).ok()?;
        let is_time = parsed.offset().is_none() && parsed.day().is_none();
        (is_time && self.has_enough_digits(text)).then(|| time_of(parsed))?
    }

    /// `None` if the value lacks something that the pattern shows.
    pub(super) fn write(&self, value: Value<'_>) -> Option<String> {
        let mut text = String::new();
        let items = self.items.iter();
        match value {
            Value::DateTime(moment) => moment
                .and_utc()
                .format_with_items(items)
                .write_to(&mut text)
                .ok()?,
            Value::Time(time) => time.format_with_items(items).write_to(&mut text).ok()?,
            _ => return None,
        }
        Some(text)
    }
}

fn time_of(mut parsed: Parsed) -> Option<NaiveTime> {
    if parsed.minute().is_none() {
        parsed.set_minute(0).ok()?;
    }
    parsed.to_naive_time().ok()
}
