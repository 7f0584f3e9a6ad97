//! Gravity, the length of a tick and the solver's settings.

use super::rapier::prelude::*;
use super::{World, WorldError};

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

    /// Sets the length of a tick and how many equal rapier steps it is made of. Rapier's `dt` is
    /// the first over the second. Inputs, samples and events come once a tick.
    ///
    /// More steps suit fast wheels, stiff joints, and bodies that are small for their speed.
    /// Rapier's CCD does not check two CCD bodies against each other, so pool balls need about 8
    /// steps or they pass through each other.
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

    /// Sets gravity. As in rapier, sleeping bodies stay asleep: see
    /// [`wake_up_all`](Self::wake_up_all).
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_gravity(&mut self, gravity: Vector) -> Result<(), WorldError> {
        self.state.whole_mut().set_gravity(gravity)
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
