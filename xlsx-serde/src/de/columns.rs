//! Several columns of a row, as a map or a sequence.

use std::ops::Range;

use serde::de::value::StringDeserializer;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess};
use xlsx_core::{Reason, Value};

use super::RowView;
use super::row::blame;
use crate::convert::Found;
use crate::fault::{Cause, Culprit, Fault, Resume};
use crate::plan::{Reach, StandIn};

impl<'de> RowView<'de> {
    /// The first column of a field that has yet to be tried.
    fn resumed_column(&self, field: usize) -> u32 {
        if self.resume.field == field {
            self.resume.column
        } else {
            0
        }
    }

    #[inline]
    fn feed<S: DeserializeSeed<'de>>(
        &self,
        field: usize,
        column: u32,
        seed: S,
    ) -> Result<S::Value, Fault> {
        let found = self.find(&self.plan.fields[field], Some(column));
        let resume = Resume {
            field,
            column: column + 1,
        };
        seed.deserialize(&found)
            .map_err(|fault| blame(fault, &found, field, Some(column), resume))
    }
}

/// The columns that no other field takes, by header and from left to right.
pub(super) struct Leftovers<'a, 'de> {
    view: &'a RowView<'de>,
    field: usize,
    columns: std::slice::Iter<'de, (u32, Option<usize>)>,
    column: u32,
}

impl<'a, 'de> Leftovers<'a, 'de> {
    pub(super) fn new(view: &'a RowView<'de>, field: usize) -> Self {
        let all = &view.prepared.leftovers;
        let first = view.resumed_column(field);
        let columns = all[all.partition_point(|entry| entry.0 < first)..].iter();
        Self {
            view,
            field,
            columns,
            column: 0,
        }
    }
}

impl<'de> MapAccess<'de> for Leftovers<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        let Some(&(column, place)) = self.columns.next() else {
            return Ok(None);
        };
        self.column = column;
        let (plan, field) = (self.view.plan, self.field);
        let key = match place {
            Some(place) => {
                let value = Some(Value::Text(plan.header.name(place)));
                seed.deserialize(&Found {
                    value,
                    cell: None,
                    rules: &plan.rules,
                })
            }
            None => seed.deserialize(StringDeserializer::new(plan.header.key_at(column))),
        };
        key.map(Some).map_err(|_: Fault| {
            let reason = Reason::InvalidRow {
                detail: "the header is not a valid key of the map".into(),
            };
            let culprit = Some(Culprit {
                field,
                column: Some(column),
                reason,
            });
            Cause::Placed {
                culprit,
                resume: Resume {
                    field,
                    column: column + 1,
                },
            }
            .into()
        })
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.view.feed(self.field, self.column, seed)
    }

    fn size_hint(&self) -> Option<usize> {
        (self.view.resume == Resume::default()).then(|| self.columns.len())
    }
}

/// Columns side by side, for a tuple or a list.
pub(super) struct Run<'a, 'de> {
    view: &'a RowView<'de>,
    field: usize,
    columns: Range<u32>,
}

impl<'a, 'de> Run<'a, 'de> {
    pub(super) fn new(view: &'a RowView<'de>, field: usize) -> Self {
        let mut columns = view.run_of(&view.plan.fields[field]);
        if view.plan.fields[field].reach == Reach::List {
            columns.start = columns.start.max(view.resumed_column(field));
        }
        Self {
            view,
            field,
            columns,
        }
    }
}

impl<'de> SeqAccess<'de> for Run<'_, 'de> {
    type Error = Fault;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        match self.columns.next() {
            None => Ok(None),
            // A tuple cannot leave out the elements that have been dealt with.
            Some(column) if column < self.view.resumed_column(self.field) => {
                seed.deserialize(StandIn::FIRST).map(Some)
            }
            Some(column) => self.view.feed(self.field, column, seed).map(Some),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        (self.view.resume == Resume::default()).then(|| self.columns.len())
    }
}
