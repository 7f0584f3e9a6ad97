//! Saves on disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{LoadError, SaveError, load, save};
use crate::limits::MAX_SAVE_BYTES;

/// Writes a [`save`] to `path` atomically: after a crash, the file is the old save or the new one.
///
/// # Errors
/// As for [`save`], or if `path` is not a regular file or cannot be written.
pub fn save_file<S: Serialize + DeserializeOwned>(
    state: &S,
    path: impl AsRef<Path>,
) -> Result<(), SaveError> {
    let path = path.as_ref();
    replace_atomically(path, &save(state)?).map_err(|source| SaveError::Io {
        path: path.to_owned(),
        source,
    })
}

/// Reads the save at `path`.
///
/// # Errors
/// As for [`load`], or if the file cannot be read.
pub fn load_file<S: DeserializeOwned>(path: impl AsRef<Path>) -> Result<S, LoadError> {
    load(&read_limited(path.as_ref())?)
}

fn replace_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Resolved, so that a link keeps pointing at the save instead of being replaced by it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let old = fs::metadata(&path).ok();
    // The rename would put a file in the place of a pipe or a device.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        let reason = "it is not a regular file";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, reason));
    }
    // A rename is atomic only within one file system, hence the same folder.
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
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

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::net::UnixListener;

    use super::*;

    #[test]
    fn a_special_file_is_refused_and_left_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("socket");
        let _listener = UnixListener::bind(&path).unwrap();
        assert!(matches!(save_file(&7_u8, &path), Err(SaveError::Io { .. })));
        assert!(!fs::metadata(&path).unwrap().is_file());
    }
}
