//! Finding the first step whose result may depend on the rest of the live world.
//!
//! The stage itself doubts the steps near anything that can move. Here are the ways in which even a
//! body that meets only fixed colliders is tied to the others, all read from rapier's source.

mod contacts;
mod sweeps;
mod touching;

use std::cell::OnceCell;

use super::level::Company;
use super::mirror::fields;
use super::rapier::prelude::*;
use super::stage::Stage;
use super::{Doubt, RapierSets, motion, rapier};

/// Looks at each step of the stage, until one is in doubt.
pub struct Watch {
    /// The subject's pairs that were touching after the last step.
    touching: Vec<[ColliderHandle; 2]>,
    /// Whether they may have other colours in the live world.
    has_odd_colours: bool,
    /// Of the whole flight. These two are found only if a step turns on them, which few do.
    company: OnceCell<Company>,
    free_colours: OnceCell<u32>,
    flight_seconds: f32,
}

impl Watch {
    pub fn new(stage: &Stage, flight_seconds: f32) -> Self {
        Self {
            touching: touching::touching(stage)
                .map(touching::colliders_of)
                .collect(),
            has_odd_colours: false,
            company: OnceCell::new(),
            free_colours: OnceCell::new(),
            flight_seconds,
        }
    }

    /// Call this after each step.
    pub fn doubt_about_step(&mut self, stage: &Stage) -> Option<Doubt> {
        self.doubt_about_contacts(stage)
            .or_else(|| sweeps::doubt_about_sweep(stage))
    }
}

/// Whether a far body can change the length or the count of the subject's substeps.
pub fn shares_steps(live: RapierSets) -> bool {
    let asks_for_more = |body: &RigidBody| {
        body.additional_solver_iterations() + body.additional_pgs_iterations() > 0
    };
    // With a multibody, all bodies get the most iterations that any one asks for.
    let has_multibody = live.multibody_joints.multibodies().next().is_some();
    live.integration_parameters.max_ccd_substeps > 1
        || has_multibody
            && (!live.soft_bodies.is_empty()
                || live.bodies.iter().any(|(_, body)| asks_for_more(body)))
}
