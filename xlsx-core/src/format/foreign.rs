//! Names the files that are not workbooks.

use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, ErrorKind, Result};
use crate::options::OpenOptions;
use crate::source::Source;

const HEAD_BYTES: usize = 8 << 10;

const RESAVE: &str = "open it in a spreadsheet program and save it as xlsx";
const CHOOSE: &str = "choose an xlsx, xls, xlsb, ods or CSV file";
const UNPACK: &str = "unpack it and choose the spreadsheet inside";
const EXPORT: &str = "export it as xlsx from the program that made it";

/// What a file is, and what to do about it.
type Verdict = (&'static str, &'static str);

/// Binary files, by the bytes at an offset. None of these can start a table's text.
const SIGNATURES: &[(usize, &[u8], Verdict)] = &[
    (0, b"%PDF-", ("a PDF document", CHOOSE)),
    (0, b"\x89PNG", ("a PNG image", CHOOSE)),
    (0, b"\xFF\xD8\xFF", ("a JPEG image", CHOOSE)),
    (0, b"GIF87a", ("a GIF image", CHOOSE)),
    (0, b"GIF89a", ("a GIF image", CHOOSE)),
    (0, b"II*\0", ("a TIFF image", CHOOSE)),
    (0, b"MM\0*", ("a TIFF image", CHOOSE)),
    (8, b"WEBPVP8", ("a WebP image", CHOOSE)),
    (0, b"\x1F\x8B", ("a gzip archive", UNPACK)),
    (0, b"7z\xBC\xAF", ("a 7-Zip archive", UNPACK)),
    (0, b"Rar!\x1A", ("a RAR archive", UNPACK)),
    (0, b"\xFD7zXZ", ("an xz archive", UNPACK)),
    (0, b"\x28\xB5\x2F\xFD", ("a zstd archive", UNPACK)),
    (4, b"1AY&SY", ("a bzip2 archive", UNPACK)),
    (257, b"ustar\0", ("a tar archive", UNPACK)),
    (0, b"SQLite format 3\0", ("an SQLite database", CHOOSE)),
    (0, b"\0\x01\0\0Standard ", ("an Access database", EXPORT)),
    (0, b"PAR1\x15", ("a Parquet file", CHOOSE)),
    (0, b"\x09\x00\x04\x00", ("an Excel 2 worksheet", RESAVE)),
    (0, b"\x09\x02\x06\x00", ("an Excel 3 worksheet", RESAVE)),
    (0, b"\x09\x04\x06\x00", ("an Excel 4 worksheet", RESAVE)),
    (
        0,
        b"\0\0\x02\0\x04\x04",
        ("a Lotus 1-2-3 worksheet", RESAVE),
    ),
    (
        0,
        b"\0\0\x02\0\x06\x04",
        ("a Lotus 1-2-3 worksheet", RESAVE),
    ),
    (0, b"\0\0\x1A\0", ("a Lotus 1-2-3 worksheet", RESAVE)),
    (0, b"\xFF\xFE\0\0", ("UTF-32 text", "save it as UTF-8")),
    (0, b"\0\0\xFE\xFF", ("UTF-32 text", "save it as UTF-8")),
];

/// Refuses a file that is in none of our containers and is not separated text either.
pub(super) fn refuse_unless_text(source: &Source, options: &OpenOptions) -> Result<()> {
    let head = source.head(HEAD_BYTES)?;
    let signed = SIGNATURES.iter().find(|(offset, signature, _)| {
        head.get(*offset..)
            .is_some_and(|bytes| bytes.starts_with(signature))
    });
    // Bad bytes are replaced only for this look; reading the rows reports them.
    let (text, ..) = text_encoding(options)?.decode(&head);
    let is_whole = source.len() == head.len() as u64;
    let verdict = signed.map(|entry| entry.2).or_else(|| binary(&head, &text));
    match verdict.or_else(|| other_text(&text, is_whole)) {
        Some(verdict) => Err(refusal(verdict)),
        None => Ok(()),
    }
}

