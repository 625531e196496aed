//! Splits a format code into tokens (ECMA-376 18.8.31). Any text is a code; nothing fails.

/// Excel accepts 255 characters. Reading no further bounds the work and the output.
const MAX_CODE_CHARS: usize = 255;

/// `General`, and the translations that some producers leave in the file.
const GENERAL: [&str; 6] = [
    "General",
    "Standard",
    "G/標準",
    "G/通用格式",
    "G/표준",
    "Основной",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    SectionEnd,
    /// Text that is quoted or escaped.
    Literal(&'a str),
    /// A character with no meaning of its own, such as `/`, `4` or `$`.
    Plain(char),
    /// `0`, `#` or `?`.
    Digit(Placeholder),
    Point,
    Comma,
    Percent,
    /// `E+` or `E-`.
    Exponent,
    /// `@`
    Text,
    General,
    /// A run of one date letter, and its length.
    Date(Unit, u8),
    /// `[h]`, `[mm]` and the like.
    Elapsed(Unit, u8),
    /// `.00` after seconds, and the number of zeros.
    Subsecond(u8),
    /// `AM/PM`, as the words for before and after noon.
    Meridiem(&'a str, &'a str),
    Condition(Condition),
    /// `[$€-407]`, as the symbol and the locale.
    Locale(&'a str, &'a str),
    /// A colour, a fill, or another mark that leaves the text as it is.
    Ignored,
}

/// What stands in where the number has no digit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Placeholder {
    Zero,
    Nothing,
    Space,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Year,
    BuddhistYear,
    Era,
    EraYear,
    Month,
    Day,
    /// `aaa`, the weekday in East Asian formats.
    Weekday,
    Hour,
    Minute,
    Second,
}

/// `[>=100]`, as the outcomes of comparing with the bound that it accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Condition {
    pub(super) below: bool,
    pub(super) equal: bool,
    pub(super) above: bool,
    pub(super) bound: f64,
}

impl Condition {
    #[inline]
    pub(super) fn accepts(self, value: f64) -> bool {
        (self.below && value < self.bound)
            || (self.equal && value == self.bound)
            || (self.above && value > self.bound)
    }
}

/// A token, and the part of the code that it stands for.
pub(super) type Spelled<'a> = (Token<'a>, &'a str);

pub(super) fn is_digit((token, _): &Spelled<'_>) -> bool {
    matches!(token, Token::Digit(_))
}

/// What a token shows in a section where it has no role.
pub(super) fn literal<'a>((token, spelling): Spelled<'a>) -> &'a str {
    match token {
        Token::Literal(text) | Token::Locale(text, _) => text,
        Token::Condition(_) | Token::Ignored => "",
        _ => spelling,
    }
}

/// The tokens of a code.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The section's latest date unit, which tells minutes from months.
    last_unit: Option<Unit>,
    /// Whether the section has had a placeholder, which tells an exponent from an era's year.
    has_digit: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Spelled<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut token, spelling) = self.advance()?;
        if let Token::Date(Unit::Month, width @ 1..=2) = token
            && (self.last_unit == Some(Unit::Hour) || self.next_unit() == Some(Unit::Second))
        {
            token = Token::Date(Unit::Minute, width);
        }
        match token {
            Token::Date(unit, _) | Token::Elapsed(unit, _) => self.last_unit = Some(unit),
            Token::Digit(_) => self.has_digit = true,
            Token::SectionEnd => (self.last_unit, self.has_digit) = (None, false),
            _ => {}
        }
        Some((token, spelling))
    }
}

impl<'a> Tokens<'a> {
    pub(super) fn new(code: &'a str) -> Self {
        let cut = code.char_indices().nth(MAX_CODE_CHARS);
        Self {
            rest: cut.map_or(code, |(end, _)| &code[..end]),
            last_unit: None,
            has_digit: false,
        }
    }

    fn next_unit(&self) -> Option<Unit> {
        let mut ahead = self.clone();
        loop {
            match ahead.advance()?.0 {
                Token::Date(unit, _) | Token::Elapsed(unit, _) => return Some(unit),
                Token::SectionEnd => return None,
                _ => {}
            }
        }
    }

