//! What all commands share: input, errors, pipes and help.

use std::fs::File;
use std::process::Stdio;

use xlsx_tests::{fixture, sheet, workbook};

use crate::{Folder, Outcome, xlsx};

#[test]
fn sheets_lists_names_with_control_characters_escaped() {
    let file = workbook([
        sheet![[1]].named("Orders"),
        sheet![[2]].named("a\u{9b}b").hidden(),
    ]);
    assert_eq!(
        xlsx("sheets in", file.bytes()).quiet(),
        "Orders\tworksheet\tvisible\na\\u009bb\tworksheet\thidden\n"
    );
}

#[test]
fn a_dash_reads_standard_input() {
    let folder = Folder::with(sheet![["a", 1]].bytes());
    let input = File::open(folder.path("in")).unwrap();
    let output = folder.command("csv -").stdin(input).output().unwrap();
    assert_eq!(Outcome::from(output).quiet(), "a,1\n");
}

#[test]
fn a_failure_is_one_line_and_status_1() {
    assert_eq!(
        xlsx("csv in --sheet Other", sheet![[1]].bytes()).failure(),
        r#"xlsx: no sheet is named "Other"; the workbook has "Sheet1""#
    );
}

#[test]
fn csv_input_takes_an_encoding_and_a_separator() {
    let file = b"caf\xe9^1,5\n";
    assert!(xlsx("csv in", file).failure().contains("with --encoding"));
    let arguments = "csv in --encoding windows-1252 --input-separator ^";
    assert_eq!(xlsx(arguments, file).quiet(), "café,\"1,5\"\n");
}

#[test]
fn the_password_comes_from_the_flag_or_the_environment() {
    let folder = Folder::with(std::fs::read(fixture("table-agile.xlsx")).unwrap());
    let run = |flag: &str, variable: &str| {
        let mut command = folder.command(&format!("csv in --range A1:B1{flag}"));
        Outcome::from(command.env("XLSX_PASSWORD", variable).output().unwrap())
    };
    assert_eq!(run("", "secret").quiet(), "ID,Customer\n");
    assert_eq!(run(" --password secret", "other").quiet(), "ID,Customer\n");
    assert_eq!(run("", "other").failure(), "xlsx: the password is wrong");
    assert_eq!(
        run("", "").failure(),
        "xlsx: the file is encrypted and needs a password (--password or XLSX_PASSWORD)"
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with("some,fields\n".repeat(50_000));
    for arguments in ["csv in", "cells in"] {
        let mut command = folder.command(arguments);
        let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        drop(child.stdout.take());
        Outcome::from(child.wait_with_output().unwrap()).quiet();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure() {
    let (folder, full) = (Folder::with("a\n"), File::create("/dev/full").unwrap());
    let output = folder.command("csv in").stdout(full).output().unwrap();
    assert_eq!(
        Outcome::from(output).failure(),
        "xlsx: cannot write standard output: No space left on device (os error 28)"
    );
}

#[test]
fn help_has_examples_and_hides_the_password() {
    let mut command = Folder::with("").command("csv --help");
    let command = command.current_dir(".").env("XLSX_PASSWORD", "hunter2");
    let help = Outcome::from(command.output().unwrap()).quiet();
    assert!(help.contains("Examples:\n  xlsx csv") && !help.contains("hunter2"));
}

#[test]
fn completions_know_the_options() {
    assert!(
        xlsx("completions bash", "")
            .quiet()
            .contains("--fill-merged")
    );
}
