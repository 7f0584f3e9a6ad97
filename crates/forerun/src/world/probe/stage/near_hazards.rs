//! Ending the exact part when the subject comes near a hazard.

use super::corrections::round::size_of;
use super::hazard::Hazard;
use super::motion::{bounds_of, contact_range, radius_of, soft_ccd_reach};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::{Doubt, Stage};

impl Stage<'_> {
    /// `collider` is `live` itself, or its copy.
    pub(super) fn hazard_at(
        &self,
        live: ColliderHandle,
        collider: &Collider,
        doubt: Doubt,
    ) -> Hazard {
        let (bodies, colliders) = (self.level.physics.bodies, self.level.physics.colliders);
        let parent = colliders[live].parent();
        Hazard {
            collider: collider.clone(),
            has_soft_ccd: parent.is_some_and(|parent| soft_ccd_reach(&bodies[parent]) > 0.0),
            doubt,
        }
    }

    /// Call this after a step.
    pub(super) fn check_hazards(&mut self) {
        if self.doubt.is_none() {
            self.doubt = self
                .hazards
                .iter()
                .find_map(|hazard| self.doubt_about(hazard))
                .or_else(|| self.doubt_about_seams());
        }
    }

    /// A box around all that can have touched the subject in the last step.
    pub fn space_taken(&self) -> Aabb {
        let solids = self.own_colliders().filter(|own| !own.is_sensor());
        solids.fold(
            self.seam_search.unwrap_or(Aabb::new_invalid()),
            |all, own| {
                let swept = self.motion().swept_box(own);
                all.merged(&swept.loosened(self.range_of(own, false).max(0.0)))
            },
        )
    }

    /// Call this before a step. It holds all that the correction of seams may take for the subject's ground.
    pub(super) fn next_seam_search(&self) -> Aabb {
        let (body, parameters) = (self.body(), &self.physics.integration_parameters);
        let bounds = bounds_of(body, &self.physics.colliders);
        let swing = size_of(body.angvel()) * parameters.dt * radius_of(body, &bounds);
        bounds
            .merged(&bounds.translated(body.linvel() * parameters.dt))
            .loosened((swing + contact_range(parameters)).max(0.0))
    }

    /// A stand-in is kinematic, so it counts as ground where the dynamic body would not.
    fn doubt_about_seams(&self) -> Option<Doubt> {
        let searched = self.seam_search?;
        let near = self
            .physics
            .colliders
            .iter_enabled()
            .filter(|(_, other)| !other.is_sensor());
        let mut movable =
            near.filter_map(|(copy, other)| Some((self.cast.part(copy).movable?, other)));
        let (body, _) = movable.find(|&(body, other)| {
            self.level.physics.bodies[body].is_dynamic()
                && self
                    .own_colliders()
                    .any(|own| own.collision_groups().test(other.collision_groups()))
                && other
                    .compute_aabb()
                    .loosened(other.contact_skin().max(0.0))
                    .intersects(&searched)
        })?;
        Some(Doubt::Movable(body))
    }

    fn doubt_about(&self, hazard: &Hazard) -> Option<Doubt> {
        let other = &hazard.collider;
        let is_near = |own: &Collider| {
            let range = self.range_of(own, hazard.has_soft_ccd) + other.contact_skin().max(0.0);
            own.collision_groups().test(other.collision_groups())
                && self.motion().passes_near(own, other, range)
        };
        self.own_colliders().any(is_near).then_some(hazard.doubt)
    }

    fn own_colliders(&self) -> impl Iterator<Item = &Collider> {
        let own = self.body().colliders().iter();
        own.map(|&own| &self.physics.colliders[own])
    }

    /// The gap under which one of the subject's colliders may have a contact.
    fn range_of(&self, own: &Collider, other_has_soft_ccd: bool) -> f32 {
        let (body, parameters) = (self.body(), &self.physics.integration_parameters);
        let looks_ahead = other_has_soft_ccd || soft_ccd_reach(body) > 0.0;
        let foresight = body.linvel().length() * parameters.dt * f32::from(looks_ahead);
        contact_range(parameters) + own.contact_skin().max(0.0) + foresight
    }
}
