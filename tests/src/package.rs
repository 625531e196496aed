//! A zip of parts, each spelled exactly as a test wants it.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// The namespace of SpreadsheetML.
pub const MAIN_NAMESPACE: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
/// The namespace of `r:id`, and the stem of relationship types.
pub const RELATIONSHIP_TYPES: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// The parts of a zip.
#[derive(Clone, Default)]
pub struct Package {
    parts: Vec<(String, Vec<u8>)>,
}

impl Package {
    /// An xlsx file with one sheet, `Sheet1`, whose `sheetData` holds this XML.
    pub fn with_rows(rows: &str) -> Self {
        Self::with_sheets(
            &[(
                "name=\"Sheet1\"".into(),
                format!("<sheetData>{rows}</sheetData>"),
            )],
            "",
        )
    }

    /// An xlsx file from each sheet's attributes in the workbook and the content of its part.
    pub fn with_sheets(sheets: &[(String, String)], workbook_properties: &str) -> Self {
        let mut package = Self::default().relate("", "rId1", "officeDocument", "xl/workbook.xml");
        let mut listed = String::new();
        for (number, (attributes, content)) in (1..).zip(sheets) {
            listed += &format!(r#"<sheet {attributes} sheetId="{number}" r:id="rId{number}"/>"#);
            let target = format!("worksheets/sheet{number}.xml");
            package = package
                .relate(
                    "xl/workbook.xml",
                    &format!("rId{number}"),
                    "worksheet",
                    &target,
                )
                .xml(&format!("xl/{target}"), "worksheet", content);
        }
        package.xml(
            "xl/workbook.xml",
            "workbook",
            &format!("<workbookPr {workbook_properties}/><sheets>{listed}</sheets>"),
        )
    }

    /// Adds shared strings from their `si` elements.
    pub fn strings(self, items: &str) -> Self {
        self.relate(
            "xl/workbook.xml",
            "strings",
            "sharedStrings",
            "sharedStrings.xml",
        )
        .xml("xl/sharedStrings.xml", "sst", items)
    }

    /// Adds styles from the content of `styleSheet`.
    pub fn styles(self, content: &str) -> Self {
        self.relate("xl/workbook.xml", "styles", "styles", "styles.xml")
            .xml("xl/styles.xml", "styleSheet", content)
    }

    /// Adds or replaces a SpreadsheetML part.
    pub fn xml(self, name: &str, root: &str, content: &str) -> Self {
        self.part(name, format!(r#"<?xml version="1.0"?><{root} xmlns="{MAIN_NAMESPACE}" xmlns:r="{RELATIONSHIP_TYPES}">{content}</{root}>"#))
    }

    /// Adds or replaces a part.
    pub fn part(self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let mut package = self.without(name);
        package.parts.push((name.into(), bytes.into()));
        package
    }

    /// Removes a part.
    pub fn without(mut self, name: &str) -> Self {
        self.parts.retain(|part| part.0 != name);
        self
    }

    /// The text of a part.
    pub fn text(&self, name: &str) -> Option<String> {
        let part = self.parts.iter().find(|part| part.0 == name)?;
        Some(String::from_utf8_lossy(&part.1).into_owned())
    }

    /// Adds a relationship from a part, or from the package if `from` is empty.
    pub fn relate(self, from: &str, id: &str, kind: &str, target: &str) -> Self {
        let (folder, file) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
        let name = format!("{folder}_rels/{file}.rels");
        let empty = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>"#;
        let added = format!(
            r#"<Relationship Id="{id}" Type="{RELATIONSHIP_TYPES}/{kind}" Target="{target}"/></Relationships>"#
        );
        let list = self
            .text(&name)
            .unwrap_or(empty.into())
            .replace("</Relationships>", &added);
        self.part(&name, list)
    }

    /// The file, compressed.
    pub fn bytes(&self) -> Vec<u8> {
        self.bytes_with(
            SimpleFileOptions::default().compression_method(CompressionMethod::Deflated),
        )
    }

    /// The file, not compressed.
    pub fn stored_bytes(&self) -> Vec<u8> {
        self.bytes_with(SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
    }

    /// The file, with these options for every entry.
    pub fn bytes_with(&self, options: SimpleFileOptions) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.parts {
            zip.start_file(name, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}
