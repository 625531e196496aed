//! What styles say about cells and sheets: number formats, links and visibility.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{attribute, number_style};
use crate::error::{Error, Result};
use crate::limits::{Limit, Limits, Meter};
use crate::styles::{StyleId, Styles, StylesBuilder};
use crate::xml::{Event, Reader};

/// Real styles inherit over a few levels; a loop must end somewhere.
const MOST_ANCESTORS: usize = 16;
/// A name that a style refers to is looked up again for each of its heirs.
const LONGEST_NAME: usize = 1024;

pub(super) struct CellStyles {
    pub(super) formats: Arc<Styles>,
    ids: HashMap<String, StyleId>,
    /// LibreOffice keeps the link of a cell without text in its style.
    links: HashMap<String, String>,
}

impl CellStyles {
    pub(super) fn id(&self, name: &str) -> StyleId {
        self.ids.get(name).copied().unwrap_or_default()
    }

    pub(super) fn link(&self, name: &str) -> Option<&String> {
        self.links.get(name)
    }
}

struct CellStyle {
    parent: Option<String>,
    number_style: Option<String>,
}

/// The styles of both parts, as they are read.
pub(super) struct StyleSheet {
    cell_styles: HashMap<String, CellStyle>,
    /// The Excel code of each number style.
    codes: HashMap<String, String>,
    links: HashMap<String, String>,
    hidden_tables: HashSet<String>,
    limits: Limits,
    memory: Meter,
}

impl StyleSheet {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            cell_styles: HashMap::new(),
            codes: HashMap::new(),
            links: HashMap::new(),
            hidden_tables: HashSet::new(),
            limits: *limits,
            memory: limits.meter(Limit::ListBytes),
        }
    }

    /// Reads the children of a list of styles.
    pub(super) fn read(&mut self, reader: &mut Reader) -> Result<()> {
        while let Some(tag) = reader.child()? {
            let name = attribute(&tag, "name")?.unwrap_or_default();
            if let Some(family) = number_style::Family::of(&tag)? {
                let code = number_style::read(reader, family, &self.codes)?;
                self.memory.add_item(&name, name.len())?;
                self.memory.add_item(&code, code.len())?;
                self.codes.insert(name, code);
                continue;
            }
            match attribute(&tag, "family")?.as_deref() {
                Some("table-cell") => {
                    let style = CellStyle {
                        parent: attribute(&tag, "parent-style-name")?,
                        number_style: attribute(&tag, "data-style-name")?,
                    };
                    let names = [&style.parent, &style.number_style].into_iter().flatten();
                    if names.clone().any(|name| name.len() > LONGEST_NAME) {
                        return Err(Error::damaged("the name of a style is too long"));
                    }
                    self.memory.add_item(&style, names.map(String::len).sum())?;
                    // The name is held twice: here, and with its id.
                    self.memory.add_item(&name, name.len())?;
                    self.memory.add_item(&name, name.len())?;
                    self.read_properties(reader, &name)?;
                    self.cell_styles.insert(name, style);
                    self.limits
                        .check(Limit::Styles, self.cell_styles.len() as u64)?;
                }
                Some("table") => self.read_properties(reader, &name)?,
                _ => reader.skip()?,
            }
        }
        Ok(())
    }

    fn read_properties(&mut self, reader: &mut Reader, name: &str) -> Result<()> {
        let depth = reader.depth();
        while reader.depth() >= depth {
            let Event::Start(tag) = reader.event()? else {
                continue;
            };
            match tag.local_name() {
                "table-properties" if attribute(&tag, "display")?.as_deref() == Some("false") => {
                    let name = name.to_owned();
                    self.memory.add_item(&name, name.len())?;
                    self.hidden_tables.insert(name);
                }
                "hyperlink" => {
                    let link = (
                        name.to_owned(),
                        attribute(&tag, "href")?.unwrap_or_default(),
                    );
                    self.memory.add_item(&link, link.0.len() + link.1.len())?;
                    self.links.extend([link]);
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn hides_table(&self, style: &str) -> bool {
        self.hidden_tables.contains(style)
    }

    /// Gives one id to each distinct code, after that of General.
    pub(super) fn finish(self) -> Result<CellStyles> {
        let mut formats = StylesBuilder::new(&self.limits);
        formats.add_style(0)?;
        let (mut ids, mut by_code) = (HashMap::new(), HashMap::new());
        for (name, style) in &self.cell_styles {
            let Some(code) = self.code_of(style) else {
                continue;
            };
            if !by_code.contains_key(code) {
                let id = by_code.len() as u32 + 1;
                formats.add_format(id, code)?;
                formats.add_style(id)?;
                by_code.insert(code, StyleId(id));
            }
            ids.insert(name.clone(), by_code[code]);
        }
        Ok(CellStyles {
            formats: Arc::new(formats.finish()?),
            ids,
            links: self.links,
        })
    }

    fn code_of(&self, style: &CellStyle) -> Option<&str> {
        let line = std::iter::successors(Some(style), |style| {
            self.cell_styles.get(style.parent.as_ref()?)
        });
        let name = line
            .take(MOST_ANCESTORS)
            .find_map(|style| style.number_style.as_ref())?;
        self.codes.get(name).map(String::as_str)
    }
}
