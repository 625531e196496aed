//! Dates, times and lengths of time that are stored as text and have one reading.

use std::sync::Arc;

use chrono::{FixedOffset, Month, NaiveDate, NaiveTime, TimeDelta, Weekday};
use xlsx_core::Reason;

use super::numeral::{narrowed, split_sign};
use super::{DatePattern, Moment};

/// The text that is left to read.
struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.bytes().take_while(wanted).count());
        taken
    }

    fn digits(&mut self) -> &'a str {
        self.take_while(u8::is_ascii_digit)
    }

    fn word(&mut self) -> &'a str {
        self.take_while(u8::is_ascii_alphabetic)
    }

    /// A number of so many digits.
    fn number(&mut self, least: usize, most: usize) -> Option<u32> {
        Some(self.digits())
            .filter(|digits| (least..=most).contains(&digits.len()))?
            .parse()
            .ok()
    }

    fn one_of(&mut self, wanted: &[char]) -> Option<char> {
        let mut rest = self.0.chars();
        let first = rest.next().filter(|first| wanted.contains(first))?;
        self.0 = rest.as_str();
        Some(first)
    }

    fn skip(&mut self, unwanted: &[u8]) {
        self.take_while(|byte| unwanted.contains(byte));
    }

    fn month_name(&mut self) -> Option<u32> {
        let word = self.word();
        let word = if word.eq_ignore_ascii_case("sept") {
            "sep"
        } else {
            word
        };
        Some(word.parse::<Month>().ok()?.number_from_month())
    }

    fn skip_ordinal_suffix(&mut self) {
        let suffixes = ["st", "nd", "rd", "th"];
        self.0 = suffixes
            .iter()
            .find_map(|suffix| self.0.strip_prefix(suffix))
            .unwrap_or(self.0);
    }

    /// The nanoseconds after a decimal mark, if one follows.
    fn fraction(&mut self) -> Option<u32> {
        if self.one_of(&['.', ',']).is_none() {
            return Some(0);
        }
        let digits = self.digits();
        let digits = &digits[..digits.len().min(9)];
        Some(digits.parse::<u32>().ok()? * 10u32.pow(9 - digits.len() as u32))
    }

    /// `:30` or `:30:15.5`, as minutes, seconds and nanoseconds.
    fn after_hours(&mut self) -> Option<(u32, u32, u32)> {
        self.one_of(&[':'])?;
        let minutes = self.number(2, 2).filter(|&minutes| minutes < 60)?;
        if self.one_of(&[':']).is_none() {
            return Some((minutes, 0, 0));
        }
        Some((
            minutes,
            self.number(2, 2).filter(|&seconds| seconds < 60)?,
            self.fraction()?,
        ))
    }
}

/// The commonest spelling, `2024-03-15`, which needs no scanner.
#[inline]
pub(super) fn iso_date(text: &str) -> Option<NaiveDate> {
    let [y1 @ b'1'..=b'9', y2, y3, y4, b'-', m1, m2, b'-', d1, d2] = *text.as_bytes() else {
        return None;
    };
    let pair = |tens: u8, ones: u8| {
        Some(char::from(tens).to_digit(10)? * 10 + char::from(ones).to_digit(10)?)
    };
    NaiveDate::from_ymd_opt(
        (pair(y1, y2)? * 100 + pair(y3, y4)?) as i32,
        pair(m1, m2)?,
        pair(d1, d2)?,
    )
}

/// The date under the patterns, or else in a spelling that has one reading.
pub(super) fn moment(text: &str, patterns: &[Arc<DatePattern>]) -> Result<Moment, Reason> {
    let narrow = narrowed(text);
    let mut readings = patterns.iter().filter_map(|pattern| {
        pattern
            .moment(text)
            .or_else(|| (narrow != text).then(|| pattern.moment(&narrow))?)
    });
    if let Some(first) = readings.next() {
        return if readings.all(|other| other == first) {
            Ok(first)
        } else {
            Err(Reason::AmbiguousDate)
        };
    }
    let mut scanner = Scanner(&narrow);
    // A pattern may put the month first, so beside one 03.04.2024 has no reading of its own.
    let date = date(&mut scanner, patterns.is_empty());
    date.and_then(|date| with_time(date, scanner.0))
        .ok_or_else(|| match patterns {
            [] => why_not(&narrow),
            _ => Reason::DatePattern {
                patterns: patterns
                    .iter()
                    .map(|pattern| pattern.text.clone())
                    .collect(),
            },
        })
}

