//! Level files on disk.

use std::path::Path;

use forerun::internal::replace_file;
use forerun_scenes::ball_shooting::Level;

use super::{FileResult, Transfer, with_extension};

pub(super) fn save(name: &str, level: &Level) -> FileResult<()> {
    let path = Path::new(name);
    if path.exists() && read(path).is_err() {
        return Err(format!("{name} exists and is not a level, so it was left alone").into());
    }
    replace_file(path, level.to_toml().as_bytes())
        .map_err(|error| format!("cannot write {name}: {error}").into())
}

/// A file that has the very name that was typed is read, whatever its extension.
pub(super) fn load(name: &str, is_asked: bool) -> Option<FileResult<Transfer>> {
    is_asked.then(|| {
        let name = if Path::new(name).is_file() {
            name.to_owned()
        } else {
            with_extension(name)?
        };
        let level = read(Path::new(&name))?;
        Ok(Transfer::Read(name, level))
    })
}

fn read(path: &Path) -> FileResult<Level> {
    // Opening a named pipe waits for a writer, which would freeze the window.
    if path.exists() && !path.is_file() {
        return Err(format!("{} is not a regular file", path.display()).into());
    }
    Ok(Level::read(path)?)
}
