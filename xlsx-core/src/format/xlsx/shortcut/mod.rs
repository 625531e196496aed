//! Knows the common spellings of rows, cells and strings by sight.
//!
//! Every function matches or declines. What it declines, the scanner reads.

mod sight;
mod spelling;

use sight::Sight;
use spelling::Word;
pub(super) use spelling::{Exact, Loose, Spelling};

use super::cell::{CellHead, CellType};
use crate::batch::{Batch, Stored};
use crate::styles::StyleId;

/// A row's number, as it ends the address of each of its cells.
#[derive(Clone, Copy)]
pub(super) struct RowDigits(Word);

impl RowDigits {
    pub(super) fn of(index: u32) -> Option<Self> {
        let (mut rest, mut bits, mut len) = (u64::from(index) + 1, 0, 0);
        while rest > 0 {
            (bits, rest, len) = (
                bits << 8 | (u64::from(b'0') + rest % 10),
                rest / 10,
                len + 1,
            );
        }
        (len <= 8).then(|| Self(Word::new(bits, len)))
    }
}

/// Matches `<row r="12"`, and returns the row's index, its digits and the bytes matched.
#[inline(always)]
pub(super) fn row_number(text: &str) -> Option<(u32, RowDigits, usize)> {
    let mut sight = Sight::new(text, Exact);
    sight.expect(br#"<row r=""#)?;
    let word = sight.word()?;
    let (number, len) = sight.digits()?;
    sight.expect(b"\"")?;
    Some((
        (number as u32).checked_sub(1)?,
        RowDigits(Word::new(word, len)),
        sight.offset_in(text),
    ))
}

/// Matches `<si><t>plain</t></si>`, and returns the text and the bytes matched.
#[inline(always)]
pub(super) fn shared_string(all: &str, spelling: impl Spelling) -> Option<(&str, usize)> {
    let mut sight = Sight::new(all, spelling);
    sight.expect(b"<si>")?;
    let text = text_element(&mut sight, all)?;
    sight.expect(b"</si>")?;
    Some((text, sight.offset_in(all)))
}

#[inline(always)]
fn text_element<'a>(sight: &mut Sight<'a, impl Spelling>, all: &'a str) -> Option<&'a str> {
    (sight.eat(b"<t>") || sight.eat(br#"<t xml:space="preserve">"#)).then_some(())?;
    let text = sight.plain_text(all)?;
    sight.expect(b"</t>").map(|()| text)
}

/// What a run of cells may hold.
#[derive(Clone, Copy)]
pub(super) struct RunRules {
    /// `None` while the row's number is not known.
    pub(super) row: Option<RowDigits>,
    pub(super) longest_text: usize,
    /// Whether formulas are to be kept, which is the scanner's work.
    pub(super) formulas: bool,
}

pub(super) struct Run<'a> {
    /// The bytes matched.
    pub(super) len: usize,
    /// They end with the start tag of a cell whose content is unusual: its name and head.
    pub(super) open_cell: Option<(&'a str, CellHead)>,
}

/// Adds the cells with which the text starts, for as long as they go from left to right.
#[inline(never)]
pub(super) fn cells<'a>(
    all: &'a str,
    spelling: impl Spelling,
    rules: RunRules,
    next_column: &mut u32,
    batch: &mut Batch,
) -> Run<'a> {
    let mut sight = Sight::new(all, spelling);
    let mut column = *next_column;
    let (matched, open_cell) = loop {
        let before = sight;
        let Some(head) = cell_head(&mut sight, rules.row, column) else {
            break (before, None);
        };
        if sight.eat(b">") {
            column = head.column + 1;
            let opened = sight;
            if cell_content(&mut sight, all, head, rules, batch).is_none() {
                let tag =
                    all[before.offset_in(all)..].trim_start_matches(|character| character <= ' ');
                break (opened, Some((&tag[1..spelling.prefix_len() + 2], head)));
            }
        } else if sight.eat(b"/>") {
            column = head.column + 1;
        } else {
            break (before, None);
        }
    };
    *next_column = column;
    Run {
        len: matched.offset_in(all),
        open_cell,
    }
}

/// Matches `<c r="B12" s="3" t="s"`, where each attribute may be absent.
#[inline(always)]
fn cell_head<S: Spelling>(
    sight: &mut Sight<'_, S>,
    row: Option<RowDigits>,
    next_column: u32,
) -> Option<CellHead> {
    const COLUMN_ZZZ: u32 = 18_277;
    let mut head = CellHead {
        column: next_column,
        style: StyleId(0),
        kind: CellType::Number,
    };
    if !S::IS_LOOSE && sight.eat(br#"<c r=""#) {
        head.column = address(sight, row)?;
    } else {
        sight.expect(b"<c")?;
    }
    loop {
        let before = sight.bytes.len();
        if S::IS_LOOSE && sight.eat(br#" r=""#) {
            head.column = address(sight, row)?;
        }
        if sight.eat(br#" s=""#) {
            head.style = style(sight)?;
        }
        if sight.eat(br#" t=""#) {
            head.kind = cell_type(sight)?;
        }
        if !S::IS_LOOSE || sight.bytes.len() == before {
            return (next_column..=COLUMN_ZZZ)
                .contains(&head.column)
                .then_some(head);
        }
    }
}

/// Matches the rest of an `r` attribute that names a cell of this row.
#[inline(always)]
fn address(sight: &mut Sight<'_, impl Spelling>, row: Option<RowDigits>) -> Option<u32> {
    let column = sight.column()?;
    sight.bytes = row?.0.strip(sight.bytes)?;
    sight.expect(b"\"").map(|()| column)
}

#[inline(always)]
fn style(sight: &mut Sight<'_, impl Spelling>) -> Option<StyleId> {
    // A branch that is well predicted is quicker than arithmetic that the next step waits for.
    if let &[digit @ b'0'..=b'9', quote, ..] = sight.bytes
        && quote == sight.spelling.quote()
    {
        return sight.skip(2).map(|()| StyleId(u32::from(digit - b'0')));
    }
    let (style, _) = sight.digits()?;
    sight.expect(b"\"").map(|()| StyleId(style as u32))
}

#[inline(always)]
fn cell_type(sight: &mut Sight<'_, impl Spelling>) -> Option<CellType> {
    if sight.eat(b"s\"") {
        Some(CellType::Shared)
    } else if sight.eat(b"n\"") {
        Some(CellType::Number)
    } else if sight.eat(b"inlineStr\"") {
        Some(CellType::Inline)
    } else if sight.eat(b"str\"") {
        Some(CellType::Text)
    } else {
        let kind = CellType::from_name(sight.bytes.get(..1)?)?;
        sight
            .skip(1)
            .and_then(|()| sight.expect(b"\""))
            .map(|()| kind)
    }
}

/// Matches the content and end tag of a cell, and adds the cell.
///
/// Each arm adds its own: a value that is passed on from several is copied piece by piece.
#[inline(always)]
fn cell_content<'a>(
    sight: &mut Sight<'a, impl Spelling>,
    all: &'a str,
    head: CellHead,
    rules: RunRules,
    batch: &mut Batch,
) -> Option<()> {
    let CellHead {
        column,
        style,
        kind,
    } = head;
    let is_short = |text: &&str| text.len() <= rules.longest_text;
    if kind == CellType::Inline {
        sight.expect(b"<is>")?;
        let text = text_element(sight, all).filter(is_short)?;
        sight.expect(b"</is></c>")?;
        batch.push_text(column, style, text);
        return Some(());
    }
    if !sight.eat(b"<v>") {
        (!rules.formulas).then_some(())?;
        formula(sight)?;
        sight.expect(b"<v>")?;
    }
    if kind == CellType::Number {
        let number = sight.number()?;
        sight.expect(b"</v></c>")?;
        batch.push(column, style, number.into());
    } else if kind == CellType::Text {
        let text = sight.plain_text(all).filter(is_short)?;
        sight.expect(b"</v></c>")?;
        batch.push_text(column, style, text);
    } else {
        let (digits, count) = sight.digits()?;
        sight.expect(b"</v></c>")?;
        match (kind, digits, count) {
            (CellType::Shared, ..) => batch.push(column, style, Stored::Shared(digits as u32)),
            (CellType::Bool, 0..=1, 1) => batch.push(column, style, Stored::Bool(digits == 1)),
            _ => return None,
        }
    }
    Some(())
}

/// Passes an `f` element.
#[inline(always)]
fn formula(sight: &mut Sight<'_, impl Spelling>) -> Option<()> {
    sight.expect(b"<f")?;
    while !sight.eat(b">") {
        if sight.eat(b"/>") {
            return Some(());
        }
        sight.expect(b" ")?;
        sight.skip_to([b'"', b'\'', b'>', b'<'])?;
        sight.expect(b"\"")?;
        sight.skip_to([sight.spelling.quote()])?;
        sight.skip(1)?;
    }
    sight.skip_to([b'<'])?;
    sight.expect(b"</f>")
}
