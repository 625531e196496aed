//! Field names from headers.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use xlsx_serde::Header;

const MAX_CHARS: usize = 60;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// The names given out so far.
#[derive(Default)]
pub(super) struct FieldNames(HashSet<String>);

impl FieldNames {
    /// Names are ASCII, since the compiler warns of many other letters.
    pub(super) fn for_column(&mut self, title: &str, letters: &str) -> String {
        let unaccented = title.nfkd().filter(|&it| !is_combining_mark(it));
        let words = String::from_iter(unaccented.take(MAX_CHARS)).replace('ß', "ss");
        let words = words
            .replace(|it: char| !it.is_ascii(), " ")
            .to_snake_case();
        let letters = letters.to_ascii_lowercase();
        let mut name = match words.chars().next() {
            None => format!("column_{letters}"),
            Some('0'..='9') => format!("column_{words}"),
            _ if KEYWORDS.split(' ').any(|keyword| keyword == words) => words + "_",
            _ => words,
        };
        while !self.0.insert(name.clone()) {
            name = format!("{}_{letters}", name.trim_end_matches('_'));
        }
        name
    }
}

/// The columns whose header is too like another's to find them by.
pub(super) fn repeated_columns(header: &Header) -> HashSet<u32> {
    let titles: HashSet<_> = header.columns().map(|(_, title)| title).collect();
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (column, title) in header.columns() {
        // The library gives a second `Total` as `Total_2`.
        let title = match title.rsplit_once('_') {
            Some((stem, count)) if count.parse::<u32>().is_ok() && titles.contains(stem) => stem,
            _ => title,
        };
        let folded = title.nfkc().flat_map(char::to_lowercase);
        let key: String = folded
            .filter(|&it| !it.is_whitespace() && it != '_' && it != '-')
            .collect();
        groups.entry(key).or_default().push(column);
    }
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .flatten()
        .collect()
}
