//! Ball shooting: choose a speed and an angle that move the green boxes and spare the grey ones.

mod game;
mod level;
mod level_file;

pub use game::{BALL_RADIUS, BallShooting, SHOT_TICKS, Shot, Target};
pub use level::{Block, Colour, Level, LevelBox, LevelError, MAX_PIECES};
pub use level_file::MAX_LEVEL_BYTES;
