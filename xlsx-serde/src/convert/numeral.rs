//! Numbers that are stored as text: decimal marks, grouping and exponents.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use xlsx_core::Reason;

/// What is known of the decimal mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Mark {
    /// The point, though nobody has said so: `1,234` is ambiguous.
    #[default]
    Assumed,
    /// The comma is as likely: `1.234` is ambiguous too.
    Unknown,
    Point,
    Comma,
}

impl Mark {
    /// The mark under which alone the text is a number.
    pub(crate) fn shown_by(text: &str) -> Option<Self> {
        let text = narrowed(undecorated(text));
        match (respell(&text, b'.'), respell(&text, b',')) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }
}

/// The number as Rust spells it: `-1234.5`, `1e3`.
pub(super) fn read(text: &str, mark: Mark) -> Result<Cow<'_, str>, Reason> {
    if is_plain(text, mark) {
        return Ok(text.into());
    }
    let text = narrowed(text);
    let (own, other) = if mark == Mark::Comma {
        (b',', b'.')
    } else {
        (b'.', b',')
    };
    let Some(numeral) = respell(&text, own) else {
        return Err(why_not(&text, other));
    };
    let in_doubt = match mark {
        Mark::Assumed => text.contains(','),
        Mark::Unknown => text.contains([',', '.']),
        Mark::Point | Mark::Comma => false,
    };
    if in_doubt && respell(&text, other).is_some() {
        return Err(Reason::DecimalMark);
    }
    Ok(numeral.into())
}

/// Whether the text is digits with at most a minus and a point that is not in doubt.
fn is_plain(text: &str, mark: Mark) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let whole = unsigned
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    match &unsigned[whole..] {
        _ if whole == 0 => false,
        [] => true,
        [b'.', fraction @ ..] => {
            matches!(mark, Mark::Assumed | Mark::Point)
                && !fraction.is_empty()
                && fraction.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

fn why_not(text: &str, other_mark: u8) -> Reason {
    let bare = undecorated(text);
    if respell(text, other_mark).is_some() {
        Reason::DecimalMark
    } else if respell(bare, b'.')
        .or_else(|| respell(bare, b','))
        .is_some()
    {
        Reason::DecoratedNumber
    } else {
        Reason::NotANumber
    }
}

/// The text without currency signs, percent signs, brackets and signs around it.
fn undecorated(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '%' | '(' | ')' | '-' | '$' | '¢'..='¥' | '₠'..='₿')
    })
}

/// Full-width digits and signs, and the typographic minus, space and apostrophe, as ASCII.
pub(super) fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |c: char| match c {
        '\u{2212}' => '-',
        '\u{2019}' => '\'',
        // Not all of NFKC, which would make 102 of 10².
        '\u{ff01}'..='\u{ff5e}' | '\u{ffe0}'..='\u{ffe6}' => {
            std::iter::once(c).nfkc().next().unwrap_or(c)
        }
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

/// The number under one decimal mark, if it is well formed.
fn respell(text: &str, mark: u8) -> Option<String> {
    let (negative, unsigned) = split_sign(text);
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i16>().ok()?)),
        None => (unsigned, None),
    };
    let (whole, fraction) = mantissa
        .split_once(char::from(mark))
        .unwrap_or((mantissa, ""));
    if whole.len() + fraction.len() == 0 || !is_digits(fraction) || !is_grouped_well(whole) {
        return None;
    }
    let mut numeral = String::with_capacity(text.len() + 1);
    numeral.push_str(if negative { "-" } else { "" });
    numeral.push_str(if whole.is_empty() { "0" } else { "" });
    numeral.extend(whole.chars().filter(char::is_ascii_digit));
    if !fraction.is_empty() {
        numeral.extend([".", fraction]);
    }
    if let Some(exponent) = exponent {
        numeral += &format!("e{exponent}");
    }
    Some(numeral)
}

pub(super) fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the text is digits: alone, in threes with one kind of separator, or as in India's
/// `12,34,567`.
fn is_grouped_well(whole: &str) -> bool {
    let Some(separator) = whole.chars().find(|c| !c.is_ascii_digit()) else {
        return true;
    };
    let is_grouped_by = |size: usize| {
        let is_group = |group: &str, size| group.len() == size && is_digits(group);
        let mut groups = whole.split(separator);
        groups
            .next()
            .is_some_and(|first| (1..=size).contains(&first.len()) && !first.starts_with('0'))
            && groups.next_back().is_some_and(|last| is_group(last, 3))
            && groups.all(|group| is_group(group, size))
    };
    matches!(separator, ',' | '.' | ' ' | '\'') && is_grouped_by(3)
        || separator == ',' && is_grouped_by(2)
}

/// The sign and size of a numeral from [`read`]; `None` if it is past 128 bits.
pub(super) fn whole(numeral: &str, verbatim: bool) -> Result<Option<(bool, u128)>, Reason> {
    /// From this many digits on, Excel shows and exports a number with an exponent.
    const SHORTENED_FROM: i64 = 12;
    let (negative, unsigned) = split_sign(numeral);
    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let digits = digits.trim_start_matches('0');
    if digits.is_empty() {
        return Ok(Some((false, 0)));
    }
    let zeros = exponent.parse::<i64>().map_err(|_| Reason::NotANumber)? - fraction.len() as i64;
    let length = digits.len() as i64 + zeros;
    let (kept, dropped) = digits.split_at(length.clamp(0, digits.len() as i64) as usize);
    if dropped.bytes().any(|digit| digit != b'0') {
        return Err(Reason::NotWhole);
    }
    let scale = 10u128.checked_pow(zeros.max(0) as u32);
    let size = kept
        .parse::<u128>()
        .ok()
        .zip(scale)
        .and_then(|(kept, scale)| kept.checked_mul(scale));
    if size.is_some() && zeros > 0 && length >= SHORTENED_FROM && !verbatim {
        return Err(Reason::LostDigits);
    }
    Ok(size.map(|size| (negative, size)))
}
