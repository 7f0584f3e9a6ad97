//! Level files as downloads and uploads.

use forerun_scenes::ball_shooting::{Level, MAX_LEVEL_BYTES};

use super::{FileResult, Transfer};
use crate::web;

pub(super) fn save(name: &str, level: &Level) -> FileResult<()> {
    web::download(name, &level.to_toml());
    Ok(())
}

/// The file arrives on a later frame than the one that asks for it.
pub(super) fn load(_name: &str, is_asked: bool) -> Option<FileResult<Transfer>> {
    if is_asked {
        // One byte more, so that a file that is too large is refused as such.
        web::pick_file(MAX_LEVEL_BYTES + 1);
    }
    web::take_picked_file().map(|bytes| {
        Ok(Transfer::Read(
            web::picked_name(),
            Level::from_bytes(&bytes)?,
        ))
    })
}
