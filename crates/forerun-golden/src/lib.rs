//! Scenes whose hashes must be the same on every platform, in every build and on any number of
//! threads. `hashes.txt` and `portable-hashes.txt` have those of plain worlds, and
//! `corrected-hashes.txt` those of default ones. `.ci/cross` compares them with what the programs
//! print.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

pub mod corrected;
mod d2;
mod d3;
mod maths;
pub mod portable;
pub mod program;
mod tools;

use std::error::Error;

use forerun::BuildFingerprint;

/// Any failure ends the program with its message.
pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// Something to hash, and its name.
type Case = (&'static str, fn() -> Outcome<u64>);

/// How to load a save, and its bytes.
type Saved<'a> = (forerun::SaveOptions<'a>, &'a [u8]);

/// The kind of world that a scene is played in.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Corrected,
}

/// A scene, with its type put away.
struct Entry {
    name: String,
    kind: Kind,
    /// A save of the start, and one of the middle against that.
    saves: fn(Kind) -> Outcome<[Vec<u8>; 2]>,
    /// The hash at the end, from a save or else from the start.
    finish: fn(Kind, Option<Saved<'_>>) -> Outcome<u64>,
}

fn scenes() -> impl Iterator<Item = Entry> {
    d2::entries().into_iter().chain(d3::entries())
}

fn line(name: &str, hash: u64) -> String {
    format!("{name} {hash:016x}\n")
}

fn lines(cases: &[Case]) -> Outcome<String> {
    cases
        .iter()
        .map(|(name, hash)| Ok(line(name, hash()?)))
        .collect()
}

fn scene_lines(scenes: impl Iterator<Item = Entry>) -> Outcome<String> {
    scenes
        .map(|scene| Ok(line(&scene.name, (scene.finish)(scene.kind, None)?)))
        .collect()
}

/// A line with a name and a hash for each case, as in `hashes.txt`.
///
/// # Errors
/// If a case cannot be built.
pub fn hashes() -> Outcome<String> {
    Ok(scene_lines(scenes())? + &lines(maths::CASES)? + &parallel_hashes()?)
}

/// The lines of [`hashes`] that use rayon's threads. Their names start with `parallel/`.
///
/// # Errors
/// If a case cannot be built.
pub fn parallel_hashes() -> Outcome<String> {
    lines(tools::CASES)
}

/// Lines for what is known to differ between platforms.
///
/// # Errors
/// If a case cannot be built.
pub fn excluded_hashes() -> Outcome<String> {
    lines(&[("3d/inverse-kinematics", d3::inverse_kinematics)])
}

/// The build's fingerprint, for both dimensions.
///
/// # Errors
/// If a world cannot be read.
pub fn fingerprint() -> Outcome<BuildFingerprint> {
    let worlds = (forerun::d2::World::new(), forerun::d3::World::new());
    Ok(BuildFingerprint::of(&worlds)?)
}

/// Saves of every scene, for [`resume`].
///
/// # Errors
/// If a scene cannot be built or saved.
pub fn saves() -> Outcome<Vec<u8>> {
    saves_of(scenes())
}

fn saves_of(scenes: impl Iterator<Item = Entry>) -> Outcome<Vec<u8>> {
    let saves = scenes.map(|scene| (scene.saves)(scene.kind));
    Ok(forerun::save(&saves.collect::<Outcome<Vec<_>>>()?)?)
}

/// Plays each of the [`saves`] to its end. The result should be the `scene/` lines of [`hashes`].
///
/// # Errors
/// If a save does not load, or two saves of one scene end differently.
pub fn resume(saves: &[u8]) -> Outcome<String> {
    resume_each(scenes(), saves)
}

fn resume_each(scenes: impl Iterator<Item = Entry>, saves: &[u8]) -> Outcome<String> {
    let saves: Vec<[Vec<u8>; 2]> = forerun::load(saves)?;
    let resume = |(scene, [start, middle]): (Entry, [Vec<u8>; 2])| {
        let name = &scene.name;
        let finish = |save: Saved<'_>| {
            (scene.finish)(scene.kind, Some(save)).map_err(|error| format!("{name}: {error}"))
        };
        let options = forerun::SaveOptions::new();
        let hash = finish((options, &start))?;
        if finish((options.against(&start), &middle))? != hash {
            return Err(format!("{name} ends differently from its two saves").into());
        }
        Ok(line(name, hash))
    };
    scenes.zip(saves).map(resume).collect()
}
