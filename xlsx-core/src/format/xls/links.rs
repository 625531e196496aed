//! The hyperlinks of a sheet ([MS-OSHARED] 2.3.7).

use super::kind;
use super::layout::read_range;
use super::records::Records;
use super::stream::Substream;
use super::text::{CodePage, terminated_utf16};
use crate::container::fields::Fields;
use crate::error::Result;
use crate::extras::{Hyperlink, Links};
use crate::format::FileFormat;
use crate::limits::{Limit, Limits};

const HAS_MONIKER: u32 = 0x001;
const HAS_LOCATION: u32 = 0x008;
const HAS_DISPLAY_NAME: u32 = 0x010;
const HAS_FRAME_NAME: u32 = 0x080;
const MONIKER_IS_STRING: u32 = 0x100;

/// The first four bytes of a moniker's class id, which tell the classes apart.
const URL_MONIKER: u32 = 0x79EA_C9E0;
const FILE_MONIKER: u32 = 0x0000_0303;

pub(super) fn read(sheet: &Substream, limits: &Limits) -> Result<Vec<Hyperlink>> {
    let mut links = Links::new(limits);
    sheet.each_record(|kind, records| {
        if kind == kind::HLINK {
            let range = read_range(records)?;
            let target = whole_body(records, limits).and_then(|body| read_target(&body));
            let target = target.map_err(|error| error.within(format_args!("link on {range}")))?;
            links.add(range, target)?;
        }
        Ok(())
    })?;
    Ok(links.finish())
}

fn whole_body(records: &mut Records, limits: &Limits) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    while records.has_more()? {
        body.extend_from_slice(records.take(usize::MAX));
        limits.check(Limit::SmallPartBytes, body.len() as u64)?;
    }
    Ok(body)
}

fn read_target(mut body: &[u8]) -> Result<String> {
    const CLASS_AND_VERSION: usize = 20;
    body.skip(CLASS_AND_VERSION)?;
    let flags = body.u32()?;
    let has = |flag: u32| flags & flag != 0;
    for name in [HAS_DISPLAY_NAME, HAS_FRAME_NAME] {
        if has(name) {
            read_string(&mut body)?;
        }
    }
    let mut target = match (has(HAS_MONIKER), has(MONIKER_IS_STRING)) {
        (true, true) => read_string(&mut body)?,
        (true, false) => read_moniker(&mut body)?,
        (false, _) => String::new(),
    };
    if has(HAS_LOCATION) {
        let location = read_string(&mut body)?;
        if !location.is_empty() {
            target.push('#');
            target.push_str(location.strip_prefix('#').unwrap_or(&location));
        }
    }
    Ok(target)
}

fn read_string(body: &mut &[u8]) -> Result<String> {
    let count = body.u32()? as usize;
    Ok(terminated_utf16(&body.bytes(count.saturating_mul(2))?))
}

fn read_moniker(body: &mut &[u8]) -> Result<String> {
    let (class, _rest_of_class) = (body.u32()?, body.array::<12>()?);
    match class {
        URL_MONIKER => Ok(terminated_utf16(&body.counted_bytes()?)),
        FILE_MONIKER => read_path(body),
        _ => Err(FileFormat::Xls.not_decoded("links to OLE objects")),
    }
}

/// A path is stored in bytes, and again in UTF-16 if the bytes cannot spell it.
fn read_path(body: &mut &[u8]) -> Result<String> {
    const RESERVED: usize = 24;
    let folders_up = body.u16()?;
    let narrow = body.counted_bytes()?;
    body.skip(RESERVED)?;
    let path = match body.counted_bytes()?.get(6..) {
        Some(wide) => terminated_utf16(wide),
        None => CodePage::WESTERN.terminated(&narrow)?,
    };
    Ok("..\\".repeat(folders_up.into()) + &path)
}
