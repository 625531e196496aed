//! The cells of a row element, in any spelling (ECMA-376 part 1, 18.3.1.4).

use super::shortcut::{self, Exact, Loose, RowDigits, RunRules};
use super::text;
use crate::batch::{Aside, AsideKind, Batch, Span, Stored};
use crate::error::{Error, Quoted, Result};
use crate::iso;
use crate::limits::Limit;
use crate::number::Number;
use crate::position::{Address, Range};
use crate::styles::StyleId;
use crate::value::ErrorValue;
use crate::xml::{Scanner, Step, Tag, is_true};

/// A cell's `t` attribute.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum CellType {
    #[default]
    Number,
    Shared,
    Inline,
    Text,
    Bool,
    Error,
    Date,
}

impl CellType {
    #[inline]
    pub(super) fn from_name(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"n" | b"" => Self::Number,
            b"s" => Self::Shared,
            b"inlineStr" => Self::Inline,
            b"str" => Self::Text,
            b"b" => Self::Bool,
            b"e" => Self::Error,
            b"d" => Self::Date,
            _ => return None,
        })
    }
}

/// What a cell's start tag says.
#[derive(Clone, Copy)]
pub(super) struct CellHead {
    pub(super) column: u32,
    pub(super) style: StyleId,
    pub(super) kind: CellType,
}

/// The row whose cells are being read.
pub(super) struct RowState {
    index: Option<u32>,
    hidden: bool,
    digits: Option<RowDigits>,
    formulas: bool,
    /// The column of a cell that does not name its own.
    next_column: u32,
}

impl RowState {
    #[inline]
    pub(super) fn new(
        index: Option<u32>,
        hidden: bool,
        digits: Option<RowDigits>,
        formulas: bool,
    ) -> Self {
        Self {
            index,
            hidden,
            digits,
            formulas,
            next_column: 0,
        }
    }

    /// Reads to the end of the row element.
    #[inline]
    pub(super) fn read_cells(
        mut self,
        scanner: &mut Scanner<'_>,
        row: &Tag<'_>,
        batch: &mut Batch,
    ) -> Step<()> {
        let (limits, before) = (
            scanner.limits(),
            batch.cells.len() + batch.asides.len() + batch.rows.len(),
        );
        let longest_text = limits.get(Limit::CellBytes) as usize;
        let mut loose = None;
        loop {
            let rules = RunRules {
                row: self.digits,
                longest_text,
                formulas: self.formulas,
            };
            let run = match loose {
                None => shortcut::cells(scanner.rest(), Exact, rules, &mut self.next_column, batch),
                Some(loose) => {
                    shortcut::cells(scanner.rest(), loose, rules, &mut self.next_column, batch)
                }
            };
            scanner.advance(run.len);
            if let Some((name, head)) = run.open_cell {
                self.read_content(
                    scanner,
                    &Tag {
                        name,
                        attributes: "",
                        is_empty: false,
                    },
                    head,
                    batch,
                )?;
            } else if row.name == "row" && scanner.rest().starts_with("</row>") {
                scanner.advance("</row>".len());
                return Ok(());
            } else if loose.is_none() {
                loose = Some(Loose::like(row));
            } else {
                match scanner.child(row)? {
                    Some(cell) if cell.local_name() == "c" => {
                        let head = self.read_head(&cell, batch)?;
                        self.read_content(scanner, &cell, head, batch)?;
                    }
                    Some(other) => scanner.skip(&other)?,
                    None => return Ok(()),
                }
            }
            // A cell, its formula and a stray address make an entry each.
            let entries = batch.cells.len() + batch.asides.len() + batch.rows.len() - before;
            limits.check(Limit::Columns, entries as u64 / 3)?;
        }
    }

    fn read_head(&mut self, tag: &Tag<'_>, batch: &mut Batch) -> Result<CellHead> {
        let mut head = CellHead {
            column: self.next_column,
            style: StyleId(0),
            kind: CellType::Number,
        };
        for attribute in tag.attributes() {
            let attribute = attribute?;
            match attribute.name {
                "r" => match attribute.value()?.trim_ascii() {
                    "" => {}
                    address => {
                        let address = Address::parse(address).ok_or_else(|| attribute.invalid())?;
                        head.column = address.column.unwrap_or(head.column);
                        if address.row.is_some() && address.row != self.index {
                            self.move_to(address.row, batch);
                        }
                    }
                },
                "s" => head.style = StyleId(attribute.parsed()?.unwrap_or(0)),
                "t" => {
                    head.kind = CellType::from_name(attribute.value()?.trim_ascii().as_bytes())
                        .ok_or_else(|| attribute.invalid())?
                }
                _ => {}
            }
        }
        self.next_column = head.column.saturating_add(1);
        Ok(head)
    }