fn why_not(text: &str) -> Reason {
    let mut scanner = Scanner(text);
    let first = scanner.digits();
    if first.len() != 8 && !first.is_empty() && text.parse::<f64>().is_ok() {
        return Reason::NumberAsDate;
    }
    let mut unordered = || {
        let separator = scanner.one_of(&['/', '-', '.', ' '])?;
        let named = scanner.number(1, 2).is_none() && scanner.month_name().map(|_| true)?;
        scanner.one_of(&[separator])?;
        let year = scanner.digits().len();
        Some(year <= 2 && year > 0 || year == 4 && separator != '.' && !named)
    };
    if (1..=2).contains(&first.len()) && unordered() == Some(true) {
        Reason::AmbiguousDate
    } else {
        Reason::NotADate
    }
}

fn date(scanner: &mut Scanner<'_>, dotted_is_day_first: bool) -> Option<NaiveDate> {
    let mut ahead = Scanner(scanner.0);
    let word = ahead.word();
    let weekday = if word.is_empty() {
        None
    } else {
        word.parse::<Weekday>().ok()
    };
    if weekday.is_some() {
        ahead.skip(b"., ");
        *scanner = ahead;
    }
    let first = scanner.digits();
    let (year, month, day) = match first.len() {
        0 => month_first(scanner)?,
        1 | 2 => day_first(scanner, first.parse().ok()?, dotted_is_day_first)?,
        4 => year_first(scanner, first.parse().ok()?)?,
        8 => {
            let packed: u32 = first.parse().ok()?;
            // Any other eight digits are more likely an id, or a date with the year last.
            Some((packed / 10_000, packed / 100 % 100, packed % 100))
                .filter(|date| (1800..2200).contains(&date.0) || date.0 == 9999)?
        }
        _ => return None,
    };
    let date = NaiveDate::from_ymd_opt(year as i32, month, day).filter(|_| year > 0)?;
    weekday
        .is_none_or(|weekday| weekday == chrono::Datelike::weekday(&date))
        .then_some(date)
}

fn year_first(scanner: &mut Scanner<'_>, year: u32) -> Option<(u32, u32, u32)> {
    let (after_month, after_day) = match scanner.one_of(&['-', '/', '.', '年', '년'])? {
        '年' => ('月', '日'),
        '년' => ('월', '일'),
        separator => (separator, '.'),
    };
    scanner.skip(b" ");
    let month = scanner.number(1, 2).or_else(|| scanner.month_name())?;
    scanner.one_of(&[after_month])?;
    scanner.skip(b" ");
    let day = scanner.number(1, 2)?;
    scanner.one_of(&[after_day]);
    Some((year, month, day))
}

fn day_first(scanner: &mut Scanner<'_>, day: u32, dotted: bool) -> Option<(u32, u32, u32)> {
    scanner.skip_ordinal_suffix();
    let separator = scanner.one_of(&['.', '-', '/', ' ']);
    scanner.skip(b" ");
    let month = if scanner.0.starts_with(|c: char| c.is_ascii_digit()) {
        let month = scanner
            .number(1, 2)
            .filter(|_| dotted && separator == Some('.'))?;
        scanner.one_of(&['.'])?;
        month
    } else {
        scanner.month_name()?
    };
    scanner.skip(b" .,-/");
    Some((scanner.number(4, 4)?, month, day))
}

fn month_first(scanner: &mut Scanner<'_>) -> Option<(u32, u32, u32)> {
    let month = scanner.month_name()?;
    scanner.skip(b" .-/");
    let day = scanner.number(1, 2)?;
    scanner.skip_ordinal_suffix();
    scanner.skip(b" ,-/");
    Some((scanner.number(4, 4)?, month, day))
}

/// The date with the time, if any, that the rest of its text gives.
pub(super) fn with_time(date: NaiveDate, rest: &str) -> Option<Moment> {
    if rest.is_empty() {
        return Some(date.and_time(NaiveTime::MIN).into());
    }
    let mut scanner = Scanner(rest);
    scanner.skip(b" ,Tt");
    // Without a gap, the digits may be the end of a year that the pattern has cut short.
    let (time, offset) =
        clock(&mut scanner).filter(|_| !rest.starts_with(|c: char| c.is_ascii_digit()))?;
    Some(Moment {
        local: date.and_time(time),
        offset,
    })
}

