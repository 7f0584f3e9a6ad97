//! One stroke of the cue.

use std::ops::Range;

use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::table::{BALL_RADIUS, Spot, direction};
use crate::clamp_control;

/// What [`Shot::speed`] is kept within.
pub const SPEEDS: Range<f32> = 0.2..9.0;
/// What [`Shot::side`] and [`Shot::top`] are kept within.
pub const SPINS: Range<f32> = -1.0..1.0;

/// In radii. Further from the centre, a real tip slips off the ball.
const MOST_TIP_OFFSET: f32 = 0.5;

/// How the cue ball is struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// In degrees, anticlockwise from the way to the rack.
    pub angle: f32,
    /// The cue ball's, in metres a second.
    pub speed: f32,
    /// How far to the right of the ball's centre the tip strikes.
    pub side: f32,
    /// How far above it: more makes the ball follow through, and less than 0 draws it back.
    pub top: f32,
    /// With ball in hand, where to put the cue ball first.
    pub place: Option<Spot>,
}

impl Shot {
    /// Through the ball's centre, from where it lies.
    #[must_use]
    pub fn plain(angle: f32, speed: f32) -> Self {
        Self {
            angle,
            speed,
            side: 0.0,
            top: 0.0,
            place: None,
        }
    }

    /// From the values of an action, in the order of the fields.
    ///
    /// # Panics
    /// If there are fewer than four.
    #[must_use]
    pub fn from_values(values: &[f32]) -> Self {
        Self {
            angle: values[0],
            speed: values[1],
            side: values[2],
            top: values[3],
            place: values.get(4..6).map(Spot::from_slice),
        }
    }

    /// The reverse of [`from_values`](Self::from_values).
    #[must_use]
    pub fn values(self) -> Vec<f32> {
        let place = self.place.into_iter().flat_map(|place| place.to_array());
        let stroke = [self.angle, self.speed, self.side, self.top];
        stroke.into_iter().chain(place).collect()
    }

    pub(super) fn strike(self, ball: &mut RigidBody) {
        let ahead = direction(if self.angle.is_finite() {
            self.angle
        } else {
            0.0
        });
        let ahead = Vector::new(ahead.x, 0.0, -ahead.y);
        let spin = |value| clamp_control(value, SPINS.start, SPINS.end);
        let offset = ahead.cross(Vector::Y) * spin(self.side) + Vector::Y * spin(self.top);
        let offset = offset.clamp_length_max(1.0) * MOST_TIP_OFFSET * BALL_RADIUS;
        let speed = clamp_control(self.speed, 0.0, SPEEDS.end).max(SPEEDS.start);
        let impulse = ahead * speed * ball.mass();
        ball.apply_impulse_at_point(impulse, ball.translation() + offset, true);
    }
}