/// The encoding of text that has no byte order mark.
pub(super) fn text_encoding(options: &OpenOptions) -> Result<&'static Encoding> {
    let Some(label) = &options.encoding else {
        return Ok(UTF_8);
    };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let message = format!(
            "{label:?} is not a known encoding; examples are UTF-8, UTF-16LE, windows-1252, GBK \
             and Shift_JIS"
        );
        Error::new(ErrorKind::InvalidOption, message)
    })
}

fn binary(head: &[u8], text: &str) -> Option<Verdict> {
    // Text holds a stray control character now and then, and escapes if it is ISO-2022.
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 14..=25);
    let controls = text.bytes().filter(is_control).count();
    let signs = [
        controls > 1 && controls * 50 > text.len(),
        text.contains('\0'),
        text.contains(char::REPLACEMENT_CHARACTER),
    ];
    if signs.into_iter().filter(|&sign| sign).count() < 2 {
        return None;
    }
    let (pairs, _) = head.as_chunks::<2>();
    let is_wide_ascii = |pair: &&[u8; 2]| matches!(pair, [9..=126, 0] | [0, 9..=126]);
    Some(
        if pairs.iter().filter(is_wide_ascii).count() * 4 > pairs.len() * 3 {
            (
                "probably UTF-16 text without a byte order mark",
                "save it as UTF-8, or set the encoding option to UTF-16LE or UTF-16BE",
            )
        } else if memchr::memmem::find(head, b"PK\x03\x04").is_some() {
            (
                "a zip with other bytes in front of it",
                "download or export it again",
            )
        } else {
            ("binary data in no spreadsheet format", CHOOSE)
        },
    )
}

/// Text in a format that would otherwise pass for a CSV file of one column.
fn other_text(text: &str, is_whole: bool) -> Option<Verdict> {
    let text = text.trim_start().to_ascii_lowercase();
    let mut lines = text.lines().map(str::trim_end);
    let (first, second) = (lines.next().unwrap_or(""), lines.next().unwrap_or(""));
    let is_mime = ["mime-version:", "from:", "content-type:"]
        .iter()
        .any(|header| first.starts_with(header));
    Some(if text.is_empty() && is_whole {
        ("empty", "save, export or upload it again")
    } else if is_mime && text.contains("multipart/related") {
        ("a single-file web page (MHTML)", RESAVE)
    } else if is_mime && text.contains("mime-version:") {
        ("an e-mail message", "save its attachment and choose that")
    } else if first.starts_with("id;p") && is_sylk_record(second) {
        ("a SYLK file", RESAVE)
    } else if (first, second) == ("table", "0,1") {
        ("a DIF file", RESAVE)
    } else if first.starts_with("{\\rtf") {
        ("an RTF document", CHOOSE)
    } else if is_json(&text) {
        ("JSON", CHOOSE)
    } else if first.starts_with("version https://git-lfs") {
        ("a Git LFS pointer", "fetch the real file with git lfs pull")
    } else if first.starts_with("uesdbb") || first.starts_with("0m8r4kgxgue") {
        ("base64 text", "decode it first")
    } else {
        return markup(&text);
    })
}

/// Tells SYLK from a semicolon file whose header starts with `ID;Price`.
fn is_sylk_record(line: &str) -> bool {
    let starts = ["p;p", "p;e", "p;f", "f;", "b;y", "b;x", "c;y", "c;x", "o;"];
    line == "e" || starts.iter().any(|start| line.starts_with(start))
}

fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | '"')) => true,
        (Some('['), Some(']')) => marks.next().is_none(),
        _ => false,
    }
}

