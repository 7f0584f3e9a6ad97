//! Level files on disk.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::Path;

use forerun_scenes::ball_shooting::Level;

use super::FileResult;

pub(super) fn save(name: &str, level: &Level) -> FileResult<()> {
    let path = Path::new(name);
    if path.exists() && read(path).is_err() {
        return Err(format!("{name} exists and is not a level, so it was left alone").into());
    }
    replace(path, &level.to_toml()).map_err(|error| format!("cannot write {name}: {error}").into())
}

pub(super) fn load(name: &str, is_asked: bool) -> Option<FileResult<Level>> {
    is_asked.then(|| read(Path::new(name)))
}

fn read(path: &Path) -> FileResult<Level> {
    // Opening a named pipe waits for a writer, which would freeze the window.
    if path.exists() && !path.is_file() {
        return Err(format!("{} is not a regular file", path.display()).into());
    }
    Ok(Level::read(path)?)
}

/// Writes beside the file and renames, so that a failure or a power cut leaves one level whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
