//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

use crate::input::Input;
use crate::terminal::escape;

const CHUNK_BYTES: usize = 64 << 10;

pub(crate) struct Output {
    /// What is still to be written. Append to it, then call [`drain`](Self::drain).
    pub(crate) text: String,
    sink: Box<dyn Write>,
    is_terminal: bool,
    name: String,
    draft: Option<Draft>,
}

/// A file under a temporary name. Dropping it removes it.
pub(crate) struct Draft {
    temporary: TempPath,
    target: PathBuf,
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
        // A device or a pipe cannot be replaced.
        if path.exists() && !path.is_file() {
            let file = File::create(path).with_context(|| cannot_write(path.display()))?;
            return Ok(Self {
                is_terminal: file.is_terminal(),
                ..Self::new(file, path)
            });
        }
        Self::replacing(&path.canonicalize().unwrap_or_else(|_| path.into()))
    }

    /// A file that takes the place of whatever has this path, even a link.
    pub(crate) fn replacing(path: &Path) -> Result<Self> {
        let create = |temporary: &Path| {
            let file = File::create_new(temporary)?;
            if let Ok(old) = fs::metadata(path) {
                file.set_permissions(old.permissions())?;
            }
            Ok(file)
        };
        let (file, temporary) = tempfile::Builder::new()
            .make_in(path.parent().unwrap_or(path), create)
            .with_context(|| cannot_write(path.display()))?
            .into_parts();
        let target = path.into();
        Ok(Self {
            draft: Some(Draft { temporary, target }),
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
        self.close()?.map_or(Ok(()), Draft::publish)
    }
}

impl Draft {
    pub(crate) fn publish(self) -> Result<()> {
        let renamed = self.temporary.persist(&self.target);
        (renamed.map_err(io::Error::from)).with_context(|| cannot_write(self.target.display()))
    }
}

pub(crate) fn cannot_write(name: impl std::fmt::Display) -> String {
    format!("cannot write {name}")
}
