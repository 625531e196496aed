//! The streams of an OLE compound file.

use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::source::Source;

pub(crate) struct Compound {}

impl Compound {
    pub(crate) fn open(_source: Source, _limits: &Limits) -> Result<Self> {
        Err(Error::damaged("compound files are not read"))
    }

    /// Whether the root holds an entry of this name, in any letter case.
    pub(crate) fn contains(&self, _name: &str) -> bool {
        false
    }
}