fn markup(text: &str) -> Option<Verdict> {
    const HTML: [&str; 8] = [
        "<!doctype html",
        "<html",
        "<head>",
        "<body",
        "<meta ",
        "<table",
        "<style",
        "<div",
    ];
    let tag = text.strip_prefix('<')?;
    let name = tag.split([' ', '>', '\r', '\n']).next().unwrap_or("");
    // `<TICKER>,<DATE>` is a header: it has a tag's shape, but nothing is closed or set.
    let is_markup = name.starts_with(['?', '!'])
        || text.contains("</")
        || text.contains("/>")
        || HTML.iter().any(|start| text.starts_with(start));
    let first_tag_ends_field = tag
        .split_once('>')
        .is_some_and(|(_, rest)| rest.starts_with([',', ';', '|']));
    if !is_markup || first_tag_ends_field {
        return None;
    }
    // Excel's own web pages mention the XML spreadsheet's namespace too.
    let declares = |namespace| text.contains(namespace) && !text.contains("<html");
    Some(
        if declares("urn:schemas-microsoft-com:office:spreadsheet") {
            ("an XML Spreadsheet 2003", RESAVE)
        } else if declares("urn:oasis:names:tc:opendocument") {
            ("a flat OpenDocument file", RESAVE)
        } else if HTML.iter().any(|tag| text.contains(tag)) {
            ("a web page (HTML)", RESAVE)
        } else {
            ("XML", CHOOSE)
        },
    )
}

/// The error for a zip without a workbook, given a test for its entries' names.
pub(super) fn zip(contains: impl Fn(&str) -> bool) -> Error {
    // LibreOffice 24.8 and later put the whole encrypted document into this one entry.
    if contains("encrypted-package") {
        return encrypted_open_document();
    }
    let known = [
        ("word/document.xml", ("a Word document", CHOOSE)),
        (
            "ppt/presentation.xml",
            ("a PowerPoint presentation", CHOOSE),
        ),
        ("visio/document.xml", ("a Visio drawing", CHOOSE)),
        (
            "Index/Document.iwa",
            ("an Apple Numbers, Pages or Keynote file", EXPORT),
        ),
        (
            "Index.zip",
            ("an Apple Numbers, Pages or Keynote file", EXPORT),
        ),
        (
            "content.xml",
            ("an OpenDocument text, drawing or presentation", CHOOSE),
        ),
        (
            "[Content_Types].xml",
            ("an Office file without a workbook", CHOOSE),
        ),
    ];
    by_entry(&known, contains, ("a zip archive", UNPACK))
}

pub(super) fn encrypted_open_document() -> Error {
    Error::new(
        ErrorKind::UnsupportedCipher,
        "the file is an encrypted OpenDocument file, which is not read; save it without a \
         password, or as xlsx with one",
    )
}

/// The error for a compound file without a workbook, given a test for its entries' names.
#[cfg(any(feature = "xls", feature = "encryption"))]
pub(super) fn compound(contains: impl Fn(&str) -> bool) -> Error {
    const UNPROTECT: &str = "open it in Excel and save a copy without the restriction";
    let known = [
        ("WordDocument", ("a Word document", CHOOSE)),
        ("PowerPoint Document", ("a PowerPoint presentation", CHOOSE)),
        ("VisioDocument", ("a Visio drawing", CHOOSE)),
        (
            "__properties_version1.0",
            ("an Outlook message", "save its attachment and choose that"),
        ),
        ("\tDRMContent", ("locked by rights management", UNPROTECT)),
        ("WksSSWorkBook", ("a Microsoft Works spreadsheet", RESAVE)),
        ("NativeContent_MAIN", ("a Quattro Pro spreadsheet", RESAVE)),
    ];
    by_entry(
        &known,
        contains,
        ("an Office file without a workbook", CHOOSE),
    )
}

fn by_entry(
    known: &[(&str, Verdict)],
    contains: impl Fn(&str) -> bool,
    otherwise: Verdict,
) -> Error {
    let found = known.iter().find(|(name, _)| contains(name));
    refusal(found.map_or(otherwise, |entry| entry.1))
}

fn refusal((what, advice): Verdict) -> Error {
    Error::new(
        ErrorKind::NotAWorkbook,
        format!("the file is {what}; {advice}"),
    )
}
