//! Pegs: clear the board in three shots. A peg breaks when the ball hits it, and a paddle that
//! slides along the bottom can bounce the ball back up.

mod board;
mod game;
mod rules;

pub use board::{BOARD_SIZE, PEG_COUNT, PEG_RADIUS};
pub use game::{ANGLES, BALL_RADIUS, LAUNCHER, POWERS, Pegs, SHOTS, Shot, WAITS};
pub use rules::{AIMING_ERROR, ClearThePegs};
