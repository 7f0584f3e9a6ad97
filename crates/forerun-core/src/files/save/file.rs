//! Saves on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{LoadError, SaveError};
use super::options::SaveOptions;
use super::replace::replace_file;
use crate::limits::MAX_SAVE_BYTES;

/// Writes a [`save`](crate::save) to `path` atomically: after a crash, the file is the old save or the new one.
/// The next save into that folder removes what a killed one has left.
/// A symbolic link is followed, even if its file does not exist yet.
///
/// # Errors
/// As for [`save`](crate::save), or if `path` is not a regular file, is read-only or cannot be written.
pub fn save_file<S: Serialize + DeserializeOwned>(
    state: &S,
    path: impl AsRef<Path>,
) -> Result<(), SaveError> {
    SaveOptions::new().save_file(state, path)
}

/// Reads the save at `path`.
///
/// # Errors
/// As for [`load`](crate::load), or if the file cannot be read.
pub fn load_file<S: DeserializeOwned>(path: impl AsRef<Path>) -> Result<S, LoadError> {
    SaveOptions::new().load_file(path)
}

impl SaveOptions<'_> {
    /// As [`save_file`], with these options.
    ///
    /// # Errors
    /// As for [`save`](Self::save) and [`save_file`].
    pub fn save_file<S: Serialize + DeserializeOwned>(
        &self,
        state: &S,
        path: impl AsRef<Path>,
    ) -> Result<(), SaveError> {
        let path = path.as_ref();
        replace_file(path, &self.save(state)?).map_err(|source| SaveError::Io {
            path: path.to_owned(),
            source,
        })
    }

    /// As [`load_file`], with these options.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or if the file cannot be read.
    pub fn load_file<S: DeserializeOwned>(&self, path: impl AsRef<Path>) -> Result<S, LoadError> {
        self.load(&read_limited(path.as_ref())?)
    }
}

pub(crate) fn read_limited(path: &Path) -> Result<Vec<u8>, LoadError> {
    const LIMIT: u64 = MAX_SAVE_BYTES as u64;
    let io_error = |source| LoadError::Io {
        path: path.to_owned(),
        source,
    };
    let file = File::open(path).map_err(io_error)?;
    let size = file.metadata().map_err(io_error)?.len();
    if size > LIMIT {
        return Err(LoadError::TooLarge(size));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe reports no size.
    file.take(LIMIT + 1)
        .read_to_end(&mut bytes)
        .map_err(io_error)?;
    Ok(bytes)
}
