//! One bad cell of a row, and the reason.

use crate::position::Position;

/// A cell that does not fit its field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BadCell {
    /// Where the cell is.
    pub position: Position,
    /// Why it does not fit.
    pub reason: Reason,
}

/// Why a cell does not fit its field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The field needs a value.
    Blank,
}
