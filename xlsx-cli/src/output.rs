//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::draft::Draft;
use crate::input::Input;
use crate::terminal::escape;

const CHUNK_BYTES: usize = 64 << 10;
const WORKBOOK_EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) struct Output {
    /// What is still to be written. Append to it, then call [`drain`](Self::drain).
    pub(crate) text: String,
    sink: Box<dyn Write>,
    is_terminal: bool,
    name: String,
    draft: Option<Draft>,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        Self {
            is_terminal: io::stdout().is_terminal(),
            ..Self::new(io::stdout().lock(), Path::new("standard output"))
        }
    }

    /// The file that the user named, or else standard output.
    pub(crate) fn to(path: Option<&Path>, input: &Input) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-" && path != "/dev/stdout") else {
            return Ok(Self::stdout());
        };
        input.protect_from(path)?;
        let extension = path.extension().unwrap_or_default();
        ensure!(
            !(WORKBOOK_EXTENSIONS.iter()).any(|it| extension.eq_ignore_ascii_case(it)),
            "{} is named like a workbook, but the output is text; write to another file",
            path.display()
        );
        if let Some(target) = replaceable(path) {
            return Self::replacing(&target);
        }
        let file = File::options().append(true).open(path);
        let file = file.with_context(|| cannot_write(path.display()))?;
        Ok(Self {
            is_terminal: file.is_terminal(),
            ..Self::new(file, path)
        })
    }

    /// A file that takes the place of whatever has this path, even a link.
    pub(crate) fn replacing(path: &Path) -> Result<Self> {
        let (draft, file) = Draft::new(path).with_context(|| cannot_write(path.display()))?;
        Ok(Self {
            draft: Some(draft),
            ..Self::new(file, path)
        })
    }

    fn new(sink: impl Write + 'static, name: &Path) -> Self {
        Self {
            text: String::new(),
            sink: Box::new(sink),
            is_terminal: false,
            name: name.display().to_string(),
            draft: None,
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(crate) fn line(&mut self, line: &str) -> Result<()> {
        self.text.extend([line, "\n"]);
        self.drain()
    }

    /// Writes the text out once there is enough of it.
    #[inline]
    pub(crate) fn drain(&mut self) -> Result<()> {
        if self.text.len() < CHUNK_BYTES {
            return Ok(());
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<()> {
        if self.is_terminal {
            self.text = escape(&self.text, &['\n', '\t']);
        }
        let written = self.sink.write_all(self.text.as_bytes());
        self.text.clear();
        (written.and_then(|()| self.sink.flush())).with_context(|| cannot_write(&self.name))
    }

    /// Writes the rest, but leaves a file under its temporary name.
    pub(crate) fn close(mut self) -> Result<Option<Draft>> {
        self.flush()?;
        Ok(self.draft)
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.close()?.map_or(Ok(()), |draft| publish(&draft))
    }
}

/// Where a path's links end, whether or not a file is there yet. `None` for a device, a pipe, or
/// a file that is already open, such as the log behind `/dev/stderr`.
fn replaceable(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = path.parent()?;
        let lists_open_files = |it: PathBuf| it.starts_with("/proc") || it == Path::new("/dev/fd");
        if folder.canonicalize().is_ok_and(lists_open_files) {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return (path.is_file() || !path.exists()).then_some(path),
        }
    }
    None
}

pub(crate) fn publish(draft: &Draft) -> Result<()> {
    (draft.publish()).with_context(|| cannot_write(draft.target.display()))
}

pub(crate) fn cannot_write(name: impl std::fmt::Display) -> String {
    format!("cannot write {name}")
}
