//! Why a level is refused.

use std::path::PathBuf;

use super::{LEVEL_VERSION, MAX_LEVEL_BYTES, MAX_PIECES};

/// Why a level was not read or built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The file could not be read.
    #[error("cannot read {}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The file is over [`MAX_LEVEL_BYTES`].
    #[error("a level file may have at most {MAX_LEVEL_BYTES} bytes")]
    TooLarge,
    /// The file is neither UTF-8 nor UTF-16 with a byte order mark.
    #[error("the level is not Unicode text: save it as UTF-8")]
    NotUnicode,
    /// The file gives this `version`, which is not [`LEVEL_VERSION`].
    #[error("the level has version {0}, but this program reads only version {LEVEL_VERSION}")]
    UnknownVersion(u32),
    /// The text is not TOML, or a key is missing, unknown or of the wrong type.
    #[error(transparent)]
    Syntax(#[from] toml::de::Error),
    /// The level has this many boxes and blocks, which is over [`MAX_PIECES`].
    #[error("the level has {0} boxes and blocks, and the limit is {MAX_PIECES}")]
    TooManyPieces(usize),
    /// A number is out of range.
    #[error("{key} is {value}, but must be from {min} to {max}")]
    OutOfRange {
        /// Which, such as `size of box 3`.
        key: String,
        /// The number.
        value: f32,
        /// The lowest valid value.
        min: f32,
        /// The highest valid value.
        max: f32,
    },
    /// This range does not rise.
    #[error("{0} must be [lowest, highest], with the lowest below the highest")]
    EmptyRange(&'static str),
    /// The boxes were still moving after ten seconds, so they would score by themselves.
    #[error("the boxes do not come to rest: check that none overlap or can fall for ever")]
    Restless,
    /// The engine refused a piece.
    #[error(transparent)]
    World(#[from] forerun::d2::WorldError),
}
