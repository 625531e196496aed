//! Matches the fields against one candidate for the header.

use std::collections::HashMap;

use super::{Heading, Name, loose};
use crate::plan::Field;
use crate::schema::Source;

/// How well a header fits a name. Less is better, and the earlier flaw counts for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    leaves_out_group: bool,
    leaves_out_upper_rows: bool,
    is_loose: bool,
}

/// The best heading for a field, and another that is as good. Both are places among the headings.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub(super) heading: usize,
    pub(super) rival: Option<usize>,
    fit: Fit,
}

pub(super) struct Matcher<'a> {
    fields: &'a [Field],
    /// The names and their fields, by the loose spelling of the last part.
    names: HashMap<&'a str, Vec<(usize, &'a Name)>>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(fields: &'a [Field]) -> Self {
        let mut names = HashMap::<_, Vec<_>>::with_capacity(fields.len());
        for (place, field) in fields
            .iter()
            .enumerate()
            .filter(|(_, field)| field.place.is_none())
        {
            for name in &field.names {
                names
                    .entry(name.loose.last().map_or("", String::as_str))
                    .or_default()
                    .push((place, name));
            }
        }
        Self { fields, names }
    }

    /// The match of each field.
    pub(super) fn matches(&self, headings: &[Heading]) -> Vec<Option<Match>> {
        let mut matches: Vec<Option<Match>> = vec![None; self.fields.len()];
        let mut fits = Vec::new();
        for (place, heading) in headings.iter().enumerate() {
            let names = heading
                .path
                .last()
                .and_then(|text| self.names.get(&*loose(text)));
            fits.clear();
            fits.extend(
                names
                    .into_iter()
                    .flatten()
                    .filter_map(|&(field, name)| Some((field, fit(name, heading)?))),
            );
            for &(field, fit) in &fits {
                if fits
                    .iter()
                    .any(|&(other, better)| better < fit && self.compete(field, other))
                {
                    continue;
                }
                match &mut matches[field] {
                    Some(best) if best.fit < fit || best.fit == fit && best.heading == place => {}
                    Some(best) if best.fit == fit => best.rival = best.rival.or(Some(place)),
                    best => {
                        *best = Some(Match {
                            heading: place,
                            rival: None,
                            fit,
                        })
                    }
                }
            }
        }
        matches
    }

    /// Whether two fields mean different columns, as `mW` and `MW` do. A field that names
    /// another's column, or takes an extra from it, means to share it.
    fn compete(&self, one: usize, other: usize) -> bool {
        let (left, right) = (&self.fields[one], &self.fields[other]);
        one != other
            && left.source == Source::Value
            && right.source == Source::Value
            && left.is_named == right.is_named
    }
}

fn fit(name: &Name, heading: &Heading) -> Option<Fit> {
    let upper_rows = heading.path.len().checked_sub(name.path.len())?;
    let texts = &heading.path[upper_rows..];
    let is_loose = texts != name.path;
    // The last part is known to fit.
    let fits = !is_loose
        || texts
            .iter()
            .zip(&name.loose)
            .rev()
            .skip(1)
            .all(|(text, wanted)| loose(text) == *wanted);
    fits.then_some(Fit {
        leaves_out_group: name.is_short_form,
        leaves_out_upper_rows: upper_rows > 0,
        is_loose,
    })
}
