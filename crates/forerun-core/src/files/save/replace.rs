//! Replacing a file whole.

use std::io;
use std::path::Path;

/// Puts `bytes` in the place of the file at `path`, so that a crash leaves the old or the new.
///
/// # Errors
/// If it is not a regular file, is read-only or cannot be written.
#[cfg(not(target_os = "unknown"))]
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::io::Write;

    // This also refuses a loop of links.
    check_writable(path)?;
    // The rename would replace a link. `canonicalize` cannot follow one whose file is yet to come.
    let mut path = path.to_owned();
    while path.is_symlink() {
        path.set_file_name(std::fs::read_link(&path)?);
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A rename asks only the folder for permission, and would replace a pipe or a device too.
#[cfg(not(target_os = "unknown"))]
fn check_writable(path: &Path) -> io::Result<()> {
    match std::fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::new(
            io::ErrorKind::InvalidInput,
            "it is not a regular file",
        )),
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        )),
        Ok(_) => std::fs::File::options().write(true).open(path).map(drop),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}

/// A browser has no files.
///
/// # Errors
/// Always.
#[cfg(target_os = "unknown")]
pub fn replace_file(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
