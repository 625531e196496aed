//! Shows a serial as a date, a time of day or elapsed time.

use chrono::{Datelike, Days, NaiveDate};

use super::locale::Locale;
use super::token::{Spelled, Token, Tokens, Unit, literal};
use crate::date::DateSystem;
use crate::decimal::write_padded;

const DAY_SECONDS: u64 = 86_400;
/// The serial of the year 10000.
const SERIAL_END: f64 = 2_958_466.0;
const BUDDHIST_ERA: i32 = 543;

/// A section such as `d mmm yyyy`, `h:mm AM/PM` or `[h]:mm:ss.00`.
#[derive(Clone)]
pub(super) struct ClockPattern {
    parts: Vec<Part>,
    locale: Locale,
    /// The steps of a second to which the time is rounded before anything is shown.
    ticks: u64,
    twelve_hours: bool,
    has_date: bool,
    has_elapsed: bool,
}

#[derive(Clone, Copy)]
enum Part {
    Char(char),
    /// A character that is shown only after noon, or only before.
    Meridiem(char, bool),
    Field(Unit, u8),
    Elapsed(Unit, u8),
    Subsecond(u8),
}

/// What serial 0 stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Calendar {
    Of(DateSystem),
    From(NaiveDate),
}

/// A day as Excel has them, 0 January and 29 February 1900 included.
#[derive(Clone, Copy, Default)]
struct Day {
    date: (i32, u32, u32),
    /// From Sunday.
    weekday: u32,
}

impl Calendar {
    fn day(self, serial: u64) -> Option<Day> {
        let date = match self {
            Self::Of(DateSystem::From1900) if serial <= 60 => {
                let serial = serial as u32;
                let (month, day) = if serial > 31 {
                    (2, serial - 31)
                } else {
                    (1, serial)
                };
                return Some(Day {
                    date: (1900, month, day),
                    weekday: (serial + 6) % 7,
                });
            }
            Self::Of(system) => system.date_time(serial as f64)?.date(),
            Self::From(start) => start.checked_add_days(Days::new(serial))?,
        };
        Some(Day {
            date: (date.year(), date.month(), date.day()),
            weekday: date.weekday().num_days_from_sunday(),
        })
    }
}

