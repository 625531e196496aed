//! The `xlsx` command: picks a subcommand, and turns its failure into one line.

mod command;
mod draft;
mod headed;
mod input;
mod output;
mod padding;
mod progress;
mod selection;
mod spelling;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use xlsx_serde::ErrorKind;

use command::Command;

fn main() -> ExitCode {
    match Command::parse().run() {
        Err(error) if !is_closed_pipe(&error) => {
            terminal::report(explain(&error));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` has had enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(io::Error::kind);
    kind == Some(io::ErrorKind::BrokenPipe)
}

/// The error's text, with the library's options named as they are here.
fn explain(error: &anyhow::Error) -> String {
    let text = format!("{error:#}");
    match error.downcast_ref().map(xlsx_serde::Error::kind) {
        Some(ErrorKind::PasswordRequired) => format!("{text} (--password or XLSX_PASSWORD)"),
        _ => text
            .replace("the encoding option", "--encoding")
            .replace("the separator option", "--input-separator"),
    }
}
