//! What a level is made of, and which levels are valid.

use std::ops::{Range, RangeInclusive};

use forerun::d2::prelude::Vector;
use forerun::math;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{LevelError, MAX_PIECES, Shot};

/// Beyond this many metres from the origin, `f32` is too coarse for stacks.
const MAX_EXTENT: f32 = 1000.0;
const MIN_SIZE: f32 = 0.05;
const MAX_SPEED: f32 = 200.0;
const MAX_DEGREES: f32 = 360.0;

/// A level, in metres and degrees. The ground is at y = 0 and the left wall at x = 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    #[serde(default = "first_version")]
    version: u32,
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

impl Block {
    /// Half the size of the upright rectangle around it.
    fn reach(&self) -> Vector {
        let (half, radians) = (Vector::from(self.size) / 2.0, self.angle.to_radians());
        half * math::cos(radians).abs() + Vector::new(half.y, half.x) * math::sin(radians).abs()
    }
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

    /// The nearest shot that the level allows.
    ///
    /// # Panics
    /// If a range is reversed or NaN, as it never is in a level that was read or built.
    #[must_use]
    pub fn clamp(&self, shot: Shot) -> Shot {
        Shot {
            angle: shot.angle.clamp(self.angle[0], self.angle[1]),
            speed: shot.speed.clamp(self.speed[0], self.speed[1]),
        }
    }

    /// The top right corner of the space that the launcher, the blocks and the boxes take.
    #[must_use]
    pub fn extent(&self) -> Vector {
        let blocks = self
            .blocks
            .iter()
            .map(|block| Vector::from(block.centre) + block.reach());
        let boxes = self
            .boxes
            .iter()
            .map(|piece| Vector::from(piece.centre) + Vector::from(piece.size) / 2.0);
        blocks.chain(boxes).fold(self.launcher.into(), Vector::max)
    }

    /// From the score for moving only the grey boxes to that for moving only the green ones.
    #[must_use]
    pub fn score_range(&self) -> RangeInclusive<i32> {
        let points = || self.boxes.iter().map(|piece| piece.colour.points());
        let lowest = points().map(|points| points.min(0)).sum();
        lowest..=points().map(|points| points.max(0)).sum()
    }

    /// The score that wins unless a designer sets another: half of the highest. It is at least 1,
    /// so that doing nothing never wins.
    #[must_use]
    pub fn default_goal(&self) -> i32 {
        (self.score_range().end() / 2).max(1)
    }

    pub(super) fn check(&self) -> Result<(), LevelError> {
        let pieces = self.blocks.len() + self.boxes.len();
        if pieces > MAX_PIECES {
            return Err(LevelError::TooManyPieces(pieces));
        }
        within("launcher", &self.launcher, 0.0, MAX_EXTENT)?;
        within("speed", &self.speed, 0.0, MAX_SPEED)?;
        within("angle", &self.angle, -MAX_DEGREES, MAX_DEGREES)?;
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
                -MAX_DEGREES,
                MAX_DEGREES,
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

/// The version of a file that gives none.
fn first_version() -> u32 {
    1
}

/// Reads exactly two numbers. Left to itself, toml drops any more, and so misreads `[6,5, 1]`.
fn pair<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f32; 2], D::Error> {
    if !deserializer.is_human_readable() {
        return Deserialize::deserialize(deserializer);
    }
    Vec::<f32>::deserialize(deserializer)?
        .try_into()
        .map_err(|numbers: Vec<f32>| {
            de::Error::invalid_length(numbers.len(), &"two numbers, with a point for decimals")
        })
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
