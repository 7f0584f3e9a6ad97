//! A bicycle that only its tyres hold up, and an autopilot that balances it by prediction.
//! On an [`AssistedBike`] the player points where to go, and the planner does the rest.
//!
//! It starts at the origin, heading along x, with y up and z to the rider's right. Lean, steering
//! and shoves are positive to the right. Units are SI, and angles are in radians.
//!
//! ```
//! use forerun::prelude::*;
//! use forerun_scenes::bike::{Bike, Controls, Ground};
//!
//! let mut bike = Bike::new(2.0, Ground::Flat)?;
//! bike.advance(&Controls { shove: 30.0, ..Controls::default() });
//! let forecast = bike.forecast(Controls::default(), 180)?;
//! assert!(forecast.falls_at.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assisted;
mod autopilot;
mod controls;
mod course;
mod forecast;
mod game;
mod ground;
mod leg;
mod machine;
mod motors;
mod outline;
mod parts;
mod pendulum;
mod shoves;
mod stability;

pub use assisted::{AssistedBike, Intent};
pub use autopilot::{Autopilot, RideSlalom};
pub use controls::{Controls, MAX_STEER, Steering};
pub use course::{Course, Gate};
pub use forecast::{Forecast, Mark};
pub use game::{Bike, BikeError, FALLEN_LEAN, MAX_SPEED};
pub use ground::Ground;
pub use outline::Outline;
pub use shoves::Shoves;
pub use stability::self_stable_speeds;

pub use crate::TICK_RATE;
