//! A real grenade beside the arc that was drawn for it.

use std::fmt;

use forerun::d3::Flight;
use forerun::d3::prelude::*;

/// How well a thrown grenade keeps to its arc.
#[derive(Clone, Debug)]
pub struct Thrown {
    flight: Flight,
    played_ticks: u32,
    matched_ticks: u32,
    /// Between the grenade and its arc, on the last tick that was compared.
    gap_metres: f32,
}

impl Thrown {
    pub(super) fn new(flight: Flight) -> Self {
        Self {
            flight,
            played_ticks: 0,
            matched_ticks: 0,
            gap_metres: 0.0,
        }
    }

    /// The arc, as it was at the throw.
    #[must_use]
    pub fn flight(&self) -> &Flight {
        &self.flight
    }

    /// For how many ticks from the throw the grenade had exactly the arc's pose.
    #[must_use]
    pub fn matched_ticks(&self) -> u32 {
        self.matched_ticks
    }

    /// Whether the grenade has yet to reach the arc's end.
    #[must_use]
    pub fn is_flying(&self) -> bool {
        (self.played_ticks as usize) < self.flight.trajectory().samples().len() - 1
    }

    /// Call this after each tick, that of the throw included.
    pub(super) fn compare(&mut self, world: &World) {
        let arc = self.flight.trajectory();
        if let Some(sample) = arc.at_tick(world.tick())
            && let Some(grenade) = world.bodies.get(arc.body())
        {
            let is_on_arc = *grenade.position() == sample.pose;
            self.matched_ticks += u32::from(is_on_arc && self.matched_ticks == self.played_ticks);
            self.played_ticks += 1;
            self.gap_metres = grenade.translation().distance(sample.pose.translation);
        }
    }
}

impl fmt::Display for Thrown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = self.flight.exact_ticks().min(self.played_ticks);
        let (matched, gap) = (self.matched_ticks.min(exact), self.gap_metres);
        write!(
            formatter,
            "The last throw matched {matched} of {exact} exact ticks"
        )?;
        if self.is_flying() {
            write!(formatter, " so far.")
        } else {
            write!(formatter, ", and ended {gap:.2} m from its arc.")
        }
    }
}
