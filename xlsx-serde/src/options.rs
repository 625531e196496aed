//! How rows are read, where that is known only at run time.

/// How rows are read, for [`deserialize_with`](crate::DeserializeRows::deserialize_with).
///
/// Options for the spelling of cells are defaults, which an `#[xlsx]` attribute overrides. Options
/// that place the header or a column override the attributes.
///
/// ```
/// let options = xlsx_serde::ReadOptions::new()
///     .date_format("%d/%m/%Y")
///     .decimal(',')
///     .blank("n/a")
///     .column_named("total", "Betrag");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(crate) header: HeaderChoice,
    pub(crate) skip_hidden_rows: bool,
    pub(crate) date_formats: Vec<String>,
    pub(crate) serial: bool,
    pub(crate) decimal: Option<char>,
    pub(crate) verbatim: bool,
    pub(crate) blanks: Vec<String>,
    pub(crate) columns: Vec<(String, ColumnChoice)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum HeaderChoice {
    #[default]
    Search,
    /// As Excel counts, from 1.
    Row(u32),
    Absent,
}

#[derive(Clone, Debug)]
pub(crate) enum ColumnChoice {
    Header(String),
    Index(u32),
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The header is on this row, counted as Excel does, from 1. The data follows it.
    pub fn header_row(mut self, number: u32) -> Self {
        self.header = HeaderChoice::Row(number);
        self
    }

    /// There is no header. Fields without a position take the columns in their order.
    pub fn no_header(mut self) -> Self {
        self.header = HeaderChoice::Absent;
        self
    }

    /// Whether rows hidden by hand or by a filter are left out. By default they are read.
    pub fn skip_hidden_rows(mut self, skip: bool) -> Self {
        self.skip_hidden_rows = skip;
        self
    }

    /// Adds a [chrono pattern](chrono::format::strftime) for dates that are stored as text.
    pub fn date_format(mut self, pattern: impl Into<String>) -> Self {
        self.date_formats.push(pattern.into());
        self
    }

    /// Whether a plain number in a date or time field is a serial, such as 45366.
    pub fn serial(mut self, serial: bool) -> Self {
        self.serial = serial;
        self
    }

    /// The decimal mark of numbers that are stored as text: `'.'` or `','`.
    pub fn decimal(mut self, mark: char) -> Self {
        self.decimal = Some(mark);
        self
    }

    /// Whether values come as stored: text untrimmed, and numbers with every stored digit.
    pub fn verbatim(mut self, verbatim: bool) -> Self {
        self.verbatim = verbatim;
        self
    }

    /// Adds a value that counts as blank, in any letter case: `"n/a"`, `"-"`, `"#N/A"`.
    pub fn blank(mut self, value: impl Into<String>) -> Self {
        self.blanks.push(value.into());
        self
    }

    /// Fills a field from the column with this header, which must then exist.
    ///
    /// A field goes by the name that errors give it: its Rust name under `XlsxRow`, its serde name
    /// under a plain derive, and `address.city` inside a group.
    pub fn column_named(mut self, field: impl Into<String>, header: impl Into<String>) -> Self {
        self.columns
            .push((field.into(), ColumnChoice::Header(header.into())));
        self
    }

    /// Fills a field from the column at this index, counted from 0 at column A, as in
    /// [`Header::columns`](crate::Header::columns). This tells apart columns with the same header.
    pub fn column_at(mut self, field: impl Into<String>, index: u32) -> Self {
        self.columns
            .push((field.into(), ColumnChoice::Index(index)));
        self
    }
}
