//! A progress bar that appears on a terminal once the work has turned out to be long.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use xlsx_serde::{Row, Sheet};

const PATIENCE: Duration = Duration::from_millis(500);
const ROWS_PER_UPDATE: u32 = 256;
const STEPS: u64 = 1000;

/// Follows one pass over a sheet, and clears itself when dropped.
pub(crate) struct Progress {
    label: &'static str,
    /// `None` where no bar may be drawn.
    started: Option<Instant>,
    rows: u32,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// A bar would garble output that goes to the same terminal.
    pub(crate) fn new(label: &'static str, prints_to_terminal: bool) -> Self {
        Self {
            label,
            started: (!prints_to_terminal && io::stderr().is_terminal()).then(Instant::now),
            rows: 0,
            bar: None,
        }
    }

    /// Visits every row of a sheet, from the top.
    pub(crate) fn each_row(
        mut self,
        sheet: &mut Sheet,
        mut visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let mut row = Row::new();
        while sheet.read_row(&mut row)? {
            visit(&row)?;
            self.count_row(|| sheet.progress().fraction);
        }
        sheet.rewind();
        Ok(())
    }

    pub(crate) fn count_row(&mut self, fraction: impl FnOnce() -> f64) {
        self.rows = self.rows.wrapping_add(1);
        let is_long = |started: Instant| started.elapsed() > PATIENCE;
        if self.rows.is_multiple_of(ROWS_PER_UPDATE) && self.started.is_some_and(is_long) {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%");
                ProgressBar::new(STEPS)
                    .with_style(style.expect("the template is valid"))
                    .with_prefix(self.label)
                    .with_finish(ProgressFinish::AndClear)
            });
            bar.set_position((fraction() * STEPS as f64) as u64);
        }
    }
}
