//! Ball shooting: choose a speed and an angle that move the green boxes and spare the grey ones.

mod error;
mod game;
mod level;
mod level_file;
mod limits;
mod shot;

pub use error::LevelError;
pub use game::{AIMING_ERROR, BALL_RADIUS, BallShooting, SHOT_TICKS, Target};
pub use level::{Block, Colour, Level, LevelBox};
pub use limits::{LEVEL_VERSION, MAX_LEVEL_BYTES, MAX_PIECES};
pub use shot::Shot;
