//! An open workbook and its list of sheets.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::date::DateSystem;
use crate::error::{Error, ErrorKind, Result};
use crate::extras::{DefinedName, Properties, Table};
use crate::format::{self, Book, FileFormat};
use crate::limits::{Allowance, Limit};
use crate::options::OpenOptions;
use crate::sheet::Sheet;
use crate::source::Source;

/// An open workbook of any format. Clones share the file, and sheets can be read side by side.
#[derive(Clone)]
pub struct Workbook {
    pub(crate) book: Arc<dyn Book>,
    pub(crate) options: Arc<OpenOptions>,
    /// For the cells that filling merges makes.
    pub(crate) copies: Arc<Allowance>,
    /// For the text that cells take from shared strings.
    pub(crate) shared_text: Arc<Allowance>,
}

/// A sheet as the workbook lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetInfo {
    /// The name on its tab.
    pub name: String,
    /// What it holds.
    pub kind: SheetKind,
    /// Whether its tab is shown.
    pub visibility: Visibility,
}

/// What a sheet holds. Only worksheets have rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SheetKind {
    /// Cells.
    Worksheet,
    /// One chart.
    Chart,
    /// A dialog.
    Dialog,
    /// Macros.
    Macro,
}

/// Whether a sheet's tab is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// It is shown.
    Visible,
    /// A user can show it.
    Hidden,
    /// Only a macro can show it.
    VeryHidden,
}

impl Workbook {
    /// Opens a file with the default options. Its format is known by its content.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no workbook, is damaged, or needs a password.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::options().open(path)
    }

    /// The options for opening a file, bytes or a stream: password, limits, threads, CSV dialect.
    pub fn options() -> OpenOptions {
        OpenOptions::default()
    }

    pub(crate) fn new(source: Source, options: &OpenOptions) -> Result<Self> {
        let book = format::open(source, options)?;
        let allowance = |limit| Allowance::new(&options.limits, limit, book.sheets().len());
        Ok(Self {
            copies: allowance(Limit::RepeatedCells).into(),
            shared_text: allowance(Limit::InflatedBytes).into(),
            book: book.into(),
            options: Arc::new(options.clone()),
        })
    }

    /// The file's format.
    pub fn format(&self) -> FileFormat {
        self.book.format()
    }

    /// The day from which the workbook counts its dates.
    pub fn date_system(&self) -> DateSystem {
        self.book.date_system()
    }

    /// Every sheet, in the order of the tabs.
    pub fn sheets(&self) -> &[SheetInfo] {
        self.book.sheets()
    }

    /// The worksheet with this name; failing that, the one that differs only in letter case and
    /// outer spaces.
    ///
    /// # Errors
    ///
    /// If there is none. The error lists the sheets.
    pub fn sheet(&self, name: &str) -> Result<Sheet> {
        let names = || self.sheets().iter().map(|sheet| sheet.name.as_str());
        let loose = name.trim().to_lowercase();
        let found = names().position(|other| other == name).or_else(|| {
            let mut alike = names()
                .enumerate()
                .filter(|(_, other)| other.trim().to_lowercase() == loose);
            alike
                .next()
                .filter(|_| alike.next().is_none())
                .map(|(index, _)| index)
        });
        self.sheet_at(
            found.ok_or_else(|| self.no_sheet(format_args!("no sheet is named {name:?}")))?,
        )
    }

    /// The worksheet at a place in [`sheets`](Self::sheets), counted from 0.
    ///
    /// # Errors
    ///
    /// If there is no such sheet, or it is not a worksheet.
    pub fn sheet_at(&self, index: usize) -> Result<Sheet> {
        match self.sheets().get(index) {
            Some(sheet) if sheet.kind == SheetKind::Worksheet => {
                Ok(Sheet::new(self.clone(), index))
            }
            Some(sheet) => Err(self.no_sheet(format_args!("{:?} is not a worksheet", sheet.name))),
            None => Err(self.no_sheet(format_args!("there is no sheet at index {index}"))),
        }
    }

    /// The first visible worksheet.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn first_sheet(&self) -> Result<Sheet> {
        let visible = self
            .worksheets()
            .find(|sheet| sheet.info().visibility == Visibility::Visible);
        visible.ok_or_else(|| self.no_sheet(format_args!("no worksheet is visible")))
    }

    /// Every worksheet, hidden ones included.
    pub fn worksheets(&self) -> impl Iterator<Item = Sheet> {
        let sheets = self.sheets().iter().enumerate();
        sheets
            .filter(|(_, sheet)| sheet.kind == SheetKind::Worksheet)
            .map(|(index, _)| Sheet::new(self.clone(), index))
    }

    /// The Excel tables of all sheets.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or tables are not read from its format.
    pub fn tables(&self) -> Result<Vec<Table>> {
        self.book.tables()
    }

    /// The defined names.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or names are not read from its format.
    pub fn defined_names(&self) -> Result<Vec<DefinedName>> {
        self.book.defined_names()
    }

    /// Who made the workbook, and when.
    ///
    /// # Errors
    ///
    /// If the file is damaged.
    pub fn properties(&self) -> Result<Properties> {
        self.book.properties()
    }

    fn no_sheet(&self, problem: fmt::Arguments<'_>) -> Error {
        let names = self.sheets().iter().map(|sheet| &sheet.name);
        not_found(problem, names, "no sheets")
    }
}

/// The error for a name that is missing, with the names that there are.
pub(crate) fn not_found(
    problem: fmt::Arguments<'_>,
    mut names: impl Iterator<Item = impl AsRef<str>>,
    if_none: &str,
) -> Error {
    const MOST_LISTED: usize = 30;
    let listed: Vec<_> = (names.by_ref().take(MOST_LISTED))
        .map(|name| format!("{:?}", name.as_ref()))
        .collect();
    let rest = names.next().map_or("", |_| " and more");
    let listed = if listed.is_empty() {
        if_none.to_owned()
    } else {
        listed.join(", ")
    };
    Error::new(
        ErrorKind::NotFound,
        format!("{problem}; the workbook has {listed}{rest}"),
    )
}

impl fmt::Debug for Workbook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workbook")
            .field("format", &self.format())
            .field("sheets", &self.sheets())
            .finish()
    }
}
