//! Gravity, the length of a tick and the solver's settings.

use super::corrections::moves::Moves;
use super::rapier::prelude::*;
use super::validate::{Checked, finite, iterations, not_negative, positive, require, soft_solver};
use super::{Change, Resistance, State, WorldError};

const MAX_STEPS_PER_TICK: u32 = 1000;
/// In length units a second. With no cap at all, CCD would never finish a runaway body's sweep.
const TOP_SPEED: f32 = 1e5;

impl State {
    pub fn tick_seconds(&self) -> f32 {
        self.physics.integration_parameters.dt * self.steps_per_tick as f32
    }

    pub fn steps_per_tick(&self) -> u32 {
        self.steps_per_tick
    }

    pub fn is_plain_rapier(&self) -> bool {
        self.is_plain
    }

    pub fn set_plain_rapier(&mut self, is_plain: bool) {
        if is_plain == self.is_plain {
            return;
        }
        self.is_plain = is_plain;
        // An edit has rapier work out their pairs in full. It changes nothing, so no guard need see it.
        for handle in std::mem::take(&mut self.memory).outdated() {
            if self.collider(handle).is_some() {
                self.record(Change::Parent(handle));
                let collider = &mut self.physics.colliders[handle];
                let groups = collider.solver_groups();
                collider.set_solver_groups(groups.with_filter(!groups.filter));
                collider.set_solver_groups(groups);
            }
        }
        // A corrected world may hold both balls and voxels, and a plain one lists no new collider.
        self.voxels.forget_search();
        self.edits.moves = Moves::unknown();
        let [old, new] = match [uncapped(), IntegrationParameters::default()] {
            [corrected, plain] if is_plain => [corrected, plain],
            [corrected, plain] => [plain, corrected],
        };
        // A cap that the game chose stays.
        let parameters = &mut self.physics.integration_parameters;
        if parameters.normalized_max_linear_velocity == old.normalized_max_linear_velocity {
            parameters.normalized_max_linear_velocity = new.normalized_max_linear_velocity;
        }
    }

    pub fn set_resistance(&mut self, collider: ColliderHandle, resistance: Resistance) -> Checked {
        self.collider(collider)
            .ok_or(WorldError::NoSuchCollider(collider))?;
        check_resistance(resistance, self.is_plain)?;
        if resistance != self.resistances.of(collider) {
            self.resistances.set(collider, resistance);
            // What it held on a slope may now roll.
            let pairs = self.physics.contact_pairs_with(collider);
            let near = pairs.flat_map(|pair| [pair.collider1, pair.collider2]);
            let bodies: Vec<_> = near
                .filter_map(|near| self.collider(near)?.parent())
                .collect();
            bodies.into_iter().for_each(|body| self.wake_up(body, true));
        }
        Ok(())
    }

    pub fn set_timestep(
        &mut self,
        tick_seconds: f32,
        steps_per_tick: u32,
    ) -> Result<(), WorldError> {
        self.physics.integration_parameters = with_timestep(
            &self.physics.integration_parameters,
            tick_seconds,
            steps_per_tick,
        )?;
        self.steps_per_tick = steps_per_tick;
        Ok(())
    }

    pub fn set_gravity(&mut self, gravity: Vector) -> Result<(), WorldError> {
        finite(gravity.is_finite(), "gravity")?;
        if !self.is_plain && gravity != self.physics.gravity {
            self.wake_up_all(true);
        }
        self.physics.gravity = gravity;
        Ok(())
    }

    pub fn set_integration_parameters(
        &mut self,
        parameters: IntegrationParameters,
    ) -> Result<(), WorldError> {
        check(&parameters)?;
        self.physics.integration_parameters = parameters;
        Ok(())
    }
}

pub fn check_resistance(resistance: Resistance, is_plain: bool) -> Checked {
    not_negative(resistance.rolling, "rolling resistance")?;
    not_negative(resistance.spinning, "spinning resistance")?;
    require(
        !is_plain || resistance == Resistance::default(),
        "resistance",
        "zero in a world that moves as plain rapier does",
    )
}

/// Rapier's settings, with its cap on speed out of any game's reach.
pub(super) fn uncapped() -> IntegrationParameters {
    IntegrationParameters {
        normalized_max_linear_velocity: TOP_SPEED,
        ..IntegrationParameters::default()
    }
}

/// The checked settings for one step of such a tick.
pub fn with_timestep(
    parameters: &IntegrationParameters,
    tick_seconds: f32,
    steps_per_tick: u32,
) -> Result<IntegrationParameters, WorldError> {
    require(
        (1..=MAX_STEPS_PER_TICK).contains(&steps_per_tick),
        "the steps per tick",
        "from 1 to 1,000",
    )?;
    let dt = tick_seconds / steps_per_tick as f32;
    let parameters = IntegrationParameters { dt, ..*parameters };
    check(&parameters).map(|()| parameters)
}

pub(super) fn check(parameters: &IntegrationParameters) -> Checked {
    // A step of no length returns early with the broad phase's tree still inside the pipeline, and
    // queries then miss.
    require(
        (1e-6..=60.0).contains(&parameters.dt),
        "dt, the length of a step,",
        "from a microsecond to a minute",
    )?;
    soft_solver(&parameters.soft_bodies)?;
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
