//! Runs other programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// What a command prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        complaint.trim()
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs `peers.py` with `$PYTHON`, or else `python3`.
pub(crate) fn python(arguments: &[&OsStr]) -> Result<String> {
    let python = std::env::var_os("PYTHON").unwrap_or("python3".into());
    output(
        Command::new(python)
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("peers.py"))
            .args(arguments),
    )
}

/// Has LibreOffice save a file in the format of the target's extension.
pub(crate) fn libre_office(source: &Path, target: &Path) -> Result<()> {
    let (folder, extension) = (
        target.with_file_name("libreoffice"),
        target.extension().context("no extension")?,
    );
    output(
        Command::new("soffice")
            .args(["--headless", "--convert-to"])
            .arg(extension)
            .arg("--outdir")
            .arg(&folder)
            .arg(source),
    )?;
    let saved = folder
        .join(source.file_name().context("no file name")?)
        .with_extension(extension);
    Ok(std::fs::rename(saved, target)?)
}

/// A path in the folder of this program, which cargo owns.
pub(crate) fn beside_this_program(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}
