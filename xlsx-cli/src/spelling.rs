//! The arguments that choose how a cell is spelled.

use xlsx_serde::{Cell, Number, Value};

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Spelling {
    /// Write what Excel shows, by each cell's number format
    #[arg(long)]
    pub(crate) display: bool,

    /// Write every stored digit of a number, not Excel's 15
    #[arg(long, conflicts_with = "display")]
    exact: bool,
}

impl Spelling {
    /// Appends a cell's text. The caller has its value at hand already.
    #[inline]
    pub(crate) fn push(self, out: &mut String, cell: Cell<'_>, value: Value<'_>) {
        match value {
            _ if self.display => out.push_str(&cell.display()),
            Value::Number(number) => {
                let start = out.len();
                if self.exact {
                    out.push_str(&exact(number));
                } else {
                    value.push_to(out);
                }
                if let Some(width @ 2..) = cell.format().zero_padding() {
                    pad_whole_part(out, start, width);
                }
            }
            _ => value.push_to(out),
        }
    }
}

/// The fewest digits that give the stored number back.
fn exact(number: Number) -> String {
    match number.written_out() {
        Some(whole) => whole.to_string(),
        // Adding zero turns -0 into 0.
        None => (number.as_f64() + 0.0).to_string(),
    }
}

fn pad_whole_part(out: &mut String, start: usize, width: usize) {
    let start = start + usize::from(out[start..].starts_with('-'));
    for _ in out[start..].find('.').unwrap_or(out.len() - start)..width {
        out.insert(start, '0');
    }
}
