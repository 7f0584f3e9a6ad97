//! What a probe found.

use std::fmt;

use forerun_core::{Stop, TimedEvent, Trajectory};

use super::rapier::prelude::*;
use super::{Event, World};

/// What a [`Probe`](super::Probe) found: one body's trajectory and events. The first
/// [`exact_ticks`](Self::exact_ticks) are what will happen, and the rest is an estimate.
///
/// Handles are the live world's. A new body has those that inserting it now would give.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    pub(super) trajectory: Trajectory<World>,
    pub(super) events: Vec<TimedEvent<Event>>,
    pub(super) exact_ticks: u32,
    pub(super) doubt: Option<Doubt>,
    pub(super) stop: Stop,
}

impl Flight {
    /// The body's trajectory. Sample `k` is the body `k` ticks from now.
    #[must_use]
    pub fn trajectory(&self) -> &Trajectory<World> {
        &self.trajectory
    }

    /// How many ticks are exact. The samples up to this index, and their events with fixed
    /// colliders, match the real game bit for bit, however the other bodies fall, turn or wake.
    ///
    /// A probe runs no game code. It assumes that your game does not change the body, the fixed
    /// bodies near it or the world's settings, and steers nothing into its way. It also assumes that
    /// you do not wake or add dozens of bodies, or even a few if none is awake now.
    #[must_use]
    pub fn exact_ticks(&self) -> u32 {
        self.exact_ticks
    }

    /// Why the exact part ended, or `None` if the whole flight is exact.
    #[must_use]
    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }

    /// Why the flight ended.
    #[must_use]
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The body's events, tick by tick. The hits of one tick are in the live world's order, but its
    /// other events may not be. There is no [`Event::CollisionUnsupported`].
    #[must_use]
    pub fn events(&self) -> &[TimedEvent<Event>] {
        &self.events
    }

    /// Each [`Event::Hit`] of the body, in order.
    pub fn hits(&self) -> impl Iterator<Item = &TimedEvent<Event>> {
        self.events
            .iter()
            .filter(|timed| matches!(timed.event, Event::Hit { .. }))
    }

    /// Each [`Event::SensorEntered`] of the body, in order. A sensor that can move does not end the
    /// exact part, so entering one is always an estimate.
    pub fn sensor_entries(&self) -> impl Iterator<Item = &TimedEvent<Event>> {
        self.events
            .iter()
            .filter(|timed| matches!(timed.event, Event::SensorEntered(_)))
    }
}

/// Why the rest of a [`Flight`] is an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The probed body comes near this movable body or multibody link, is about to wake it, shares
    /// a joint with it, or goes where that body may have got to.
    Movable(RigidBodyHandle),
    /// The body meets several surfaces at once while others are awake. Rapier's order of solving
    /// those contacts then depends on all the rest, and changes the last bits.
    SolverOrder,
    /// The body meets several surfaces at once, in an order that only the whole world knows.
    SeveralSurfaces,
    /// This collider asks for hooks, and the probe was given none.
    MissingHooks(ColliderHandle),
    /// This collider or its body was edited since the last step, or in a way that a probe cannot
    /// copy.
    Edited(ColliderHandle),
    /// With these settings, a distant body can change how this one is stepped: `max_ccd_substeps`
    /// is over 1, or the world has both a multibody and a body with additional iterations.
    SharedSteps,
    /// The body has over 64 fixed colliders around it, or went much further in a step than
    /// expected from its speed.
    ProbeLimit,
    /// The game's ticks [vary in length](super::BorrowedWorld::with_varying_ticks).
    VaryingTicks,
    /// The game has edited the launched body on each of the last three ticks, and the probe was
    /// given no [`before_each_tick`](super::Probe::before_each_tick).
    Steered,
    /// The real body will get its rotation from a Bevy `Transform` that the probe was not given.
    UnknownTransform,
}

impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Movable(_) => "it may meet a body that can move",
            Self::SolverOrder => "it meets several surfaces at once while other bodies are awake",
            Self::SeveralSurfaces => "it meets several surfaces at once",
            Self::MissingHooks(_) => "it meets a collider with hooks, and the probe was given none",
            Self::Edited(_) => "it meets a collider that was edited",
            Self::SharedSteps => "the world's settings let any body change how all are stepped",
            Self::ProbeLimit => "it has too many colliders around it, or speeds up too suddenly",
            Self::VaryingTicks => "the game's ticks vary in length",
            Self::Steered => "the game edits it on each tick",
            Self::UnknownTransform => "its rotation will come from a `Transform` that is not known",
        })
    }
}
