//! Excel 5 to 2003: BIFF5 and BIFF8 records, after [MS-XLS].

mod cells;
mod globals;
mod kind;
mod layout;
mod links;
mod names;
mod notes;
mod properties;
mod records;
mod reorder;
mod stream;
mod survey;
mod tables;
mod tabs;
mod text;

use std::sync::Arc;

use self::cells::Cells;
use self::globals::Globals;
use self::stream::Substream;
use super::lazy::Lazy;
use super::{Book, FileFormat, SheetRows};
use crate::container::cfb::Compound;
#[cfg(feature = "encryption")]
use crate::container::crypto::RecordCipher;
use crate::date::DateSystem;
use crate::error::Result;
use crate::extras::{Comment, DefinedName, Hyperlink, Properties, Table};
use crate::limits::Limit;
use crate::options::OpenOptions;
use crate::position::Range;
use crate::source::Source;
use crate::strings::SharedStrings;
use crate::workbook::{SheetInfo, SheetKind};

/// Opens a compound file that holds a `Workbook` or `Book` stream.
pub(super) fn open(file: Compound, options: &OpenOptions) -> Result<Box<dyn Book>> {
    // A file that is saved for both versions has both, and `Book` is the older and poorer.
    let has_biff8 = file.contains("Workbook");
    let stream = file.stream(if has_biff8 { "Workbook" } else { "Book" })?;
    Xls::open(stream, Some(file), options)
}

/// Opens BIFF5 or BIFF8 records that were saved without a compound file around them.
pub(super) fn open_bare(stream: Source, options: &OpenOptions) -> Result<Box<dyn Book>> {
    Xls::open(stream, None, options)
}

struct Xls {
    file: Option<Compound>,
    first: Substream,
    globals: Globals,
    /// Read when the first rows are.
    strings: Lazy<SharedStrings>,
    options: OpenOptions,
}

impl Xls {
    fn open(
        stream: Source,
        file: Option<Compound>,
        options: &OpenOptions,
    ) -> Result<Box<dyn Book>> {
        let first = Substream::first(stream, options)?;
        // What was encrypted must not reach the disk.
        let temp_files = options.temp_files && !first.is_encrypted();
        Ok(Box::new(Self {
            file,
            globals: Globals::read(&first, &options.limits)?,
            first,
            strings: Lazy::default(),
            options: options.clone().temp_files(temp_files),
        }))
    }

    fn sheet(&self, sheet: usize) -> Substream {
        self.first.at(self.globals.tabs.extents[sheet].clone())
    }

    fn strings(&self) -> Result<Arc<SharedStrings>> {
        self.strings.get(|| match self.globals.strings_offset {
            Some(offset) => globals::read_strings(self.first.records_from(offset), &self.options),
            None => Ok(SharedStrings::default()),
        })
    }
}

impl Book for Xls {
    fn format(&self) -> FileFormat {
        FileFormat::Xls
    }

    fn sheets(&self) -> &[SheetInfo] {
        &self.globals.tabs.sheets
    }

    fn date_system(&self) -> DateSystem {
        self.globals.date_system
    }

    fn rows(&self, sheet: usize, formulas: bool) -> Result<SheetRows> {
        if formulas {
            return Err(self.format().not_decoded("formulas"));
        }
        Ok(SheetRows {
            batches: Box::new(Cells::new(self.sheet(sheet), &self.options.limits)?),
            styles: self.globals.styles.clone(),
            strings: self.strings()?,
        })
    }

    fn merged_ranges(&self, sheet: usize) -> Result<Vec<Range>> {
        layout::merged_ranges(&self.sheet(sheet), &self.options.limits)
    }

    fn comments(&self, sheet: usize) -> Result<Vec<Comment>> {
        notes::read(&self.sheet(sheet), &self.options.limits)
    }

    fn hyperlinks(&self, sheet: usize) -> Result<Vec<Hyperlink>> {
        links::read(&self.sheet(sheet), &self.options.limits)
    }

    fn hidden_columns(&self, sheet: usize) -> Result<Vec<u32>> {
        layout::hidden_columns(&self.sheet(sheet))
    }

    fn tables(&self) -> Result<Vec<Table>> {
        let (mut all, mut memory) = (Vec::new(), self.options.limits.meter(Limit::ListBytes));
        for (index, sheet) in self.sheets().iter().enumerate() {
            if sheet.kind == SheetKind::Worksheet {
                let found = tables::read(&self.sheet(index), &sheet.name, &mut memory);
                all.extend(found.map_err(|error| error.within(&sheet.name))?);
            }
        }
        Ok(all)
    }

    fn defined_names(&self) -> Result<Vec<DefinedName>> {
        names::read(&self.first, self.sheets(), &self.options.limits)
    }

    fn properties(&self) -> Result<Properties> {
        let file = self.file.as_ref();
        file.map_or_else(|| Ok(Properties::default()), properties::read)
    }
}

/// A build without decryption has no cipher.
#[cfg(not(feature = "encryption"))]
#[derive(Clone)]
enum RecordCipher {}

#[cfg(not(feature = "encryption"))]
impl RecordCipher {
    fn unlock(_: &[u8], _: &OpenOptions) -> Result<Self> {
        Err(super::detect::needs_feature("encrypted", "encryption"))
    }

    fn decrypt(&mut self, _: &mut [u8], _: u64) -> Result<()> {
        match *self {}
    }
}
