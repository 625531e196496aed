//! Turns folders of workbooks into seeds: `seeds CORPUS FOLDER...` fills `CORPUS/TARGET/`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::{env, fs};

use xlsx_fuzz::parts;

/// Small seeds run fast, and a mutation is likelier to hit what matters.
const LONGEST_SEED: usize = 12 << 10;

type Parts = Vec<(String, Vec<u8>)>;

fn main() -> io::Result<()> {
    let mut folders = env::args_os().skip(1).map(PathBuf::from);
    let corpus = folders.next().ok_or(io::ErrorKind::InvalidInput)?;
    for folder in folders {
        for file in fs::read_dir(folder)? {
            for (target, seed) in seeds(fs::read(file?.path())?) {
                save(&corpus.join(target), &seed)?;
            }
        }
    }
    Ok(())
}

fn save(folder: &Path, seed: &[u8]) -> io::Result<()> {
    if seed.len() > LONGEST_SEED {
        return Ok(());
    }
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    fs::create_dir_all(folder)?;
    fs::write(folder.join(format!("{:016x}", hasher.finish())), seed)
}

fn seeds(file: Vec<u8>) -> Vec<(&'static str, Vec<u8>)> {
    let (target, parts) = match file[..] {
        [b'P', b'K', ..] => ("xlsx", unzip(&file).unwrap_or_default()),
        [0xD0, 0xCF, ..] => ("xls", streams(&file).unwrap_or_default()),
        [0x09, 0x08, ..] => return vec![("xls", file)],
        _ => return vec![("csv", file)],
    };
    let part = |end: &str| Some(&parts.iter().find(|part| part.0.ends_with(end))?.1);
    let marks = [
        ("workbook.bin", "xlsb"),
        ("content.xml", "ods"),
        ("EncryptionInfo", "encryption"),
    ];
    let marked = marks.iter().find(|mark| part(mark.0).is_some());
    let mut flat = Vec::new();
    for (name, bytes) in parts.iter().filter(|part| is_read(&part.0)) {
        parts::append(&mut flat, name, bytes);
    }
    let mut seeds = vec![
        (marked.map_or(target, |mark| mark.1), flat),
        ("container", file),
    ];
    seeds.extend(part("Workbook").map(|stream| ("xls", stream.clone())));

    let text = |end| {
        part(end)
            .map(|bytes| String::from_utf8_lossy(bytes))
            .unwrap_or_default()
    };
    let (sheet, strings) = (text("sheet1.xml"), text("sharedStrings.xml"));
    if let Some(rows) = content(&sheet, "sheetData") {
        let strings = content(&strings, "sst").unwrap_or_default();
        seeds.push(("scanner", format!("{rows}\0{strings}").into()));
    }
    for rest in text("styles.xml").split("formatCode=\"").skip(1) {
        let code = rest
            .split('"')
            .next()
            .unwrap_or_default()
            .replace("&quot;", "\"");
        seeds.push((
            "number_format",
            [code.as_bytes(), &45366.75f64.to_le_bytes()].concat(),
        ));
    }
    seeds
}

fn is_read(name: &str) -> bool {
    let unread = [
        "theme",
        "Content_Types",
        "drawing",
        "media",
        "printer",
        "Thumbnails",
        "settings",
    ];
    !unread.iter().any(|word| name.contains(word))
}

fn content<'a>(xml: &'a str, element: &str) -> Option<&'a str> {
    let (_, rest) = xml.split_once(&format!("<{element}"))?.1.split_once('>')?;
    Some(rest.split_once(&format!("</{element}"))?.0)
}

fn unzip(file: &[u8]) -> io::Result<Parts> {
    let mut zip = zip::ZipArchive::new(Cursor::new(file))?;
    let count = zip.len();
    let part = |index| {
        let part = zip.by_index(index)?;
        Ok((String::from_utf8_lossy(part.name_raw()).into(), head(part)?))
    };
    (0..count).map(part).collect()
}

fn streams(file: &[u8]) -> io::Result<Parts> {
    let mut file = cfb::CompoundFile::open(Cursor::new(file))?;
    let entries = file.read_root_storage().filter(cfb::Entry::is_stream);
    let names: Vec<_> = entries.map(|entry| entry.name().to_owned()).collect();
    let stream = |name: String| Ok((name.clone(), head(file.open_stream(name)?)?));
    names.into_iter().map(stream).collect()
}

/// Enough of a part to use it, or to see that it is too long.
fn head(part: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    part.take(LONGEST_SEED as u64 * 8).read_to_end(&mut bytes)?;
    Ok(bytes)
}
