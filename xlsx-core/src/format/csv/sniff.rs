//! Finds the separator from a file's opening lines.
//!
//! Each candidate is tried on them. The one that makes the longest and most even table wins,
//! unless it shows up only where prose or numbers would have it anyway.

use std::cmp::Reverse;

use super::dialect::Dialect;
use super::record::{Record, Stop, find_or_line_end};
use crate::error::{Error, ErrorKind, Result};

const CANDIDATES: [u8; 4] = *b"\t,;|";
/// Enough for a hundred title lines to be outnumbered by the table.
const MOST_RECORDS: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub(super) text: &'a str,
    pub(super) is_whole: bool,
}

/// A record that is not blank, as one candidate reads it.
struct Line<'a> {
    text: &'a str,
    /// Its number of fields; 1 if its quotes do not fit the candidate.
    width: usize,
    /// Whether every field but the first is quoted or starts with a space.
    spaced: bool,
    follows_blank: bool,
}

impl<'a> Sample<'a> {
    fn lines(self, separator: u8) -> Vec<Line<'a>> {
        let (mut rest, mut record, mut lines) = (self.text, Record::default(), Vec::new());
        let mut follows_blank = false;
        while !rest.is_empty() && lines.len() < MOST_RECORDS {
            let bytes = rest.as_bytes();
            let parsed = record.parse(bytes, self.is_whole, Dialect::new(separator), usize::MAX);
            let (length, width) = match parsed {
                Ok(length) if cuts_quoted_field(&record, bytes) => (length, 1),
                Ok(length) => (length, record.width),
                // A header that is longer than the sample still shows its separator.
                Err(Stop::Incomplete(_)) if !lines.iter().any(Line::is_split) => {
                    (rest.len(), record.width.max(1))
                }
                Err(Stop::Incomplete(_)) => break,
                Err(Stop::UnclosedQuote(_)) => {
                    (find_or_line_end(bytes, 0, b'\n'), record.width + 1)
                }
                Err(_) => (find_or_line_end(bytes, 0, b'\n'), 1),
            };
            let mut later = record.fields.iter().filter(|field| field.column > 0);
            let spaced = later
                .all(|field| matches!(bytes[..=field.bytes.start], [.., b'"', _] | [.., b' ']));
            let text = rest[..length].trim_matches([' ', '\r', '\n']);
            if !text.is_empty() {
                lines.push(Line {
                    text,
                    width,
                    spaced,
                    follows_blank,
                });
            }
            follows_blank = text.is_empty();
            rest = &rest[length..];
        }
        lines
    }
}

/// Whether a field holds the start of another candidate's quoted field, as `a;"b` of `a;"b,c"`.
fn cuts_quoted_field(record: &Record, text: &[u8]) -> bool {
    let mut unquoted = record.fields.iter().filter(|field| !field.escaped);
    unquoted.any(|field| {
        let field = &text[field.bytes.clone()];
        // Quotes that pair up inside the field cut nothing: `said, "hi"`, `["a","b"]`.
        let mut unpaired = memchr::memrchr_iter(b'"', field).step_by(2);
        unpaired.any(|quote| {
            let before = field[..quote].iter().rfind(|&&byte| byte != b' ');
            before.is_some_and(|byte| CANDIDATES.contains(byte))
        })
    })
}

impl Line<'_> {
    fn is_split(&self) -> bool {
        self.width > 1
    }

    /// What stands on either side of each separator.
    fn neighbours(&self, separator: u8) -> impl Iterator<Item = (Option<u8>, Option<u8>)> {
        let bytes = self.text.as_bytes();
        memchr::memchr_iter(separator, bytes)
            .map(|at| (bytes[..at].last().copied(), bytes.get(at + 1).copied()))
    }

    /// Whether it is one number with a decimal comma, such as `-1.234,5 €`.
    fn is_decimal(&self) -> bool {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let number = self.text.trim_start_matches(['-', '+']);
        let number = number.trim_end_matches(['%', '€', ' ']);
        number.split_once(',').is_some_and(|(whole, fraction)| {
            let mut groups = whole.split(['.', ' ', '\u{a0}']);
            groups.next().is_some_and(is_digits)
                && groups.all(|group| group.len() == 3 && is_digits(group))
                && is_digits(fraction)
        })
    }
}

/// The table that one candidate makes of the sample.
struct Reading {
    separator: u8,
    /// One for each of the table's lines that is split, and one more if it has the usual width.
    score: usize,
    look: Look,
}

/// Where a candidate stands in the lines that it splits, from the least telling place to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    /// Only between digits or before a space, as in `1,5`.
    Decimal,
    /// Only before a space, as in `Smith, John`; for a tab, only beside another separator.
    Punctuation,
    Separator,
    /// Nobody types a tab into a cell.
    Tab,
}

