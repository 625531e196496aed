//! Hides what a large file lists as allocation table beyond its need ([MS-CFB] 2.5).
//!
//! msoffcrypto-tool lists one sector too many, which `cfb` would take from the stream that owns it.
//! Nothing is lost by hiding such entries: they could only describe sectors past the file's end.

use std::ops::Range;

use crate::container::fields::Fields;
use crate::error::Result;
use crate::source::{ReadAt, Source};

const SECTOR_SHIFT_AT: u64 = 30;
const FIRST_LIST_SECTOR_AT: u64 = 68;
const LISTED_IN_HEADER: u64 = 109;
const ENTRY: u64 = 4;
/// Four of these mark an unused entry, and end the list.
const FREE: u8 = 0xFF;

pub(super) fn hide(file: Source) -> Source {
    match find(&file) {
        Some(surplus) => Source::new(Hidden { file, surplus }),
        None => file,
    }
}

/// The rest of the list's sector after the last entry that is needed. Damage is left to `cfb`.
fn find(file: &Source) -> Option<Range<u64>> {
    let number_at = |offset| {
        let mut bytes = [0; ENTRY as usize];
        file.read_at(&mut bytes, offset).ok()?;
        (&bytes[..]).u32().ok().map(u64::from)
    };
    let sector_len = match number_at(SECTOR_SHIFT_AT)? as u16 {
        shift @ (9 | 12) => 1 << shift,
        _ => return None,
    };
    let entries = sector_len / ENTRY;
    let needed = (file.len().div_ceil(sector_len) - 1).div_ceil(entries);
    let mut unseen = needed.checked_sub(LISTED_IN_HEADER + 1)? + 1;
    let mut link = FIRST_LIST_SECTOR_AT;
    loop {
        let start = (number_at(link)? + 1) * sector_len;
        // A sector's last entry is its link to the next.
        if unseen < entries {
            return Some(start + unseen * ENTRY..start + sector_len);
        }
        (unseen, link) = (unseen - (entries - 1), start + sector_len - ENTRY);
    }
}

struct Hidden {
    file: Source,
    surplus: Range<u64>,
}

impl ReadAt for Hidden {
    fn len(&self) -> u64 {
        self.file.len()
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<()> {
        self.file.read_at(buffer, offset)?;
        let [start, end] = [self.surplus.start, self.surplus.end]
            .map(|place| place.saturating_sub(offset).min(buffer.len() as u64) as usize);
        buffer[start..end].fill(FREE);
        Ok(())
    }
}
