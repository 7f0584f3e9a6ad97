//! Gravity, the length of a tick and the solver's settings.

use super::rapier::prelude::*;
use super::{Resistance, World, WorldError};

impl World {
    /// The length of a tick: rapier's `dt` times the steps per tick.
    #[must_use]
    pub fn tick_seconds(&self) -> f32 {
        self.state.tick_seconds()
    }

    /// How many rapier steps make a tick.
    #[must_use]
    pub fn steps_per_tick(&self) -> u32 {
        self.state.steps_per_tick()
    }

    /// Gravity. Unlike the field `world.gravity`, this leaves a [pruned](Self::prune) world pruned.
    #[must_use]
    pub fn gravity(&self) -> Vector {
        self.state.gravity()
    }

    /// The solver's settings. Unlike the field of that name, this leaves a [pruned](Self::prune)
    /// world pruned.
    #[must_use]
    pub fn integration_parameters(&self) -> &IntegrationParameters {
        self.state.integration_parameters()
    }

    /// Whether the world moves as [plain rapier](Self::set_plain_rapier) does.
    #[must_use]
    pub fn is_plain_rapier(&self) -> bool {
        self.state.is_plain_rapier()
    }

    /// Turns forerun's corrections off, so that the world moves as rapier alone would, bit for bit,
    /// or on again. The setting is saved.
    ///
    /// A new world is corrected: balls bounce at their true moment and angle, nothing catches on a
    /// seam, fast bodies do not tunnel, and speed is not capped at 400 m/s. A world is plain if it was
    /// [adopted](Self::from_rapier), or loaded from a save of format 1 or 2.
    pub fn set_plain_rapier(&mut self, is_plain: bool) {
        self.state.whole_mut().set_plain_rapier(is_plain);
    }

    /// Sets the length of a tick and how many equal rapier steps it is made of. Rapier's `dt` is
    /// the first over the second. Inputs, samples and events come once a tick.
    ///
    /// More steps suit fast wheels and stiff joints. Balls need only one, however small or fast.
    ///
    /// # Errors
    /// If `steps_per_tick` is 0 or over 1,000, or a step would not last from a
    /// microsecond to a minute.
    pub fn set_timestep(
        &mut self,
        tick_seconds: f32,
        steps_per_tick: u32,
    ) -> Result<(), WorldError> {
        self.state
            .whole_mut()
            .set_timestep(tick_seconds, steps_per_tick)
    }

    /// Sets gravity. If that changes it, every body wakes, except in a
    /// [plain](Self::set_plain_rapier) world.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_gravity(&mut self, gravity: Vector) -> Result<(), WorldError> {
        self.state.whole_mut().set_gravity(gravity)
    }

    /// Gives a collider resistance to rolling and spinning, so that balls come to rest. It has none
    /// by default.
    ///
    /// # Errors
    /// If the collider is not in this world, a number is negative or not finite, or the world is
    /// [plain](Self::set_plain_rapier).
    pub fn set_resistance(
        &mut self,
        collider: ColliderHandle,
        resistance: Resistance,
    ) -> Result<(), WorldError> {
        self.state.set_resistance(collider, resistance)
    }

    /// What [`set_resistance`](Self::set_resistance) gave a collider.
    #[must_use]
    pub fn resistance(&self, collider: ColliderHandle) -> Resistance {
        self.state.resistance(collider)
    }

    /// Sets the solver's settings. Start from `world.integration_parameters`, whose `dt` is the
    /// length of one step.
    ///
    /// # Errors
    /// If a setting is out of range. The error names it.
    pub fn set_integration_parameters(
        &mut self,
        parameters: IntegrationParameters,
    ) -> Result<(), WorldError> {
        self.state
            .whole_mut()
            .set_integration_parameters(parameters)
    }
}
