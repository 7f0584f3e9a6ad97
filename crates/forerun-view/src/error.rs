//! What this crate refuses.

use std::path::{Path, PathBuf};
use std::{fs, io};

use forerun::search::SearchError;
use forerun::{ChecksumError, PredictError, ReplayError};

use crate::limits::{
    MAX_COLLIDERS, MAX_DRAWN_SAMPLES, MAX_PLOT_PIXELS, MAX_PREDICTIONS, MAX_TICKS, MIN_PLOT_PIXELS,
};

/// Why a picture, a page or a report was not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ViewError {
    /// The world has this many colliders, which is over [`MAX_COLLIDERS`].
    #[error("{0} colliders are over the limit of {MAX_COLLIDERS}")]
    TooManyColliders(usize),
    /// A prediction or a replay is longer than [`MAX_TICKS`].
    #[error("a page holds at most {MAX_TICKS} ticks")]
    TooManyTicks,
    /// There are no predictions, or over [`MAX_PREDICTIONS`].
    #[error("a page holds from 1 to {MAX_PREDICTIONS} predictions")]
    InvalidPredictionCount,
    /// So many bodies move that thinning out cannot bring a page under [`MAX_DRAWN_SAMPLES`].
    #[error(
        "the page needs over {MAX_DRAWN_SAMPLES} samples: track fewer bodies, or show fewer predictions"
    )]
    TooManySamples,
    /// An action does not have one value for each name.
    #[error("an action has {found} values, but there are {expected} names")]
    #[non_exhaustive]
    WrongActionLength {
        /// The number of names.
        expected: usize,
        /// The number of values.
        found: usize,
    },
    /// A prediction does not start on the current tick of the game that it is shown with.
    #[error("the prediction starts on tick {prediction}, but the game is on tick {game}")]
    #[non_exhaustive]
    WrongStart {
        /// The game's tick.
        game: u64,
        /// The prediction's first tick.
        prediction: u64,
    },
    /// This width or height is under [`MIN_PLOT_PIXELS`] or over [`MAX_PLOT_PIXELS`].
    #[error(
        "a width or height must be from {MIN_PLOT_PIXELS} to {MAX_PLOT_PIXELS} pixels, not {0}"
    )]
    InvalidSize(u32),
    /// A chart's range, or what a scene is to show, is empty or not finite.
    #[error("the range to show must be finite, and start below its end")]
    InvalidRange,
    /// The direction to look from is zero or not finite.
    #[error("the direction to look from must be finite, and not zero")]
    InvalidDirection,
    /// A parameter's name is empty, is `score` or is used twice.
    #[error("a parameter needs a name of its own, other than \"score\", not {0:?}")]
    InvalidName(String),
    /// A picture's path ends in neither `.png` nor `.svg`.
    #[error("{} must end in .png or .svg", .0.display())]
    UnknownFormat(PathBuf),
    /// This file or folder could not be written.
    #[error("cannot write {}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system reported.
        source: io::Error,
    },
    /// A replay could not be played.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// A game's fields could not be read.
    #[error(transparent)]
    Checksum(#[from] ChecksumError),
    /// A level's parameters or options are unusable.
    #[error(transparent)]
    Mapper(#[from] SearchError),
    /// An action could not be played.
    #[error(transparent)]
    Predict(#[from] PredictError),
}

/// Writes a file, and makes its folder if there is none.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), ViewError> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes))
        .map_err(|source| ViewError::Io {
            path: path.to_owned(),
            source,
        })
}

pub(crate) fn check_size(size: [u32; 2]) -> Result<glam::Vec2, ViewError> {
    let allowed = MIN_PLOT_PIXELS..=MAX_PLOT_PIXELS;
    match size.into_iter().find(|side| !allowed.contains(side)) {
        Some(side) => Err(ViewError::InvalidSize(side)),
        None => Ok(size.map(|side| side as f32).into()),
    }
}
