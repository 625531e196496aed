//! What xlsx and xlsb share: a package with a workbook part, and the parts related to that.

mod properties;

use std::collections::HashSet;
use std::sync::OnceLock;

use super::lazy::Lazy;
use crate::container::part::Part;
use crate::container::relationships::Relationships;
use crate::container::zip::Archive;
use crate::date::DateSystem;
use crate::error::{Error, Quoted, Result};
use crate::extras::{Properties, Table};
use crate::limits::{Allowance, Limit, Meter};
use crate::options::OpenOptions;
use crate::strings::SharedStrings;
use crate::styles::Styles;
use crate::workbook::{SheetInfo, SheetKind, Visibility};

pub(super) struct Package {
    pub(super) archive: Archive,
    pub(super) options: OpenOptions,
    /// The name of the workbook part.
    pub(super) workbook: String,
    /// The workbook part's relationships.
    related: Relationships,
    pub(super) date_system: DateSystem,
    pub(super) styles: Lazy<Styles>,
    pub(super) strings: Lazy<SharedStrings>,
    pub(super) sheets: Vec<SheetInfo>,
    /// The part of each sheet, where it has one of its own.
    sheet_parts: Vec<Option<String>>,
    /// Those parts by their place in the archive. Tabs that shared one would multiply its size.
    taken_parts: HashSet<u64>,
    sheet_memory: Meter,
    comment_bytes: OnceLock<Allowance>,
}

impl Package {
    /// The name of an archive's main part, which may be a workbook or some other document.
    pub(super) fn main_part(archive: &Archive) -> Result<Option<String>> {
        Ok(Relationships::read(archive, "")?
            .parts(archive, "officeDocument")
            .next())
    }

    pub(super) fn new(archive: Archive, workbook: String, options: &OpenOptions) -> Result<Self> {
        Ok(Self {
            related: Relationships::read(&archive, &workbook)?,
            archive,
            options: options.clone(),
            workbook,
            date_system: DateSystem::default(),
            styles: Lazy::default(),
            strings: Lazy::default(),
            sheets: Vec::new(),
            sheet_parts: Vec::new(),
            taken_parts: HashSet::new(),
            comment_bytes: OnceLock::new(),
            sheet_memory: options.limits.meter(Limit::ListBytes),
        })
    }

    /// Adds the next sheet that the workbook part lists.
    pub(super) fn add_sheet(
        &mut self,
        name: String,
        visibility: Visibility,
        relationship_id: &str,
    ) -> Result<()> {
        let relationship = self.related.get(relationship_id);
        let kind = match relationship {
            // A module sheet of Excel 5 is listed without a part.
            None if relationship_id.is_empty() => SheetKind::Macro,
            Some(to) if to.is("chartsheet") => SheetKind::Chart,
            Some(to) if to.is("dialogsheet") => SheetKind::Dialog,
            Some(to) if to.is("xlMacrosheet") || to.is("xlIntlMacrosheet") => SheetKind::Macro,
            _ => SheetKind::Worksheet,
        };
        let part = relationship.map(|to| self.related.part_name(&self.archive, to));
        // Any number of sheets can have one long target looked up.
        let target_len = relationship.map_or(0, |to| self.related.path_len(to));
        self.sheet_memory.add_item(&part, target_len)?;
        let mut is_taken = |part: &str| {
            self.archive
                .find(part)
                .is_some_and(|entry| !self.taken_parts.insert(entry.data_start))
        };
        let part = part.filter(|part| !is_taken(part));
        let sheet = SheetInfo {
            name,
            kind,
            visibility,
        };
        self.sheet_memory.add_item(&sheet, sheet.name.len())?;
        self.sheets.push(sheet);
        self.sheet_parts.push(part);
        Ok(())
    }

    /// The name of a sheet's part.
    pub(super) fn sheet_part(&self, sheet: usize) -> Result<&str> {
        self.sheet_parts[sheet].as_deref().ok_or_else(|| {
            let name = Quoted(&self.sheets[sheet].name);
            Error::damaged(format!("the sheet {name} has no part of its own"))
                .within(&self.workbook)
        })
    }

    /// A total over the sheets, once all have been added.
    pub(super) fn allowance(&self, limit: Limit) -> Allowance {
        Allowance::new(&self.options.limits, limit, self.sheets.len())
    }

    /// Counts the parts that a sheet's comments were read from. The archive counts each only once,
    /// however many sheets have it read again.
    pub(super) fn count_comment_parts(&self, sheet: usize, parts: &[String]) -> Result<()> {
        let allowance = (self.comment_bytes).get_or_init(|| self.allowance(Limit::InflatedBytes));
        let entries = parts.iter().filter_map(|part| self.archive.find(part));
        allowance
            .share(sheet)
            .add(entries.map(|entry| entry.len).sum())
    }

    /// The relationships of a sheet's part: its links, comments and tables.
    pub(super) fn sheet_relationships(&self, sheet: usize) -> Result<Relationships> {
        Relationships::read(&self.archive, self.sheet_part(sheet)?)
    }

    /// The tables of all sheets. `read` is given each one's part and the name of its sheet.
    pub(super) fn tables(&self, read: impl Fn(Part, &str) -> Result<Table>) -> Result<Vec<Table>> {
        let mut memory = self.options.limits.meter(Limit::ListBytes);
        // A part that is listed again and again is read once.
        let mut seen = HashSet::new();
        let mut is_new = |part: &str| seen.insert(part.to_lowercase());
        let mut tables = Vec::new();
        for (sheet, part) in self.sheets.iter().zip(&self.sheet_parts) {
            let Some(part) = part.as_ref().filter(|part| is_new(part)) else {
                continue;
            };
            let related = Relationships::read(&self.archive, part)?;
            for name in (related.parts(&self.archive, "table")).filter(|name| is_new(name)) {
                let part = self.archive.part(&name, Limit::MetadataPartBytes)?;
                let table = read(part, &sheet.name).map_err(|error| error.within(name))?;
                memory.add_item(&table, table.name.len() + table.sheet.len())?;
                for column in &table.columns {
                    memory.add_item(column, column.len())?;
                }
                tables.push(table);
            }
        }
        Ok(tables)
    }

    pub(super) fn properties(&self) -> Result<Properties> {
        properties::read(&self.archive)
    }

    /// The name of the workbook's part of a kind, such as `styles`.
    pub(super) fn related_part(&self, kind: &str) -> Option<String> {
        self.related.parts(&self.archive, kind).next()
    }
}
