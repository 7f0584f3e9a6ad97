//! Where the bike goes if the rider changes nothing.

use forerun::PredictError;
use forerun::d3::prelude::*;

use super::{Bike, Controls};

/// The bike at one tick, as much as it takes to draw a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// The lowest point of the rear tyre.
    pub position: Vector,
    /// The centre of mass of the frame and rider.
    pub rider: Vector,
    /// The frame's angle from the vertical.
    pub lean: f32,
}

/// What will happen, bit for bit, if the same controls are held.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// The present, then each tick up to the horizon, the fall or the finish.
    pub path: Vec<Mark>,
    /// The tick on which the bike falls, or fell.
    pub falls_at: Option<u64>,
}

impl Bike {
    /// The present position and lean.
    #[must_use]
    pub fn mark(&self) -> Mark {
        Mark {
            position: self.position(),
            rider: self.frame().translation(),
            lean: self.lean(),
        }
    }

    /// Predicts up to `ticks` ticks of holding `controls`. Their shove happens once.
    ///
    /// # Errors
    /// Past [`forerun::limits::MAX_HORIZON`].
    pub fn forecast(&self, controls: Controls, ticks: u32) -> Result<Forecast, PredictError> {
        let mut path = vec![self.mark()];
        let future = self
            .fork()
            .track([])
            .follow([controls])
            .then_hold(Controls {
                shove: 0.0,
                ..controls
            })
            .after_each_tick(|bike| path.push(bike.mark()))
            .until(Self::is_over)
            .run(ticks)?;
        Ok(Forecast {
            path,
            falls_at: future.end().fell_at(),
        })
    }
}
