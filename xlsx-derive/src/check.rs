//! Refuses an attribute that would have no effect, or that contradicts another.

use syn::{Error, Result};

use crate::attribute::{INHERITED, ON_STRUCT, PLACES, SOURCES, Setting, Value};
use crate::model::{Field, RowType};

const FOR_DATES: [&str; 3] = ["date_format", "serial", "date1904"];
const FOR_NUMBERS: [&str; 2] = ["decimal", "number_format"];
const NUMBER_TYPES: [&str; 15] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64", "Decimal",
];
const DATE_TYPES: [&str; 4] = ["NaiveDate", "NaiveDateTime", "NaiveTime", "DateTime"];

fn refuse(setting: Option<&Setting>, problem: &str) -> Result<()> {
    setting.map_or(Ok(()), |Setting { key, .. }| {
        Err(Error::new(key.span(), format!("`{key}` {problem}")))
    })
}

pub(crate) fn row_type(row: &RowType<'_>) -> Result<()> {
    refuse(
        row.settings.find(&[&PLACES[..], &SOURCES].concat()),
        "belongs on a field",
    )?;
    match row
        .serde
        .find(&["from", "try_from", "transparent", "remote"])
    {
        Some(option) => Err(Error::new(
            option.span(),
            format!(
                "with `{option}` another type reads the row: derive XlsxRow on that one, and Deserialize here"
            ),
        )),
        None => Ok(()),
    }
}

pub(crate) fn field(field: &Field<'_>) -> Result<()> {
    let settings = &field.settings;
    refuse(settings.find(&ON_STRUCT), "belongs on the struct")?;
    if field.is_skipped() {
        refuse(settings.0.first(), "has no effect on a skipped field")?;
    }
    if field.is_flattened() {
        refuse(
            settings.find(&[&PLACES[..], &["with", "row_number", "sheet_name"]].concat()),
            "has no effect on a flattened field",
        )?;
    }
    if let Some(position) = settings.find(&["index", "column"]) {
        let other = settings
            .all(&PLACES)
            .find(|other| other.key != position.key);
        refuse(
            other,
            &format!("cannot be combined with `{}`", position.key),
        )?;
    }
    let is_path =
        |setting: &&Setting| matches!(&setting.value, Value::Texts(path) if path.len() > 1);
    if settings.find(&["name"]).filter(is_path).is_none() {
        refuse(
            settings.all(&["alias"]).find(is_path),
            "with a list is one header on several rows, for a `name` that is one too; for several aliases, repeat it",
        )?;
    }
    if let Some(source) = settings.find(&SOURCES) {
        let conflict = format!("cannot be combined with `{}`", source.key);
        refuse(settings.all(&SOURCES).nth(1), &conflict)?;
        let useless = match &*source.key.to_string() {
            "row_number" | "sheet_name" => [&PLACES[..], &INHERITED].concat(),
            "with" => [&FOR_DATES[..], &FOR_NUMBERS, &["verbatim", "non_blank"]].concat(),
            "display" => vec!["serial", "date1904"],
            _ => vec!["serial", "date1904", "fill_merged"],
        };
        refuse(settings.find(&useless), &conflict)?;
        if field.type_name() == "String" {
            refuse(
                settings.find(&[&FOR_DATES[..], &FOR_NUMBERS].concat()),
                &conflict,
            )?;
        }
    }
    if let Some(option) = field.serde.find(&["with", "deserialize_with"]) {
        refuse(
            settings.find(&["with"]),
            &format!("cannot be combined with serde's `{option}`"),
        )?;
        // The function decides what the cell is read as, whatever the field's type.
        return Ok(());
    }
    suits_type(field)
}

/// Goes by how the type is written, so it sees only the plainest cases.
fn suits_type(field: &Field<'_>) -> Result<()> {
    let (settings, name) = (&field.settings, field.type_name());
    // Turning off a default of the struct is never a mistake.
    let set = |keys: &[&str]| {
        settings
            .all(keys)
            .find(|setting| !matches!(setting.value, Value::Flag(false)))
    };
    let problem = format!("has no effect on a field of type {name}");
    if NUMBER_TYPES.contains(&&*name) || name == "bool" {
        refuse(set(&FOR_DATES), &problem)?;
    }
    if DATE_TYPES.contains(&&*name) || name == "bool" {
        refuse(set(&FOR_NUMBERS), &problem)?;
    }
    if field.inside_option().is_some() || field.serde.find(&["default"]).is_some() {
        refuse(
            set(&["non_blank"]),
            "has no effect where a blank cell is None or the default",
        )?;
    }
    Ok(())
}
