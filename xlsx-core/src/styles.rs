//! The number format of each cell style.

use std::collections::HashMap;

use crate::error::Result;
use crate::limits::{Limit, Limits, Meter};
use crate::numfmt::{FormatKind, NumberFormat};

/// A cell style, by its place in the workbook's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StyleId(pub(crate) u32);

/// A style that the workbook does not list has the General format.
#[derive(Debug)]
pub(crate) struct Styles {
    /// General comes first.
    formats: Vec<NumberFormat>,
    /// For each style, its format's kind and place in `formats`.
    styles: Vec<(FormatKind, u32)>,
}

impl Default for Styles {
    fn default() -> Self {
        Self {
            formats: vec![NumberFormat::built_in(0)],
            styles: Vec::new(),
        }
    }
}

impl Styles {
    #[inline]
    pub(crate) fn kind(&self, style: StyleId) -> FormatKind {
        self.styles
            .get(style.0 as usize)
            .map_or(FormatKind::Number, |entry| entry.0)
    }

    #[inline]
    pub(crate) fn format(&self, style: StyleId) -> &NumberFormat {
        &self.formats[self
            .styles
            .get(style.0 as usize)
            .map_or(0, |entry| entry.1 as usize)]
    }
}

/// Collects formats and styles in whichever order a file lists them.
pub(crate) struct StylesBuilder {
    codes: HashMap<u32, Box<str>>,
    format_ids: Vec<u32>,
    limits: Limits,
    memory: Meter,
}

impl StylesBuilder {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            codes: HashMap::new(),
            format_ids: Vec::new(),
            limits: *limits,
            memory: limits.meter(Limit::ListBytes),
        }
    }

    /// Declares a format, which may replace a built-in one.
    pub(crate) fn add_format(&mut self, id: u32, code: &str) -> Result<()> {
        let entry = (id, Box::<str>::from(code));
        self.memory.add_item(&entry, code.len())?;
        self.codes.extend([entry]);
        self.limits.check(Limit::Styles, self.codes.len() as u64)
    }

    /// Adds the next style.
    pub(crate) fn add_style(&mut self, format_id: u32) -> Result<()> {
        self.format_ids.push(format_id);
        self.limits
            .check(Limit::Styles, self.format_ids.len() as u64)
    }

    pub(crate) fn finish(mut self) -> Result<Styles> {
        let mut styles = Styles::default();
        let mut places = HashMap::new();
        for id in self.format_ids {
            if !places.contains_key(&id) {
                let format = match self.codes.remove(&id) {
                    Some(code) => NumberFormat::new(&code),
                    None => NumberFormat::built_in(id),
                };
                // A format is compiled when it is first displayed, into about this much.
                self.memory
                    .add_item(&format, 8 * format.code().len() + 300)?;
                places.extend([(id, (format.kind(), styles.formats.len() as u32))]);
                styles.formats.push(format);
            }
            styles.styles.push(places[&id]);
        }
        Ok(styles)
    }
}
