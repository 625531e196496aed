//! Spells a number style as an Excel format code (ODF 1.3 part 3, 16.29).

use std::collections::HashMap;

use super::{attribute, count};
use crate::error::Result;
use crate::xml::{Reader, Tag};

const GENERAL: &str = "General";
/// Excel's codes have at most 255 characters.
const LONGEST_CODE: usize = 1024;
const MOST_DIGITS: u32 = 127;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Percentage,
    /// A time whose largest unit does not wrap around.
    Elapsed,
    Other,
}

impl Family {
    /// `None` for an element that is no number style.
    pub(super) fn of(tag: &Tag<'_>) -> Result<Option<Self>> {
        Ok(match tag.local_name().strip_suffix("-style") {
            Some("percentage") => Some(Self::Percentage),
            Some("time") if attribute(tag, "truncate-on-overflow")?.as_deref() == Some("false") => {
                Some(Self::Elapsed)
            }
            Some("number" | "currency" | "date" | "time" | "text" | "boolean") => Some(Self::Other),
            _ => None,
        })
    }
}

/// Reads the style that the reader has entered. Its conditions name styles that came before it.
pub(super) fn read(
    reader: &mut Reader,
    mut family: Family,
    earlier: &HashMap<String, String>,
) -> Result<String> {
    let (mut sections, mut code) = (String::new(), String::new());
    let mut implied_conditions = [&[">=0", ">0"][..], &["<0"], &["=0"]].into_iter();
    while let Some(tag) = reader.child()? {
        match tag.local_name() {
            "text" | "currency-symbol" => code += &literal(&reader.text()?, family),
            "map" => {
                let condition = attribute(&tag, "condition")?.unwrap_or_default();
                let condition = condition.trim_start_matches("value()").replace("!=", "<>");
                if !implied_conditions
                    .next()
                    .is_some_and(|them| them.contains(&&*condition))
                {
                    sections += &format!("[{condition}]");
                }
                let style = attribute(&tag, "apply-style-name")?.unwrap_or_default();
                sections.extend([earlier.get(&style).map_or(GENERAL, String::as_str), ";"]);
                reader.skip()?;
            }
            "number" => {
                let digits = number(&tag)?;
                code += &with_embedded_text(reader, digits)?;
            }
            _ => {
                code += &placeholder(&tag, &mut family)?;
                reader.skip()?;
            }
        }
        if sections.len() + code.len() > LONGEST_CODE {
            return reader.skip().map(|()| GENERAL.into());
        }
    }
    Ok(sections + &code)
}

fn literal(text: &str, family: Family) -> String {
    let quoted = |text: &str| {
        if text.chars().all(|c| " -:()$".contains(c)) {
            text.to_owned()
        } else {
            format!("\"{}\"", text.replace('"', r#""\"""#))
        }
    };
    match text.split_once('%') {
        Some((before, after)) if family == Family::Percentage => {
            format!("{}%{}", quoted(before), quoted(after))
        }
        _ => quoted(text),
    }
}

fn repeated(tag: &Tag<'_>, name: &str, digit: &str) -> Result<String> {
    Ok(digit.repeat(count(tag, name)?.unwrap_or(0).min(MOST_DIGITS) as usize))
}

fn number(tag: &Tag<'_>) -> Result<String> {
    let zeros = repeated(tag, "min-integer-digits", "0")?;
    let mut code = if attribute(tag, "grouping")?.as_deref() == Some("true") {
        let mut digits = format!("{zeros:#>4}");
        digits.insert(digits.len() - 3, ',');
        digits
    } else if zeros.len() <= 1 && count(tag, "decimal-places")?.is_none() {
        return Ok(GENERAL.into());
    } else {
        format!("{zeros:#>1}")
    };
    let places = repeated(tag, "decimal-places", "0")?.len();
    if places > 0 {
        let fixed = count(tag, "min-decimal-places")?.map_or(places, |fixed| fixed as usize);
        code += &format!(".{:#<places$}", "0".repeat(fixed.min(places)));
    }
    let factor = attribute(tag, "display-factor")?.unwrap_or_default();
    Ok(code + &",".repeat(factor.matches("000").count()))
}

/// Puts in the text that stands between digits, as in `000-0000`.
fn with_embedded_text(reader: &mut Reader, mut code: String) -> Result<String> {
    let whole_digits = code.find('.').unwrap_or(code.len());
    let (mut texts, mut length) = (Vec::new(), 0);
    while let Some(tag) = reader.child()? {
        let from_right = count(&tag, "position")?.unwrap_or(0) as usize;
        let text = literal(&reader.text()?, Family::Other);
        length += text.len() + 1;
        if length <= LONGEST_CODE && code != GENERAL {
            texts.push((whole_digits.saturating_sub(from_right), text));
        }
    }
    texts.sort();
    for (place, text) in texts.iter().rev() {
        code.insert_str(*place, text);
    }
    Ok(code)
}

fn placeholder(tag: &Tag<'_>, family: &mut Family) -> Result<String> {
    let is_long = attribute(tag, "style")?.as_deref() == Some("long");
    let either = |short: &str, long: &str| if is_long { long } else { short }.to_owned();
    Ok(match tag.local_name() {
        "year" => either("yy", "yyyy"),
        "month" if attribute(tag, "textual")?.as_deref() == Some("true") => either("mmm", "mmmm"),
        "month" => either("m", "mm"),
        "day" => either("d", "dd"),
        "day-of-week" => either("ddd", "dddd"),
        unit @ ("hours" | "minutes" | "seconds") => {
            let mut code = either(&unit[..1], &unit[..1].repeat(2));
            if std::mem::replace(family, Family::Other) == Family::Elapsed {
                code = format!("[{code}]");
            }
            match repeated(tag, "decimal-places", "0")?.as_str() {
                "" => code,
                places => format!("{code}.{places}"),
            }
        }
        "am-pm" => "AM/PM".into(),
        "text-content" => "@".into(),
        "boolean" => GENERAL.into(),
        "scientific-number" => {
            let exponent = repeated(tag, "min-exponent-digits", "0")?;
            format!("{}E+{exponent:0>1}", number(tag)?.replace(GENERAL, "0"))
        }
        "fraction" => {
            let whole = count(tag, "min-integer-digits")?.map_or("", |_| "# ");
            let numerator = repeated(tag, "min-numerator-digits", "?")?;
            let denominator = match count(tag, "denominator-value")? {
                Some(value) => value.to_string(),
                None => repeated(tag, "min-denominator-digits", "?")?,
            };
            format!("{whole}{numerator:?>1}/{denominator:?>1}")
        }
        _ => String::new(),
    })
}
