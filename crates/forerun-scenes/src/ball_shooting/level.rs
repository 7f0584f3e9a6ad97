//! What a level is made of, and which levels are valid.

use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::level_file::{MAX_LEVEL_BYTES, pair};

/// The most boxes and blocks in a level.
pub const MAX_PIECES: usize = 2000;

/// Beyond this many metres from the origin, `f32` is too coarse for stacks.
const MAX_EXTENT: f32 = 1000.0;
const MIN_SIZE: f32 = 0.05;
const MAX_SPEED: f32 = 200.0;

/// A level, in metres and degrees. The ground is at y = 0 and the left wall at x = 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// What to call it.
    pub name: String,
    /// Where the ball starts.
    #[serde(deserialize_with = "pair")]
    pub launcher: [f32; 2],
    /// The lowest and highest launch speed.
    #[serde(deserialize_with = "pair")]
    pub speed: [f32; 2],
    /// The lowest and highest launch angle: 0 is to the right and 90 is up.
    #[serde(deserialize_with = "pair")]
    pub angle: [f32; 2],
    /// The fixed obstacles.
    #[serde(default, rename = "block")]
    pub blocks: Vec<Block>,
    /// The loose boxes.
    #[serde(default, rename = "box")]
    pub boxes: Vec<LevelBox>,
}

/// A fixed rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// Its centre.
    #[serde(alias = "center", deserialize_with = "pair")]
    pub centre: [f32; 2],
    /// Its width and height.
    #[serde(deserialize_with = "pair")]
    pub size: [f32; 2],
    /// How far it is turned anticlockwise.
    #[serde(default)]
    pub angle: f32,
}

/// A loose rectangle that counts toward the score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelBox {
    /// Whether to move it or spare it.
    #[serde(alias = "color")]
    pub colour: Colour,
    /// Its centre. It settles from there before the game starts.
    #[serde(alias = "center", deserialize_with = "pair")]
    pub centre: [f32; 2],
    /// Its width and height.
    #[serde(deserialize_with = "pair")]
    pub size: [f32; 2],
}

/// What moving a box is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// 200 points.
    Green,
    /// -100 points.
    #[serde(alias = "gray")]
    Grey,
}

impl Colour {
    /// The points for moving a box of this colour.
    #[must_use]
    pub fn points(self) -> i32 {
        match self {
            Self::Green => 200,
            Self::Grey => -100,
        }
    }
}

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

impl Level {
    /// The launch angles, which are a heatmap's x axis.
    #[must_use]
    pub fn angles(&self) -> Range<f32> {
        self.angle[0]..self.angle[1]
    }

    /// The launch speeds, which are a heatmap's y axis.
    #[must_use]
    pub fn speeds(&self) -> Range<f32> {
        self.speed[0]..self.speed[1]
    }

    pub(super) fn check(&self) -> Result<(), LevelError> {
        let pieces = self.blocks.len() + self.boxes.len();
        if pieces > MAX_PIECES {
            return Err(LevelError::TooManyPieces(pieces));
        }
        within("launcher", &self.launcher, 0.0, MAX_EXTENT)?;
        within("speed", &self.speed, 0.0, MAX_SPEED)?;
        within("angle", &self.angle, -360.0, 360.0)?;
        for (key, range) in [("speed", self.speeds()), ("angle", self.angles())] {
            if range.is_empty() {
                return Err(LevelError::EmptyRange(key));
            }
        }
        for (number, block) in (1..).zip(&self.blocks) {
            check_rectangle(&format!("block {number}"), block.centre, block.size)?;
            within(
                &format!("angle of block {number}"),
                &[block.angle],
                -360.0,
                360.0,
            )?;
        }
        for (number, piece) in (1..).zip(&self.boxes) {
            check_rectangle(&format!("box {number}"), piece.centre, piece.size)?;
        }
        Ok(())
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::from_bytes(include_bytes!("../../levels/default.toml"))
            .expect("the default level is valid")
    }
}

fn check_rectangle(name: &str, centre: [f32; 2], size: [f32; 2]) -> Result<(), LevelError> {
    within(&format!("centre of {name}"), &centre, 0.0, MAX_EXTENT)?;
    within(&format!("size of {name}"), &size, MIN_SIZE, MAX_EXTENT)
}

fn within(key: &str, values: &[f32], min: f32, max: f32) -> Result<(), LevelError> {
    match values.iter().find(|value| !(min..=max).contains(value)) {
        Some(&value) => Err(LevelError::OutOfRange {
            key: key.to_owned(),
            value,
            min,
            max,
        }),
        None => Ok(()),
    }
}