pub(super) fn time(text: &str) -> Result<NaiveTime, Reason> {
    match clock(&mut Scanner(&narrowed(text))) {
        Some((time, None)) => Ok(time),
        Some(_) => Err(Reason::UnexpectedOffset),
        None => Err(Reason::NotATime),
    }
}

/// A time of day and its offset, which must end the text.
fn clock(scanner: &mut Scanner<'_>) -> Option<(NaiveTime, Option<FixedOffset>)> {
    let hour = scanner.number(1, 2)?;
    let rest = if scanner.0.starts_with(':') {
        Some(scanner.after_hours()?)
    } else {
        None
    };
    scanner.skip(b" ");
    let mut word = scanner.word();
    let half = ["am", "pm"]
        .iter()
        .position(|half| word.eq_ignore_ascii_case(half));
    let hour = match half {
        Some(half) if (1..=12).contains(&hour) => {
            scanner.skip(b" ");
            word = scanner.word();
            hour % 12 + 12 * half as u32
        }
        None if rest.is_some() => hour,
        _ => return None,
    };
    let (minute, second, nanos) = rest.unwrap_or_default();
    let time = NaiveTime::from_hms_nano_opt(hour, minute, second, nanos)?;
    let says_utc = ["z", "utc", "gmt"]
        .iter()
        .any(|name| word.eq_ignore_ascii_case(name));
    let offset = match scanner.0 {
        _ if !says_utc && !word.is_empty() => return None,
        "" => FixedOffset::east_opt(0).filter(|_| says_utc),
        _ => Some(offset(scanner)?),
    };
    Some((time, offset))
}

/// `+02`, `+0200` or `+02:00`, which must end the text.
fn offset(scanner: &mut Scanner<'_>) -> Option<FixedOffset> {
    let sign = if scanner.one_of(&['+', '-'])? == '-' {
        -1
    } else {
        1
    };
    let digits = scanner.digits();
    let number: u32 = digits.parse().ok()?;
    let (hours, minutes) = match digits.len() {
        4 => (number / 100, number % 100),
        1 | 2 if scanner.one_of(&[':']).is_some() => (number, scanner.number(2, 2)?),
        1 | 2 => (number, 0),
        _ => return None,
    };
    // No zone is further out, so 09:00-17:00 is a span and not an offset.
    let plausible = hours <= 14 && minutes < 60 && scanner.0.is_empty();
    FixedOffset::east_opt(sign * (hours * 3600 + minutes * 60) as i32).filter(|_| plausible)
}

/// `26:30`, `26:30:15.5` or `PT26H30M`, with or without a sign.
pub(super) fn duration(text: &str) -> Option<TimeDelta> {
    let text = narrowed(text);
    let (negative, unsigned) = split_sign(&text);
    let mut scanner = Scanner(unsigned);
    let length = if scanner.one_of(&['P']).is_some() {
        iso_duration(&mut scanner)?
    } else {
        let hours = i64::from(scanner.number(1, 9)?);
        let (minutes, seconds, nanos) = scanner.after_hours()?;
        TimeDelta::new(hours * 3600 + i64::from(minutes * 60 + seconds), nanos)?
    };
    scanner
        .0
        .is_empty()
        .then(|| if negative { -length } else { length })
}

fn iso_duration(scanner: &mut Scanner<'_>) -> Option<TimeDelta> {
    let mut total = None;
    for (letter, seconds) in [('D', 86_400), ('H', 3600), ('M', 60), ('S', 1)] {
        // Before the T, an M would be months.
        if letter == 'H' && scanner.one_of(&['T']).is_none() {
            break;
        }
        let mut ahead = Scanner(scanner.0);
        if let Some(count) = ahead.number(1, 9)
            && let Some(nanos) = if letter == 'S' {
                ahead.fraction()
            } else {
                Some(0)
            }
            && ahead.one_of(&[letter]).is_some()
        {
            total = Some(
                total.unwrap_or(TimeDelta::zero())
                    + TimeDelta::new(i64::from(count) * seconds, nanos)?,
            );
            *scanner = ahead;
        }
    }
    total
}