impl ClockPattern {
    pub(super) fn new(tokens: &[Spelled<'_>]) -> Self {
        let tag = tokens.iter().find_map(|(token, _)| match token {
            Token::Locale(_, tag) => Some(*tag),
            _ => None,
        });
        let tag = tag.unwrap_or_default();
        if let Some(code) = Locale::system_format(tag) {
            return Self::new(&Tokens::new(code).collect::<Vec<_>>());
        }
        let mut pattern = Self {
            parts: Vec::new(),
            locale: Locale::new(tag),
            ticks: 1,
            twelve_hours: false,
            has_date: false,
            has_elapsed: false,
        };
        tokens.iter().for_each(|&token| pattern.add(token));
        pattern.parts.shrink_to_fit();
        pattern
    }

    fn add(&mut self, (token, spelling): Spelled<'_>) {
        match token {
            Token::Date(unit, width) => {
                self.has_date |= !matches!(unit, Unit::Hour | Unit::Minute | Unit::Second);
                self.parts.push(Part::Field(unit, width));
            }
            Token::Elapsed(unit, width) => {
                self.has_elapsed = true;
                self.parts.push(Part::Elapsed(unit, width));
            }
            Token::Subsecond(zeros) => {
                self.ticks = self.ticks.max(10u64.pow(zeros.min(3).into()));
                self.parts.extend(spelling.chars().take(1).map(Part::Char));
                self.parts.push(Part::Subsecond(zeros));
            }
            Token::Meridiem(am, pm) => {
                self.twelve_hours = true;
                let words = if am == "AM" {
                    self.locale.names.meridiem
                } else {
                    [am, pm]
                };
                for (word, after_noon) in words.into_iter().zip([false, true]) {
                    let parts = word.chars().map(|it| Part::Meridiem(it, after_noon));
                    self.parts.extend(parts);
                }
            }
            Token::Text | Token::General => {}
            _ => self
                .parts
                .extend(literal((token, spelling)).chars().map(Part::Char)),
        }
    }

    /// `None` if the serial is no date or time.
    pub(super) fn push(&self, out: &mut String, serial: f64, calendar: Calendar) -> Option<()> {
        let may_be_negative = self.has_elapsed || calendar != Calendar::Of(DateSystem::From1900);
        if serial.abs() >= SERIAL_END || (serial < 0.0 && !may_be_negative) {
            return None;
        }
        // Going by way of microseconds keeps float noise from turning a half down.
        let micros = (serial.abs() * (DAY_SECONDS * 1_000_000) as f64 + 0.5) as u64;
        let tick = 1_000_000 / self.ticks;
        let micros = (micros + tick / 2) / tick * tick;
        let (seconds, millis) = (micros / 1_000_000, micros / 1000 % 1000);
        let day = match self.has_date {
            true => calendar.day(seconds / DAY_SECONDS)?,
            false => Day::default(),
        };
        if serial < 0.0 && micros > 0 {
            out.push('-');
        }
        let hour = seconds / 3600 % 24;
        for &part in &self.parts {
            let (number, width) = match part {
                Part::Char(text) => {
                    out.push(text);
                    continue;
                }
                Part::Meridiem(text, after_noon) => {
                    out.extend((after_noon == (hour >= 12)).then_some(text));
                    continue;
                }
                Part::Field(Unit::Hour, width) if self.twelve_hours => {
                    ((hour + 11) % 12 + 1, width.min(2))
                }
                Part::Field(Unit::Hour, width) => (hour, width.min(2)),
                Part::Field(Unit::Minute, width) => (seconds / 60 % 60, width.min(2)),
                Part::Field(Unit::Second, width) => (seconds % 60, width.min(2)),
                Part::Field(unit, width) => match self.date_field(day, unit, width) {
                    Shown::Number(number, width) => (number.into(), width),
                    Shown::Name(name) => {
                        out.push_str(name);
                        continue;
                    }
                },
                Part::Elapsed(Unit::Hour, width) => (seconds / 3600, width),
                Part::Elapsed(Unit::Minute, width) => (seconds / 60, width),
                Part::Elapsed(_, width) => (seconds, width),
                Part::Subsecond(1) => (millis / 100, 1),
                Part::Subsecond(2) => (millis / 10, 2),
                Part::Subsecond(zeros) => {
                    write_padded(out, millis, 3).ok()?;
                    out.extend((3..zeros).map(|_| '0'));
                    continue;
                }
            };
            write_padded(out, number, width.into()).ok()?;
        }
        Some(())
    }

    #[inline]
    fn date_field(&self, Day { date, weekday }: Day, unit: Unit, width: u8) -> Shown {
        let (year, month, day) = date;
        let (names, month_index) = (self.locale.names, month as usize - 1);
        let year_as = |year: i32| match width {
            ..=2 => Shown::Number(year.unsigned_abs() % 100, 2),
            _ => Shown::Number(year.unsigned_abs(), 4),
        };
        match (unit, width) {
            (Unit::Year, _) if !self.locale.buddhist => year_as(year),
            (Unit::Year | Unit::BuddhistYear, _) => year_as(year + BUDDHIST_ERA),
            (Unit::Era, _) => Shown::Name(self.locale.era(date).0[usize::from(width.min(3)) - 1]),
            (Unit::EraYear, _) => Shown::Number(self.locale.era(date).1, width.min(2)),
            (Unit::Month, ..=2) => Shown::Number(month, width),
            (Unit::Month, 3) => Shown::Name(names.short_months[month_index]),
            (Unit::Month, 5) => {
                let name = names.months[month_index];
                Shown::Name(name.split_inclusive(|_| true).next().unwrap_or(name))
            }
            (Unit::Month, _) => Shown::Name(names.months[month_index]),
            (_, ..=2) => Shown::Number(day, width),
            (_, 3) => Shown::Name(names.short_weekdays[weekday as usize]),
            _ => Shown::Name(names.weekdays[weekday as usize]),
        }
    }
}

enum Shown {
    /// With its least width.
    Number(u32, u8),
    Name(&'static str),
}
