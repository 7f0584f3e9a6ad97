//! Bringing colliders on stage before a dynamic body there can reach them.

use super::corrections::round::size_of;
use super::motion::{bounds_of, contact_range, pull_on, radius_of, soft_ccd_reach};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::{Doubt, Stage};

/// A zone is made for this many steps, or for [`LONGEST_WAY`] if the body gets there sooner.
const STEPS: u64 = 12;
/// In length units, as are the next two.
const LONGEST_WAY: f32 = 3.0;
/// More than the broad phase adds around a collider that moves, and room for being pushed out of
/// another.
const MARGIN: f32 = 0.15;
/// How far a body can stray before it needs a new zone.
const LEEWAY: f32 = 0.2;

/// A box whose colliders are all on stage, as are the movers that enter it before `last_step`.
pub struct Zone {
    pub bounds: Aabb,
    last_step: u64,
}

impl Stage<'_> {
    /// Call this before a step.
    pub(super) fn fill_zones(&mut self) {
        let dynamic = self.cast.movable().filter(|actor| actor.is_dynamic());
        for body in dynamic.map(|actor| actor.copy).collect::<Vec<_>>() {
            self.fill_zone(body);
        }
    }

    /// Makes sure that all which `copy` can reach in the next step is on stage.
    pub(super) fn fill_zone(&mut self, copy: RigidBodyHandle) {
        let reach = self.reach_of(copy);
        let holds = |zone: &Zone| self.steps <= zone.last_step && zone.bounds.contains(&reach);
        if self.cast.actor(copy).zone.as_ref().is_some_and(holds) {
            return;
        }
        let IntegrationParameters {
            dt, length_unit, ..
        } = self.physics.integration_parameters;
        let seconds = STEPS as f32 * dt;
        let body = &self.physics.bodies[copy];
        let way = (body.linvel() * seconds).clamp_length_max(LONGEST_WAY * length_unit);
        let bounds = reach
            .merged(&reach.translated(way))
            .loosened(LEEWAY * length_unit);
        let last_step = self.steps + STEPS - 1;
        self.cast.actor_mut(copy).zone = Some(Zone { bounds, last_step });

        for collider in self
            .level
            .still_colliders(|other| other.intersects(&bounds))
        {
            self.copy_still_collider(collider);
        }
        let now = self.seconds();
        for mover in self
            .level
            .movers_in(bounds, [now, now + seconds])
            .collect::<Vec<_>>()
        {
            self.copy_movable(mover);
        }
    }

    /// Call this after a step, in which CCD may have looked beyond the subject's zone.
    pub(super) fn check_zone(&mut self) {
        let zone = self.cast.actor(self.subject).zone.as_ref();
        let is_inside = |&own: &ColliderHandle| {
            let swept = self.motion().swept_box(&self.physics.colliders[own]);
            zone.is_some_and(|zone| zone.bounds.contains(&swept))
        };
        if !self.body().colliders().iter().all(is_inside) {
            self.note(Doubt::ProbeLimit);
        }
    }

    /// A box around all that a body can touch or be paired with in the next step.
    fn reach_of(&self, copy: RigidBodyHandle) -> Aabb {
        let parameters = &self.physics.integration_parameters;
        let body = &self.physics.bodies[copy];
        let bounds = bounds_of(body, &self.physics.colliders);
        let pull = pull_on(body, self.physics.gravity);
        let speed = body.linvel().length() + pull.length() * parameters.dt;
        let rim_speed = size_of(body.angvel()) * radius_of(body, &bounds);
        // A bounce can send it any way, and turn speed into spin.
        let travel =
            1.5 * (speed + rim_speed).min(2.0 * parameters.max_linear_velocity()) * parameters.dt;
        let margin =
            contact_range(parameters) + MARGIN * parameters.length_unit + soft_ccd_reach(body);
        let reach = bounds.loosened(travel + margin);
        // Its box in the broad phase lags behind it. That of one which has been teleported is about to go.
        let leaves = body
            .colliders()
            .iter()
            .filter_map(|&own| super::leaves::leaf(&self.physics, own));
        leaves
            .filter(|leaf| leaf.intersects(&reach))
            .fold(reach, |reach, leaf| reach.merged(&leaf))
    }
}