impl Reading {
    /// `None` if the lines make no table.
    fn new(separator: u8, lines: &[Line<'_>]) -> Option<Self> {
        let usual = usual_width(lines)?;
        // A title may be split too, but the line after it seldom is.
        let pair = lines
            .windows(2)
            .position(|pair| pair.iter().all(Line::is_split));
        let table = &lines[pair.or_else(|| lines.iter().position(Line::is_split))?..];
        let split = table.iter().filter(|line| line.is_split()).count();
        let even = table.iter().filter(|line| line.width == usual).count();
        // Semicolons and bars also join lists of any length inside one cell.
        let joins_lists = matches!(separator, b';' | b'|');
        let agreeing = if joins_lists { even } else { split };
        let holds = split == table.len() || (agreeing > 1 && split * 2 >= table.len());
        let look = look(separator, table);
        // The small print below a short table may have more lines than the table.
        let footer = table.iter().find(|line| !line.is_split());
        let ends_at_footer = pair.is_some()
            && table[0].width == table[1].width
            && look >= Look::Separator
            && footer.is_some_and(|line| line.follows_blank || !joins_lists);
        (holds || ends_at_footer || lines[0].is_split()).then_some(Self {
            separator,
            score: split + even,
            look,
        })
    }
}

fn usual_width(lines: &[Line<'_>]) -> Option<usize> {
    let split = lines.iter().filter(|line| line.is_split());
    let mut widths: Vec<_> = split.map(|line| line.width).collect();
    widths.sort_unstable();
    let runs = widths.chunk_by(|left, right| left == right);
    runs.max_by_key(|run| run.len()).map(|run| run[0])
}

fn look(separator: u8, table: &[Line<'_>]) -> Look {
    let split = table.iter().filter(|line| line.is_split());
    let mut places = split.flat_map(|line| line.neighbours(separator));
    if separator == b'\t' {
        // Exports pad fields with a tab, to align them or to keep Excel from making numbers of them.
        let is_border = |byte| matches!(byte, None | Some(b',' | b';'));
        let pads = places.all(|(before, after)| is_border(before) || is_border(after));
        return if pads { Look::Punctuation } else { Look::Tab };
    }
    let mut look = Look::Punctuation;
    for neighbours in places {
        match neighbours {
            (Some(b'0'..=b'9'), Some(b'0'..=b'9')) if separator == b',' => look = Look::Decimal,
            (_, Some(b' ')) => {}
            _ => return Look::Separator,
        }
    }
    look
}

pub(super) fn dialect(sample: Sample<'_>) -> Result<Dialect> {
    let mut readings = Vec::new();
    for separator in CANDIDATES {
        if memchr::memchr(separator, sample.text.as_bytes()).is_none() {
            continue;
        }
        let lines = sample.lines(separator);
        if separator == b',' && is_column_of_decimals(&lines) {
            // Semicolons go with decimal commas, and tell the typed layer to expect them.
            return Ok(one_column(b';'));
        }
        readings.extend(Reading::new(separator, &lines));
    }
    readings.sort_by_key(|reading| Reverse((reading.score, reading.look)));
    let Some((best, others)) = readings.split_first() else {
        return Ok(one_column(b','));
    };
    let rival = others.iter().find(|other| {
        let is_more_telling = best.look < Look::Separator && other.look > best.look;
        (other.score, other.look) == (best.score, best.look)
            || (is_more_telling && other.look >= Look::Separator && other.score * 2 > best.score)
    });
    match rival {
        None => Ok(Dialect::new(best.separator)),
        Some(rival) if best.look == Look::Decimal => Ok(Dialect::new(rival.separator)),
        Some(rival) => Err(ambiguous(best.separator, rival.separator)),
    }
}

/// Whether commas appear only as in `price`, `1,5`, `2`, `3,25`.
fn is_column_of_decimals(lines: &[Line<'_>]) -> bool {
    let has_other = |line: &Line<'_>| line.text.contains(['\t', ';', '|']);
    let mut split = lines.iter().filter(|line| line.is_split()).peekable();
    split.peek().is_some()
        && split.all(Line::is_decimal)
        && !lines.iter().all(Line::is_split)
        && !lines.iter().any(has_other)
}

fn one_column(separator: u8) -> Dialect {
    Dialect {
        one_column: true,
        ..Dialect::new(separator)
    }
}

fn ambiguous(one: u8, other: u8) -> Error {
    let message = format!(
        "the fields could be separated by {:?} or by {:?}; say which with the separator option, \
         or with a first line of sep= and the separator",
        char::from(one),
        char::from(other),
    );
    Error::new(ErrorKind::InvalidOption, message)
}

/// Whether the file puts a space after every separator.
pub(super) fn is_spaced(sample: Sample<'_>, dialect: Dialect) -> bool {
    let pair = [dialect.separator, b' '];
    dialect.separator != b' '
        && memchr::memmem::find(sample.text.as_bytes(), &pair).is_some()
        && sample
            .lines(dialect.splitter())
            .iter()
            .all(|line| line.spaced)
}
