//! What a row type wants, and which column gives it. It is worked out once for a sheet.

mod build;
mod needs;
mod probe;
mod stand_in;

use std::cell::Cell;
use std::ops::Range;

pub(crate) use stand_in::StandIn;

use crate::header::{Header, Name};
use crate::options::HeaderChoice;
use crate::rules::Rules;
use crate::schema::{Place, Source};

pub(crate) struct Plan {
    pub(crate) root: Node,
    /// The leaves of the tree, in its order.
    pub(crate) fields: Vec<Field>,
    /// Those of the options alone.
    pub(crate) rules: Rules,
    pub(crate) wanted_sheet: Option<&'static str>,
    pub(crate) header_choice: HeaderChoice,

    // The rest is filled in when the plan is bound to a sheet.
    pub(crate) sheet: String,
    pub(crate) is_csv: bool,
    pub(crate) header: Header,
    /// The width of the header's row, empty CSV fields included.
    pub(crate) header_width: u32,
    /// The columns with a header that no field takes, each with its place in the header.
    pub(crate) headed_leftovers: Vec<(u32, Option<usize>)>,
    /// The columns that have a header or a field, in order.
    pub(crate) spoken_for: Vec<u32>,
}

/// The row type, or a field of a struct.
pub(crate) struct Node {
    pub(crate) key: Key,
    /// Rows can settle what the probe could not.
    pub(crate) need: Cell<Need>,
    /// Its leaves in [`Plan::fields`].
    pub(crate) fields: Range<usize>,
    pub(crate) shape: Shape,
}

pub(crate) enum Shape {
    Cell,
    /// A map, tuple or list, whose one field reaches over several columns.
    Columns,
    Struct(Group),
}

pub(crate) struct Group {
    pub(crate) members: Vec<Node>,
    pub(crate) denies_unknown: bool,
    /// Whether the probe waits for a row to give a value that it could not make up.
    pub(crate) awaits_row: Cell<bool>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    /// A number that is known to select the same field, and costs less to match.
    pub(crate) index: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// Its column must exist.
    Required,
    /// It has a default.
    Defaulted,
    Unknown,
}

/// A leaf of the row type.
pub(crate) struct Field {
    pub(crate) column: Option<u32>,
    /// Whether it takes the cell's value under the default rules.
    pub(crate) is_plain: bool,
    /// Whether it does so unless the cell is filled from a merged range.
    pub(crate) is_plain_but_for_copies: bool,
    pub(crate) source: Source,
    pub(crate) reach: Reach,
    pub(crate) asks: Asks,
    pub(crate) is_option: bool,
    pub(crate) serial_is_date: bool,
    pub(crate) rules: Rules,
    /// As errors and options name it: `address.city`. Empty for the row type itself.
    pub(crate) label: String,
    /// The headers that it answers to, the main one first.
    pub(crate) names: Vec<Name>,
    /// Whether the names were given, and not taken from the field.
    pub(crate) is_named: bool,
    /// Whether the options chose its column, which must then exist.
    pub(crate) is_chosen: bool,
    pub(crate) place: Option<Place>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    One,
    Tuple(u32),
    List,
    Leftovers,
}

/// What a field's type asks serde for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Asks {
    Number,
    Text,
    Anything,
    Other,
}

impl Plan {
    /// The fields that need a column and have none.
    pub(crate) fn missing(&self, has_column: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let mut missing = Vec::new();
        self.collect_missing(&self.root, has_column, &mut missing);
        missing
    }

    fn collect_missing(
        &self,
        node: &Node,
        has_column: &dyn Fn(usize) -> bool,
        missing: &mut Vec<usize>,
    ) {
        let fields = || node.fields.clone();
        // A group with a default may be absent, but not in part.
        let is_needed = node.need.get() == Need::Required
            || fields().any(|field| self.fields[field].is_chosen || has_column(field));
        match &node.shape {
            Shape::Struct(group) if is_needed => {
                group
                    .members
                    .iter()
                    .for_each(|member| self.collect_missing(member, has_column, missing));
            }
            Shape::Cell if is_needed => {
                missing.extend(
                    fields().filter(|&field| {
                        !self.fields[field].names.is_empty() && !has_column(field)
                    }),
                );
            }
            _ => {}
        }
    }
}

impl Field {
    pub(crate) fn goes_by_name(&self) -> bool {
        self.place.is_none() && !self.names.is_empty()
    }
}

impl Node {
    /// Whether this node, or any group inside it, is a struct that passes a test.
    pub(crate) fn any_group(&self, test: &dyn Fn(&Group) -> bool) -> bool {
        match &self.shape {
            Shape::Struct(group) => {
                test(group) || group.members.iter().any(|member| member.any_group(test))
            }
            _ => false,
        }
    }

    pub(crate) fn denies_unknown(&self) -> bool {
        matches!(&self.shape, Shape::Struct(group) if group.denies_unknown)
    }

    pub(crate) fn has_unknown_needs(&self) -> bool {
        self.any_group(&|group| {
            group
                .members
                .iter()
                .any(|member| member.need.get() == Need::Unknown)
        })
    }
}
