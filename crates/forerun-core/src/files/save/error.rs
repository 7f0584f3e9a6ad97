//! Why a save or a load failed.

use std::io;
use std::path::PathBuf;

use crate::limits::MAX_SAVE_BYTES;
use crate::verify::fingerprint::BuildMismatch;

/// Why state was not saved. A file that was already there is intact.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// Part of the state refused to be serialised.
    #[error("the state cannot be saved: {0}")]
    Unsaveable(String),
    /// The game's type cannot read what it writes, as with `skip_serializing_if` and no `default`.
    #[error("the save was not written, as it would not load: {0}")]
    Unloadable(Box<LoadError>),
    /// The save would have this many bytes, which is over [`MAX_SAVE_BYTES`].
    #[error("the save would be {0} bytes, and the limit is {MAX_SAVE_BYTES}")]
    TooLarge(u64),
    /// The file could not be written.
    #[error("cannot write {}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The base is not a whole, undamaged save.
    #[error("the base cannot be used: {0}")]
    BadBase(Box<LoadError>),
}

/// Why bytes were not loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// There are no bytes.
    #[error("the save is empty")]
    Empty,
    /// The bytes do not start as a save does.
    #[error("this is not a forerun save")]
    NotASave,
    /// The save has this format version, from a later release.
    #[error("the save has format {0}, which is newer than this build reads: update forerun")]
    NewerFormat(u32),
    /// The end of the save is missing.
    #[error("the save is cut short")]
    Truncated,
    /// The checksum does not match, or the bytes under it are malformed.
    #[error("the save is damaged: its checksum does not match")]
    Damaged,
    /// The save holds another type.
    #[error(
        "the save holds `{saved}`, not `{expected}`{}",
        advice_on(saved, expected)
    )]
    WrongKind {
        /// The name and fields of the type that was saved.
        saved: String,
        /// The name and fields of the type that was asked for.
        expected: String,
    },
    /// The save is whole and the type's name and fields match, but its contents do not.
    #[error("the save does not fit this game: {0}")]
    Mismatch(String),
    /// The save has at least this many bytes, which is over [`MAX_SAVE_BYTES`].
    #[error("the save is {0} bytes, and the limit is {MAX_SAVE_BYTES}")]
    TooLarge(u64),
    /// The file could not be read.
    #[error("cannot read {}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The save has a different one of the game's own [versions](crate::SaveOptions::version).
    #[error("the save is from version {saved} of the game, and this is version {expected}")]
    #[non_exhaustive]
    WrongVersion {
        /// The version in the save.
        saved: u32,
        /// The version that loads it.
        expected: u32,
    },
    /// It was saved against a base, and none was given.
    #[error("this was saved against a base, and is no whole save without it")]
    NoBase,
    /// The base is not a whole, undamaged save.
    #[error("the base cannot be used: {0}")]
    BadBase(Box<LoadError>),
    /// It was saved against another base.
    #[error(
        "this was saved against another base: {}",
        build.as_ref().map_or("one of another level, or of another moment".into(), ToString::to_string)
    )]
    #[non_exhaustive]
    WrongBase {
        /// How the build that wrote the given base (`left`) differs from the one that wrote the
        /// save (`right`), if it does. Two builds may save one level differently.
        build: Option<BuildMismatch>,
    },
}

/// For a struct that has the same name as it was saved with, and other fields.
fn advice_on(saved: &str, expected: &str) -> &'static str {
    match [saved, expected].map(|kind| kind.split_once(" { ")) {
        [Some((saved_name, _)), Some((name, _))] if saved_name == name => {
            ": give each new field `#[serde(default)]`, and load with `SaveOptions::new().lenient()`"
        }
        _ => "",
    }
}
