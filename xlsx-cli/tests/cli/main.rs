//! Runs the `xlsx` binary as a user would, one module for each area.

mod cells;
mod csv;
mod files;
mod general;
mod head;
mod json;
mod selection;
mod structure;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A temporary working folder that holds the input as `in`.
struct Folder(TempDir);

impl Folder {
    fn with(input: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("in"), input).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> = entries
            .map(|it| it.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xlsx"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.env_remove("XLSX_PASSWORD");
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }
}

struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// The output of a run that succeeded without a note.
    #[track_caller]
    fn quiet(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// The message of a run that failed without output.
    #[track_caller]
    fn failure(self) -> String {
        assert_eq!((self.code, self.stdout.as_str()), (Some(1), ""));
        assert_eq!(self.stderr.lines().count(), 1, "{}", self.stderr);
        self.stderr.trim_end().to_owned()
    }
}

fn xlsx(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    Folder::with(input).run(arguments)
}

/// A workbook in which the digits `12345` were changed after its checksums were made.
fn damaged(mut stored: Vec<u8>) -> Vec<u8> {
    let place = stored.windows(5).position(|it| it == b"12345").unwrap();
    stored[place] = b'9';
    stored
}
