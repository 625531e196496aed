//! `xlsx sheets`

use anyhow::Result;
use xlsx_serde::{SheetKind, Visibility};

use crate::input::Input;
use crate::output::Output;
use crate::terminal::escape;

const EXAMPLES: &str = "\
Examples:
  xlsx sheets orders.xlsx
  xlsx sheets orders.xlsx | cut -f1";

/// List the sheets: name, kind and visibility
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Sheets {
    #[command(flatten)]
    input: Input,
}

impl Sheets {
    pub(crate) fn run(self) -> Result<()> {
        let mut out = Output::stdout();
        for sheet in self.input.open()?.sheets() {
            let kind = match sheet.kind {
                SheetKind::Worksheet => "worksheet",
                SheetKind::Chart => "chart",
                SheetKind::Dialog => "dialog",
                SheetKind::Macro => "macro",
                _ => "other",
            };
            let visibility = match sheet.visibility {
                Visibility::Visible => "visible",
                Visibility::Hidden => "hidden",
                Visibility::VeryHidden => "very hidden",
            };
            out.line(&[&escape(&sheet.name, &[]), kind, visibility].join("\t"))?;
        }
        out.finish()
    }
}
