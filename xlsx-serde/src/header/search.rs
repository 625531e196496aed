//! Finds the header among a sheet's opening rows.

use xlsx_core::{Result, Row, Sheet, Table};

use super::matching::{Match, Matcher};
use super::stack::Stack;
use super::{Heading, is_filled};
use crate::options::HeaderChoice;
use crate::plan::{Field, Plan};

/// How many rows that are not blank count as a sheet's opening.
pub(super) const OPENING_ROWS: usize = 100;
/// How many rows from a header a field's name may stand and still be part of it.
const NEAR_ROWS: u32 = 2;

/// A row as the header, and how well it would do.
#[derive(Default)]
pub(super) struct Candidate {
    /// 0 if the sheet has no row to offer.
    pub(super) row_number: u32,
    pub(super) headings: Vec<Heading>,
    /// The width of its row.
    pub(super) width: u32,
    /// For each field; empty if no field goes by name.
    pub(super) matches: Vec<Option<Match>>,
    /// Whether it holds every required column, and at least one.
    pub(super) is_complete: bool,
    matched: usize,
    /// Whether a row near it names a field that it does not.
    is_partial: bool,
}

impl Candidate {
    /// No header, where none is needed.
    pub(super) fn headless() -> Self {
        Self {
            is_complete: true,
            ..Self::default()
        }
    }

    fn has_rivals(&self) -> bool {
        self.matches
            .iter()
            .flatten()
            .any(|best| best.rival.is_some())
    }

    /// Where nothing matches, the fullest row is the one to show in the error.
    fn score(&self) -> (bool, usize, usize) {
        let fullness = if self.matched == 0 {
            self.headings.len()
        } else {
            0
        };
        (self.is_complete, self.matched, fullness)
    }
}

/// The best header for fields that go by name. The sheet is left at or before its end.
pub(super) fn by_names(plan: &Plan, sheet: &mut Sheet, row: &mut Row) -> Result<Candidate> {
    let named = || plan.fields.iter().filter(|field| field.place.is_none());
    let deepest = named()
        .flat_map(|field| &field.names)
        .map(|name| name.path.len())
        .max()
        .unwrap_or(1);
    let needs_paths = named().any(|field| {
        field.names.first().is_some_and(|name| name.path.len() > 1)
            || field.is_named && field.names.iter().any(|name| name.path.len() > 1)
    });
    if needs_paths {
        return scan(
            plan,
            Stack::new(deepest, sheet.merged_ranges()?),
            sheet,
            row,
        );
    }
    // Merged ranges cost a pass over the sheet, so they are read only if one row will not do.
    let flat = scan(plan, Stack::new(1, Vec::new()), sheet, row)?;
    let groups_could_decide = deepest > 1 && flat.has_rivals();
    if flat.matched == 0 || flat.is_complete && !flat.is_partial && !groups_could_decide {
        return Ok(flat);
    }
    sheet.rewind();
    let stacked = scan(
        plan,
        Stack::new(deepest.max(2), sheet.merged_ranges()?),
        sheet,
        row,
    )?;
    let merit = |header: &Candidate| (header.score(), !header.has_rivals());
    let is_better = stacked.is_complete && merit(&stacked) > merit(&flat);
    Ok(if is_better { stacked } else { flat })
}

fn scan(plan: &Plan, mut stack: Stack, sheet: &mut Sheet, row: &mut Row) -> Result<Candidate> {
    let matcher = Matcher::new(&plan.fields);
    let wanted = plan
        .fields
        .iter()
        .filter(|field| field.goes_by_name())
        .count();
    let knows_needs = !plan.root.has_unknown_needs();
    // A row number may name the first or the last row of a stacked header.
    let (first, last, mut rows_left) = match plan.header_choice {
        HeaderChoice::Row(number) => (number, number.saturating_add(stack.depth() - 1), usize::MAX),
        _ => (1, u32::MAX, OPENING_ROWS),
    };
    let mut best = Candidate::default();
    let mut sightings = Vec::new();
    while rows_left > 0 && sheet.read_row(row)? && row.number() <= last.saturating_add(NEAR_ROWS) {
        let number = row.number();
        let is_far_above = number.saturating_add(stack.depth() + NEAR_ROWS) <= first;
        if is_far_above || !row.cells().any(is_filled) {
            continue;
        }
        rows_left -= 1;
        let candidate = Candidate {
            width: row.width(),
            ..judge(plan, &matcher, number, stack.push(row))
        };
        let seen = (0..plan.fields.len()).filter(|&field| candidate.matches[field].is_some());
        sightings.extend(seen.map(|field| (number, field)));
        // The first row that will do is the header, unless it is a label such as `Account | 123`
        // above a row with far more. The lower rows of a stacked header may always add to it.
        let is_settled = best.is_complete
            && knows_needs
            && number - best.row_number >= stack.depth()
            && candidate.matched < 2 * best.matched;
        if (first..=last).contains(&number) && !is_settled && candidate.score() > best.score() {
            if candidate.matched == wanted {
                return Ok(candidate);
            }
            best = candidate;
        }
    }
    best.is_partial = sightings.iter().any(|&(number, field)| {
        number.abs_diff(best.row_number) <= NEAR_ROWS
            && matches!(best.matches.get(field), Some(None))
    });
    sheet.rewind();
    Ok(best)
}

fn judge(plan: &Plan, matcher: &Matcher<'_>, row_number: u32, headings: Vec<Heading>) -> Candidate {
    let matches = matcher.matches(&headings);
    let matched = matches.iter().flatten().count();
    let has_column = |field: usize| matches[field].is_some() || plan.fields[field].place.is_some();
    let is_complete = matched > 0 && plan.missing(&has_column).is_empty();
    Candidate {
        row_number,
        headings,
        matches,
        is_complete,
        matched,
        ..Candidate::default()
    }
}

/// The number of the first row that fills over half as many cells as the fullest.
pub(super) fn by_width(sheet: &mut Sheet, row: &mut Row) -> Result<Option<u32>> {
    let mut widths = Vec::new();
    while widths.len() < OPENING_ROWS && sheet.read_row(row)? {
        let width = row.cells().filter(|&cell| is_filled(cell)).count();
        widths.extend((width > 0).then_some((row.number(), width)));
    }
    sheet.rewind();
    let fullest = widths.iter().map(|entry| entry.1).max().unwrap_or(0);
    Ok(widths
        .iter()
        .find(|entry| entry.1 * 2 > fullest)
        .map(|entry| entry.0))
}

/// An Excel table names its columns, even if it does not show them.
pub(super) fn of_table(plan: &Plan, table: &Table) -> Candidate {
    let columns = table.range.columns().zip(&table.columns);
    let headings = columns
        .map(|(column, name)| Heading {
            column,
            path: vec![name.clone()],
        })
        .collect();
    let row_number = if table.has_header {
        table.range.first().row + 1
    } else {
        0
    };
    let mut header = judge(plan, &Matcher::new(&plan.fields), row_number, headings);
    header.is_complete |= !plan.fields.iter().any(Field::goes_by_name);
    header
}

/// One row as the header, whatever it holds.
pub(super) fn at(row_number: u32, sheet: &mut Sheet, row: &mut Row) -> Result<Candidate> {
    let mut header = Candidate {
        row_number,
        ..Candidate::headless()
    };
    while sheet.read_row(row)? && row.number() <= row_number {
        if row.number() == row_number {
            header.headings = Stack::new(1, Vec::new()).push(row);
            header.width = row.width();
            return Ok(header);
        }
    }
    sheet.rewind();
    Ok(header)
}
