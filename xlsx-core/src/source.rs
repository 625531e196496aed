//! The bytes of a file, which any number of threads can read at any offset.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::options::OpenOptions;

/// A stream longer than this goes to a temporary file.
const STREAM_MEMORY: u64 = 8 << 20;
const SPOOL_CHUNK: usize = 256 << 10;

/// Bytes that can be read at any offset: a file, memory, or a decrypted view of either.
pub(crate) trait ReadAt: Send + Sync {
    fn len(&self) -> u64;

    /// Fills the buffer. The caller has checked that the bytes lie within `len`.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<()>;
}

#[derive(Clone)]
pub(crate) struct Source(Arc<dyn ReadAt>);

impl Source {
    pub(crate) fn new(bytes: impl ReadAt + 'static) -> Self {
        Self(Arc::new(bytes))
    }

    pub(crate) fn from_path(path: &Path, options: &OpenOptions) -> Result<Self> {
        let open = || {
            let mut file = File::open(path)?;
            // A pipe has no offsets.
            if file.metadata()?.is_file() {
                Self::from_file(file)
            } else {
                Self::from_stream(&mut file, options)
            }
        };
        open().map_err(|error| error.within(path.display()))
    }

    pub(crate) fn from_file(file: File) -> Result<Self> {
        let len = file.metadata()?.len();
        Ok(Self::new(DiskFile { file, len }))
    }

    pub(crate) fn from_stream(stream: &mut dyn Read, options: &OpenOptions) -> Result<Self> {
        let limits = &options.limits;
        let mut stream = stream.take(limits.get(Limit::StreamBytes).saturating_add(1));
        let in_memory = if options.temp_files {
            STREAM_MEMORY
        } else {
            u64::MAX
        };
        let mut head = Vec::new();
        let held = stream.by_ref().take(in_memory).read_to_end(&mut head)? as u64;
        limits.check(Limit::StreamBytes, held)?;
        if held < in_memory {
            return Ok(Self::new(head));
        }
        let mut spool = Spool::new(options)?;
        let mut chunk = head;
        while !chunk.is_empty() {
            spool.write(&chunk)?;
            chunk.clear();
            chunk.shrink_to(SPOOL_CHUNK);
            let mut next = stream.by_ref().take(SPOOL_CHUNK as u64);
            let count = next.read_to_end(&mut chunk)?;
            limits.check(Limit::StreamBytes, spool.len + count as u64)?;
        }
        Ok(spool.finish())
    }

    pub(crate) fn len(&self) -> u64 {
        self.0.len()
    }

    /// Fills the buffer, or fails if the file ends first.
    pub(crate) fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<()> {
        match offset.checked_add(buffer.len() as u64) {
            Some(end) if end <= self.len() => self.0.read_at(buffer, offset),
            _ => Err(cut_short()),
        }
    }

    /// The first bytes, or all of them if there are fewer.
    pub(crate) fn head(&self, most: usize) -> Result<Vec<u8>> {
        let mut head = vec![0; self.len().min(most as u64) as usize];
        self.read_at(&mut head, 0)?;
        Ok(head)
    }

    /// An unbuffered cursor of its own, at the start.
    pub(crate) fn cursor(&self) -> Cursor {
        Cursor {
            source: self.clone(),
            offset: 0,
        }
    }
}

/// A temporary file that is written from start to end, and then read.
pub(crate) struct Spool {
    file: File,
    len: u64,
}

impl Spool {
    pub(crate) fn new(options: &OpenOptions) -> Result<Self> {
        let file = options.temp_file()?;
        Ok(Self { file, len: 0 })
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.len += bytes.len() as u64;
        self.file.write_all(bytes).map_err(|error| {
            Error::from(error)
                .within("cannot write a temporary file (see the temp_dir and temp_files options)")
        })
    }

    pub(crate) fn finish(self) -> Source {
        let Self { file, len } = self;
        Source::new(DiskFile { file, len })
    }
}

fn cut_short() -> Error {
    Error::damaged("the file is cut short")
}

impl ReadAt for Vec<u8> {
    fn len(&self) -> u64 {
        Vec::len(self) as u64
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<()> {
        buffer.copy_from_slice(&self[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

struct DiskFile {
    file: File,
    /// As at opening, so that a file that shrinks later is an error and not an early end.
    len: u64,
}

impl ReadAt for DiskFile {
    fn len(&self) -> u64 {
        self.len
    }

    fn read_at(&self, mut buffer: &mut [u8], mut offset: u64) -> Result<()> {
        while !buffer.is_empty() {
            match read_file_at(&self.file, buffer, offset) {
                Ok(0) => return Err(cut_short()),
                Ok(count) => {
                    buffer = &mut buffer[count..];
                    offset += count as u64;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

#[cfg(unix)]
fn read_file_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_file_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
}

#[cfg(not(any(unix, windows)))]
fn read_file_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A [`Source`] as `Read + Seek`, for the libraries that want one.
#[derive(Clone)]
pub(crate) struct Cursor {
    source: Source,
    offset: u64,
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self
            .source
            .len()
            .saturating_sub(self.offset)
            .min(buffer.len() as u64) as usize;
        if count > 0 {
            self.source.read_at(&mut buffer[..count], self.offset)?;
            self.offset += count as u64;
        }
        Ok(count)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let offset = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(distance) => self.source.len().checked_add_signed(distance),
            SeekFrom::Current(distance) => self.offset.checked_add_signed(distance),
        };
        self.offset = offset.ok_or_else(|| Error::damaged("an offset lies outside the file"))?;
        Ok(self.offset)
    }
}
