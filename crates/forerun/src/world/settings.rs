//! Gravity, the length of a tick and the solver's settings.

use super::rapier::prelude::*;
use super::validate::{Checked, finite, iterations, not_negative, positive, require};
use super::{World, WorldError};

const MAX_STEPS_PER_TICK: u32 = 1000;

impl World {
    /// The length of a tick: rapier's `dt` times the steps per tick.
    #[must_use]
    pub fn tick_seconds(&self) -> f32 {
        self.physics.integration_parameters.dt * self.steps_per_tick as f32
    }

    /// How many rapier steps make a tick.
    #[must_use]
    pub fn steps_per_tick(&self) -> u32 {
        self.steps_per_tick
    }

    /// Sets the length of a tick and how many equal rapier steps it is made of. Rapier's `dt` is
    /// the first over the second. Inputs, samples and events come once a tick.
    ///
    /// More steps suit fast wheels, stiff joints, and bodies that are small for their speed. Two
    /// bodies with CCD on do not sweep each other, so pool balls need about 8 or they pass through.
    ///
    /// # Errors
    /// If `steps_per_tick` is 0 or over 1,000, or a step would not last from a
    /// microsecond to a minute.
    pub fn set_timestep(
        &mut self,
        tick_seconds: f32,
        steps_per_tick: u32,
    ) -> Result<(), WorldError> {
        self.unprune();
        require(
            (1..=MAX_STEPS_PER_TICK).contains(&steps_per_tick),
            "the steps per tick",
            "from 1 to 1,000",
        )?;
        let dt = tick_seconds / steps_per_tick as f32;
        self.set_integration_parameters(IntegrationParameters {
            dt,
            ..self.integration_parameters
        })?;
        self.steps_per_tick = steps_per_tick;
        Ok(())
    }

    /// Sets gravity. As in rapier, sleeping bodies sleep on: see [`wake_up_all`](Self::wake_up_all).
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_gravity(&mut self, gravity: Vector) -> Result<(), WorldError> {
        self.unprune();
        finite(gravity.is_finite(), "gravity")?;
        self.physics.gravity = gravity;
        Ok(())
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
        self.unprune();
        check(&parameters)?;
        self.physics.integration_parameters = parameters;
        Ok(())
    }
}

fn check(parameters: &IntegrationParameters) -> Checked {
    // A step of no length returns early with the broad phase's tree still inside the pipeline, and
    // queries then miss.
    require(
        (1e-6..=60.0).contains(&parameters.dt),
        "dt, the length of a step,",
        "from a microsecond to a minute",
    )?;
    positive(parameters.length_unit, "length_unit")?;
    require(
        parameters.num_solver_iterations > 0,
        "num_solver_iterations",
        "at least 1",
    )?;
    for (count, name) in [
        (parameters.num_solver_iterations, "num_solver_iterations"),
        (
            parameters.num_internal_pgs_iterations,
            "num_internal_pgs_iterations",
        ),
        (
            parameters.num_internal_stabilization_iterations,
            "num_internal_stabilization_iterations",
        ),
        (parameters.max_ccd_substeps, "max_ccd_substeps"),
    ] {
        iterations(count, name)?;
    }
    for (softness, name) in [
        (parameters.contact_softness, "contact_softness"),
        (
            parameters.static_contact_softness,
            "static_contact_softness",
        ),
    ] {
        not_negative(softness.natural_frequency, name)?;
        not_negative(softness.damping_ratio, name)?;
    }
    for (speed, name) in [
        (
            parameters.normalized_max_corrective_velocity,
            "normalized_max_corrective_velocity",
        ),
        (
            parameters.normalized_max_linear_velocity,
            "normalized_max_linear_velocity",
        ),
    ] {
        require(speed >= 0.0, name, "zero or more")?;
    }
    [
        (parameters.min_ccd_dt, "min_ccd_dt"),
        (parameters.warmstart_coefficient, "warmstart_coefficient"),
        (
            parameters.normalized_allowed_linear_error,
            "normalized_allowed_linear_error",
        ),
        (
            parameters.normalized_prediction_distance,
            "normalized_prediction_distance",
        ),
        (
            parameters.normalized_contact_recycle_distance,
            "normalized_contact_recycle_distance",
        ),
    ]
    .into_iter()
    .try_for_each(|(value, name)| not_negative(value, name))
}
