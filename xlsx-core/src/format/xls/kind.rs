//! The kinds of record that are read ([MS-XLS] 2.3).

pub(super) type Kind = u16;

// Structure.
pub(super) const BOF: Kind = 0x0809;
pub(super) const EOF: Kind = 0x000A;
pub(super) const CONTINUE: Kind = 0x003C;

// The workbook.
pub(super) const BOUND_SHEET: Kind = 0x0085;
pub(super) const CODE_PAGE: Kind = 0x0042;
pub(super) const DATE_1904: Kind = 0x0022;
pub(super) const EXTERN_SHEET: Kind = 0x0017;
pub(super) const FILE_PASS: Kind = 0x002F;
pub(super) const FONT: Kind = 0x0031;
pub(super) const FORMAT: Kind = 0x041E;
pub(super) const NAME: Kind = 0x0018;
pub(super) const SST: Kind = 0x00FC;
pub(super) const SUP_BOOK: Kind = 0x01AE;
pub(super) const XF: Kind = 0x00E0;

// Cells.
pub(super) const BOOL_ERR: Kind = 0x0205;
pub(super) const FORMULA: Kind = 0x0006;
pub(super) const LABEL: Kind = 0x0204;
pub(super) const LABEL_SST: Kind = 0x00FD;
pub(super) const MUL_RK: Kind = 0x00BD;
pub(super) const NUMBER: Kind = 0x0203;
pub(super) const RK: Kind = 0x027E;
pub(super) const RICH_LABEL: Kind = 0x00D6;
// Some producers keep the numbers that formulas had in older versions.
pub(super) const FORMULA_BIFF3: Kind = 0x0206;
pub(super) const FORMULA_BIFF4: Kind = 0x0406;
pub(super) const INTEGER_BIFF2: Kind = 0x0002;
pub(super) const BOOL_ERR_BIFF2: Kind = 0x0005;

// What follows a formula.
pub(super) const ARRAY: Kind = 0x0221;
pub(super) const DATA_TABLE: Kind = 0x0236;
pub(super) const SHARED_FORMULA: Kind = 0x04BC;
pub(super) const STRING: Kind = 0x0207;

// The rest of a sheet.
pub(super) const COL_INFO: Kind = 0x007D;
pub(super) const DIMENSIONS: Kind = 0x0200;
pub(super) const FEATURE_11: Kind = 0x0872;
pub(super) const FEATURE_12: Kind = 0x0878;
pub(super) const HLINK: Kind = 0x01B8;
pub(super) const MERGE_CELLS: Kind = 0x00E5;
pub(super) const NOTE: Kind = 0x001C;
pub(super) const OBJ: Kind = 0x005D;
pub(super) const ROW: Kind = 0x0208;
pub(super) const TXO: Kind = 0x01B6;
pub(super) const WS_BOOL: Kind = 0x0081;

/// Whether the record holds values. All that do start with a row, a column and a style.
#[inline]
pub(super) fn is_cell(kind: Kind) -> bool {
    matches!(
        kind,
        LABEL_SST
            | RK
            | NUMBER
            | MUL_RK
            | BOOL_ERR
            | LABEL
            | RICH_LABEL
            | FORMULA
            | FORMULA_BIFF3
            | FORMULA_BIFF4
    )
}

/// Whether the record may stand between a formula and the text that is its result.
pub(super) fn extends_formula(kind: Kind) -> bool {
    matches!(kind, SHARED_FORMULA | ARRAY | DATA_TABLE | CONTINUE)
}
