//! Eight-ball on a nine-foot table, with spin, fouls and ball in hand. The balls move as in any
//! forerun world: the game only strikes the cue ball, and takes away those that reach a pocket.

mod game;
pub mod lines;
mod opponent;
mod referee;
mod rules;
mod shot;
pub mod table;

pub use game::Pool;
pub use opponent::{AIMING_ERROR, near_miss, opponent};
pub use referee::{BALL_COUNT, CUE_BALL, EIGHT, Foul, Group, Record, Standing};
pub use rules::EightBall;
pub use shot::{SPEEDS, SPINS, Shot};
