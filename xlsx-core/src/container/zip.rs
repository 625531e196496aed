//! A zip's directory: which parts it holds, and where.

use std::collections::HashMap;
use std::io::BufReader;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use zip::read::{ArchiveOffset, Config};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::part::Part;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Limit, Limits};
use crate::source::Source;

const LOCAL_HEADER_LEN: usize = 30;

/// An open zip. Parts are named without regard to letter case, `\` for `/`, or a leading `/`.
pub(crate) struct Archive {
    source: Source,
    entries: HashMap<String, Arc<Entry>>,
    limits: Limits,
}

pub(crate) struct Entry {
    pub(crate) data_start: u64,
    pub(super) stored_len: u64,
    pub(crate) len: u64,
    pub(super) crc: u32,
    pub(super) packing: Packing,
    /// The furthest that any reader has come in this entry.
    inflated: AtomicU64,
    /// The sum of `inflated` over the archive.
    inflated_in_all: Arc<AtomicU64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    Stored,
    Deflated,
    Encrypted,
    Other,
}

impl Entry {
    /// Notes how far a reader has come, and returns the archive's total.
    pub(super) fn count_inflated(&self, produced: u64) -> u64 {
        let new = produced.saturating_sub(self.inflated.fetch_max(produced, Ordering::Relaxed));
        self.inflated_in_all.fetch_add(new, Ordering::Relaxed) + new
    }
}

impl Archive {
    pub(crate) fn open(source: Source, limits: &Limits) -> Result<Self> {
        limits.check(Limit::Entries, zip64_entry_count(&source)?)?;
        // With the offset left to be detected, a cut-off file that holds a stored workbook would
        // open as that inner workbook.
        let config = Config {
            archive_offset: ArchiveOffset::Known(0),
        };
        let directory = ZipArchive::with_config(config, BufReader::new(source.cursor()))
            .map_err(directory_error)?;
        limits.check(Limit::Entries, directory.len() as u64)?;
        if directory.has_duplicate_names() {
            return Err(duplicate_part());
        }
        let inflated_in_all = Arc::default();
        let mut entries = HashMap::with_capacity(directory.len());
        for index in 0..directory.len() {
            let file = directory.by_index_data(index).map_err(directory_error)?;
            let name = normalize(&String::from_utf8_lossy(file.name_raw()));
            let entry = Entry {
                data_start: data_start(&source, file.header_start(), file.name_raw())?,
                stored_len: file.compressed_size(),
                len: file.size(),
                crc: file.crc32(),
                packing: match file.compression() {
                    _ if file.encrypted() => Packing::Encrypted,
                    CompressionMethod::STORE => Packing::Stored,
                    CompressionMethod::DEFLATE => Packing::Deflated,
                    _ => Packing::Other,
                },
                inflated: AtomicU64::new(0),
                inflated_in_all: Arc::clone(&inflated_in_all),
            };
            let crc = entry.crc;
            if entries
                .insert(name, Arc::new(entry))
                .is_some_and(|other| other.crc != crc)
            {
                return Err(duplicate_part());
            }
        }
        Ok(Self {
            source,
            entries,
            limits: *limits,
        })
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Arc<Entry>> {
        self.entries.get(&normalize(name))
    }

    /// Opens a part, whose size is held to `limit` as well as to the archive's total.
    pub(crate) fn part(&self, name: &str, limit: Limit) -> Result<Part> {
        let entry = self
            .find(name)
            .ok_or_else(|| Error::damaged("the part is missing"));
        let unsupported = |cause| Err(Error::new(ErrorKind::Unsupported, cause));
        let part = entry.and_then(|entry| match entry.packing {
            Packing::Encrypted => unsupported("the zip has a password; unpack it first"),
            Packing::Other => unsupported(
                "the part is compressed with a method other than deflate; save the file again",
            ),
            _ => Ok(Part::new(
                name,
                self.source.clone(),
                entry.clone(),
                self.limits,
                limit,
            )),
        });
        part.map_err(|error| error.within(name))
    }
}

fn normalize(name: &str) -> String {
    name.trim_start_matches(['/', '\\'])
        .replace('\\', "/")
        .to_lowercase()
}

/// Reads an entry's local header (APPNOTE 4.3.7).
///
/// No checksum covers the directory, so the name is compared: a damaged one would make an
/// optional part look absent.
fn data_start(source: &Source, header_start: u64, name: &[u8]) -> Result<u64> {
    let mut header = vec![0; LOCAL_HEADER_LEN + name.len()];
    source.read_at(&mut header, header_start)?;
    let field = |offset: usize| u16::from_le_bytes([header[offset], header[offset + 1]]);
    let (name_len, extra_len) = (field(26), field(28));
    let spelled = |name: &[u8]| normalize(&String::from_utf8_lossy(name));
    let local_name = &header[LOCAL_HEADER_LEN..];
    let same_name = usize::from(name_len) == name.len()
        && (local_name == name || spelled(local_name) == spelled(name));
    if !header.starts_with(b"PK\x03\x04") || !same_name {
        return Err(Error::damaged(
            "the zip's directory does not match its entries; the file is damaged",
        ));
    }
    Ok(header_start + LOCAL_HEADER_LEN as u64 + u64::from(name_len) + u64::from(extra_len))
}

/// The most entries that a zip64 end record claims (APPNOTE 4.3.14), since the `zip` crate
/// allocates for them before we could count. Without zip64 there are at most 65,535.
fn zip64_entry_count(source: &Source) -> Result<u64> {
    const LONGEST_ENDING: u64 = (1 << 16) + 128;
    let mut tail = vec![0; source.len().min(LONGEST_ENDING) as usize];
    let start = source.len() - tail.len() as u64;
    source.read_at(&mut tail, start)?;
    let number_at = |bytes: &[u8], offset: usize| {
        Some(u64::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
    };
    let counts = memchr::memmem::find_iter(&tail, b"PK\x06\x07").filter_map(|locator| {
        let mut record = [0; 40];
        source
            .read_at(&mut record, number_at(&tail, locator + 8)?)
            .ok()?;
        record
            .starts_with(b"PK\x06\x06")
            .then(|| number_at(&record, 24).max(number_at(&record, 32)))?
    });
    Ok(counts.max().unwrap_or(0))
}

fn duplicate_part() -> Error {
    Error::damaged("the zip holds two parts of one name")
}

fn directory_error(error: ZipError) -> Error {
    match error {
        ZipError::Io(error) if error.kind() != std::io::ErrorKind::UnexpectedEof => error.into(),
        error => Error::damaged(format!(
            "the zip's directory cannot be read, so the file is cut short or damaged ({error})"
        )),
    }
}
