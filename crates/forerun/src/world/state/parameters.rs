//! The solver's settings, as saves and checksums have them.
//!
//! Rapier's feature `fem`, which any crate in a build can turn on, adds fields in the middle of its
//! own struct. This one is that struct without them.
//!
//! **These types are a file format.**

use serde::{Deserialize, Serialize};

use super::rapier::dynamics::{SoftBodiesSettings, SoftRecoverySettings, SpringCoefficients};
use super::rapier::prelude::*;
use super::{OwnParameters, own_parameters, with_own_parameters};

#[derive(Serialize, Deserialize)]
pub struct SavedParameters {
    dt: f32,
    min_ccd_dt: f32,
    contact_softness: SpringCoefficients<f32>,
    static_contact_softness: SpringCoefficients<f32>,
    warmstart_coefficient: f32,
    length_unit: f32,
    soft_bodies: SavedSoftSettings,
    normalized_allowed_linear_error: f32,
    normalized_max_corrective_velocity: f32,
    normalized_prediction_distance: f32,
    normalized_max_linear_velocity: f32,
    num_solver_iterations: usize,
    num_internal_pgs_iterations: usize,
    num_internal_stabilization_iterations: usize,
    max_ccd_substeps: usize,
    contact_clustering: bool,
    contact_recycling: bool,
    normalized_contact_recycle_distance: f32,
    friction_in_bias_pass: bool,
    warmstart_joints: bool,
    friction_model: OwnParameters,
}

#[derive(Serialize, Deserialize)]
struct SavedSoftSettings {
    recovery: SoftRecoverySettings,
    resweep_strain: f32,
    max_extra_substeps: usize,
    contact_stiffening: f32,
}

/// Copies the fields that the two structs have under one name and type.
macro_rules! convert {
    ($from:ident => $to:ident { $($others:tt)* }) => {
        $to {
            dt: $from.dt,
            min_ccd_dt: $from.min_ccd_dt,
            contact_softness: $from.contact_softness,
            static_contact_softness: $from.static_contact_softness,
            warmstart_coefficient: $from.warmstart_coefficient,
            length_unit: $from.length_unit,
            normalized_allowed_linear_error: $from.normalized_allowed_linear_error,
            normalized_max_corrective_velocity: $from.normalized_max_corrective_velocity,
            normalized_prediction_distance: $from.normalized_prediction_distance,
            normalized_max_linear_velocity: $from.normalized_max_linear_velocity,
            num_solver_iterations: $from.num_solver_iterations,
            num_internal_pgs_iterations: $from.num_internal_pgs_iterations,
            num_internal_stabilization_iterations: $from.num_internal_stabilization_iterations,
            max_ccd_substeps: $from.max_ccd_substeps,
            contact_clustering: $from.contact_clustering,
            contact_recycling: $from.contact_recycling,
            normalized_contact_recycle_distance: $from.normalized_contact_recycle_distance,
            friction_in_bias_pass: $from.friction_in_bias_pass,
            warmstart_joints: $from.warmstart_joints,
            $($others)*
        }
    };
}

impl SavedParameters {
    pub fn of(parameters: &IntegrationParameters) -> Self {
        let soft = &parameters.soft_bodies;
        convert!(parameters => Self {
            soft_bodies: SavedSoftSettings {
                recovery: soft.recovery,
                resweep_strain: soft.resweep_strain,
                max_extra_substeps: soft.max_extra_substeps,
                contact_stiffening: soft.contact_stiffening,
            },
            friction_model: own_parameters(parameters),
        })
    }

    /// With the defaults for whatever `fem` adds.
    #[allow(
        clippy::needless_update,
        reason = "other features and dimensions have more fields"
    )]
    pub(super) fn load(self) -> IntegrationParameters {
        let soft_bodies = SoftBodiesSettings {
            recovery: self.soft_bodies.recovery,
            resweep_strain: self.soft_bodies.resweep_strain,
            max_extra_substeps: self.soft_bodies.max_extra_substeps,
            contact_stiffening: self.soft_bodies.contact_stiffening,
            ..SoftBodiesSettings::default()
        };
        convert!(self => IntegrationParameters {
            soft_bodies,
            ..with_own_parameters(self.friction_model)
        })
    }
}

/// Whether [`SavedParameters`] has all that differs from the defaults. Without `fem` it always has.
pub(super) fn are_saved_whole(parameters: &IntegrationParameters) -> bool {
    SavedParameters::of(parameters).load().soft_bodies == parameters.soft_bodies
}
