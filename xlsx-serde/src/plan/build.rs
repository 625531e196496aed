//! Builds the plan of a row type from the probe's answers, the attributes and the options.

use std::cell::Cell;
use std::collections::HashSet;

use serde::Deserialize;
use xlsx_core::{Error, ErrorKind, Result};

use super::probe::{Ask, Kind, Question, ask};
use super::{Asks, Field, Group, Key, Need, Node, Plan, Reach, Shape, needs};
use crate::header::{Header, Name};
use crate::options::{ColumnChoice, HeaderChoice, ReadOptions};
use crate::rules::Rules;
use crate::schema::{FieldSchema, Place, Schema, Source};

/// Groups nest no deeper, so a type that contains itself is refused.
const DEEPEST: usize = 8;

impl Plan {
    pub(crate) fn of<T: Deserialize<'static>>(options: &ReadOptions) -> Result<Self> {
        Builder {
            ask: ask::<T>,
            row_type: std::any::type_name::<T>(),
            path: Vec::new(),
            fields: Vec::new(),
        }
        .plan(options)
    }
}

struct Builder {
    ask: Ask<'static>,
    row_type: &'static str,
    path: Vec<Key>,
    fields: Vec<Field>,
}

/// What a node takes from the struct around it.
struct Setting {
    key: Key,
    label: String,
    names: Vec<Name>,
    rules: Rules,
    schema: Option<&'static FieldSchema>,
}

impl Builder {
    fn plan(mut self, options: &ReadOptions) -> Result<Plan> {
        let schema = match (self.ask)(&[], Question::Kind).kind {
            Kind::Struct(_, schema) => schema,
            _ => None,
        };
        let rules = Rules::new(options)?;
        let root = self.node(Setting {
            key: Key::default(),
            label: String::new(),
            names: Vec::new(),
            rules: rules.clone(),
            schema: None,
        })?;
        root.need.set(Need::Required);
        if self
            .fields
            .iter()
            .filter(|field| field.reach == Reach::Leftovers)
            .count()
            > 1
        {
            return Err(self.unsuitable(
                "",
                "has two maps, and only one can take the leftover columns",
            ));
        }
        if self
            .fields
            .iter()
            .all(|field| matches!(field.source, Source::RowNumber | Source::SheetName))
        {
            return Err(self.unsuitable("", "has no field that reads a column"));
        }
        Name::drop_shared_short_forms(
            self.fields
                .iter_mut()
                .map(|field| &mut field.names)
                .collect(),
        );
        for (label, choice) in &options.columns {
            if let (HeaderChoice::Absent, ColumnChoice::Header(_)) = (options.header, choice) {
                let message = "column_named needs a header; with no_header, use column_at";
                return Err(Error::new(ErrorKind::InvalidOption, message));
            }
            self.choose_column(label, choice)?;
        }
        let header_choice = match (options.header, schema.and_then(|schema| schema.header_row)) {
            (HeaderChoice::Row(0), _) => {
                return Err(Error::new(
                    ErrorKind::InvalidOption,
                    "header_row counts as Excel does, from 1",
                ));
            }
            (HeaderChoice::Search, Some(number)) => HeaderChoice::Row(number),
            (choice, _) => choice,
        };
        Ok(Plan {
            root,
            fields: self.fields,
            rules,
            wanted_sheet: schema.and_then(|schema| schema.sheet),
            header_choice,
            sheet: String::new(),
            is_csv: false,
            header: Header::default(),
            header_width: 0,
            headed_leftovers: Vec::new(),
            spoken_for: Vec::new(),
        })
    }

    fn choose_column(&mut self, label: &str, choice: &ColumnChoice) -> Result<()> {
        let has_column = |field: &Field| !field.names.is_empty() || field.place.is_some();
        let Some(field) = self
            .fields
            .iter_mut()
            .find(|field| field.label == label && has_column(field))
        else {
            let labels: Vec<_> = self
                .fields
                .iter()
                .filter(|field| has_column(field))
                .map(|field| &field.label)
                .collect();
            let message = format!(
                "{} has no field {label:?}; its fields are {labels:?}",
                self.row_type
            );
            return Err(Error::new(ErrorKind::InvalidOption, message));
        };
        (field.is_chosen, field.is_named) = (true, true);
        match choice {
            ColumnChoice::Header(header) => {
                (field.names, field.place) = (vec![Name::new(&[header])], None)
            }
            &ColumnChoice::Index(index) => field.place = Some(Place::Column(index)),
        }
        Ok(())
    }

