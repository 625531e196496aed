//! Keeps a tiny file from becoming a huge output of empty fields.

/// So many fields are written however few are filled.
const FREE_FIELDS: u64 = 1_000_000;
const MOST_FIELDS_PER_CELL: u64 = 100;

pub(crate) const ADVICE: &str = "choose the cells with --range, such as --range A1:D20";

/// Running totals.
#[derive(Default)]
pub(crate) struct Padding {
    pub(crate) fields: u64,
    pub(crate) cells: u64,
}

impl Padding {
    pub(crate) fn is_excessive(&self) -> bool {
        self.fields > FREE_FIELDS + self.cells * MOST_FIELDS_PER_CELL
    }
}
