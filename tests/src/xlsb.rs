//! Writes xlsb workbooks of one sheet, record by record ([MS-XLSB] 2.4).

use std::collections::HashMap;

use xlsx_serde::Range;

use crate::Package;

const WORKBOOK: &str = "xl/workbook.bin";
const SHEET: &str = "xl/worksheets/sheet1.bin";
/// A null string, and an index of nothing.
const NONE: [u8; 4] = [0xFF; 4];

/// A record of a type, from its fields.
pub fn record(kind: u16, fields: &[&[u8]]) -> Vec<u8> {
    let (data, mut bytes) = (fields.concat(), Vec::new());
    for mut number in [kind.into(), data.len()] {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    [bytes, data].concat()
}

/// Fields of four bytes each.
pub fn words(numbers: &[u32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

/// An `XLWideString`.
pub fn wide(text: &str) -> Vec<u8> {
    let mut bytes = words(&[text.encode_utf16().count() as u32]);
    bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    bytes
}

fn area(range: &str) -> Vec<u8> {
    let range: Range = range.parse().unwrap();
    let (first, last) = (range.first(), range.last());
    words(&[first.row, last.row, first.column, last.column])
}

/// Records between an opening one of a type and a closing one of the next type.
fn list(kind: u16, opening: &[u8], records: &[&[u8]]) -> Vec<u8> {
    [
        record(kind, &[opening]),
        records.concat(),
        record(kind + 1, &[]),
    ]
    .concat()
}

/// What a cell holds.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    /// Nothing.
    Blank,
    /// A shared string.
    Text(&'a str),
    /// A number in the General format.
    Number(f64),
    /// A number under a format code, such as a date's serial under `yyyy-mm-dd`.
    Formatted(f64, &'a str),
    /// A boolean.
    Bool(bool),
}

/// A workbook being built.
#[derive(Default)]
pub struct Builder {
    /// The sheet's name.
    pub name: String,
    /// 0 for a visible sheet, 1 for a hidden one, 2 for a very hidden one.
    pub state: u32,
    /// Whether dates count from 1904.
    pub date1904: bool,
    /// Records between the sheet's start and its rows.
    pub before_rows: Vec<u8>,
    /// Records of rows and cells.
    pub rows: Vec<u8>,
    /// Records after the workbook's list of sheets.
    pub after_sheets: Vec<u8>,
    row_count: u32,
    width: u32,
    strings: Vec<u8>,
    string_indices: HashMap<String, u32>,
    formats: Vec<String>,
    merges: Vec<u8>,
    links: Vec<(Vec<u8>, String)>,
    notes: Vec<(Vec<u8>, String, String)>,
    table: Option<Vec<u8>>,
}

impl Builder {
    /// A workbook with an empty sheet of this name.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// Adds the next row.
    pub fn row(&mut self, cells: &[Cell<'_>]) -> &mut Self {
        self.add_row(cells, 0)
    }

    /// Adds the next row, hidden.
    pub fn hidden_row(&mut self, cells: &[Cell<'_>]) -> &mut Self {
        self.add_row(cells, 0x10)
    }

    fn add_row(&mut self, cells: &[Cell<'_>], flags: u8) -> &mut Self {
        let height_and_flags = [44, 1, 0, flags, 0];
        let header = record(
            0,
            &[
                &words(&[self.row_count, 0]),
                &height_and_flags,
                &words(&[0]),
            ],
        );
        self.rows.extend(header);
        for (column, cell) in (0..).zip(cells) {
            let (style, (kind, value)) = match *cell {
                Cell::Blank => continue,
                Cell::Text(text) => (0, (7, words(&[self.string_index(text)]))),
                Cell::Number(value) => (0, number(value)),
                Cell::Formatted(value, code) => (self.style(code), number(value)),
                Cell::Bool(value) => (0, (4, vec![value.into()])),
            };
            self.rows
                .extend(record(kind, &[&words(&[column, style]), &value]));
        }
        self.row_count += 1;
        self.width = self.width.max(cells.len() as u32);
        self
    }

    fn string_index(&mut self, text: &str) -> u32 {
        let next = self.string_indices.len() as u32;
        *self.string_indices.entry(text.into()).or_insert_with(|| {
            self.strings.extend(record(19, &[&[0], &wide(text)]));
            next
        })
    }

    fn style(&mut self, code: &str) -> u32 {
        let known = self.formats.iter().position(|known| known == code);
        1 + known.unwrap_or_else(|| {
            self.formats.push(code.into());
            self.formats.len() - 1
        }) as u32
    }

    /// Merges a range such as `A1:B2`.
    pub fn merge(&mut self, range: &str) -> &mut Self {
        self.merges.extend(record(176, &[&area(range)]));
        self
    }

    /// Links a cell to a URL.
    pub fn link(&mut self, cell: &str, url: &str) -> &mut Self {
        self.links.push((area(cell), url.into()));
        self
    }

    /// Puts a note on a cell.
    pub fn note(&mut self, cell: &str, author: &str, text: &str) -> &mut Self {
        self.notes.push((area(cell), author.into(), text.into()));
        self
    }

    /// Makes a range a table with a header and without totals.
    pub fn table(&mut self, name: &str, range: &str, columns: &[&str]) -> &mut Self {
        let kind_id_rows_and_flags = words(&[0, 1, 1, 0, 0]);
        let (name, four_strings) = (wide(name), NONE.repeat(4));
        let head = [
            area(range),
            kind_id_rows_and_flags,
            NONE.repeat(6),
            words(&[0]),
        ]
        .concat();
        let column = |(id, caption): (u32, &&str)| {
            let numbers = words(&[id, 0, !0, !0, !0, 0]);
            list(
                347,
                &[&numbers[..], &NONE, &wide(caption), &four_strings].concat(),
                &[],
            )
        };
        let listed: Vec<_> = (1..).zip(columns).flat_map(column).collect();
        let listed = list(345, &words(&[columns.len() as u32]), &[&listed]);
        let opening = [head, name.repeat(2), four_strings].concat();
        self.table = Some(list(343, &opening, &[&listed]));
        self
    }

    /// The parts of the file.
    pub fn package(&self) -> Package {
        let count = self.string_indices.len() as u32;
        let mut package = Package::default()
            .part("[Content_Types].xml", CONTENT_TYPES)
            .relate("", "rId1", "officeDocument", WORKBOOK)
            .relate(WORKBOOK, "rId1", "worksheet", "worksheets/sheet1.bin")
            .relate(WORKBOOK, "rId2", "styles", "styles.bin")
            .relate(WORKBOOK, "rId3", "sharedStrings", "sharedStrings.bin")
            .part(WORKBOOK, self.workbook_part())
            .part(SHEET, self.sheet_part())
            .part("xl/styles.bin", self.styles_part())
            .part(
                "xl/sharedStrings.bin",
                list(159, &words(&[count; 2]), &[&self.strings]),
            );
        for (number, (_, url)) in self.links.iter().enumerate() {
            let target = format!(r#"{}" TargetMode="External"#, url.replace('&', "&amp;"));
            package = package.relate(SHEET, &format!("link{number}"), "hyperlink", &target);
        }
        if !self.notes.is_empty() {
            package = package
                .relate(SHEET, "notes", "comments", "../comments1.bin")
                .part("xl/comments1.bin", self.comments_part());
        }
        match &self.table {
            Some(table) => package
                .relate(SHEET, "table", "table", "../tables/table1.bin")
                .part("xl/tables/table1.bin", &table[..]),
            None => package,
        }
    }

    /// The file.
    pub fn bytes(&self) -> Vec<u8> {
        self.package().bytes()
    }

    fn workbook_part(&self) -> Vec<u8> {
        let properties = record(153, &[&words(&[self.date1904.into(), 0]), &wide("")]);
        let sheet = record(
            156,
            &[&words(&[self.state, 1]), &wide("rId1"), &wide(&self.name)],
        );
        list(
            131,
            &[],
            &[&properties, &list(143, &[], &[&sheet]), &self.after_sheets],
        )
    }

    fn sheet_part(&self) -> Vec<u8> {
        let extent = [0, self.row_count.max(1) - 1, 0, self.width.max(1) - 1];
        let mut records = [record(148, &[&words(&extent)]), self.before_rows.clone()].concat();
        records.extend(list(145, &[], &[&self.rows]));
        if !self.merges.is_empty() {
            let count = self.merges.len() / record(176, &[&area("A1")]).len();
            records.extend(list(177, &words(&[count as u32]), &[&self.merges]));
        }
        for (number, (cell, _)) in self.links.iter().enumerate() {
            let id = wide(&format!("link{number}"));
            records.extend(record(494, &[cell, &id, &wide("").repeat(3)]));
        }
        list(129, &[], &[&records])
    }

    fn styles_part(&self) -> Vec<u8> {
        let style = |parent: u16, format: u16| {
            record(
                47,
                &[&parent.to_le_bytes(), &format.to_le_bytes(), &[0; 12]],
            )
        };
        let (mut formats, mut styles) = (Vec::new(), style(0, 0));
        for (id, code) in (164u16..).zip(&self.formats) {
            formats.extend(record(44, &[&id.to_le_bytes(), &wide(code)]));
            styles.extend(style(0, id));
        }
        let count = self.formats.len() as u32;
        let formats = list(615, &words(&[count]), &[&formats]);
        let named = list(626, &words(&[1]), &[&style(u16::MAX, 0)]);
        list(
            278,
            &[],
            &[
                &formats,
                &named,
                &list(617, &words(&[count + 1]), &[&styles]),
            ],
        )
    }

    fn comments_part(&self) -> Vec<u8> {
        let (mut authors, mut notes) = (Vec::new(), Vec::new());
        for (number, (cell, author, text)) in (0..).zip(&self.notes) {
            authors.extend(record(632, &[&wide(author)]));
            let text = record(637, &[&[1], &wide(text), &words(&[1]), &[0; 4]]);
            notes.extend(list(
                635,
                &[&words(&[number])[..], cell, &[0; 16]].concat(),
                &[&text],
            ));
        }
        list(
            628,
            &[],
            &[&list(630, &[], &[&authors]), &list(633, &[], &[&notes])],
        )
    }
}

/// A small whole number is packed, as Excel does.
fn number(value: f64) -> (u16, Vec<u8>) {
    if value.fract() == 0.0 && value.abs() < f64::from(1 << 29) {
        (2, ((value as i32) << 2 | 2).to_le_bytes().into())
    } else {
        (5, value.to_le_bytes().into())
    }
}

const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="bin" ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/>
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/xl/worksheets/sheet1.bin" ContentType="application/vnd.ms-excel.worksheet"/>
<Override PartName="/xl/styles.bin" ContentType="application/vnd.ms-excel.styles"/>
<Override PartName="/xl/sharedStrings.bin" ContentType="application/vnd.ms-excel.sharedStrings"/>
</Types>"#;
