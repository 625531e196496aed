//! The errors of a header that does not fit the row type.

use xlsx_core::internal::{Escaped, Quoted};
use xlsx_core::{Error, ErrorKind, Position, Result, Sheet, SheetKind};

use super::search::Candidate;
use super::{Name, loose};
use crate::options::HeaderChoice;
use crate::plan::Plan;
use crate::schema::Place;

/// Names every missing column, what was found in its place, and where else to look.
#[cold]
pub(crate) fn missing_columns(plan: &Plan, sheet: &Sheet) -> Error {
    let mut missing = plan.missing(&|field| plan.fields[field].column.is_some());
    let none_is_required = missing.is_empty();
    if none_is_required {
        missing
            .extend((0..plan.fields.len()).filter(|&field| !plan.fields[field].names.is_empty()));
    }
    let mut names: Vec<&Name> = Vec::new();
    for name in missing.iter().map(|&field| &plan.fields[field].names[0]) {
        if names.iter().all(|listed| listed.loose != name.loose) {
            names.push(name);
        }
    }
    let spare = spare_headers(plan);
    let described: Vec<_> = names
        .iter()
        .map(|name| match near_miss(name, &spare) {
            Some(header) => format!(
                "{} (did you mean {}?)",
                Quoted(&name.label()),
                Quoted(header)
            ),
            None => Quoted(&name.label()).to_string(),
        })
        .collect();
    let problem = match names.len() {
        _ if none_is_required => "found none of the columns",
        1 => "missing column",
        _ => "missing columns",
    };
    let mut message = format!(
        "{}: {problem} {}; {}",
        Escaped(&plan.sheet),
        described.join(", "),
        what_was_found(plan)
    );
    let others = sheet
        .workbook()
        .sheets()
        .iter()
        .filter(|other| other.kind == SheetKind::Worksheet && other.name != plan.sheet);
    let others: Vec<_> = others.map(|other| &*other.name).collect();
    if !others.is_empty() {
        message += &format!("; the workbook's other sheets are {}", list(&others));
    }
    if !none_is_required
        && missing
            .iter()
            .any(|&field| plan.fields[field].is_option && !plan.fields[field].is_chosen)
    {
        message += "; an Option field needs its column unless it has #[serde(default)]";
    }
    Error::new(ErrorKind::MissingColumns, message)
        .with_columns(names.iter().map(|name| name.label()).collect())
}

fn what_was_found(plan: &Plan) -> String {
    let headers: Vec<_> = plan.header.columns().map(|entry| entry.1).collect();
    match plan.header_choice {
        _ if !headers.is_empty() && plan.header.row_number() == 0 => {
            format!("the table has {}", list(&headers))
        }
        _ if !headers.is_empty() => {
            format!("row {} has {}", plan.header.row_number(), list(&headers))
        }
        HeaderChoice::Row(number) => format!("row {number} is empty"),
        _ => "the sheet is empty".to_owned(),
    }
}

/// The headers that no field has taken, each with its loose spelling.
fn spare_headers(plan: &Plan) -> Vec<(&str, String)> {
    const LONGEST: usize = 200;
    let is_spare = |column| plan.fields.iter().all(|field| field.column != Some(column));
    let spare = plan
        .header
        .columns()
        .filter(|&(column, name)| name.len() <= LONGEST && is_spare(column));
    spare.map(|(_, name)| (name, loose(name))).collect()
}

/// The header that is a slip of the finger away, or that holds the name, as `Total (EUR)` does.
fn near_miss<'a>(name: &Name, spare: &[(&'a str, String)]) -> Option<&'a str> {
    let wanted = loose(&name.label());
    let length = wanted.chars().count();
    let most_edits = length.div_ceil(4);
    let distance = |header: &String| {
        let header_length = header.chars().count();
        let edits = (header_length.abs_diff(length) <= most_edits)
            .then(|| strsim::osa_distance(&wanted, header));
        let holds = length.min(header_length) >= 3
            && (header.contains(&wanted) || wanted.contains(&**header));
        edits
            .filter(|&edits| edits <= most_edits && edits < length)
            .or(holds.then_some(usize::MAX))
    };
    let near = spare
        .iter()
        .filter_map(|(header, spelling)| Some((distance(spelling)?, *header)));
    Some(near.min_by_key(|entry| entry.0)?.1)
}

/// Refuses a header in which two columns fit one field equally well.
pub(super) fn refuse_rivals(plan: &Plan, found: &Candidate) -> Result<()> {
    let (mut problems, mut columns) = (Vec::new(), Vec::new());
    for (field, best) in plan.fields.iter().zip(&found.matches) {
        let Some((first, second)) = best.and_then(|best| Some((best.heading, best.rival?))) else {
            continue;
        };
        let [first, second] = [first.min(second), first.max(second)].map(|place| {
            let heading = &found.headings[place];
            columns.push(heading.label());
            format!(
                "{} ({})",
                Position::new(found.row_number.saturating_sub(1), heading.column),
                Quoted(&heading.label())
            )
        });
        problems.push(format!(
            "{first} and {second} could both fill `{}`",
            field.label
        ));
    }
    if problems.is_empty() {
        return Ok(());
    }
    let message = format!(
        "{}: {}; rename one of the two",
        Escaped(&plan.sheet),
        problems.join("; ")
    );
    Err(Error::new(ErrorKind::AmbiguousColumns, message).with_columns(columns))
}

/// Refuses `column = "ID"` where it can only have meant the header `ID`, not the 238th column.
pub(super) fn refuse_header_as_letters(plan: &Plan) -> Result<()> {
    for field in plan.fields.iter().filter(|field| !field.is_chosen) {
        if let Some(Place::Column(column)) = field.place
            && column >= plan.header.end()
            && let letters = Position::new(0, column).column_letters().to_string()
            && letters.len() > 1
            && plan
                .header
                .columns()
                .any(|entry| entry.1.eq_ignore_ascii_case(&letters))
        {
            let message = format!(
                "`column` on the field `{}` takes column letters; for the header, write name = {letters:?}",
                field.label
            );
            return Err(Error::new(ErrorKind::UnsuitableType, message));
        }
    }
    Ok(())
}

pub(super) fn unknown_columns(plan: &Plan) -> Error {
    let unknown: Vec<_> = plan
        .headed_leftovers
        .iter()
        .filter_map(|entry| plan.header.name_at(entry.0))
        .collect();
    let message = format!(
        "{}: row {} has columns that are not expected: {}; remove them",
        Escaped(&plan.sheet),
        plan.header.row_number(),
        list(&unknown)
    );
    Error::new(ErrorKind::UnknownColumns, message)
        .with_columns(unknown.into_iter().map(str::to_owned).collect())
}

fn list(names: &[&str]) -> String {
    const MOST_LISTED: usize = 30;
    let listed: Vec<_> = names
        .iter()
        .take(MOST_LISTED)
        .map(|name| Quoted(name).to_string())
        .collect();
    match names.len() - listed.len() {
        0 => listed.join(", "),
        rest => format!("{} and {rest} more", listed.join(", ")),
    }
}
