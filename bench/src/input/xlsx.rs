//! Writes a table as xlsx, spelled as Excel does or in one of the other ways that producers have.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::Result;
use xlsx_serde::Position;
use xlsx_tests::{MAIN_NAMESPACE, Package};

use super::shape::Field;

const SHEET: &str = "xl/worksheets/sheet1.xml";
const STYLES: &str =
    r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="4"/></cellXfs>"#;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spelling {
    Excel,
    InlineStrings,
    /// A formula in every cell.
    Formulas,
    /// `<x:c>`, as the Open XML SDK writes.
    Prefixed,
    Indented,
    /// Attributes in single quotes.
    SingleQuotes,
    /// The second column is merged in runs of ten rows.
    Merged,
}

pub(super) fn write(rows: impl Iterator<Item = Vec<Field>>, spelling: Spelling) -> Result<Vec<u8>> {
    let (mut sheet, mut strings, mut merges) = (String::new(), Strings::default(), String::new());
    let mut last = Position::default();
    for (index, row) in (0..).zip(rows) {
        last = Position::new(index, row.len() as u32 - 1);
        write!(
            sheet,
            r#"<row r="{}" spans="1:{}" x14ac:dyDescent="0.25">"#,
            index + 1,
            row.len()
        )?;
        for (column, field) in (0..).zip(row) {
            if spelling == Spelling::Merged && column == 1 && index > 0 {
                if index % 10 != 1 {
                    continue;
                }
                write!(
                    merges,
                    r#"<mergeCell ref="B{}:B{}"/>"#,
                    index + 1,
                    index + 10
                )?;
            }
            write_cell(
                &mut sheet,
                Position::new(index, column),
                field,
                spelling,
                &mut strings,
            )?;
        }
        sheet.push_str("</row>");
    }
    let merges = if merges.is_empty() {
        merges
    } else {
        format!("<mergeCells>{merges}</mergeCells>")
    };
    let sheet = format!(
        r#"<worksheet xmlns="{MAIN_NAMESPACE}" xmlns:x14ac="urn:x14ac"><dimension ref="A1:{last}"/><sheetData>{sheet}</sheetData>{merges}</worksheet>"#
    );
    let package = Package::with_rows("").styles(STYLES).strings(&strings.xml);
    Ok(package
        .part(SHEET, respell(sheet, spelling))
        .part("[Content_Types].xml", content_types())
        .bytes())
}

fn write_cell(
    out: &mut String,
    at: Position,
    field: Field,
    spelling: Spelling,
    strings: &mut Strings,
) -> Result<()> {
    let (attributes, value) = match field {
        Field::Blank => return Ok(()),
        Field::Text(text) if spelling == Spelling::InlineStrings => {
            return Ok(write!(
                out,
                r#"<c r="{at}" t="inlineStr"><is><t>{}</t></is></c>"#,
                escape(&text)
            )?);
        }
        Field::Text(text) if spelling == Spelling::Formulas => (r#" t="str""#, escape(&text)),
        Field::Text(text) => (r#" t="s""#, strings.index(text).to_string()),
        Field::Number(number) => ("", as_excel_writes(number)),
        Field::Money(amount) => (r#" s="2""#, as_excel_writes(amount)),
        Field::Date(serial) => (r#" s="1""#, serial.to_string()),
        Field::Bool(value) => (r#" t="b""#, u8::from(value).to_string()),
    };
    let formula = if spelling == Spelling::Formulas {
        format!("<f>Source!{at}</f>")
    } else {
        String::new()
    };
    Ok(write!(
        out,
        r#"<c r="{at}"{attributes}>{formula}<v>{value}</v></c>"#
    )?)
}

/// Excel spells some short decimals with 17 digits (1.1 as 1.1000000000000001); so do we, for
/// about one in five.
fn as_excel_writes(number: f64) -> String {
    let places = 16 - (number.abs().max(1e-3).log10().floor() as i32);
    let long = format!("{number:.*}", places as usize);
    let is_near =
        ["000000", "999999"].iter().any(|run| long.contains(run)) && !long.ends_with(['1', '9']);
    if number.fract() == 0.0 || is_near {
        number.to_string()
    } else {
        long
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
}

fn respell(xml: String, spelling: Spelling) -> String {
    match spelling {
        Spelling::Prefixed => xml
            .replace('<', "<x:")
            .replace("<x:/", "</x:")
            .replace("xmlns=", "xmlns:x="),
        Spelling::Indented => [("<row", 4), ("</row", 4), ("<c ", 6), ("</c", 6), ("<v", 8)]
            .iter()
            .fold(xml, |xml, &(tag, depth)| {
                xml.replace(tag, &format!("\r\n{:depth$}{tag}", ""))
            }),
        Spelling::SingleQuotes => xml.replace('"', "'"),
        _ => xml,
    }
}

/// We need none, but the peers do.
fn content_types() -> String {
    let parts = [
        ("xl/workbook.xml", "sheet.main"),
        (SHEET, "worksheet"),
        ("xl/styles.xml", "styles"),
        ("xl/sharedStrings.xml", "sharedStrings"),
    ];
    let overrides = parts.map(|(name, kind)| {
        format!(r#"<Override PartName="/{name}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>"#)
    });
    let relationships = r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#;
    format!(
        r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">{relationships}{}</Types>"#,
        overrides.concat()
    )
}

#[derive(Default)]
struct Strings {
    indices: HashMap<String, usize>,
    xml: String,
}

impl Strings {
    fn index(&mut self, text: String) -> usize {
        let next = self.indices.len();
        *self.indices.entry(text).or_insert_with_key(|text| {
            self.xml += &format!("<si><t>{}</t></si>", escape(text));
            next
        })
    }
}
