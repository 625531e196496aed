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
            _ if self.display => cell.push_display(out),
            Value::Number(number) => {
                let start = out.len();
                if self.exact {
                    out.push_str(&exact(number));
                } else {
                    value.push_to(out);
                }
                cell.format().pad_with_zeros(out, start);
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