    /// Follows a cell's own address, where the row has no number or another one.
    fn move_to(&mut self, index: Option<u32>, batch: &mut Batch) {
        match batch.rows.last_mut() {
            Some(start) if self.index.is_none() || start.cells as usize == batch.cells.len() => {
                start.index = index
            }
            _ => batch.start_row(index, self.hidden),
        }
        self.index = index;
        self.digits = index.and_then(RowDigits::of);
    }

    fn read_content(
        &self,
        scanner: &mut Scanner<'_>,
        cell: &Tag<'_>,
        head: CellHead,
        batch: &mut Batch,
    ) -> Step<()> {
        let (mut value, mut has_formula) = (None, false);
        while let Some(child) = scanner.child(cell)? {
            let start = batch.text.len();
            match child.local_name() {
                // A formula's result is never an inline string in `v` (18.18.11).
                "v" if !(has_formula && head.kind == CellType::Inline) => {
                    text::read_plain(scanner, &child, &mut batch.text)?;
                    value = value.or(take_value(head.kind, &mut batch.text, start)?);
                }
                "is" => {
                    text::read_rich(scanner, &child, &mut batch.text)?;
                    value = take_value(CellType::Inline, &mut batch.text, start)?.or(value);
                }
                "f" if self.formulas && !has_formula => {
                    has_formula = true;
                    text::read_plain(scanner, &child, &mut batch.text)?;
                    let kind = formula_kind(&child)?;
                    batch.asides.push(Aside {
                        column: head.column,
                        kind,
                        text: Span::since(start, &batch.text),
                    });
                }
                name => {
                    has_formula |= name == "f";
                    scanner.skip(&child)?;
                }
            }
        }
        if let Some(value) = value.or(has_formula.then_some(Stored::Uncalculated)) {
            batch.push(head.column, head.style, value);
        }
        Ok(())
    }
}

fn formula_kind(formula: &Tag<'_>) -> Result<AsideKind> {
    let kind = match formula.attribute("t")?.as_deref() {
        Some("shared") => formula.parsed("si")?.map(AsideKind::SharedFormula),
        Some("array") => {
            (formula.parsed("ref")?).map(|range: Range| AsideKind::ArrayFormula(range.last()))
        }
        _ => None,
    };
    Ok(kind.unwrap_or(AsideKind::Formula))
}

/// Reads the value at the end of a batch's text, and leaves it there only if it is text.
///
/// A value that does not fit its type is text, so that a field that wants more names the cell.
#[inline]
fn take_value(kind: CellType, text: &mut String, start: usize) -> Result<Option<Stored>> {
    let as_text = Stored::Text(Span::since(start, text));
    let spelled = text[start..].trim_ascii();
    let value = match kind {
        CellType::Inline | CellType::Text => return Ok(Some(as_text)),
        _ if spelled.is_empty() => return Ok(None),
        CellType::Shared => Some(Stored::Shared(
            spelled.parse().map_err(|_| no_string_index(spelled))?,
        )),
        CellType::Number => Number::parse(spelled).map(Stored::from),
        CellType::Bool if is_true(spelled) => Some(Stored::Bool(true)),
        CellType::Bool => {
            (spelled == "0" || spelled.eq_ignore_ascii_case("false")).then_some(Stored::Bool(false))
        }
        CellType::Error => Some(Stored::Error(ErrorValue::from_text(spelled))),
        CellType::Date => iso::parse(spelled).or_else(|| Number::parse(spelled).map(Stored::from)),
    };
    if value.is_some() {
        text.truncate(start);
    }
    Ok(value.or(Some(as_text)))
}

#[cold]
fn no_string_index(spelled: &str) -> Error {
    Error::damaged(format!(
        "{} is no index of a shared string",
        Quoted(spelled)
    ))
}