    fn node(&mut self, setting: Setting) -> Result<Node> {
        let answer = (self.ask)(&self.path, Question::Kind);
        let (start, key, schema) = (self.fields.len(), setting.key, setting.schema);
        let is_row = self.path.is_empty();
        let is_spread = is_row || schema.is_some_and(|schema| schema.flatten);
        let refuse = |problem| Err(self.unsuitable(&setting.label, problem));
        let (reach, asks) = match answer.kind {
            Kind::Struct(names, own_schema) => {
                let shape = Shape::Struct(self.group(names, own_schema, setting)?);
                return Ok(self.finish(key, schema, start, shape));
            }
            Kind::Flattened => {
                return refuse(
                    "has a #[serde(flatten)] field, whose columns serde hides; derive xlsx_serde::XlsxRow in place of Deserialize",
                );
            }
            Kind::Buffered if is_spread => {
                return refuse(
                    "is an untagged or internally tagged enum, whose columns serde hides; read a struct, and convert it",
                );
            }
            Kind::Map => (Reach::Leftovers, Asks::Anything),
            Kind::Any if is_spread => (Reach::Leftovers, Asks::Anything),
            Kind::Tuple(length) if is_row => (Reach::Tuple(length as u32), Asks::Anything),
            Kind::List if is_row => (Reach::List, Asks::Anything),
            _ if is_spread && !is_row => return refuse("is flattened, but is no struct or map"),
            Kind::Cell(asks) => (Reach::One, asks),
            Kind::Any | Kind::Buffered => (Reach::One, Asks::Anything),
            Kind::Tuple(_) | Kind::List | Kind::Unasked => (Reach::One, Asks::Other),
        };
        let source = schema.map_or(Source::Value, |schema| schema.source);
        let place = schema.and_then(|schema| schema.place);
        let is_named = schema.is_some_and(|schema| !schema.name.is_empty());
        let has_aliases = schema.is_some_and(|schema| !schema.aliases.is_empty());
        if reach == Reach::Leftovers
            && (is_named
                || has_aliases
                || place.is_some()
                || matches!(source, Source::RowNumber | Source::SheetName))
        {
            return refuse(
                "is a map, which takes the leftover columns and has no column of its own",
            );
        }
        let has_header = reach == Reach::One
            && place.is_none()
            && !matches!(source, Source::RowNumber | Source::SheetName);
        // What a converter asks serde for is the number of its column, and says nothing of it.
        let (asks, is_option) = match source {
            Source::Converter => (Asks::Other, false),
            _ => (asks, answer.is_option),
        };
        self.fields.push(Field {
            column: None,
            is_plain: false,
            is_plain_but_for_copies: false,
            source,
            reach,
            asks,
            is_option,
            serial_is_date: matches!(asks, Asks::Text | Asks::Anything)
                && schema.is_some_and(|schema| schema.attributes.serial == Some(true)),
            rules: Rules {
                writes_numbers: schema
                    .is_some_and(|schema| schema.attributes.number_format.is_some()),
                ..setting.rules
            },
            label: setting.label,
            names: if has_header {
                setting.names
            } else {
                Vec::new()
            },
            is_named,
            is_chosen: false,
            place: if is_row && reach != Reach::Leftovers {
                Some(Place::Index(0))
            } else {
                place
            },
        });
        Ok(self.finish(
            key,
            schema,
            start,
            if reach == Reach::One {
                Shape::Cell
            } else {
                Shape::Columns
            },
        ))
    }

    fn finish(&self, key: Key, schema: Option<&FieldSchema>, start: usize, shape: Shape) -> Node {
        let need = match schema {
            Some(schema) if schema.has_default => Need::Defaulted,
            Some(_) => Need::Required,
            None => Need::Unknown,
        };
        Node {
            key,
            need: Cell::new(need),
            fields: start..self.fields.len(),
            shape,
        }
    }

