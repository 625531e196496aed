//! The serde side: a row as a struct, map or list, and a cell as a field.

mod cell;
mod columns;
mod direct;
mod row;
mod target;
mod temporal;
mod view;

pub(crate) use row::{KeyDeserializer, NodeDeserializer};
pub(crate) use target::{Target, Temporal};
pub(crate) use temporal::visit_temporal;
pub(crate) use view::{Prepared, RowView};
