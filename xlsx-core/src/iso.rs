//! Dates, times and durations that a file spells out, as XML Schema does.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, SubsecRound};

use crate::batch::Stored;

/// Reads `2024-03-15`, `2024-03-15T08:30:00.5`, `08:30` or `PT26H30M`, to the millisecond.
///
/// A `Z` is passed over. Any other zone gives `None`: a cell cannot hold one.
pub(crate) fn parse(text: &str) -> Option<Stored> {
    let text = text.trim_ascii();
    if text.trim_start_matches('-').starts_with('P') {
        return duration_millis(text).map(Stored::DurationMillis);
    }
    let text = text.strip_suffix('Z').unwrap_or(text);
    if text.as_bytes().get(4) != Some(&b'-') {
        let time: NaiveTime = text.trim_start_matches('T').parse().ok()?;
        return Some(Stored::Time(time.round_subsecs(3)));
    }
    date_time(text).map(Stored::DateTime)
}

fn date_time(text: &str) -> Option<NaiveDateTime> {
    let (day, time) = text.split_at_checked(10)?;
    let field = |digits: &[u8]| {
        digits.iter().try_fold(0, |sum, digit| {
            Some(sum * 10 + char::from(*digit).to_digit(10)?)
        })
    };
    let [year @ .., b'-', m1, m2, b'-', d1, d2] = day.as_bytes() else {
        return None;
    };
    let day = NaiveDate::from_ymd_opt(
        field(year)? as i32,
        field(&[*m1, *m2])?,
        field(&[*d1, *d2])?,
    )?;
    let time = if time.is_empty() {
        NaiveTime::MIN
    } else {
        time.strip_prefix(['T', ' '])?.parse().ok()?
    };
    Some(day.and_time(time).round_subsecs(3))
}

/// Years and months have no fixed length, so they must be zero.
fn duration_millis(text: &str) -> Option<i64> {
    let (sign, text) = text
        .strip_prefix('-')
        .map_or((1.0, text), |rest| (-1.0, rest));
    let text = text
        .strip_prefix('P')
        .filter(|rest| rest.ends_with(char::is_alphabetic) && !rest.ends_with('T'))?;
    let (days, clock) = text.split_once('T').unwrap_or((text, ""));
    let mut seconds = 0.0;
    for (piece, in_clock) in [(days, false), (clock, true)] {
        for term in piece.split_inclusive(|unit: char| unit.is_ascii_uppercase()) {
            let (amount, unit) = term.split_at_checked(term.len() - 1)?;
            let amount: f64 = amount.parse().ok()?;
            seconds += amount
                * match (unit, in_clock) {
                    ("Y" | "M", false) if amount == 0.0 => 0.0,
                    ("D", false) => 86_400.0,
                    ("H", true) => 3_600.0,
                    ("M", true) => 60.0,
                    ("S", true) => 1.0,
                    _ => return None,
                };
        }
    }
    (seconds.abs() < 1e12).then(|| (sign * seconds * 1000.0).round() as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads_to_the_millisecond() {
        for (text, expected) in [
            ("2024-03-15", "DateTime(2024-03-15T00:00:00)"),
            ("2024-03-15T08:30:59.9999Z", "DateTime(2024-03-15T08:31:00)"),
            ("08:30", "Time(08:30:00)"),
            ("T08:30:01.25", "Time(08:30:01.250)"),
            ("P1DT2H30M0.5S", "DurationMillis(95400500)"),
            ("-PT01H00M00S", "DurationMillis(-3600000)"),
        ] {
            assert_eq!(format!("{:?}", parse(text).unwrap()), expected);
        }
    }

    #[test]
    fn what_a_cell_cannot_hold_is_not_read() {
        for text in [
            "",
            "P",
            "PT",
            "P1M",
            "PT1",
            "2024-02-30",
            "2024-03-15T08:30:00+02:00",
            "2024-é3-15",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
