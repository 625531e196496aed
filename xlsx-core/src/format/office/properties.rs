//! The properties of an Office package (ECMA-376 part 2, clause 8; part 1, 22.2).

use chrono::{DateTime, NaiveDate, NaiveDateTime};

use crate::container::relationships::Relationships;
use crate::container::zip::Archive;
use crate::error::Result;
use crate::extras::Properties;
use crate::xml::Reader;

pub(super) fn read(archive: &Archive) -> Result<Properties> {
    let related = Relationships::read(archive, "")?;
    let mut properties = Properties::default();
    // The last is the spelling of Strict.
    for kind in [
        "core-properties",
        "extended-properties",
        "extendedProperties",
    ] {
        if let Some(part) = (related.parts(archive, kind)).find(|part| archive.contains(part)) {
            Reader::read_part(archive, &part, |reader| read_part(reader, &mut properties))?;
        }
    }
    Ok(properties)
}

fn read_part(reader: &mut Reader, properties: &mut Properties) -> Result<()> {
    let filled = |text: String| Some(text).filter(|text| !text.trim().is_empty());
    while let Some(tag) = reader.child()? {
        match tag.local_name() {
            "Application" => properties.application = filled(reader.text()?),
            "creator" => properties.author = filled(reader.text()?),
            "created" => properties.created = in_utc(reader.text()?.trim()),
            "modified" => properties.modified = in_utc(reader.text()?.trim()),
            _ => reader.skip()?,
        }
    }
    Ok(())
}

/// Reads a W3CDTF moment, which may end after the day or the minute. One without a zone is in UTC.
fn in_utc(text: &str) -> Option<NaiveDateTime> {
    let zoned = (text.parse()).or_else(|_| DateTime::parse_from_str(text, "%Y-%m-%dT%H:%M%#z"));
    (zoned.ok().map(|moment| moment.naive_utc()))
        .or_else(|| text.parse().ok())
        .or_else(|| text.parse::<NaiveDate>().ok().map(NaiveDateTime::from))
}
