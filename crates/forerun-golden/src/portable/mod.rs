//! Cases that reach the C library's maths, and the demo games. With `portable-math` their hashes
//! are those in `portable-hashes.txt` on every platform.

mod functions;
mod games;

use crate::{Case, Entry, Outcome, d2, d3, lines, resume_each, saves_of, scene_lines};

/// A scene has a world that can be saved, and these have none.
const NOT_SCENES: &[Case] = &[
    ("game/aim-range", games::aim_range),
    ("soft/2d", d2::soft_bodies),
    ("soft/3d", d3::soft_bodies),
];

pub(crate) fn scenes() -> impl Iterator<Item = Entry> {
    let scenes = [
        d2::portable_entries(),
        d3::portable_entries(),
        games::entries(),
    ];
    scenes.into_iter().flatten()
}

/// A line with a name and a hash for each case, as in `portable-hashes.txt`.
///
/// # Errors
/// If a case cannot be built.
pub fn hashes() -> Outcome<String> {
    Ok(scene_lines(scenes())? + &lines(NOT_SCENES)? + &lines(functions::CASES)?)
}

/// Saves of every scene, for [`resume`].
///
/// # Errors
/// If a scene cannot be built or saved.
pub fn saves() -> Outcome<Vec<u8>> {
    saves_of(scenes())
}

/// Plays each of the [`saves`] to its end. The result should be the `scene/` lines of [`hashes`].
///
/// # Errors
/// If a save does not load, or two saves of one scene end differently.
pub fn resume(saves: &[u8]) -> Outcome<String> {
    resume_each(scenes(), saves)
}
