//! Tells a file's format from its content.

use super::office::Package;
use super::{Book, foreign};
use crate::container::zip::Archive;
use crate::error::{Error, ErrorKind, Result};
use crate::options::OpenOptions;
use crate::source::Source;

pub(crate) fn open(source: Source, options: &OpenOptions) -> Result<Box<dyn Book>> {
    match source.head(8)?[..] {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => {
            open_zip(source, options)
        }
        [0xD0, 0xCF, 0x11, 0xE0, ..] => open_compound(source, options),
        // The BOF record of BIFF5 and BIFF8. Home-made exporters leave its version at 0.
        #[cfg(feature = "xls")]
        [0x09, 0x08, _, 0, 0, 5 | 6, ..] | [0x09, 0x08, _, 0, 0, 0, 0x10, 0] => {
            super::xls::open_bare(source, options)
        }
        _ => {
            foreign::refuse_unless_text(&source, options)?;
            #[cfg(feature = "csv")]
            return super::csv::open(source, options);
            #[cfg(not(feature = "csv"))]
            Err(needs_feature("text", "csv"))
        }
    }
}

fn open_zip(source: Source, options: &OpenOptions) -> Result<Box<dyn Book>> {
    let archive = Archive::open(source, &options.limits)?;
    let main_part = Package::main_part(&archive)?;
    // Other Office documents are packages too, each with a folder of its own.
    let is_other_document = |part: &String| {
        ["word/", "ppt/", "visio/"]
            .iter()
            .any(|folder| part.starts_with(folder))
    };
    match main_part.filter(|part| !is_other_document(part)) {
        Some(part) if part.to_ascii_lowercase().ends_with(".bin") => {
            #[cfg(feature = "xlsb")]
            return super::xlsb::open(Package::new(archive, part, options)?);
            #[cfg(not(feature = "xlsb"))]
            Err(needs_feature("an xlsb workbook", "xlsb"))
        }
        Some(part) => super::xlsx::open(Package::new(archive, part, options)?),
        None if archive.contains("content.xml") => {
            #[cfg(feature = "ods")]
            return super::ods::open(archive, options);
            #[cfg(not(feature = "ods"))]
            Err(needs_feature("an OpenDocument file", "ods"))
        }
        None => Err(foreign::zip(|name| archive.contains(name))),
    }
}

#[cfg(any(feature = "xls", feature = "encryption"))]
fn open_compound(source: Source, options: &OpenOptions) -> Result<Box<dyn Book>> {
    let file = crate::container::cfb::Compound::open(source, &options.limits)?;
    if file.contains("EncryptedPackage") {
        // What was encrypted must not reach the disk.
        #[cfg(feature = "encryption")]
        return open_zip(
            crate::container::crypto::decrypt_package(&file, options)?,
            &options.clone().temp_files(false),
        );
        #[cfg(not(feature = "encryption"))]
        return Err(needs_feature("encrypted", "encryption"));
    }
    if file.contains("Workbook") || file.contains("Book") {
        #[cfg(feature = "xls")]
        return super::xls::open(file, options);
        #[cfg(not(feature = "xls"))]
        return Err(needs_feature("an xls workbook", "xls"));
    }
    Err(foreign::compound(|name| file.contains(name)))
}

#[cfg(not(any(feature = "xls", feature = "encryption")))]
fn open_compound(_: Source, _: &OpenOptions) -> Result<Box<dyn Book>> {
    Err(needs_feature(
        "an xls or an encrypted workbook",
        "xls or encryption",
    ))
}

#[allow(dead_code, reason = "a build with every feature reads every format")]
pub(super) fn needs_feature(what: &str, feature: &str) -> Error {
    let message = format!(
        "the file is {what}, and this program was built without the cargo feature {feature}; save it as plain xlsx"
    );
    Error::new(ErrorKind::Unsupported, message)
}
