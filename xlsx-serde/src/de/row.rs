//! A row, or a group of its columns, as a struct.

use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};
use xlsx_core::Reason;

use super::RowView;
use super::columns::{Leftovers, Run};
use crate::convert::Found;
use crate::fault::{Cause, Culprit, Fault, Resume};
use crate::plan::{Key, Need, Node, Reach, Shape};

/// The part of a row that one node of the plan covers.
#[derive(Clone, Copy)]
pub(crate) struct NodeDeserializer<'a, 'de> {
    pub(crate) view: &'a RowView<'de>,
    pub(crate) node: &'de Node,
}

impl<'de> NodeDeserializer<'_, 'de> {
    /// Any node, with its faults placed.
    #[inline(always)]
    pub(crate) fn feed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        let place = self.node.fields.start;
        if let Shape::Cell = self.node.shape {
            let field = &self.view.plan.fields[place];
            let found = self.view.find(field, field.column);
            let resume = Resume::at(place + 1);
            return seed
                .deserialize(&found)
                .map_err(|fault| blame(fault, &found, place, field.column, resume));
        }
        self.feed_group(seed)
    }

    #[inline(never)]
    fn feed_group<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self).map_err(|fault| self.place(fault))
    }

    /// Places a fault that is the group's own, such as that of a `try_from`.
    #[cold]
    fn place(self, fault: Fault) -> Fault {
        if let Cause::Placed { .. } | Cause::Learned = *fault.0 {
            return fault;
        }
        let fields = self.node.fields.clone();
        // A group that has been given only its later cells has every right to complain.
        let is_whole = self.view.resume <= Resume::at(fields.start);
        if is_whole && self.learn_from(&fault) {
            return Cause::Learned.into();
        }
        let culprit = is_whole.then(|| Culprit {
            field: fields.start,
            column: self.view.plan.fields[fields.clone()]
                .iter()
                .filter_map(|field| field.column)
                .min(),
            reason: Reason::InvalidRow {
                detail: fault.to_string(),
            },
        });
        Cause::Placed {
            culprit,
            resume: Resume::at(fields.end),
        }
        .into()
    }

    fn learn_from(self, fault: &Fault) -> bool {
        let (Cause::MissingField(name), Shape::Struct(group)) = (&*fault.0, &self.node.shape)
        else {
            return false;
        };
        let missed = group
            .members
            .iter()
            .find(|member| member.key.name == *name && member.need.get() == Need::Unknown);
        missed
            .inspect(|member| member.need.set(Need::Required))
            .is_some()
    }
}

/// Pins a fault on a cell.
#[cold]
pub(super) fn blame(
    fault: Fault,
    found: &Found<'_>,
    field: usize,
    column: Option<u32>,
    resume: Resume,
) -> Fault {
    let reason = found.refuse(fault.into_reason()).into_reason();
    Cause::Placed {
        culprit: Some(Culprit {
            field,
            column,
            reason,
        }),
        resume,
    }
    .into()
}

impl<'de> Deserializer<'de> for NodeDeserializer<'_, 'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let place = self.node.fields.start;
        match self.view.plan.fields[place].reach {
            Reach::Leftovers => visitor.visit_map(Leftovers::new(self.view, place)),
            _ => visitor.visit_seq(Run::new(self.view, place)),
        }
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let Shape::Struct(group) = &self.node.shape else {
            return self.deserialize_any(visitor);
        };
        let mut members = &group.members[..];
        if self.view.resume.field > self.node.fields.start {
            members = &members
                [members.partition_point(|member| member.fields.end <= self.view.resume.field)..];
        }
        visitor.visit_map(Members {
            view: self.view,
            members: members.iter(),
            node: self.node,
        })
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.view.is_blank(self.node.fields.clone()) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// The fields of a struct. A blank one is left out unless it is required, so that serde gives it
/// its default.
struct Members<'a, 'de> {
    view: &'a RowView<'de>,
    members: std::slice::Iter<'de, Node>,
    /// The member whose key was given last.
    node: &'de Node,
}

impl<'de> MapAccess<'de> for Members<'_, 'de> {
    type Error = Fault;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        let view = self.view;
        let is_given = |node: &&Node| node.need.get() == Need::Required || view.finds_any(node);
        let Some(node) = self.members.find(is_given) else {
            return Ok(None);
        };
        self.node = node;
        seed.deserialize(KeyDeserializer(node.key)).map(Some)
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        NodeDeserializer {
            view: self.view,
            node: self.node,
        }
        .feed(seed)
    }
}

/// The key of a struct's field.
pub(crate) struct KeyDeserializer(pub(crate) Key);

impl<'de> Deserializer<'de> for KeyDeserializer {
    type Error = Fault;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.index {
            Some(index) => visitor.visit_u64(index.into()),
            None => visitor.visit_borrowed_str(self.0.name),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
