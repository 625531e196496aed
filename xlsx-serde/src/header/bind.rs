//! Gives each field of a plan its column in a sheet.

use std::collections::HashMap;

use xlsx_core::{Extra, FileFormat, Result, Row, Sheet, Value};

use super::search::{self, Candidate, OPENING_ROWS};
use super::{Header, complaint};
use crate::convert::Mark;
use crate::options::HeaderChoice;
use crate::plan::{Asks, Field, Plan, Reach};
use crate::schema::{Place, Source};

/// Binds the plan, and returns the sheet at or before its first row of data.
pub(crate) fn bind(plan: &mut Plan, sheet: Sheet, row: &mut Row) -> Result<Sheet> {
    let mut sheet = with_extras(plan, sheet);
    let format = sheet.workbook().format();
    plan.sheet = sheet.name().to_owned();
    plan.is_csv = matches!(format, FileFormat::Csv { .. });
    place_fields(plan, sheet.range().map_or(0, |range| range.first().column));

    let found = find_header(plan, &mut sheet, row)?;
    plan.header = Header::new(found.row_number, &found.headings);
    plan.header_width = found.width;
    for (field, best) in plan.fields.iter_mut().zip(&found.matches) {
        field.column = field
            .column
            .or(best.map(|best| found.headings[best.heading].column));
    }
    if !found.is_complete {
        return Err(complaint::missing_columns(plan, &sheet));
    }
    complaint::refuse_rivals(plan, &found)?;
    complaint::refuse_header_as_letters(plan)?;
    set_leftovers(plan);
    let has_map = plan
        .fields
        .iter()
        .any(|field| field.reach == Reach::Leftovers);
    if !has_map && !plan.headed_leftovers.is_empty() && plan.root.denies_unknown() {
        return Err(complaint::unknown_columns(plan));
    }
    if let FileFormat::Csv { separator } = format {
        learn_decimal_mark(plan, separator, &mut sheet, row)?;
    }
    Ok(sheet)
}

fn with_extras(plan: &mut Plan, mut sheet: Sheet) -> Sheet {
    sheet.rewind();
    let takes = |source| plan.fields.iter().any(|field| field.source == source);
    let extras = [
        (Extra::Comments, takes(Source::Comment)),
        (Extra::Hyperlinks, takes(Source::Hyperlink)),
        (Extra::Formulas, takes(Source::Formula)),
        (
            Extra::FillMerged,
            plan.fields.iter().any(|field| field.rules.fill_merged),
        ),
    ];
    let fills_merged = extras[3].1;
    for field in &mut plan.fields {
        // If no field asks for copies, any that arrive were asked for on the sheet, for all.
        field.rules.fill_merged |= !fills_merged;
        let rules = &field.rules;
        let has_rules = rules.verbatim
            || !rules.blanks.is_empty()
            || rules.date_system.is_some()
            || field.serial_is_date;
        field.is_plain_but_for_copies = field.source == Source::Value && !has_rules;
        field.is_plain = field.is_plain_but_for_copies && !fills_merged;
    }
    extras
        .into_iter()
        .filter(|extra| extra.1)
        .fold(sheet, |sheet, extra| sheet.with(extra.0))
}

/// Sets the columns that go by position. Without a header, that is all of them.
fn place_fields(plan: &mut Plan, first_column: u32) {
    let mut next = first_column;
    // Fields that name one column, as a value and its comment do, still share it.
    let mut named = HashMap::new();
    for field in &mut plan.fields {
        if plan.header_choice == HeaderChoice::Absent && field.goes_by_name() {
            let (name, is_value) = (&field.names[0].loose, field.source == Source::Value);
            if let Some(&(column, was_value)) = named.get(name)
                && !(is_value && was_value)
            {
                (field.place, field.column) = (Some(Place::Column(column)), Some(column));
                continue;
            }
            named.insert(name.clone(), (next, is_value));
            field.place = Some(Place::Column(next));
        }
        field.column = field.place.map(|place| match place {
            Place::Index(index) => first_column.saturating_add(index),
            Place::Column(column) => column,
        });
        next = field.column.map_or(next, |column| column.saturating_add(1));
    }
}

fn find_header(plan: &Plan, sheet: &mut Sheet, row: &mut Row) -> Result<Candidate> {
    if let Some(table) = sheet
        .table()
        .filter(|_| plan.header_choice == HeaderChoice::Search)
    {
        return Ok(search::of_table(plan, table));
    }
    if plan.fields.iter().any(Field::goes_by_name) {
        return search::by_names(plan, sheet, row);
    }
    // Columns that the options chose stand in for names, so the header is still there.
    let has_header = plan
        .fields
        .iter()
        .any(|field| field.reach == Reach::Leftovers || !field.names.is_empty());
    let row_number = match plan.header_choice {
        HeaderChoice::Row(number) => Some(number),
        HeaderChoice::Search if has_header => search::by_width(sheet, row)?,
        _ => None,
    };
    row_number.map_or_else(
        || Ok(Candidate::headless()),
        |number| search::at(number, sheet, row),
    )
}

fn set_leftovers(plan: &mut Plan) {
    let mut taken: Vec<_> = plan
        .fields
        .iter()
        .filter_map(|field| field.column)
        .collect();
    taken.sort_unstable();
    let headed = plan
        .header
        .columns()
        .enumerate()
        .map(|(place, (column, _))| (column, Some(place)));
    plan.headed_leftovers = headed
        .filter(|entry| taken.binary_search(&entry.0).is_err())
        .collect();
    taken.extend(plan.headed_leftovers.iter().map(|entry| entry.0));
    taken.sort_unstable();
    plan.spoken_for = taken;
}

/// Semicolons mostly come from places that write a decimal comma, but not always. With another
/// separator, a decimal comma only puts `1.500` in doubt.
fn learn_decimal_mark(
    plan: &mut Plan,
    separator: char,
    sheet: &mut Sheet,
    row: &mut Row,
) -> Result<()> {
    let numeric = || {
        plan.fields
            .iter()
            .filter(|field| matches!(field.asks, Asks::Number | Asks::Anything))
    };
    if !numeric().any(|field| field.rules.mark == Mark::Assumed) {
        return Ok(());
    }
    let is_numeric = |column| {
        numeric().any(|field| {
            field.rules.mark == Mark::Assumed
                && (field.reach != Reach::One || field.column == Some(column))
        })
    };
    let (mut point, mut comma, mut comma_elsewhere) = (false, false, false);
    let mut rows_left = OPENING_ROWS;
    while rows_left > 0 && sheet.read_row(row)? {
        if row.number() <= plan.header.row_number() {
            continue;
        }
        rows_left -= 1;
        for cell in row.cells() {
            let Value::Text(text) = cell.value() else {
                continue;
            };
            // In another column, 1.2 may be a version or a day and month.
            match Mark::shown_by(text) {
                Some(Mark::Point) => point |= is_numeric(cell.position().column),
                Some(_) if is_numeric(cell.position().column) => comma = true,
                Some(_) => comma_elsewhere |= text.contains(','),
                None => {}
            }
        }
    }
    sheet.rewind();
    let mark = match (point, comma) {
        (false, true) if separator != ';' => Mark::Unknown,
        _ if separator != ';' => Mark::Assumed,
        (true, false) => Mark::Point,
        (false, _) if comma || comma_elsewhere => Mark::Comma,
        _ => Mark::Unknown,
    };
    let unset = plan
        .fields
        .iter_mut()
        .filter(|field| field.rules.mark == Mark::Assumed);
    unset.for_each(|field| field.rules.mark = mark);
    Ok(())
}
