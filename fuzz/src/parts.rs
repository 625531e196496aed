//! The parts of a container as one flat input, so that a mutation never breaks a checksum.
//!
//! Each part is a line of [`MARK`] and its name, followed by its bytes.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const MARK: &[u8] = b"\n=part=";

/// Adds a part to an input.
pub fn append(input: &mut Vec<u8>, name: &str, bytes: &[u8]) {
    input.extend([MARK, name.as_bytes(), b"\n", bytes].concat());
}

fn split(input: &[u8]) -> Vec<(&str, &[u8])> {
    let starts: Vec<_> = memchr::memmem::find_iter(input, MARK).collect();
    let ends = starts.iter().copied().skip(1).chain([input.len()]);
    let part = |(&start, end): (&usize, usize)| {
        let part = &input[start + MARK.len()..end];
        let line = memchr::memchr(b'\n', part)?;
        Some((str::from_utf8(&part[..line]).ok()?, &part[line + 1..]))
    };
    starts.iter().zip(ends).filter_map(part).collect()
}

/// The parts of an input in a zip, not compressed.
pub fn zip(input: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in split(input) {
        // A name that is repeated is left out.
        if zip.start_file(name, stored).is_ok() {
            zip.write_all(bytes).expect("memory takes any bytes");
        }
    }
    zip.finish().expect("memory takes any bytes").into_inner()
}

/// The parts of an input as the streams of a compound file.
pub fn compound(input: &[u8]) -> Vec<u8> {
    let mut file =
        cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new()))
            .expect("memory takes any bytes");
    for (name, bytes) in split(input) {
        // A name that the format forbids is left out.
        if !name.contains(['\0', '/', '\\', ':', '!'])
            && name.len() < 32
            && let Ok(mut stream) = file.create_stream(name)
        {
            stream.write_all(bytes).expect("memory takes any bytes");
        }
    }
    file.into_inner().into_inner()
}
