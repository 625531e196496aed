//! A sheet written as rows of values.

use xlsx_serde::Position;

use crate::package::Package;

/// A sheet named `Sheet1` from rows of text, numbers, booleans, `()` for no cell, or [`CellSpec`]s.
///
/// ```
/// # use xlsx_tests::{date, sheet};
/// let file = sheet![["Id", "Placed"], [1, date(45366)], [2, ()]].bytes();
/// ```
#[macro_export]
macro_rules! sheet {
    ($([$($cell:expr),* $(,)?]),* $(,)?) => {
        $crate::SheetSpec::new(vec![$(vec![$($crate::CellSpec::from($cell)),*]),*])
    };
}

/// A cell to write.
#[derive(Clone, Default)]
pub struct CellSpec {
    kind: &'static str,
    content: String,
    format: Option<String>,
}

/// A cell from its `t` attribute and its inner XML: `raw("e", "<v>#N/A</v>")`.
pub fn raw(kind: &'static str, content: &str) -> CellSpec {
    CellSpec {
        kind,
        content: content.into(),
        format: None,
    }
}

/// A value under a number format.
pub fn formatted(value: impl Into<CellSpec>, code: &str) -> CellSpec {
    CellSpec {
        format: Some(code.into()),
        ..value.into()
    }
}

/// A serial under a date format.
pub fn date(serial: impl Into<CellSpec>) -> CellSpec {
    formatted(serial, "yyyy-mm-dd")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;")
        .replace('\r', "&#13;")
}

impl From<&str> for CellSpec {
    fn from(text: &str) -> Self {
        raw(
            "inlineStr",
            &format!(r#"<is><t xml:space="preserve">{}</t></is>"#, escape(text)),
        )
    }
}

impl From<bool> for CellSpec {
    fn from(value: bool) -> Self {
        raw("b", &format!("<v>{}</v>", u8::from(value)))
    }
}

impl From<()> for CellSpec {
    fn from((): ()) -> Self {
        Self::default()
    }
}

macro_rules! from_numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for CellSpec {
            fn from(number: $number) -> Self {
                raw("n", &format!("<v>{number:?}</v>"))
            }
        }
    )*};
}
from_numbers!(i32 i64 u64 f64);

/// A sheet to write.
#[derive(Clone)]
pub struct SheetSpec {
    name: String,
    state: &'static str,
    rows: Vec<Vec<CellSpec>>,
    hidden_rows: Vec<u32>,
    merges: Vec<String>,
    date1904: bool,
}

impl SheetSpec {
    /// A sheet named `Sheet1`.
    pub fn new(rows: Vec<Vec<CellSpec>>) -> Self {
        Self {
            name: "Sheet1".into(),
            state: "visible",
            rows,
            hidden_rows: Vec::new(),
            merges: Vec::new(),
            date1904: false,
        }
    }

    /// Names the sheet.
    pub fn named(self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Hides the sheet.
    pub fn hidden(self) -> Self {
        Self {
            state: "hidden",
            ..self
        }
    }

    /// Puts the workbook in the 1904 system.
    pub fn date1904(self) -> Self {
        Self {
            date1904: true,
            ..self
        }
    }

    /// Hides a row, counted from 1.
    pub fn hide_row(mut self, number: u32) -> Self {
        self.hidden_rows.push(number);
        self
    }

    /// Merges a range.
    pub fn merge(mut self, range: &str) -> Self {
        self.merges.push(format!(r#"<mergeCell ref="{range}"/>"#));
        self
    }

    /// An xlsx file with this sheet alone.
    pub fn bytes(self) -> Vec<u8> {
        workbook([self]).stored_bytes()
    }

    fn xml(&self, formats: &mut Vec<String>) -> String {
        let mut xml = String::from("<sheetData>");
        for (number, cells) in (1..).zip(&self.rows) {
            let hidden = if self.hidden_rows.contains(&number) {
                r#" hidden="1""#
            } else {
                ""
            };
            xml += &format!(r#"<row r="{number}"{hidden}>"#);
            for (column, cell) in (0..).zip(cells) {
                formats.extend(cell.format.clone());
                let style = if cell.format.is_some() {
                    formats.len()
                } else {
                    0
                };
                let kind = if cell.kind.is_empty() { "n" } else { cell.kind };
                let address = Position::new(number - 1, column);
                xml += &format!(
                    r#"<c r="{address}" s="{style}" t="{kind}">{}</c>"#,
                    cell.content
                );
            }
            xml += "</row>";
        }
        format!(
            "{xml}</sheetData><mergeCells>{}</mergeCells>",
            self.merges.concat()
        )
    }
}

/// An xlsx file with these sheets.
pub fn workbook(sheets: impl IntoIterator<Item = SheetSpec>) -> Package {
    let (mut formats, mut parts, mut date1904) = (Vec::new(), Vec::new(), false);
    for sheet in sheets {
        date1904 |= sheet.date1904;
        parts.push((
            format!(r#"name="{}" state="{}""#, escape(&sheet.name), sheet.state),
            sheet.xml(&mut formats),
        ));
    }
    let (mut codes, mut styles) = (String::new(), String::from(r#"<xf numFmtId="0"/>"#));
    for (id, code) in (164..).zip(&formats) {
        codes += &format!(r#"<numFmt numFmtId="{id}" formatCode="{}"/>"#, escape(code));
        styles += &format!(r#"<xf numFmtId="{id}"/>"#);
    }
    Package::with_sheets(&parts, &format!(r#"date1904="{date1904}""#)).styles(&format!(
        "<numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs>"
    ))
}
