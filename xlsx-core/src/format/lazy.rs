//! Something that all sheets share, loaded when the first of them needs it.

use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, ErrorKind, Result};

pub(super) struct Lazy<T>(Mutex<Option<Result<Arc<T>>>>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Lazy<T> {
    /// A fault of the file is remembered, or each of many sheets would pay to find it again.
    pub(super) fn get(&self, load: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let loaded = match slot.take().unwrap_or_else(|| load().map(Arc::new)) {
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
            loaded => slot.insert(loaded),
        };
        (loaded.as_ref().cloned()).map_err(|error| Error::new(error.kind(), error.to_string()))
    }
}
