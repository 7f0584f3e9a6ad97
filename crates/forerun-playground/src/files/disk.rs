//! Level files on disk.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::Path;

use forerun_scenes::ball_shooting::Level;

use super::Outcome;

pub(super) fn save(name: &str, level: &Level) -> Outcome<()> {
    let path = Path::new(name);
    if path.exists() && Level::read(path).is_err() {
        return Err(format!("{name} exists and is not a level, so it was left alone").into());
    }
    replace(path, &level.to_toml()).map_err(|error| format!("cannot write {name}: {error}").into())
}

pub(super) fn load(name: &str, is_asked: bool) -> Option<Outcome<Level>> {
    is_asked.then(|| Ok(Level::read(Path::new(name))?))
}

/// Writes beside the file and renames, so that a failure leaves the old level whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path)?;
    Ok(())
}
