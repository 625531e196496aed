//! What `XlsxRow` hands over. serde's traits have no room for it, so it goes by thread-locals.

use std::cell::{Cell as Slot, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use serde::de::{Deserialize, Deserializer, Error};
use xlsx_core::{Cell, Reason, Row};

use crate::fault::Fault;

/// The `#[xlsx]` attributes of a struct.
pub struct Schema {
    /// `sheet`
    pub sheet: Option<&'static str>,
    /// `header_row`
    pub header_row: Option<u32>,
    /// The defaults for its fields.
    pub attributes: Attributes,
    /// The fields that are not skipped, in order.
    pub fields: &'static [FieldSchema],
}

/// The attributes of one field.
pub struct FieldSchema {
    /// Its name in Rust.
    pub ident: &'static str,
    /// `name`, as a path; empty if serde's names apply.
    pub name: &'static [&'static str],
    /// Each `alias`, as a path.
    pub aliases: &'static [&'static [&'static str]],
    /// `index` or `column`
    pub place: Option<Place>,
    /// What the field takes.
    pub source: Source,
    /// Whether serde has a default for it.
    pub has_default: bool,
    /// `#[serde(flatten)]`
    pub flatten: bool,
    /// How its cells are spelled.
    pub attributes: Attributes,
}

/// A column by position, counted from 0.
#[derive(Clone, Copy)]
pub enum Place {
    /// From the first column that is read.
    Index(u32),
    /// From column A.
    Column(u32),
}

/// What a field takes from its cell or row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Source {
    /// The cell's value.
    #[default]
    Value,
    /// `display`
    Display,
    /// `with`
    Converter,
    /// `comment`
    Comment,
    /// `hyperlink`
    Hyperlink,
    /// `formula`
    Formula,
    /// `row_number`
    RowNumber,
    /// `sheet_name`
    SheetName,
}

/// The attributes that a field inherits from its struct unless it sets them.
#[allow(missing_docs, reason = "each is the attribute of its name")]
pub struct Attributes {
    pub date_format: &'static [&'static str],
    pub blank: &'static [&'static str],
    pub decimal: Option<char>,
    pub number_format: Option<&'static str>,
    pub serial: Option<bool>,
    pub date1904: Option<bool>,
    pub verbatim: Option<bool>,
    pub non_blank: Option<bool>,
    pub fill_merged: Option<bool>,
}

thread_local! {
    static OFFERED: Slot<Option<&'static Schema>> = const { Slot::new(None) };
    static LENT_ROW: RefCell<Option<Rc<Row>>> = const { RefCell::new(None) };
}

#[inline]
fn reads_a_sheet<'de, D: Deserializer<'de>>() -> bool {
    typeid::of::<D::Error>() == typeid::of::<Fault>()
}

/// Leaves the schema for the deserializer if it is ours, and says whether it is.
#[inline]
pub fn offer_schema<'de, D: Deserializer<'de>>(schema: &'static Schema) -> bool {
    let ours = reads_a_sheet::<D>();
    if ours {
        OFFERED.set(Some(schema));
    }
    ours
}

pub(crate) fn take_schema() -> Option<&'static Schema> {
    OFFERED.take()
}

/// Lets converters see a row until it is dropped.
pub(crate) struct RowLoan(Option<Rc<Row>>);

impl RowLoan {
    pub(crate) fn new(row: &Row) -> Self {
        // A converter may itself read a sheet, so the row before is put back.
        Self(LENT_ROW.replace(Some(Rc::new(row.clone()))))
    }
}

impl Drop for RowLoan {
    fn drop(&mut self) {
        LENT_ROW.set(self.0.take());
    }
}

/// Runs the converter of a field that needs a value.
pub fn convert<'de, D: Deserializer<'de>, T, E: Display>(
    deserializer: D,
    converter: impl FnOnce(Cell<'_>) -> Result<T, E>,
) -> Result<T, D::Error> {
    // Any fault of a blank cell is reported as `Reason::Blank`.
    run(deserializer, converter)?.ok_or_else(|| Error::custom(format_args!("{:?}", Reason::Blank)))
}

/// Runs the converter of an `Option` field. It may return the option or what is inside.
pub fn convert_optional<'de, D: Deserializer<'de>, T, U: Into<Option<T>>, E: Display>(
    deserializer: D,
    converter: impl FnOnce(Cell<'_>) -> Result<U, E>,
) -> Result<Option<T>, D::Error> {
    Ok(run(deserializer, converter)?.and_then(Into::into))
}

/// A field with a converter is handed the number of its column in place of a value.
fn run<'de, D: Deserializer<'de>, T, E: Display>(
    deserializer: D,
    converter: impl FnOnce(Cell<'_>) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    if !reads_a_sheet::<D>() {
        return Err(Error::custom(
            "a field with #[xlsx(with)] can only be read from a sheet",
        ));
    }
    let column = Option::<u32>::deserialize(deserializer)?;
    let row = LENT_ROW.with_borrow(Clone::clone);
    let cell = row
        .as_ref()
        .zip(column)
        .and_then(|(row, column)| row.cell(column));
    cell.map(converter).transpose().map_err(Error::custom)
}
