//! A sheet's comments and links, ready to be looked up by cell.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::{Comment, Hyperlink};
use crate::error::Result;
use crate::limits::{Limit, Limits};
use crate::position::{Position, Range};

pub(crate) struct Attached {
    /// In the order of their cells.
    comments: Vec<Comment>,
    links: Vec<Hyperlink>,
    link_map: RangeMap,
    /// The rows in which a comment stands or a link starts, in order.
    rows: Vec<u32>,
}

impl Attached {
    /// Keeps what lies inside the window.
    pub(super) fn new(
        mut comments: Vec<Comment>,
        links: Vec<Hyperlink>,
        window: Range,
        limits: &Limits,
    ) -> Result<Self> {
        comments.retain(|comment| window.contains(comment.position));
        comments.sort_by_key(|comment| comment.position);
        let mut rows: Vec<_> = (comments.iter().map(|comment| comment.position.row)).collect();
        let mut link_map = RangeMap::default();
        for (index, link) in (0..).zip(&links) {
            if let Some(range) = super::overlap(link.range, window) {
                rows.push(range.first().row);
                link_map.insert(range, index);
                limits.check(Limit::ListBytes, link_map.bytes())?;
            }
        }
        rows.sort_unstable();
        rows.dedup();
        Ok(Self {
            comments,
            links,
            link_map,
            rows,
        })
    }

    /// The first row from this one on that has something new, whether or not it has cells.
    pub(super) fn next_row(&self, from: u32) -> Option<u32> {
        let passed = self.rows.partition_point(|&row| row < from);
        self.rows.get(passed).copied()
    }

    pub(crate) fn comments(&self, cell: Position) -> &[Comment] {
        let start = (self.comments).partition_point(|comment| comment.position < cell);
        let rest = &self.comments[start..];
        &rest[..rest.partition_point(|comment| comment.position == cell)]
    }

    pub(crate) fn hyperlink(&self, cell: Position) -> Option<&Hyperlink> {
        Some(&self.links[self.link_map.get(cell)? as usize])
    }
}

/// Finds the last of many ranges that covers a cell, in logarithmic time however they overlap.
///
/// A range's columns are cut into aligned blocks of 1, 2, 4 and so on, so a cell is in one block
/// of each width. Each block notes the rows at which its topmost range changes.
#[derive(Default)]
struct RangeMap {
    changes: BTreeMap<(Block, u32), Option<u32>>,
    /// How many widths are in use.
    levels: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    /// The block is 2 to this power wide.
    level: u32,
    /// Which of the blocks of that width it is.
    place: u32,
}

impl Block {
    fn around(column: u32, level: u32) -> Self {
        let place = column >> level;
        Self { level, place }
    }
}

impl RangeMap {
    /// Indices must rise, and the range must end before the last row and column of a `u32`.
    fn insert(&mut self, range: Range, index: u32) {
        let (mut column, end) = (range.first().column, range.last().column + 1);
        while column < end {
            let level = column.trailing_zeros().min((end - column).ilog2());
            let block = Block::around(column, level);
            let (top, below) = ((block, range.first().row), (block, range.last().row + 1));
            self.changes.insert(below, self.topmost(below));
            let covered = (Bound::Excluded(top), Bound::Excluded(below));
            while let Some((&key, _)) = self.changes.range(covered).next() {
                self.changes.remove(&key);
            }
            self.changes.insert(top, Some(index));
            self.levels = self.levels.max(level + 1);
            column += 1 << level;
        }
    }

    fn get(&self, cell: Position) -> Option<u32> {
        (0..self.levels)
            .filter_map(|level| self.topmost((Block::around(cell.column, level), cell.row)))
            .max()
    }

    /// Every block's last change is to `None`, so a search that strays into it finds nothing.
    fn topmost(&self, key: (Block, u32)) -> Option<u32> {
        *self.changes.range(..=key).next_back()?.1
    }

    fn bytes(&self) -> u64 {
        // The tree's nodes are little more than half full.
        const BYTES_PER_CHANGE: u64 = 36;
        self.changes.len() as u64 * BYTES_PER_CHANGE
    }
}
