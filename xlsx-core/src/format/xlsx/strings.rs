//! The shared strings part.

use super::shortcut::{self, Exact, Loose};
use super::text;
use crate::error::Result;
use crate::format::office::Package;
use crate::limits::Limit;
use crate::strings::{SharedStrings, SharedStringsBuilder};
use crate::xml::{ItemParser, Items, Reader, Scanner, Step, Tag};

pub(super) fn read(package: &Package) -> Result<SharedStrings> {
    // Some producers relate a part that they leave out. A cell that needs it is then an error.
    let name = package
        .related_part("sharedStrings")
        .filter(|name| package.archive.contains(name));
    let Some(name) = name else {
        return Ok(SharedStrings::default());
    };
    let reader = Reader::new(package.archive.part(&name, Limit::InflatedBytes)?);
    read_list(reader, package).map_err(|error| error.within(name))
}

fn read_list(mut reader: Reader, package: &Package) -> Result<SharedStrings> {
    reader.root()?;
    let mut items = Items::new(reader, StringParser, package.options.threads);
    let (mut strings, mut chunk) = (
        SharedStringsBuilder::new(&package.options),
        Strings::default(),
    );
    loop {
        let more = items.next(&mut chunk)?;
        strings.extend(&chunk.text, &chunk.ends)?;
        if !more {
            return strings.finish();
        }
    }
}

#[derive(Default)]
struct Strings {
    text: String,
    ends: Vec<u32>,
}

struct StringParser;

impl ItemParser for StringParser {
    type Output = Strings;
    const ITEM: &'static str = "si";

    fn parse(&self, scanner: &mut Scanner<'_>, list: &Tag<'_>, out: &mut Strings) -> Step<()> {
        out.text.clear();
        out.ends.clear();
        let step = read_strings(scanner, list, out);
        out.text
            .truncate(out.ends.last().map_or(0, |&end| end as usize));
        step
    }
}

fn read_strings(scanner: &mut Scanner<'_>, list: &Tag<'_>, out: &mut Strings) -> Step<()> {
    let loose = Loose::like(list);
    let longest_text = scanner.limits().get(Limit::CellBytes) as usize;
    loop {
        scanner.commit();
        let rest = scanner.rest();
        let usual =
            shortcut::shared_string(rest, Exact).or_else(|| shortcut::shared_string(rest, loose));
        if let Some((text, len)) =
            usual.filter(|(text, _)| !list.is_empty && text.len() <= longest_text)
        {
            out.text.push_str(text);
            scanner.advance(len);
        } else {
            match scanner.child(list)? {
                Some(item) if item.local_name() == StringParser::ITEM => {
                    text::read_rich(scanner, &item, &mut out.text)?
                }
                Some(other) => {
                    scanner.skip(&other)?;
                    continue;
                }
                None => return Ok(()),
            }
        }
        out.ends.push(out.text.len() as u32);
    }
}
