//! Every way to read a file, by name.

mod ours;
mod peers;
mod types;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use anyhow::{Result, bail};
use chrono::NaiveDate;
use rust_decimal::Decimal;
use types::{Choice, Contact, Misfit, Order, Serial, Summary};

use crate::measure::Sink;

pub(crate) type Reader = fn(&Path, &mut Sink) -> Result<()>;

pub(crate) fn by_name(name: &str) -> Result<Reader> {
    Ok(match name {
        "ours" => ours::rows::<Order>,
        "ours XlsxRow" => ours::rows::<types::derived::Order>,
        "ours display" => ours::rows::<types::displayed::Order>,
        "ours fill_merged" => ours::rows::<types::filled::Order>,
        "ours one thread" => ours::rows_on_one_thread::<Order>,
        "ours after opening" => ours::rows_after_opening::<Order>,
        "ours stream" => ours::rows_from_stream::<Order>,
        "ours first row" => ours::first_row::<Order>,
        "ours contacts" => ours::rows::<Contact>,
        "ours in 4 MiB" => ours::rows_in_4_mib::<Contact>,
        "ours in memory" => ours::rows_in_memory::<Contact>,
        "ours Decimal" => ours::rows::<Order<NaiveDate, Decimal>>,
        "ours enums" => ours::rows::<Order<NaiveDate, f64, Choice>>,
        "ours maps" => ours::rows::<BTreeMap<String, String>>,
        "ours flatten" => ours::rows::<types::flat_ours::Flat>,
        "ours summary" => ours::rows::<Summary>,
        "ours misfit" => ours::rows::<Misfit>,
        "ours cells" => ours::cells,
        "ours command" => ours::command,
        "calamine" => peers::calamine_rows::<Order<Serial>>,
        "calamine text dates" => peers::calamine_rows::<Order>,
        "calamine contacts" => peers::calamine_rows::<Contact>,
        "calamine Decimal" => peers::calamine_rows::<Order<Serial, Decimal>>,
        "calamine enums" => peers::calamine_rows::<Order<Serial, f64, Choice>>,
        "calamine maps" => peers::calamine_rows::<BTreeMap<String, String>>,
        "calamine flatten" => peers::calamine_rows::<types::flat_serde::Flat>,
        "calamine summary" => peers::calamine_rows::<Summary>,
        "calamine misfit" => peers::calamine_rows::<Misfit>,
        "calamine cells" => peers::calamine_cells,
        "csv" => peers::csv_rows::<Order>,
        "inflate" => peers::inflate,
        _ => bail!("no reader is named {name:?}"),
    })
}

fn spell_cell(row: u32, column: u32, value: impl Display) -> String {
    format!("{row} {column} {value}")
}
