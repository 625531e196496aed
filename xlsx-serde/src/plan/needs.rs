//! Finds out which fields of a plain derive have a default.
//!
//! Read from a sequence, serde's struct complains of the first absent field without a default,
//! even an `Option`. That field is then supplied, to get to the next.

use serde::de::{Deserialize, DeserializeSeed, SeqAccess, Visitor};

use super::probe::{Ask, Question, ask};
use super::{Group, Key, Need, Node, Plan, Shape, StandIn};
use crate::de::{NodeDeserializer, RowView};
use crate::fault::{Cause, Fault};

/// What a field is given.
#[derive(Clone, Copy)]
pub(super) enum Supply<'a, 'de> {
    Nothing,
    MadeUp(StandIn),
    Cells(NodeDeserializer<'a, 'de>),
}

/// How reading a struct from supplies ended.
pub(super) enum Trial {
    Passed,
    Lacks(usize),
    Refuses(usize),
    /// A hand-written visitor that reads only maps.
    Unreadable,
}

impl Trial {
    pub(super) fn run<'de, V: Visitor<'de>>(supplies: &[Supply<'_, 'de>], visitor: V) -> Self {
        let mut elements = Elements {
            supplies,
            next: 0,
            refused: None,
        };
        let cause = visitor.visit_seq(&mut elements).err().map(|fault| *fault.0);
        match (cause, elements.refused) {
            (_, Some(place)) => Self::Refuses(place),
            (None, _) => Self::Passed,
            (Some(Cause::InvalidLength(_)), _) if elements.next > 0 => {
                Self::Lacks(elements.next - 1)
            }
            _ => Self::Unreadable,
        }
    }
}

struct Elements<'a, 'de> {
    supplies: &'a [Supply<'a, 'de>],
    next: usize,
    refused: Option<usize>,
}

impl<'de> SeqAccess<'de> for Elements<'_, 'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let place = self.next;
        self.next += 1;
        let value = match self.supplies.get(place) {
            None | Some(Supply::Nothing) => return Ok(None),
            Some(&Supply::MadeUp(stand_in)) => seed.deserialize(stand_in),
            Some(&Supply::Cells(cells)) => cells.feed(seed),
        };
        value.map(Some).inspect_err(|_| self.refused = Some(place))
    }
}

impl Plan {
    /// Goes on with the probe where it waits for a real value.
    pub(crate) fn settle_needs<'de, T: Deserialize<'de>>(view: &RowView<'de>) {
        settle_tree(ask::<T>, &view.plan.root, &mut Vec::new(), view);
    }
}

fn settle_tree<'de>(ask: Ask<'de>, node: &'de Node, path: &mut Vec<Key>, view: &RowView<'de>) {
    let Shape::Struct(group) = &node.shape else {
        return;
    };
    if group.awaits_row.get() {
        settle(ask, group, path, &|place| {
            Some(NodeDeserializer {
                view,
                node: &group.members[place],
            })
        });
    }
    for member in &group.members {
        path.push(member.key);
        settle_tree(ask, member, path, view);
        path.pop();
    }
}

/// Sets the need of each member that can be reached.
pub(super) fn settle<'a, 'de: 'a>(
    ask: Ask<'de>,
    group: &Group,
    path: &[Key],
    cells_of: &dyn Fn(usize) -> Option<NodeDeserializer<'a, 'de>>,
) {
    let members = &group.members;
    let mut supplies = vec![Supply::Nothing; members.len()];
    let passed = |count: usize| {
        let unknown = members[..count]
            .iter()
            .filter(|member| member.need.get() == Need::Unknown);
        unknown.for_each(|member| member.need.set(Need::Defaulted));
    };
    group.awaits_row.set(false);
    loop {
        match ask(path, Question::Needs(&supplies)).trial {
            Some(Trial::Passed) => return passed(members.len()),
            Some(Trial::Lacks(place)) if matches!(supplies.get(place), Some(Supply::Nothing)) => {
                passed(place);
                members[place].need.set(Need::Required);
                if place + 1 == members.len() {
                    return;
                }
                supplies[place] = Supply::MadeUp(StandIn::FIRST);
            }
            Some(Trial::Refuses(place)) => {
                let another = match supplies[place] {
                    Supply::MadeUp(refused) => refused
                        .next()
                        .map(Supply::MadeUp)
                        .or_else(|| cells_of(place).map(Supply::Cells)),
                    _ => None,
                };
                match another {
                    Some(another) => supplies[place] = another,
                    None => return group.awaits_row.set(true),
                }
            }
            _ => return,
        }
    }
}
