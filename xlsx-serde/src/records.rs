//! The typed rows of a sheet, and the ways to get them.

use std::any::{TypeId, type_name};
use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use serde::de::{Deserialize, DeserializeOwned};
use xlsx_core::{Error, ErrorKind, Progress, Result, Row, Sheet, Workbook};

use crate::header::Header;
use crate::options::ReadOptions;
use crate::plan::Plan;
use crate::table::Table;

/// Reads typed rows from a [`Sheet`], or from a [`Workbook`]: there from the sheet that the row
/// type names, or else the first visible one.
///
/// ```no_run
/// use xlsx_serde::{DeserializeRows, ReadOptions, Workbook};
///
/// let workbook = Workbook::options().password("secret").open("prices.xlsx")?;
/// let options = ReadOptions::new().header_row(1).decimal(',');
/// for price in workbook.sheet("Prices")?.deserialize_with::<(String, f64)>(&options)? {
///     println!("{:?}", price?);
/// }
/// # Ok::<(), xlsx_serde::Error>(())
/// ```
pub trait DeserializeRows: Sized + sealed::Rows {
    /// Finds the header, from the top of the sheet, and returns the rows below it.
    ///
    /// To learn which fields have defaults, this starts to deserialize `T` a few times from
    /// made-up values, which its `deserialize_with` functions will see.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or the header does not fit `T`.
    fn deserialize<T: Deserialize<'static>>(self) -> Result<Records<T>> {
        self.deserialize_with(&ReadOptions::new())
    }

    /// As [`deserialize`](Self::deserialize), with options.
    ///
    /// # Errors
    ///
    /// Also if an option is not valid.
    fn deserialize_with<T: Deserialize<'static>>(
        self,
        options: &ReadOptions,
    ) -> Result<Records<T>> {
        let plan = Plan::of::<T>(options)?;
        let sheet = self.into_sheet(plan.wanted_sheet)?;
        let records = Records {
            table: Box::new(Table::new(plan, sheet)?),
            row_type: typeid::of::<T>(),
            rows: PhantomData,
        };
        Ok(if options.skip_hidden_rows {
            records.skip_if(Row::is_hidden)
        } else {
            records
        })
    }
}

impl DeserializeRows for Sheet {}
impl DeserializeRows for &Workbook {}

mod sealed {
    use xlsx_core::{FileFormat, Result, Sheet, Workbook};

    pub trait Rows {
        fn into_sheet(self, name: Option<&str>) -> Result<Sheet>;
    }

    impl Rows for Sheet {
        fn into_sheet(self, _: Option<&str>) -> Result<Sheet> {
            Ok(self)
        }
    }

    impl Rows for &Workbook {
        fn into_sheet(self, name: Option<&str>) -> Result<Sheet> {
            match (name, self.format()) {
                // A CSV file is one sheet, and has no name for it.
                (None, _) | (_, FileFormat::Csv { .. }) => self.first_sheet(),
                (Some(name), _) => self.sheet(name),
            }
        }
    }
}

/// The rows of a sheet, each as a `T` or as an error that holds every bad cell.
///
/// It goes on after a bad row, and ends after a [fatal](Error::is_fatal) error. A checksum is known
/// only at the end of the sheet, so commit what you have read after the last row.
pub struct Records<T> {
    table: Box<Table>,
    row_type: TypeId,
    rows: PhantomData<fn() -> T>,
}

/// The outcome of [`Records::collect_valid`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Collected<T> {
    /// The good rows.
    pub rows: Vec<T>,
    /// The errors of the first bad rows.
    pub errors: Vec<Error>,
    /// How many rows were bad in all.
    pub bad_rows: u64,
}

impl<T> Records<T> {
    /// The header, unless the sheet is read without one.
    pub fn header(&self) -> Option<&Header> {
        Some(&self.table.plan.header).filter(|header| header.end() > 0)
    }

    /// The raw row behind the last item, good or bad.
    pub fn row(&self) -> &Row {
        &self.table.row
    }

    /// The sheet that is being read.
    pub fn sheet(&self) -> &Sheet {
        &self.table.sheet
    }

    /// How far the sheet has been read, and how many rows it is likely to have.
    pub fn progress(&self) -> Progress {
        self.table.sheet.progress()
    }

    /// Leaves out the rows that pass a test, such as subtotals, before they are converted.
    #[must_use]
    pub fn skip_if(mut self, test: impl FnMut(&Row) -> bool + Send + 'static) -> Self {
        self.table.skips.push(Box::new(test));
        self
    }

    /// Ends before the first row that passes a test, such as a totals row or a footer.
    ///
    /// The rest of the sheet is still checked for damage. To stop at no further cost, drop the
    /// iterator.
    #[must_use]
    pub fn stop_at(mut self, test: impl FnMut(&Row) -> bool + Send + 'static) -> Self {
        self.table.stops.push(Box::new(test));
        self
    }

    /// The next row, for a type that borrows its text from the reader. `B` is `T` with a shorter
    /// lifetime.
    ///
    /// A `&str` takes text cells only. A `Cow<str>` with `#[serde(borrow)]` takes any.
    ///
    /// ```no_run
    /// #[derive(serde::Deserialize)]
    /// struct Visit<'a> {
    ///     page: &'a str,
    /// }
    ///
    /// let mut visits = xlsx_serde::from_path::<Visit>("visits.xlsx")?;
    /// while let Some(visit) = visits.next_borrowed::<Visit>() {
    ///     println!("{}", visit?.page);
    /// }
    /// # Ok::<(), xlsx_serde::Error>(())
    /// ```
    pub fn next_borrowed<'a, B: Deserialize<'a>>(&'a mut self) -> Option<Result<B>> {
        match self.table.advance() {
            Ok(true) if typeid::of::<B>() == self.row_type => Some(self.table.convert()),
            Ok(true) => {
                self.table.end();
                let message = format!(
                    "these are rows of {}, not of {}",
                    type_name::<T>(),
                    type_name::<B>()
                );
                Some(Err(Error::new(ErrorKind::UnsuitableType, message)))
            }
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

impl<T: DeserializeOwned> Records<T> {
    /// Reads to the end, and keeps the good rows and the errors of the first bad ones.
    ///
    /// # Errors
    ///
    /// On a fatal error.
    pub fn collect_valid(self, most_errors: usize) -> Result<Collected<T>> {
        let mut collected = Collected {
            rows: Vec::new(),
            errors: Vec::new(),
            bad_rows: 0,
        };
        for record in self {
            match record {
                Ok(row) => collected.rows.push(row),
                Err(error) if error.is_fatal() => return Err(error),
                Err(error) => {
                    collected.bad_rows += 1;
                    if collected.errors.len() < most_errors {
                        collected.errors.push(error);
                    }
                }
            }
        }
        Ok(collected)
    }
}

impl<T: DeserializeOwned> Iterator for Records<T> {
    type Item = Result<T>;

    #[inline]
    fn next(&mut self) -> Option<Result<T>> {
        self.next_borrowed()
    }
}

impl<T: DeserializeOwned> FusedIterator for Records<T> {}

impl<T> fmt::Debug for Records<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records")
            .field("sheet", self.sheet())
            .field("header", &self.header())
            .finish_non_exhaustive()
    }
}
