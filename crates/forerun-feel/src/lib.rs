//! A fixed timestep, input delay, movement, jumps and aim, as parts of a game's state.
//!
//! | Part | What it does |
//! |---|---|
//! | [`FixedClock`], [`InputCollector`] | Turn frames and device events into ticks and their inputs |
//! | [`DelayLine`] | Delays inputs, with or without jitter |
//! | [`Keys`] | Gives one motion state for every combination of keys |
//! | [`Mover`] | Speeds a character up and slows it down |
//! | [`Jumper`] | Coyote time, buffered jumps and variable height |
//! | [`Aim`] | Turns stick deflection into degrees |
//!
//! Each is `Clone` and serde, and gives the same bits on every platform. Keep the clock and the
//! collector in the frame loop and the others in the game's struct: its forks and saves then hold
//! them too, so a prediction includes the inputs that are still on their way.
//!
//! ```
//! use forerun_feel::{DelayLine, Envelope, Lag, Movement, Mover};
//!
//! const TICK_SECONDS: f32 = 1.0 / 60.0;
//! let mut line = DelayLine::new(Lag::constant(100.0), TICK_SECONDS, 0)?;
//! let mut mover = Mover::new(Movement::Ramped(Envelope::linear(200.0, 80.0)), 6.0, TICK_SECONDS)?;
//!
//! let speeds: Vec<f32> = (0..18).map(|_| mover.step(line.step(6.0))).collect();
//! assert_eq!((speeds[5], speeds[17]), (0.0, 6.0)); // 100 ms of nothing, then 200 ms of ramp
//! # Ok::<(), forerun_feel::SettingError>(())
//! ```

#![forbid(unsafe_code)]

mod aim;
mod clock;
mod collector;
mod delay;
mod envelope;
mod error;
mod jump;
mod keys;
mod lag;
mod mover;
mod time;

pub use aim::{Aim, AimAcceleration, AimSettings, RampEnd};
pub use clock::FixedClock;
pub use collector::{InputCollector, TickInput};
pub use delay::{DelayLine, Delayable};
pub use envelope::{Envelope, Reversal};
pub use error::SettingError;
pub use jump::{Footing, JumpSettings, Jumper};
pub use keys::{Keys, Motion, MotionState};
pub use lag::Lag;
pub use mover::{Movement, Mover};
