//! Writing to files and folders.

use std::fs;

use xlsx_tests::{sheet, workbook};

use crate::{Folder, damaged};

#[test]
fn output_replaces_the_file_and_leaves_nothing_else() {
    let folder = Folder::with(sheet![[1, 2]].bytes());
    fs::write(folder.path("out.csv"), "older and longer").unwrap();
    assert_eq!(folder.run("csv in -o out.csv").quiet(), "");
    assert_eq!(folder.read("out.csv"), "1,2\n");
    assert_eq!(folder.list("."), ["in", "out.csv"]);
}

#[test]
fn a_failure_leaves_the_old_file() {
    let folder = Folder::with(damaged(sheet![["a"], [12345]].bytes()));
    fs::write(folder.path("out"), "old").unwrap();
    for command in ["csv", "json"] {
        folder.run(&format!("{command} in -o out")).failure();
        assert_eq!(folder.read("out"), "old");
        assert_eq!(folder.list("."), ["in", "out"]);
    }
}

#[test]
fn the_input_is_never_overwritten() {
    let message = Folder::with("a\n").run("csv in -o ./in").failure();
    assert_eq!(message, "xlsx: ./in is the input file; write to another");
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with("a\n");
    let path = folder.path("out");
    fs::write(&path, "").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    folder.run("csv in -o out").quiet();
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(target_os = "linux")]
fn the_file_behind_standard_input_is_never_overwritten() {
    let folder = Folder::with("a\n");
    let input = fs::File::open(folder.path("in")).unwrap();
    let output = folder.command("json - -o in").stdin(input).output();
    crate::Outcome::from(output.unwrap()).failure();
    assert_eq!(folder.read("in"), "a\n");
}

#[test]
fn a_workbook_or_a_read_only_file_is_not_replaced() {
    let folder = Folder::with("a\n");
    assert_eq!(
        folder.run("csv in -o out.XLSX").failure(),
        "xlsx: out.XLSX is named like a workbook, but the output is text; write to another file"
    );
    fs::write(folder.path("out"), "old").unwrap();
    let mut permissions = folder.path("out").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("out"), permissions).unwrap();
    let message = folder.run("csv in -o out").failure();
    assert_eq!(message, "xlsx: cannot write out: it is read-only");
    assert_eq!(folder.read("out"), "old");
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_even_to_a_file_that_is_not_there_yet() {
    let folder = Folder::with("a\n");
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    folder.run("csv in -o link").quiet();
    assert_eq!(folder.read("real"), "a\n");
    assert!(folder.path("link").is_symlink());
}

#[test]
#[cfg(unix)]
fn a_file_that_the_shell_has_opened_is_added_to() {
    for name in ["/dev/stderr", "/dev/fd/2"] {
        let folder = Folder::with("a\n");
        fs::write(folder.path("log"), "old\n").unwrap();
        let log = fs::File::options().append(true).open(folder.path("log"));
        let mut command = folder.command(&format!("csv in -o {name}"));
        assert!(command.stderr(log.unwrap()).status().unwrap().success());
        assert_eq!(folder.read("log"), "old\na\n");
    }
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_no_file_behind() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    // This range makes 700 MB of separators, so the command is still at work.
    let folder = Folder::with("\n".repeat(1_000_000) + "a");
    let mut command = folder.command("csv in -r A1:ZZ1048576 -o out");
    let mut child = command.spawn().unwrap();
    while folder.list(".") == ["in"] {
        assert_eq!(child.try_wait().unwrap(), None);
    }
    let kill = format!("kill {}", child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(folder.list("."), ["in"]);
}

#[test]
fn all_sheets_get_safe_and_distinct_names_inside_the_folder() {
    let long = "x".repeat(300);
    let names = [
        "../up", "/a:b", "-rf", "nul", "Q/1", "q_1", "Q_1 (2)", "订单", &long,
    ];
    let sheets = (0..).zip(names).map(|(id, name)| sheet![[id]].named(name));
    let folder = Folder::with(workbook(sheets).bytes());
    folder.run("csv in --all -o out").quiet();
    let stems = [
        "_.._up",
        "_a_b",
        "_-rf",
        "_nul",
        "Q_1",
        "q_1 (2)",
        "Q_1 (2) (2)",
        "订单",
        &long[..50],
    ];
    for (id, stem) in stems.iter().enumerate() {
        assert_eq!(folder.read(&format!("out/{stem}.csv")), format!("{id}\n"));
    }
    assert_eq!(folder.list("out").len(), stems.len());
    assert_eq!(folder.list("."), ["in", "out"]);
}

#[test]
fn one_damaged_sheet_stops_all_files() {
    let file = workbook([sheet![[1]], sheet![[12345]].named("B")]);
    let folder = Folder::with(damaged(file.stored_bytes()));
    folder.run("csv in --all -o out").failure();
    assert_eq!(folder.list("."), ["in"]);
}
