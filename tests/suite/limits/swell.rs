//! Makes a part of a zip huge at little cost, by repeating one compressed block.

use std::io::{Cursor, Read, Write};

use crc32fast::Hasher;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::MIB;

/// The last block of a deflate stream: stored, and empty (RFC 1951, 3.2.4).
const FINAL_BLOCK: [u8; 5] = [1, 0, 0, 0xFF, 0xFF];

pub(super) fn part_names(file: &[u8]) -> Vec<String> {
    let zip = ZipArchive::new(Cursor::new(file)).unwrap();
    let name = |index| String::from_utf8(zip.by_index_data(index).unwrap().name_raw().into());
    (0..zip.len()).map(|index| name(index).unwrap()).collect()
}

pub(super) fn part_bytes(file: &[u8], name: &str) -> Vec<u8> {
    let (mut zip, mut bytes) = (ZipArchive::new(Cursor::new(file)).unwrap(), Vec::new());
    zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

/// A zip in which about `len` bytes of a repeated unit follow the first `mark` in a part.
pub(super) fn swell(
    file: &[u8],
    name: &str,
    mark: &str,
    unit: impl AsRef<[u8]>,
    len: usize,
) -> Vec<u8> {
    let part = part_bytes(file, name);
    let start = (0..part.len()).find(|&start| part[start..].starts_with(mark.as_bytes()));
    swell_at(file, name, start.unwrap() + mark.len(), unit.as_ref(), len)
}

/// As [`swell`], at an offset in the part.
pub(super) fn swell_at(file: &[u8], name: &str, offset: usize, unit: &[u8], len: usize) -> Vec<u8> {
    let part = part_bytes(file, name);
    let block = unit.repeat(MIB / unit.len());
    let (mut deflated, mut crc, mut size) = (Vec::new(), Hasher::new(), 0);
    for (piece, times) in [
        (&part[..offset], 1),
        (&block, len / MIB),
        (&part[offset..], 1),
    ] {
        // A new encoder refers to nothing before it, and a flush ends it at a whole byte.
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder
            .write_all(piece)
            .and_then(|()| encoder.flush())
            .unwrap();
        deflated.extend(encoder.get_ref().repeat(times));
        let mut piece_crc = Hasher::new();
        piece_crc.update(piece);
        (0..times).for_each(|_| crc.combine(&piece_crc));
        size += piece.len() * times;
    }
    deflated.extend(FINAL_BLOCK);
    let mut file = with_stored_part(file, name, &deflated);
    mark_deflated(&mut file, name, crc.finalize(), size.try_into().unwrap());
    file
}

fn with_stored_part(file: &[u8], name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for other in part_names(file) {
        zip.start_file(&other, stored).unwrap();
        let kept = part_bytes(file, &other);
        zip.write_all(if other == name { bytes } else { &kept })
            .unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Rewrites both headers of an entry (APPNOTE 4.3.7 and 4.3.12).
fn mark_deflated(file: &mut [u8], name: &str, crc: u32, size: u32) {
    const DEFLATE: u8 = 8;
    let mut zip = ZipArchive::new(Cursor::new(&*file)).unwrap();
    let entry = zip.by_name(name).unwrap();
    let methods = [entry.header_start() + 8, entry.central_header_start() + 10];
    drop(entry);
    for method in methods {
        let fields = &mut file[method as usize..];
        fields[0] = DEFLATE;
        fields[6..10].copy_from_slice(&crc.to_le_bytes());
        fields[14..18].copy_from_slice(&size.to_le_bytes());
    }
}
