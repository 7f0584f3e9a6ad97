//! The path of input from the player's hand to the tick.

#![forbid(unsafe_code)]

mod clock;
mod collector;
mod error;

pub use clock::FixedClock;
pub use collector::{InputCollector, TickInput};
pub use error::SettingError;
