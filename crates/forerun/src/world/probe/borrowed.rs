//! Probing a world that plain rapier steps.

use std::fmt;

use super::flight::Doubt;
use super::rapier::prelude::*;
use super::{RapierSets, WorldError, state, validate};

/// The sets of a game that stays on plain rapier, lent for probes. Nothing is copied.
///
/// Its probes are those of [`World::copy_from_rapier`](super::World::copy_from_rapier)'s world, so
/// ticks count from 0. Only what a flight comes near is checked. A probe of a ball or of voxels
/// reads every collider's kind, as those two [cannot meet](WorldError::BallWithVoxels).
#[derive(Clone, Copy)]
pub struct BorrowedWorld<'a> {
    sets: RapierSets<'a>,
    /// Those of one step.
    parameters: IntegrationParameters,
    pub(super) steps_per_tick: u32,
    /// What makes every flight an estimate.
    pub(super) doubt: Option<Doubt>,
}

impl<'a> BorrowedWorld<'a> {
    /// Borrows a `&PhysicsWorld` or loose sets, between two steps. The game's tick lasts
    /// `tick_seconds` and is made of `steps_per_tick` equal steps; the sets' own `dt` is not used.
    ///
    /// # Errors
    /// If gravity, a setting or the timestep is one that a [`World`](super::World) would refuse.
    pub fn new(
        sets: impl Into<RapierSets<'a>>,
        tick_seconds: f32,
        steps_per_tick: u32,
    ) -> Result<Self, WorldError> {
        let sets = sets.into();
        validate::finite(sets.gravity.is_finite(), "gravity")?;
        let parameters =
            state::with_timestep(sets.integration_parameters, tick_seconds, steps_per_tick)?;
        Ok(Self {
            sets,
            parameters,
            steps_per_tick,
            doubt: None,
        })
    }

    /// Says that the real ticks are only about that long, as when they follow the frame rate. Each
    /// flight is then an estimate, with [`Doubt::VaryingTicks`].
    #[must_use]
    pub fn with_varying_ticks(self) -> Self {
        self.with_doubt(Doubt::VaryingTicks)
    }

    /// For the Bevy plugin: makes each flight an estimate, for that reason.
    #[doc(hidden)]
    #[must_use]
    pub fn with_doubt(mut self, doubt: Doubt) -> Self {
        self.doubt.get_or_insert(doubt);
        self
    }

    pub(super) fn sets(&self) -> RapierSets<'_> {
        RapierSets {
            integration_parameters: &self.parameters,
            ..self.sets
        }
    }

    /// Checks one of the subject's colliders, and has it ask for events as all do in a `World`.
    pub(super) fn admit(&self, mut collider: Collider) -> Result<Collider, WorldError> {
        state::check_ball_with_any_voxels(&collider, self.sets.colliders)?;
        collider.set_active_events(collider.active_events() | ActiveEvents::COLLISION_EVENTS);
        Ok(collider)
    }
}

impl fmt::Debug for BorrowedWorld<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("BorrowedWorld")
            .field("bodies", &self.sets.bodies.len())
            .finish_non_exhaustive()
    }
}
