//! The defined names of a workbook ([MS-XLS] 2.4.150).

use super::kind;
use super::layout::position;
use super::records::Records;
use super::stream::Substream;
use super::text::Version;
use crate::container::fields::Fields;
use crate::error::Result;
use crate::extras::DefinedName;
use crate::limits::{Limit, Limits};
use crate::position::Range;
use crate::workbook::SheetInfo;

/// The names that are stored as a code. They are spelled as in xlsx, after `_xlnm.`.
const BUILT_IN: [&str; 14] = [
    "Consolidate_Area",
    "Auto_Open",
    "Auto_Close",
    "Extract",
    "Database",
    "Criteria",
    "Print_Area",
    "Print_Titles",
    "Recorder",
    "Data_Form",
    "Auto_Activate",
    "Auto_Deactivate",
    "Sheet_Title",
    "_FilterDatabase",
];

pub(super) fn read(
    globals: &Substream,
    sheets: &[SheetInfo],
    limits: &Limits,
) -> Result<Vec<DefinedName>> {
    let mut memory = limits.meter(Limit::ListBytes);
    let reader = NameReader {
        version: globals.version,
        sheets,
        references: match globals.version {
            Version::Biff5(_) => Vec::new(),
            Version::Biff8 => sheet_references(globals)?,
        },
    };
    let mut names = Vec::new();
    globals.each_record(|kind, records| {
        if kind == kind::NAME
            && let Some(name) = reader.read(records)?
        {
            let sheets = [name.scope.as_ref(), name.target.as_ref().map(|to| &to.0)];
            let sheet_bytes: usize = sheets.into_iter().flatten().map(String::len).sum();
            memory.add_item(&name, name.name.len() + sheet_bytes)?;
            names.push(name);
        }
        Ok(())
    })?;
    Ok(names)
}

/// For each entry of the ExternSheet record, the one sheet of this workbook that it stands for.
fn sheet_references(globals: &Substream) -> Result<Vec<Option<u16>>> {
    const THIS_WORKBOOK: [u8; 2] = [0x01, 0x04];
    let (mut is_this_workbook, mut entries) = (Vec::new(), Vec::new());
    let has_room = |len: usize| len <= usize::from(u16::MAX);
    globals.each_record(|kind, records| {
        if kind == kind::SUP_BOOK && has_room(is_this_workbook.len()) {
            is_this_workbook.push(records.body().get(2..) == Some(&THIS_WORKBOOK));
        } else if kind == kind::EXTERN_SHEET && has_room(entries.len()) {
            for _ in 0..records.u16()? {
                entries.push((records.u16()?, records.u16()?, records.u16()?));
            }
        }
        Ok(())
    })?;
    let sheets = entries.into_iter().map(|(book, first, last)| {
        (is_this_workbook.get(usize::from(book)) == Some(&true) && first == last).then_some(first)
    });
    Ok(sheets.collect())
}

struct NameReader<'a> {
    version: Version,
    sheets: &'a [SheetInfo],
    references: Vec<Option<u16>>,
}

impl NameReader<'_> {
    /// `None` for the name of a function.
    fn read(&self, records: &mut Records) -> Result<Option<DefinedName>> {
        const IS_FUNCTION: u16 = 0x02;
        const IS_BUILT_IN: u16 = 0x20;
        let (flags, _shortcut, name_length) = (records.u16()?, records.u8()?, records.u8()?);
        let (formula_bytes, _reserved, scope) = (records.u16()?, records.u16()?, records.u16()?);
        let _lengths_of_help_texts = records.u32()?;
        if flags & IS_FUNCTION != 0 {
            return Ok(None);
        }
        let mut name = self.version.text(records, name_length.into())?;
        if flags & IS_BUILT_IN != 0 {
            let code = name.bytes().next().map(usize::from);
            name = match code.and_then(|code| BUILT_IN.get(code)) {
                Some(built_in) => format!("_xlnm.{built_in}{}", &name[1..]),
                None => format!("_xlnm.{name}"),
            };
        }
        let target = self.target(&records.bytes(formula_bytes.into())?)?;
        Ok(Some(DefinedName {
            name,
            scope: scope.checked_sub(1).and_then(|sheet| self.name_of(sheet)),
            target: target.and_then(|(sheet, range)| Some((self.name_of(sheet)?, range))),
        }))
    }

    fn name_of(&self, sheet: u16) -> Option<String> {
        Some(self.sheets.get(usize::from(sheet))?.name.clone())
    }

    /// The sheet and cells of a formula that is one PtgRef3d or PtgArea3d and nothing else.
    fn target(&self, formula: &[u8]) -> Result<Option<(u16, Range)>> {
        let (is_area, mut rest) = match formula {
            [0x3A | 0x5A | 0x7A, rest @ ..] => (false, rest),
            [0x3B | 0x5B | 0x7B, rest @ ..] => (true, rest),
            _ => return Ok(None),
        };
        let is_biff8 = self.version == Version::Biff8;
        let reference = rest.u16()?;
        let sheet = if is_biff8 {
            let found = self.references.get(usize::from(reference));
            found.copied().flatten()
        } else {
            let (_reserved, first, last) = (rest.u64()?, rest.u16()?, rest.u16()?);
            (reference.cast_signed() < 0 && first == last).then_some(first)
        };
        // Two bits mark relative references: the column's top two, or in BIFF5 the row's.
        let mut pair = |read: &dyn Fn(&mut &[u8]) -> Result<u16>| -> Result<_> {
            let first = read(&mut rest)?;
            Ok((first, if is_area { read(&mut rest)? } else { first }))
        };
        let unmarked = |rest: &mut &[u8]| Ok(rest.u16()? & 0x3FFF);
        let ((top, bottom), (left, right)) = if is_biff8 {
            (pair(&|rest| rest.u16())?, pair(&unmarked)?)
        } else {
            let byte = |rest: &mut &[u8]| Ok(rest.array::<1>()?[0].into());
            (pair(&unmarked)?, pair(&byte)?)
        };
        let range = Range::new(position(top, left), position(bottom, right));
        Ok(sheet.filter(|_| rest.is_empty()).zip(Some(range)))
    }
}
