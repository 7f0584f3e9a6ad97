//! Why recording or playing back failed.

use std::io;

use crate::files::save::error::{LoadError, SaveError};
use crate::limits::{MAX_INPUT_BYTES, MAX_INPUT_REPLAY_BYTES, MAX_INPUT_REPLAY_TICKS};
use crate::verify::difference::Difference;
use crate::verify::field_match::FieldMismatch;
use crate::verify::fingerprint::BuildMismatch;
use crate::verify::observe::ChecksumError;

/// Why a replay was not recorded or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The game or an input could not be saved, or the replay reached the size limit.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// A keyframe could not be loaded.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The game's checksum could not be taken.
    #[error(transparent)]
    Checksum(#[from] ChecksumError),
    /// The destination did not take the bytes. They are kept, and written with the next part.
    #[error("cannot write the replay")]
    Write(#[source] io::Error),
    /// An earlier input was not recorded, so no later one can be.
    #[error("the recording stopped at an earlier error")]
    Stopped,
    /// The tick is not in the replay.
    #[error("tick {tick} is past the end of the replay, which has {ticks} ticks")]
    #[non_exhaustive]
    PastEnd {
        /// The tick that was asked for.
        tick: u64,
        /// The length of the replay.
        ticks: u64,
    },
    /// Playing the inputs did not lead to a recorded checksum.
    #[error(
        "playback leaves the recording between ticks {last_match} and {first_mismatch}{}{}",
        difference.as_ref().map_or_else(|| reason(field.as_deref()), |found| format!(": {found}")),
        build.as_ref().map(|found| format!(" ({found})")).unwrap_or_default()
    )]
    #[non_exhaustive]
    Diverged {
        /// The last tick at which playback is known to be right.
        last_match: u64,
        /// The first tick whose checksum differs.
        first_mismatch: u64,
        /// The first field that differs at that tick. Formats 1 and 2 do not say.
        field: Option<Box<FieldMismatch>>,
        /// How playback (`left`) differs from the next keyframe (`right`), if there is one.
        difference: Option<Box<Difference>>,
        /// How this build (`left`) differs from the one that recorded it (`right`), if it does.
        build: Option<BuildMismatch>,
    },
    /// The recording lacks its end, or its last checksum, so it cannot be verified. It is right as far
    /// as it could be checked, and can still be played.
    #[error("the replay is cut short: only its first {checked_ticks} ticks could be checked")]
    #[non_exhaustive]
    CutShort {
        /// The tick of its last checksum.
        checked_ticks: u64,
    },
    /// The game's fields have changed since a replay of format 1 or 2, whose checksums cover them all
    /// together. It can still be played.
    #[error(
        "the game's fields have changed, and a replay of this format cannot be verified without them"
    )]
    Unverifiable,
    /// An input replay is from a build whose physics may differ.
    #[error(transparent)]
    WrongBuild(#[from] BuildMismatch),
    /// An input replay began with another state than the one that was given.
    #[error("the replay of level {name:?} starts from another state than the one given{}", reason(field.as_deref()))]
    #[non_exhaustive]
    WrongLevel {
        /// The level's name in the replay.
        name: String,
        /// The [`level_fingerprint`](crate::level_fingerprint) in the replay.
        recorded: u64,
        /// The fingerprint of the given state.
        given: u64,
        /// The first field that differs. Format 2 does not say.
        field: Option<Box<FieldMismatch>>,
    },
    /// An input, or the header with the level's name, has this many bytes, which is over
    /// [`MAX_INPUT_BYTES`].
    #[error("the input or level name takes {0} bytes, and the limit is {MAX_INPUT_BYTES}")]
    InputTooLarge(u64),
    /// An input replay has reached [`MAX_INPUT_REPLAY_TICKS`] or [`MAX_INPUT_REPLAY_BYTES`].
    #[error(
        "the replay is full: the limits are {MAX_INPUT_REPLAY_TICKS} ticks and {MAX_INPUT_REPLAY_BYTES} bytes of inputs"
    )]
    Full,
}

fn reason(field: Option<&FieldMismatch>) -> String {
    field.map(|field| format!(": {field}")).unwrap_or_default()
}

/// A mismatch as an error holds it: not at all, if it names nothing.
pub(super) fn named(mismatch: FieldMismatch) -> Option<Box<FieldMismatch>> {
    (mismatch != FieldMismatch::default()).then(|| Box::new(mismatch))
}
