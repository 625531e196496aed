//! The streams of an OLE compound file.

mod surplus;

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cfb::CompoundFile;

use crate::error::{Error, Result};
use crate::limits::{Limit, Limits, Meter};
use crate::source::{Cursor, ReadAt, Source};

/// `cfb` fills a whole buffer for each small read, by default of 1 MiB. Large reads bypass it.
const SMALL_READ: usize = 8 << 10;

#[derive(Clone)]
pub(crate) struct Compound {
    file: Arc<Mutex<CompoundFile<Metered>>>,
    len: u64,
    limits: Limits,
}

impl Compound {
    pub(crate) fn open(source: Source, limits: &Limits) -> Result<Self> {
        let source = surplus::hide(source);
        let opened = Arc::new(AtomicBool::new(false));
        let bytes = Metered {
            cursor: source.cursor(),
            allowance: source.len() / 64 + (64 << 10),
            entries: limits.meter(Limit::Entries),
            opened: opened.clone(),
        };
        let options = cfb::OpenOptions::new().max_buffer_size(SMALL_READ);
        let file = options.open_with(bytes).map_err(explain)?;
        opened.store(true, Ordering::Relaxed);
        limits.check(Limit::Entries, file.read_root_storage().count() as u64)?;
        Ok(Self {
            file: Arc::new(Mutex::new(file)),
            len: source.len(),
            limits: *limits,
        })
    }

    /// Whether the root holds an entry of this name, in any letter case.
    pub(crate) fn contains(&self, name: &str) -> bool {
        self.lock().exists(name)
    }

    pub(crate) fn stream(&self, name: &'static str) -> Result<Source> {
        let len = self.lock().open_stream(name).map_err(explain)?.len();
        if len > self.len {
            return Err(broken());
        }
        let file = self.clone();
        Ok(Source::new(Stream { file, name, len }))
    }

    /// The whole of a small stream, if there is one of this name.
    pub(crate) fn read(&self, name: &'static str) -> Result<Option<Vec<u8>>> {
        if !self.contains(name) {
            return Ok(None);
        }
        let stream = self.stream(name)?;
        self.limits.check(Limit::SmallPartBytes, stream.len())?;
        stream.head(usize::MAX).map(Some)
    }

    fn lock(&self) -> MutexGuard<'_, CompoundFile<Metered>> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Stream {
    file: Compound,
    name: &'static str,
    len: u64,
}

impl ReadAt for Stream {
    fn len(&self) -> u64 {
        self.len
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<()> {
        // `cfb::Stream` cannot cross threads. Opening one is cheap, since its chain is cached.
        let mut file = self.file.lock();
        let mut stream = file.open_stream(self.name).map_err(explain)?;
        stream.seek(SeekFrom::Start(offset)).map_err(explain)?;
        stream.read_exact(buffer).map_err(explain)
    }
}

/// Stops `cfb`, which loads the whole directory on opening, once that is surely past the limit.
struct Metered {
    cursor: Cursor,
    /// Bytes that may yet be read uncounted, for the header and the allocation table.
    allowance: u64,
    entries: Meter,
    opened: Arc<AtomicBool>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// An entry, and the most that it can take of the table of small sectors.
        const BYTES_PER_ENTRY: u64 = 128 + 256;
        if !self.opened.load(Ordering::Relaxed) {
            let wanted = buffer.len() as u64;
            let entries = wanted
                .saturating_sub(self.allowance)
                .div_ceil(BYTES_PER_ENTRY);
            self.entries.add(entries)?;
            self.allowance = self.allowance + entries * BYTES_PER_ENTRY - wanted;
        }
        self.cursor.read(buffer)
    }
}

impl Seek for Metered {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.cursor.seek(target)
    }
}

/// An error is either our source's, or a complaint about the file's structure.
fn explain(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|_| broken())
}

fn broken() -> Error {
    Error::damaged("the file is cut short, or its sectors are damaged")
}
