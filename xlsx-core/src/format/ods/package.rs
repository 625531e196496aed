//! The small parts of the package: the manifest and the properties.

use crate::batch::Stored;
use crate::container::zip::Archive;
use crate::error::Result;
use crate::extras::Properties;
use crate::format::foreign;
use crate::iso;
use crate::xml::{Event, Reader};

const MANIFEST: &str = "META-INF/manifest.xml";
const META: &str = "meta.xml";

pub(super) fn refuse_encrypted(archive: &Archive) -> Result<()> {
    let is_encrypted = |reader: &mut Reader| {
        while reader.depth() > 0 {
            if let Event::Start(tag) = reader.event()?
                && tag.local_name() == "encryption-data"
            {
                return Ok(true);
            }
        }
        Ok(false)
    };
    if archive.contains(MANIFEST) && Reader::read_part(archive, MANIFEST, is_encrypted)? {
        return Err(foreign::encrypted_open_document());
    }
    Ok(())
}

pub(super) fn properties(archive: &Archive) -> Result<Properties> {
    let mut properties = Properties::default();
    if archive.contains(META) {
        Reader::read_part(archive, META, |reader| {
            while reader.child()?.is_some() {
                read_meta(reader, &mut properties)?;
            }
            Ok(())
        })?;
    }
    Ok(properties)
}

fn read_meta(reader: &mut Reader, properties: &mut Properties) -> Result<()> {
    let filled = |text: String| Some(text).filter(|text| !text.trim().is_empty());
    let moment = |text: String| match iso::parse(&text) {
        Some(Stored::DateTime(moment)) => Some(moment),
        _ => None,
    };
    while let Some(tag) = reader.child()? {
        match tag.local_name() {
            "generator" => properties.application = filled(reader.text()?),
            "initial-creator" => properties.author = filled(reader.text()?),
            "creation-date" => properties.created = moment(reader.text()?),
            "date" => properties.modified = moment(reader.text()?),
            _ => reader.skip()?,
        }
    }
    Ok(())
}
