//! The shared strings part.

use super::record::{END_SST, Record, SST_ITEM};
use super::stream::read_part;
use crate::error::Result;
use crate::format::office::Package;
use crate::limits::Limit;
use crate::strings::{SharedStrings, SharedStringsBuilder};

/// About so many bytes of strings go to the store at a time.
const CHUNK_BYTES: usize = 32 << 10;

pub(super) fn read(package: &Package) -> Result<SharedStrings> {
    let name = package.related_part("sharedStrings");
    let Some(name) = name.filter(|name| package.archive.contains(name)) else {
        return Ok(SharedStrings::default());
    };
    let mut strings = SharedStringsBuilder::new(&package.options);
    let (mut text, mut ends) = (String::new(), Vec::new());
    let visit = |mut record: Record<'_>| {
        if record.kind == SST_ITEM {
            record.rich_text_to(&mut text)?;
            ends.push(text.len() as u32);
            if text.len() + ends.len() >= CHUNK_BYTES {
                strings.extend(&text, &ends)?;
                text.clear();
                ends.clear();
            }
        }
        Ok(())
    };
    read_part(
        &package.archive,
        &name,
        Limit::InflatedBytes,
        END_SST,
        visit,
    )?;
    strings.extend(&text, &ends)?;
    strings.finish()
}
