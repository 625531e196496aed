//! Builds the records of small xls files.

use std::io::{Cursor, Write};

pub(crate) type Bytes = Vec<u8>;

pub(crate) const BIFF5: u16 = 0x0500;
pub(crate) const BIFF8: u16 = 0x0600;

pub(crate) const ARRAY: u16 = 0x0221;
pub(crate) const BOF: u16 = 0x0809;
pub(crate) const BOOL_ERR: u16 = 0x0205;
pub(crate) const BOUND_SHEET: u16 = 0x0085;
pub(crate) const CODE_PAGE: u16 = 0x0042;
pub(crate) const COL_INFO: u16 = 0x007D;
pub(crate) const CONTINUE: u16 = 0x003C;
pub(crate) const DATE_1904: u16 = 0x0022;
pub(crate) const EOF: u16 = 0x000A;
pub(crate) const EXTERN_SHEET: u16 = 0x0017;
pub(crate) const FEATURE_11: u16 = 0x0872;
pub(crate) const FILE_PASS: u16 = 0x002F;
pub(crate) const FONT: u16 = 0x0031;
pub(crate) const FORMAT: u16 = 0x041E;
pub(crate) const FORMULA: u16 = 0x0006;
pub(crate) const HLINK: u16 = 0x01B8;
pub(crate) const LABEL: u16 = 0x0204;
pub(crate) const LABEL_SST: u16 = 0x00FD;
pub(crate) const MERGE_CELLS: u16 = 0x00E5;
pub(crate) const MUL_RK: u16 = 0x00BD;
pub(crate) const NAME: u16 = 0x0018;
pub(crate) const NOTE: u16 = 0x001C;
pub(crate) const NUMBER: u16 = 0x0203;
pub(crate) const OBJ: u16 = 0x005D;
pub(crate) const RK: u16 = 0x027E;
pub(crate) const ROW: u16 = 0x0208;
pub(crate) const SST: u16 = 0x00FC;
pub(crate) const STRING: u16 = 0x0207;
pub(crate) const SUP_BOOK: u16 = 0x01AE;
pub(crate) const TXO: u16 = 0x01B6;
pub(crate) const WS_BOOL: u16 = 0x0081;
pub(crate) const XF: u16 = 0x00E0;

pub(crate) fn words(words: &[u16]) -> Bytes {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub(crate) fn utf16(text: &str) -> Bytes {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A BIFF8 string with a two-byte length.
pub(crate) fn string(text: &str) -> Bytes {
    let units = utf16(text);
    [words(&[units.len() as u16 / 2]), vec![1], units].concat()
}

/// A record whose body is some two-byte fields, then other bytes.
pub(crate) fn record(kind: u16, fields: &[u16], rest: &[u8]) -> Bytes {
    let len = (fields.len() * 2 + rest.len()) as u16;
    [&words(&[kind, len]), &words(fields), rest].concat()
}

pub(crate) fn number(row: u16, column: u16, value: f64) -> Bytes {
    record(NUMBER, &[row, column, 0], &value.to_le_bytes())
}

/// A formula whose result is not a number.
pub(crate) fn formula(row: u16, column: u16, result_type: u16, value: u16) -> Bytes {
    let fields = [row, column, 0, result_type, value, 0, 0xFFFF];
    record(FORMULA, &fields, &[0; 8])
}

pub(crate) fn shared(row: u16, column: u16, index: u16) -> Bytes {
    record(LABEL_SST, &[row, column, 0, index, 0], &[])
}

pub(crate) fn substream(version: u16, content: u16, records: &[Bytes]) -> Bytes {
    let start = record(BOF, &[version, content, 0, 0], &[]);
    [start, records.concat(), record(EOF, &[], &[])].concat()
}

/// A sheet's name, its visibility and type as BoundSheet has them, and its records.
pub(crate) type Tab<'a> = (&'a str, [u8; 2], &'a [Bytes]);

/// A workbook stream, which opens without a compound file around it.
pub(crate) fn book(version: u16, globals: &[Bytes], tabs: &[Tab<'_>]) -> Bytes {
    let sheets: Vec<_> = tabs
        .iter()
        .map(|tab| substream(version, 0x10, tab.2))
        .collect();
    let head = |mut offset: usize| {
        let mut records = globals.to_vec();
        for ((name, state, _), sheet) in tabs.iter().zip(&sheets) {
            let flags: &[u8] = if version == BIFF8 { &[0] } else { &[] };
            let start = (offset as u32).to_le_bytes();
            let parts = [
                &start,
                &state[..],
                &[name.len() as u8],
                flags,
                name.as_bytes(),
            ];
            records.push(record(BOUND_SHEET, &[], &parts.concat()));
            offset += sheet.len();
        }
        substream(version, 0x05, &records)
    };
    [head(head(0).len()), sheets.concat()].concat()
}

/// A BIFF8 workbook with one sheet, `Data`.
pub(crate) fn biff8(globals: &[Bytes], sheet: &[Bytes]) -> Bytes {
    book(BIFF8, globals, &[("Data", [0, 0], sheet)])
}

/// A BIFF5 workbook with one sheet, `Data`.
pub(crate) fn biff5(globals: &[Bytes], sheet: &[Bytes]) -> Bytes {
    book(BIFF5, globals, &[("Data", [0, 0], sheet)])
}

/// A compound file with 512-byte sectors.
pub(crate) fn compound(streams: &[(&str, &[u8])]) -> Bytes {
    let bytes = Cursor::new(Vec::new());
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, bytes).unwrap();
    for (name, bytes) in streams {
        file.create_stream(name).unwrap().write_all(bytes).unwrap();
    }
    file.into_inner().into_inner()
}
