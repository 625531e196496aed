//! Tells text that a spreadsheet would run when it opens the CSV.

#[inline]
pub(super) fn would_run(text: &str) -> bool {
    match text.as_bytes().first() {
        Some(b'=' | b'@' | b'\t' | b'\r') => true,
        Some(b'+') => !is_number(&text[1..]) && !is_phone_number(&text[1..]),
        Some(b'-') => !is_number(&text[1..]),
        _ => false,
    }
}

/// The same for a number under its format. `-$5.00` stays, but a format can spell any text.
pub(super) fn formatted_would_run(text: &str) -> bool {
    let calls_or_combines = |it: char| it.is_control() || "=@|!([&+*^".contains(it);
    let unsigned = || text.strip_prefix(['-', '+']);
    would_run(text) && unsigned().is_none_or(|rest| rest.contains(calls_or_combines))
}

/// Such as `1,234.5`, `1 234,5`, `1e-3` and `12%`.
fn is_number(text: &str) -> bool {
    let text = text.strip_suffix('%').unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    has_only_digits_and(mantissa, ".,' \u{a0}\u{202f}") && exponent.parse::<i16>().is_ok()
}

fn is_phone_number(text: &str) -> bool {
    has_only_digits_and(text, " \u{a0}-./()")
}

fn has_only_digits_and(text: &str, marks: &str) -> bool {
    let is_digit = |it: char| it.is_ascii_digit();
    text.contains(is_digit) && text.chars().all(|it| is_digit(it) || marks.contains(it))
}
