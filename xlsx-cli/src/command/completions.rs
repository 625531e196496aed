//! `xlsx completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::Command;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  source <(xlsx completions bash)
  xlsx completions fish > ~/.config/fish/completions/xlsx.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result<()> {
        // The generator panics if it cannot write, so it gets no pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Command::command(), "xlsx", &mut script);
        let mut out = Output::stdout();
        out.text = String::from_utf8(script)?;
        out.finish()
    }
}
