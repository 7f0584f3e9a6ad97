//! Ending the exact part when the subject comes near a hazard.

use super::hazard::Hazard;
use super::motion::{contact_range, soft_ccd_reach};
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
        Hazard::Place {
            collider: Box::new(collider.clone()),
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
                .find_map(|hazard| self.doubt_about(hazard));
        }
    }

    fn doubt_about(&self, hazard: &Hazard) -> Option<Doubt> {
        let (body, motion) = (self.body(), self.motion());
        let parameters = &self.physics.integration_parameters;
        let range = |own: &Collider, other_has_soft_ccd: bool| {
            let looks_ahead = other_has_soft_ccd || soft_ccd_reach(body) > 0.0;
            let foresight = body.linvel().length() * parameters.dt * f32::from(looks_ahead);
            contact_range(parameters) + own.contact_skin().max(0.0) + foresight
        };
        let mut own = body
            .colliders()
            .iter()
            .map(|&own| &self.physics.colliders[own]);
        match hazard {
            Hazard::Place {
                collider,
                has_soft_ccd,
                doubt,
            } => {
                let is_near = |own: &Collider| {
                    let range = range(own, *has_soft_ccd) + collider.contact_skin().max(0.0);
                    own.collision_groups().test(collider.collision_groups())
                        && motion.passes_near(own, collider, range)
                };
                own.any(is_near).then_some(*doubt)
            }
            &Hazard::Trail(live) => {
                let mover = self.level.mover(live)?;
                let colliders = self.level.physics.colliders;
                let is_near = |own: &Collider| {
                    let is_solid = |other: &Collider| {
                        !own.is_sensor()
                            && !other.is_sensor()
                            && own.collision_groups().test(other.collision_groups())
                    };
                    let around = motion.swept_box(own).loosened(range(own, false));
                    mover.has_coasted_through(&around, self.seconds())
                        && self.level.physics.bodies[live]
                            .colliders()
                            .iter()
                            .any(|&other| is_solid(&colliders[other]))
                };
                own.any(is_near).then_some(Doubt::Movable(live))
            }
        }
    }
}
