//! Why a level is refused.

use std::path::PathBuf;

use super::{LEVEL_VERSION, MAX_LEVEL_BYTES, MAX_PIECES};

/// Of a longer quotation or cause, a message keeps this many characters from the start and the end.
/// The end of a cause lists the keys that were expected.
const KEPT_CHARACTERS: [usize; 2] = [40, 90];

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
    #[error("{}", briefly(.0))]
    Syntax(toml::de::Error),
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
    #[error(
        "the boxes do not come to rest in ten seconds: check that none overlap, start very high \
         or can fall for ever"
    )]
    Restless,
    /// The engine refused a piece.
    #[error(transparent)]
    World(#[from] forerun::d2::WorldError),
}

// By hand, as `#[from]` would make toml's unshortened message the source, which callers print too.
impl From<toml::de::Error> for LevelError {
    fn from(error: toml::de::Error) -> Self {
        Self::Syntax(error)
    }
}

/// The place, the line and the cause. toml quotes a whole line, key or value, however long it is,
/// and underlines it in a way that needs a terminal.
fn briefly(error: &toml::de::Error) -> String {
    let (whole, cause) = (error.to_string(), error.message());
    let (place, keys) = whole.rsplit_once(cause).unwrap_or_default();
    let is_underlining = |line: &&str| line.trim_start().starts_with('|');
    let place = place.lines().filter(|line| !is_underlining(line));
    let lines = place.chain([cause]).chain(keys.trim().lines().take(1));
    lines.map(shortened).collect::<Vec<_>>().join("\n")
}

/// `text` on one line, without its middle if it is long.
fn shortened(text: &str) -> String {
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    let mut letters: Vec<char> = text.chars().map(printable).collect();
    let [start, end] = KEPT_CHARACTERS;
    if letters.len() > start + end {
        letters.splice(start..letters.len() - end, ['…']);
    }
    letters.into_iter().collect()
}