    fn group(
        &mut self,
        names: &'static [&'static str],
        schema: Option<&'static Schema>,
        outer: Setting,
    ) -> Result<Group> {
        if self.path.len() >= DEEPEST {
            return Err(self.unsuitable("", "contains itself, or nests its groups too deeply"));
        }
        if outer
            .schema
            .is_some_and(|field| field.place.is_some() || field.source != Source::Value)
        {
            return Err(self.unsuitable(
                &outer.label,
                "is a group of columns; put the attribute on one of its fields",
            ));
        }
        // serde would fill the first such field, and hide the second from the probe.
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
            let problem = format!(
                "has two fields that serde calls {name:?}; to share a column, name it with #[xlsx(name)]"
            );
            return Err(self.unsuitable(&outer.label, &problem));
        }
        let rules = schema.map_or_else(
            || Ok(outer.rules.clone()),
            |schema| outer.rules.with(&schema.attributes),
        )?;
        let unknown = self.field_of(Key {
            name: "\0",
            index: None,
        });
        let mut members = Vec::new();
        for (place, (key, serde_names)) in self.keys(names, unknown).into_iter().enumerate() {
            let field = schema.and_then(|schema| schema.fields.get(place));
            let own_names = header_names(serde_names, field);
            let ident = field.map_or(key.name, |field| field.ident);
            let setting = Setting {
                key,
                label: if outer.label.is_empty() {
                    ident.to_owned()
                } else {
                    format!("{}.{ident}", outer.label)
                },
                names: match field {
                    Some(field) if field.flatten => outer.names.clone(),
                    _ => Name::within(&outer.names, own_names),
                },
                rules: field
                    .map_or_else(|| Ok(rules.clone()), |field| rules.with(&field.attributes))?,
                schema: field,
            };
            self.path.push(key);
            members.push(self.node(setting)?);
            self.path.pop();
        }
        let group = Group {
            members,
            denies_unknown: unknown.is_none(),
            awaits_row: Cell::new(false),
        };
        if schema.is_none() {
            needs::settle(self.ask, &group, &self.path, &|_| None);
        }
        Ok(group)
    }

    fn field_of(&self, key: Key) -> Option<u64> {
        (self.ask)(&self.path, Question::Field(key)).field
    }

    /// Each field's key and names. serde lists names and aliases in one run, field after field.
    fn keys(
        &self,
        names: &'static [&'static str],
        unknown: Option<u64>,
    ) -> Vec<(Key, Vec<&'static str>)> {
        let fields: Vec<_> = names
            .iter()
            .map(|&name| (name, self.field_of(Key { name, index: None })))
            .collect();
        // A visitor that reads its keys as strings cannot be seen to tell them apart.
        let runs = fields.chunk_by(|left, right| left.1 == right.1 && left.1 != unknown);
        let key_of = |(index, run): (u32, &[(&'static str, Option<u64>)])| {
            let (first, field) = run[0];
            let mut key = Key {
                name: first,
                index: Some(index),
            };
            if field == unknown || self.field_of(key) != field {
                key.index = None;
            }
            if run.len() > 1 {
                key.name = (self.ask)(&self.path, Question::MainName(key))
                    .main_name
                    .unwrap_or(first);
            }
            let aliases = run
                .iter()
                .map(|entry| entry.0)
                .filter(|&name| name != key.name);
            (key, std::iter::once(key.name).chain(aliases).collect())
        };
        (0..).zip(runs).map(key_of).collect()
    }

    fn unsuitable(&self, label: &str, problem: &str) -> Error {
        let message = match label {
            "" => format!("{} {problem}", self.row_type),
            _ => format!("the field `{label}` of {} {problem}", self.row_type),
        };
        Error::new(ErrorKind::UnsuitableType, message)
    }
}

/// `name` stands in for serde's names, and `alias` adds to either.
fn header_names(serde_names: Vec<&str>, field: Option<&FieldSchema>) -> Vec<Name> {
    let mut names = match field {
        Some(field) if !field.name.is_empty() => vec![Name::new(field.name)],
        _ => serde_names
            .into_iter()
            .map(|name| Name::new(&[name]))
            .collect(),
    };
    names.extend(
        field
            .iter()
            .flat_map(|field| field.aliases)
            .map(|alias| Name::new(alias)),
    );
    names
}
