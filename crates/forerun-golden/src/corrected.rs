//! The scenes again in default worlds, and those that show the corrections themselves.

use crate::{Entry, Kind, Outcome, d2, d3, portable, resume_each, saves_of, scene_lines};

fn corrected(scene: Entry) -> Entry {
    Entry {
        kind: Kind::Corrected,
        ..scene
    }
}

fn scenes_for_any_build() -> impl Iterator<Item = Entry> {
    let tables = [d2::table_entry(), d3::table_entry()];
    crate::scenes().chain(tables).map(corrected)
}

fn scenes() -> impl Iterator<Item = Entry> {
    let marked = |scene: Entry| Entry {
        name: format!("portable/{}", scene.name),
        ..corrected(scene)
    };
    scenes_for_any_build().chain(portable::scenes().map(marked))
}

/// A line with a name and a hash for each scene, as in `corrected-hashes.txt`. Those whose names
/// start with `portable/` need `portable-math`.
///
/// # Errors
/// If a scene cannot be built.
pub fn hashes() -> Outcome<String> {
    scene_lines(scenes())
}

/// The lines of [`hashes`] that hold without `portable-math`. Their names start with `scene/`.
///
/// # Errors
/// If a scene cannot be built.
pub fn hashes_for_any_build() -> Outcome<String> {
    scene_lines(scenes_for_any_build())
}

/// Saves of the scenes of [`hashes_for_any_build`], for [`resume`].
///
/// # Errors
/// If a scene cannot be built or saved.
pub fn saves() -> Outcome<Vec<u8>> {
    saves_of(scenes_for_any_build())
}

/// Plays each of the [`saves`] to its end. The result should be [`hashes_for_any_build`].
///
/// # Errors
/// If a save does not load, or two saves of one scene end differently.
pub fn resume(saves: &[u8]) -> Outcome<String> {
    resume_each(scenes_for_any_build(), saves)
}
