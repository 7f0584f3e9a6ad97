//! Replacing a file whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Puts `bytes` in the place of the file at `path`, so that a crash leaves the old or the new.
///
/// # Errors
/// If it is not a regular file, is read-only or cannot be written.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // This also refuses a loop of links.
    check_writable(path)?;
    // The rename would replace a link. `canonicalize` cannot follow one whose file is yet to come.
    let mut path = path.to_owned();
    while path.is_symlink() {
        path.set_file_name(fs::read_link(&path)?);
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A rename asks only the folder for permission, and would replace a pipe or a device too.
fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::new(
            ErrorKind::InvalidInput,
            "it is not a regular file",
        )),
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        )),
        Ok(_) => File::options().write(true).open(path).map(drop),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}
