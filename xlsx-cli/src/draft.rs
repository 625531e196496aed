//! A file under a temporary name, which is removed unless it is published.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The files of all drafts, where the thread that waits for a signal can reach them.
static FILES: Mutex<Vec<Option<TempPath>>> = Mutex::new(Vec::new());

fn files() -> MutexGuard<'static, Vec<Option<TempPath>>> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Draft {
    place: usize,
    pub(crate) target: PathBuf,
}

impl Draft {
    /// Starts a file that will take the place of whatever has this path, even a link.
    pub(crate) fn new(target: &Path) -> io::Result<(Self, File)> {
        let old = fs::metadata(target).ok();
        // Renaming would pass over the first, and find the second only after all the work.
        match &old {
            Some(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only"))?,
            Some(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory)?,
            _ => {}
        }
        let mut files = files();
        #[cfg(unix)]
        if files.is_empty() {
            remove_on_signal()?;
        }
        let folder = target.parent().unwrap_or(target);
        let named = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, path) = named.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        let (place, target) = (files.len(), target.into());
        files.push(Some(path));
        Ok((Self { place, target }, file))
    }

    pub(crate) fn publish(&self) -> io::Result<()> {
        let mut files = files();
        let path = files[self.place].take();
        path.map_or(Ok(()), |path| Ok(path.persist(&self.target)?))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        files()[self.place] = None;
    }
}

#[cfg(unix)]
fn remove_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            let mut files = files();
            files.fill_with(|| None);
            // Dying of the signal, not exiting, is what stops a shell's loop too.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
