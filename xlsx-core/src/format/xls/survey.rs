//! A first pass over a sheet, for what must be known before any row is delivered.

use super::kind;
use super::stream::Substream;
use crate::container::fields::Fields;
use crate::error::Result;
use crate::format::FileFormat;

pub(super) struct Survey {
    pub(super) is_in_row_order: bool,
    /// By row, as far as the last that is hidden.
    hidden: Vec<bool>,
}

impl Survey {
    pub(super) fn of(sheet: &Substream) -> Result<Self> {
        const IS_HIDDEN: u8 = 0x20;
        const FLAGS_IN_ROW: usize = 12;
        let (mut hidden, mut is_in_row_order, mut previous_row) = (Vec::new(), true, 0);
        sheet.each_record(|kind, records| {
            let mut body = records.body();
            if kind::is_cell(kind) {
                let row = body.u16()?;
                is_in_row_order &= row >= previous_row;
                previous_row = row;
            } else if kind == kind::ROW {
                let flags = body.get(FLAGS_IN_ROW);
                if flags.is_some_and(|flags| flags & IS_HIDDEN != 0) {
                    let row = usize::from(body.u16()?);
                    hidden.resize(hidden.len().max(row + 1), false);
                    hidden[row] = true;
                }
            } else if (kind::INTEGER_BIFF2..=kind::BOOL_ERR_BIFF2).contains(&kind) {
                return Err(FileFormat::Xls.not_decoded("cells in the form of Excel 2"));
            }
            Ok(())
        })?;
        Ok(Self {
            is_in_row_order,
            hidden,
        })
    }

    #[inline]
    pub(super) fn is_hidden(&self, row: u16) -> bool {
        self.hidden.get(usize::from(row)) == Some(&true)
    }
}
