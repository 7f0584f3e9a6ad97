//! Ball shooting: choose a speed and an angle that move the green boxes and spare the grey ones.

mod error;
mod game;
mod level;
mod level_file;

pub use error::LevelError;
pub use game::{AIMING_ERROR, BALL_RADIUS, BallShooting, SHOT_TICKS, Shot, Target};
pub use level::{Block, Colour, LEVEL_VERSION, Level, LevelBox, MAX_LEVEL_BYTES, MAX_PIECES};
