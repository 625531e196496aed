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

/// A heading that fits one of a field's names.
#[derive(Clone, Copy)]
struct Claim<'a> {
    heading: usize,
    name: &'a Name,
    fit: Fit,
}

impl Claim<'_> {
    /// Exactness decides between spellings of one name, but not between a name and its alias.
    fn rivals(&self, best: &Self) -> bool {
        let is_loose = self.fit.is_loose && self.name.loose == best.name.loose;
        self.heading != best.heading
            && Fit {
                is_loose,
                ..self.fit
            } <= best.fit
    }
}

/// The best heading for a field, and another that is as good. Both are places among the headings.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub(super) heading: usize,
    pub(super) rival: Option<usize>,
}

impl Match {
    fn among(claims: &[Claim<'_>]) -> Option<Self> {
        let best = claims.iter().min_by_key(|claim| claim.fit)?;
        let rival = claims.iter().find(|claim| claim.rivals(best));
        Some(Self {
            heading: best.heading,
            rival: rival.map(|rival| rival.heading),
        })
    }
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
        let mut claims = vec![Vec::new(); self.fields.len()];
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
                    .filter_map(|&(field, name)| Some((field, name, fit(name, heading)?))),
            );
            for &(field, name, fit) in &fits {
                let is_anothers = fits
                    .iter()
                    .any(|&(other, _, better)| better < fit && self.compete(field, other));
                if !is_anothers {
                    claims[field].push(Claim {
                        heading: place,
                        name,
                        fit,
                    });
                }
            }
        }
        claims.iter().map(|claims| Match::among(claims)).collect()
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
