//! How one field's cells are spelled, from the options and the attributes together.

use std::sync::Arc;

use xlsx_core::internal::Quoted;
use xlsx_core::{DateSystem, Error, ErrorKind, Result};

use crate::convert::{DatePattern, Mark, NumberPattern};
use crate::options::ReadOptions;
use crate::schema::Attributes;

#[derive(Clone, Default)]
pub(crate) struct Rules {
    pub(crate) date_patterns: Vec<Arc<DatePattern>>,
    /// Only an attribute says how a date is written; an option says how one is read.
    pub(crate) writes_dates: bool,
    pub(crate) serial: bool,
    pub(crate) date_system: Option<DateSystem>,
    pub(crate) mark: Mark,
    pub(crate) writes_comma: bool,
    pub(crate) number_pattern: Option<Arc<NumberPattern>>,
    /// Only a field's own format does: that of the struct would turn an id into `$1,001.00`.
    pub(crate) writes_numbers: bool,
    pub(crate) verbatim: bool,
    /// Trimmed.
    pub(crate) blanks: Vec<String>,
    pub(crate) non_blank: bool,
    pub(crate) fill_merged: bool,
}

impl Rules {
    pub(crate) fn new(options: &ReadOptions) -> Result<Self> {
        Ok(Self {
            date_patterns: date_patterns(&options.date_formats)?,
            serial: options.serial,
            mark: options.decimal.map(mark).transpose()?.unwrap_or_default(),
            verbatim: options.verbatim,
            blanks: options
                .blanks
                .iter()
                .map(|word| word.trim().to_owned())
                .collect(),
            ..Self::default()
        })
    }

    /// These rules, overridden by attributes. Blank words add up.
    pub(crate) fn with(&self, attributes: &Attributes) -> Result<Self> {
        let mut rules = self.clone();
        if !attributes.date_format.is_empty() {
            rules.date_patterns = date_patterns(attributes.date_format)?;
            rules.writes_dates = true;
        }
        if let Some(decimal) = attributes.decimal {
            rules.mark = mark(decimal)?;
            rules.writes_comma = rules.mark == Mark::Comma;
        }
        if let Some(code) = attributes.number_format {
            rules.number_pattern = Some(Arc::new(NumberPattern::new(code)));
        }
        match attributes.date1904 {
            Some(true) => rules.date_system = Some(DateSystem::From1904),
            Some(false) => rules.date_system = Some(DateSystem::From1900),
            None => {}
        }
        rules
            .blanks
            .extend(attributes.blank.iter().map(|word| word.trim().to_owned()));
        rules.serial = attributes.serial.unwrap_or(rules.serial);
        rules.verbatim = attributes.verbatim.unwrap_or(rules.verbatim);
        rules.non_blank = attributes.non_blank.unwrap_or(rules.non_blank);
        rules.fill_merged = attributes.fill_merged.unwrap_or(rules.fill_merged);
        Ok(rules)
    }
}

fn date_patterns(patterns: &[impl AsRef<str>]) -> Result<Vec<Arc<DatePattern>>> {
    let parse = |pattern: &str| {
        DatePattern::new(pattern).map(Arc::new).ok_or_else(|| {
            let message = format!(
                "{} is not a date pattern such as \"%d/%m/%Y\", or has a %Z, which cannot be read",
                Quoted(pattern)
            );
            Error::new(ErrorKind::InvalidOption, message)
        })
    };
    patterns
        .iter()
        .map(|pattern| parse(pattern.as_ref()))
        .collect()
}

fn mark(decimal: char) -> Result<Mark> {
    match decimal {
        '.' => Ok(Mark::Point),
        ',' => Ok(Mark::Comma),
        _ => Err(Error::new(
            ErrorKind::InvalidOption,
            format!("the decimal mark is '.' or ',', not {decimal:?}"),
        )),
    }
}
