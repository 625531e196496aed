//! The defined names of the workbook part.

use super::record::*;
use super::stream::read_part;
use crate::error::{Error, Result};
use crate::extras::DefinedName;
use crate::format::office::Package;
use crate::limits::{Limit, Meter};
use crate::position::{Position, Range};
use crate::workbook::SheetInfo;

struct Names<'a> {
    sheets: &'a [SheetInfo],
    /// For each workbook that formulas refer to, whether it is this one.
    is_own_book: Vec<bool>,
    /// For each span of sheets that formulas refer to, the sheet, if it is one of this workbook.
    referred: Vec<Option<&'a SheetInfo>>,
    list: Vec<DefinedName>,
    memory: Meter,
}

pub(super) fn read(package: &Package) -> Result<Vec<DefinedName>> {
    let mut names = Names {
        sheets: &package.sheets,
        is_own_book: Vec::new(),
        referred: Vec::new(),
        list: Vec::new(),
        memory: package.options.limits.meter(Limit::ListBytes),
    };
    let visit = |record: Record<'_>| match record.kind {
        SUP_SELF | SUP_SAME | SUP_BOOK_SRC | SUP_ADDIN => {
            names.is_own_book.push(record.kind == SUP_SELF);
            names.memory.add(1)
        }
        EXTERN_SHEET => names.add_referred_sheets(record),
        NAME => names.add_name(record),
        _ => Ok(()),
    };
    read_part(
        &package.archive,
        &package.workbook,
        Limit::MetadataPartBytes,
        END_BOOK,
        visit,
    )?;
    Ok(names.list)
}

impl Names<'_> {
    fn add_referred_sheets(&mut self, mut record: Record<'_>) -> Result<()> {
        for _ in 0..record.u32()? {
            let (book, first, last) = (record.u32()?, record.u32()?, record.u32()?);
            let is_own = self.is_own_book.get(book as usize) == Some(&true);
            let sheet = self
                .sheets
                .get(first as usize)
                .filter(|_| is_own && first == last);
            self.memory.add_item(&sheet, 0)?;
            self.referred.push(sheet);
        }
        Ok(())
    }

    fn add_name(&mut self, mut record: Record<'_>) -> Result<()> {
        const BUILT_IN: u32 = 0x20;
        let (flags, _shortcut_key) = (record.u32()?, record.u8()?);
        let scope = match record.u32()? {
            u32::MAX => None,
            sheet => Some(
                self.sheets
                    .get(sheet as usize)
                    .ok_or_else(|| Error::damaged("a name belongs to no sheet"))?,
            ),
        };
        let mut name = record.text()?;
        // As xlsx spells it.
        if flags & BUILT_IN != 0 && !name.starts_with("_xlnm.") {
            name.insert_str(0, "_xlnm.");
        }
        let formula_size = record.u32()? as usize;
        record.rest = record.bytes(formula_size)?;
        let target = self.target(record)?;
        let sheets = scope.into_iter().chain(target.map(|(sheet, _)| sheet));
        let text = name.len() + sheets.map(|sheet| sheet.name.len()).sum::<usize>();
        let defined = DefinedName {
            name,
            scope: scope.map(|sheet| sheet.name.clone()),
            target: target.map(|(sheet, range)| (sheet.name.clone(), range)),
        };
        self.memory.add_item(&defined, text)?;
        self.list.push(defined);
        Ok(())
    }

    /// The sheet and cells, if the formula is one `PtgRef3d` or `PtgArea3d` and nothing else.
    fn target(&self, mut formula: Record<'_>) -> Result<Option<(&SheetInfo, Range)>> {
        // The top two bits say whether the address is relative.
        const COLUMN: u16 = 0x3FFF;
        let is_area = match (formula.rest.split_off_first(), formula.rest.len()) {
            (Some(0x3A | 0x5A | 0x7A), 8) => false,
            (Some(0x3B | 0x5B | 0x7B), 14) => true,
            _ => return Ok(None),
        };
        let sheet = self
            .referred
            .get(usize::from(formula.u16()?))
            .copied()
            .flatten();
        let top = formula.index()?;
        let bottom = if is_area { formula.index()? } else { top };
        let left = formula.u16()?;
        let right = if is_area { formula.u16()? } else { left };
        let corner = |row, column: u16| Position::new(row, (column & COLUMN).into());
        Ok(sheet.map(|sheet| (sheet, Range::new(corner(top, left), corner(bottom, right)))))
    }
}