    fn advance(&mut self) -> Option<Spelled<'a>> {
        let (token, length) = word(self.rest).or_else(|| self.symbol())?;
        let (spelling, rest) = self.rest.split_at(length);
        self.rest = rest;
        Some((token, spelling))
    }

    /// The token that the first character starts, and its length.
    fn symbol(&self) -> Option<(Token<'a>, usize)> {
        let first = self.rest.chars().next()?;
        let after = &self.rest[first.len_utf8()..];
        let second = &after[..after.chars().next().map_or(0, char::len_utf8)];
        let date = |unit| {
            let width = run(self.rest, first);
            (Token::Date(unit, width as u8), width)
        };
        let enclosed = |close| match after.split_once(close) {
            Some((inside, _)) => (inside, inside.len() + 2),
            None => (after, self.rest.len()),
        };
        Some(match first.to_ascii_lowercase() {
            ';' => (Token::SectionEnd, 1),
            '"' => {
                let (inside, length) = enclosed('"');
                (Token::Literal(inside), length)
            }
            '[' => {
                let (inside, length) = enclosed(']');
                (bracketed(inside), length)
            }
            '\\' => (Token::Literal(second), 1 + second.len()),
            '_' => (Token::Literal(" "), 1 + second.len()),
            '*' => (Token::Ignored, 1 + second.len()),
            '0' => (Token::Digit(Placeholder::Zero), 1),
            '#' => (Token::Digit(Placeholder::Nothing), 1),
            '?' => (Token::Digit(Placeholder::Space), 1),
            '.' | ',' if second == "0" && self.last_unit == Some(Unit::Second) => {
                let zeros = run(after, '0');
                (Token::Subsecond(zeros as u8), 1 + zeros)
            }
            '.' => (Token::Point, 1),
            ',' => (Token::Comma, 1),
            '%' => (Token::Percent, 1),
            '@' => (Token::Text, 1),
            'e' if self.has_digit && matches!(second, "+" | "-") => (Token::Exponent, 2),
            // A choice of calendar.
            'b' if matches!(second, "1" | "2") => (Token::Ignored, 2),
            'y' => date(Unit::Year),
            'b' => date(Unit::BuddhistYear),
            'g' => date(Unit::Era),
            'e' => date(Unit::EraYear),
            'm' => date(Unit::Month),
            'd' => date(Unit::Day),
            'a' if run(self.rest, 'a') >= 3 => date(Unit::Weekday),
            'h' => date(Unit::Hour),
            's' => date(Unit::Second),
            _ => (Token::Plain(first), first.len_utf8()),
        })
    }
}

/// The keyword that the text starts with, and its length.
fn word(text: &str) -> Option<(Token<'_>, usize)> {
    let starts = |word: &str| {
        let start = text.as_bytes().get(..word.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    if !text.starts_with(['a', 'A', 'g', 'G', 'S', 'О', '上']) {
        None
    } else if starts("AM/PM") {
        Some((Token::Meridiem("AM", "PM"), 5))
    } else if starts("A/P") {
        Some((Token::Meridiem(&text[..1], &text[2..3]), 3))
    } else if starts("上午/下午") {
        Some((Token::Meridiem("上午", "下午"), "上午/下午".len()))
    } else {
        let general = GENERAL.into_iter().find(|word| starts(word))?;
        Some((Token::General, general.len()))
    }
}

/// How many times the text starts with an ASCII letter, in either case.
fn run(text: &str, letter: char) -> usize {
    let same = |next: &char| next.eq_ignore_ascii_case(&letter);
    text.chars().take_while(same).count()
}

fn bracketed(inside: &str) -> Token<'_> {
    if let Some(tag) = inside.strip_prefix('$') {
        let (symbol, locale) = tag.split_once('-').unwrap_or((tag, ""));
        return Token::Locale(symbol, locale);
    }
    for (letter, unit) in [('h', Unit::Hour), ('m', Unit::Minute), ('s', Unit::Second)] {
        if !inside.is_empty() && run(inside, letter) == inside.len() {
            return Token::Elapsed(unit, inside.len() as u8);
        }
    }
    let bound = inside.trim_start_matches(['<', '=', '>']);
    let operator = &inside[..inside.len() - bound.len()];
    match bound.trim().parse() {
        Ok(bound) if !operator.is_empty() => Token::Condition(Condition {
            below: operator.contains('<'),
            equal: operator.contains('='),
            above: operator.contains('>'),
            bound,
        }),
        _ => Token::Ignored,
    }
}
