//! Replacing a file whole.
//!
//! The new bytes go to a hidden draft beside it, which is then renamed. A draft is locked while it
//! is written, and the system unlocks it if the process dies. So any that is not locked is litter.

use std::collections::hash_map::RandomState;
use std::fs::{self, File, Metadata, TryLockError};
use std::hash::BuildHasher;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

const DRAFT_PREFIX: &str = ".forerun-draft-";

/// Puts `bytes` in the place of the file at `path`, so that a crash leaves the old or the new. It
/// also removes the drafts that killed processes have left in that folder.
///
/// # Errors
/// If it is not a regular file, is read-only or cannot be written. A browser has no files.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // This also refuses a loop of links.
    let old = writable_file(path)?;
    // The rename would replace a link. `canonicalize` cannot follow one whose file is yet to come.
    let mut path = path.to_owned();
    while path.is_symlink() {
        path.set_file_name(fs::read_link(&path)?);
    }
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    remove_abandoned_drafts(folder);
    loop {
        let random = RandomState::new().hash_one(());
        let draft = folder.join(format!("{DRAFT_PREFIX}{random:016x}"));
        let file = File::create_new(&draft)?;
        match fill(file, bytes, old.as_ref()).and_then(|()| fs::rename(&draft, &path)) {
            Ok(()) => break,
            Err(error) => match fs::remove_file(&draft) {
                // Another save took it for litter, just before or after it was locked.
                Err(gone) if gone.kind() == ErrorKind::NotFound => {}
                _ => return Err(error),
            },
        }
    }
    // The file has been replaced by now, and not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A rename asks only the folder for permission, and would replace a pipe or a device too.
fn writable_file(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::new(
            ErrorKind::InvalidInput,
            "it is not a regular file",
        )),
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        )),
        Ok(old) => File::options().write(true).open(path).map(|_| Some(old)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

fn fill(mut draft: File, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    // Where there are no locks, a draft that is removed too soon is written again.
    let _ = draft.lock();
    if let Some(old) = old {
        keep_access(&draft, old)?;
    }
    draft.write_all(bytes)?;
    draft.sync_all()
}

#[cfg(unix)]
fn keep_access(draft: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    // Only root may give a file away.
    let _ = fchown(draft, Some(old.uid()), Some(old.gid()));
    draft.set_permissions(old.permissions())
}

#[cfg(not(unix))]
fn keep_access(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// What cannot be removed is no reason to refuse a save.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_string_lossy()
            .starts_with(DRAFT_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && !matches!(draft.try_lock(), Err(TryLockError::WouldBlock))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
