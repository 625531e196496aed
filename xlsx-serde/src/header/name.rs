//! The headers that a field answers to, and how loosely they may be spelled.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// The text without what people vary freely: case, Unicode form, width, spaces, and `_` or `-`
/// between letters and digits.
pub(crate) fn loose(text: &str) -> String {
    if text.is_ascii() {
        return squeeze(text.chars().map(|c| c.to_ascii_lowercase()), text.len());
    }
    // By way of upper case, ß meets ss and ς meets σ.
    let folded = text
        .nfkc()
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase);
    // The dot above is what folding leaves of a Turkish İ.
    let invisible = |c: &char| {
        matches!(
            c,
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{307}'
        )
    };
    let plain = |c| match c {
        '\u{2010}'..='\u{2014}' => '-',
        '\u{2019}' => '\'',
        _ => c,
    };
    squeeze(folded.filter(|c| !invisible(c)).map(plain), text.len())
}

fn squeeze(text: impl Iterator<Item = char>, capacity: usize) -> String {
    let mut squeezed = String::with_capacity(capacity);
    // Where the last letter or digit ends, while only separators have followed it.
    let mut word_end = None;
    for c in text.filter(|c| !c.is_whitespace()) {
        if c.is_alphanumeric() {
            squeezed.truncate(word_end.unwrap_or(squeezed.len()));
            word_end = Some(squeezed.len() + c.len_utf8());
        } else if !matches!(c, '_' | '-') {
            word_end = None;
        }
        squeezed.push(c);
    }
    squeezed
}

/// A header, or a path of headers from the top down.
#[derive(Clone)]
pub(crate) struct Name {
    pub(super) path: Vec<String>,
    pub(super) loose: Vec<String>,
    /// Whether it leaves out the name of the field's group, which makes it a second choice.
    pub(super) is_short_form: bool,
}

impl Name {
    pub(crate) fn new(path: &[impl AsRef<str>]) -> Self {
        Self {
            path: path.iter().map(|text| text.as_ref().to_owned()).collect(),
            loose: path.iter().map(|text| loose(text.as_ref())).collect(),
            is_short_form: false,
        }
    }

    /// The names of a field in a group: `City`, `City` under `Home`, and `Home City`.
    pub(crate) fn within(group: &[Self], own: Vec<Self>) -> Vec<Self> {
        let mut names: Vec<_> = own
            .iter()
            .map(|name| Self {
                is_short_form: !group.is_empty(),
                ..name.clone()
            })
            .collect();
        for outer in group {
            for inner in &own {
                let path = [&outer.path[..], &inner.path].concat();
                let forms = [
                    Self::new(&path),
                    Self::new(&[path.join(" ")]),
                    Self::new(&[path.join(".")]),
                ];
                names.extend(forms.map(|name| Self {
                    is_short_form: outer.is_short_form,
                    ..name
                }));
            }
        }
        names
    }

    /// `home.city` and `work.city` must not both be filled from a lone `City`.
    pub(crate) fn drop_shared_short_forms(fields: Vec<&mut Vec<Self>>) {
        if !fields
            .iter()
            .flat_map(|names| names.iter())
            .any(|name| name.is_short_form)
        {
            return;
        }
        let mut owners = HashMap::<_, Vec<usize>>::new();
        for (field, names) in fields.iter().enumerate() {
            names
                .iter()
                .for_each(|name| owners.entry(name.loose.clone()).or_default().push(field));
        }
        for (field, names) in fields.into_iter().enumerate() {
            names.retain(|name| {
                !name.is_short_form || owners[&name.loose].iter().all(|&owner| owner == field)
            });
        }
    }

    pub(super) fn label(&self) -> String {
        self.path.join(" / ")
    }
}
