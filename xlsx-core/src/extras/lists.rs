//! Collects a sheet's links and hidden columns within the limits, for every format.

use std::ops;

use super::Hyperlink;
use crate::error::Result;
use crate::limits::{Limit, Limits, Meter};
use crate::position::Range;

pub(crate) struct Links {
    list: Vec<Hyperlink>,
    memory: Meter,
}

impl Links {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            list: Vec::new(),
            memory: limits.meter(Limit::ListBytes),
        }
    }

    /// A link that leads nowhere is left out.
    pub(crate) fn add(&mut self, range: Range, target: String) -> Result<()> {
        let link = Hyperlink { range, target };
        self.memory.add_item(&link, link.target.len())?;
        (self.list).extend(Some(link).filter(|link| !link.target.is_empty()));
        Ok(())
    }

    pub(crate) fn finish(self) -> Vec<Hyperlink> {
        self.list
    }
}

/// Takes spans of columns in any order, and gives each column once, from the left.
pub(crate) struct HiddenColumns {
    spans: Vec<ops::Range<u32>>,
    grid_end: u32,
    memory: Meter,
}

impl HiddenColumns {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            spans: Vec::new(),
            grid_end: u32::try_from(limits.get(Limit::Columns)).unwrap_or(u32::MAX),
            memory: limits.meter(Limit::ListBytes),
        }
    }

    pub(crate) fn add(&mut self, span: ops::Range<u32>) -> Result<()> {
        self.memory.add_item(&span, 0)?;
        self.spans.push(span);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Vec<u32>> {
        self.spans.sort_unstable_by_key(|span| span.start);
        let mut columns = Vec::new();
        for span in self.spans {
            let unlisted = columns.last().map_or(0, |last| last + 1);
            for column in span.start.max(unlisted)..span.end.min(self.grid_end) {
                self.memory.add_item(&column, 0)?;
                columns.push(column);
            }
        }
        Ok(columns)
    }
}
