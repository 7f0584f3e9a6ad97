//! Putting copies of the live world's bodies and colliders on the stage.

use super::cast::{Actor, Part, Role};
use super::motion::{bounds_of, contact_range, soft_ccd_reach};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::slots::Place;
use super::{Doubt, Level, Stage};

/// In length units: more than the broad phase ever adds around a collider that moves.
const LEAF_MARGIN: f32 = 0.5;

impl Stage<'_> {
    pub(super) fn copy_own_collider(&mut self, live: ColliderHandle, collider: Collider) {
        if !collider.is_sensor() {
            self.level.subject_groups.push(collider.collision_groups());
        }
        self.physics.remove_collider(self.slots.own(live));
        let copy = self.physics.insert_collider(collider, Some(self.subject));
        self.cast.add_part(
            copy,
            Part {
                live,
                movable: None,
            },
        );
    }

    /// Copies a collider that is not a mover's, with the rest of its body if that can move.
    pub(super) fn copy_still_collider(&mut self, live: ColliderHandle) {
        if self.cast.copy_of_collider(live).is_some() {
            return;
        }
        let level = self.level.physics;
        match level.colliders[live].parent() {
            // Rapier switches off only the colliders that a body has when it is disabled.
            Some(body) if self.level.body(body).is_none() => {
                if level.colliders[live].is_enabled() {
                    let hazard = self.hazard_at(live, &level.colliders[live], Doubt::Edited(live));
                    self.hazards.push(hazard);
                }
            }
            Some(body) if !Level::is_truly_fixed(&level.bodies[body]) => {
                _ = self.copy_movable(body)
            }
            _ => self.copy_fixed(live),
        }
    }

    /// Returns the stand-in, which stays kinematic until something releases it.
    pub(super) fn copy_movable(&mut self, live: RigidBodyHandle) -> RigidBodyHandle {
        if let Some(copy) = self.cast.copy_of_body(live) {
            return copy;
        }
        let original = &self.level.physics.bodies[live];
        let guide = self.level.mover(live).cloned();
        let can_be_released = self.can_be_released(live);
        let mut body = if can_be_released {
            original.clone()
        } else {
            RigidBodyBuilder::dynamic().build()
        };
        let pose = guide
            .as_ref()
            .and_then(|guide| guide.pose_after(self.seconds()));
        body.set_position(pose.unwrap_or(*original.position()), false);
        body.set_body_type(RigidBodyType::KinematicPositionBased, false);
        let copy = self.physics.insert_body(body);
        let actor = Actor::new(live, copy, Role::Guided, &self.physics.bodies[copy]);
        self.cast.add_actor(Actor { guide, ..actor });

        let movable = Some(live);
        for &live in original.colliders() {
            let Some(mut collider) = self.level.copy_of(live) else {
                continue;
            };
            if !can_be_released {
                make_massless(&mut collider);
            }
            // Only the subject's events are wanted, and its own collider asks for those.
            collider.set_active_events(collider.active_events() - ActiveEvents::COLLISION_EVENTS);
            let collider = self.physics.insert_collider(collider, Some(copy));
            self.cast.add_part(collider, Part { live, movable });
        }
        copy
    }

    pub(super) fn copy_fixed_body(&mut self, live: RigidBodyHandle) -> RigidBodyHandle {
        let original = &self.level.physics.bodies[live];
        let body = RigidBodyBuilder::fixed()
            .pose(*original.position())
            .soft_ccd_prediction(original.soft_ccd_prediction());
        let copy = self.physics.insert_body(body);
        self.cast
            .add_actor(Actor::new(live, copy, Role::Fixed, original));
        copy
    }

    fn copy_fixed(&mut self, live: ColliderHandle) {
        let Some(mut collider) = self.level.copy_of(live) else {
            return;
        };
        make_massless(&mut collider);
        let (physics, cast) = (&self.physics, &self.cast);
        let place = self.slots.find(live, |old| {
            let bounds = physics.colliders[old].compute_aabb();
            let mut zones = cast.movable().filter_map(|actor| actor.zone.as_ref());
            !zones.any(|zone| zone.bounds.intersects(&bounds))
                && physics.contact_pairs_with(old).next().is_none()
                && physics.intersection_pairs_with(old).next().is_none()
        });
        if let Place::InsteadOf(old) = place {
            self.remove_fixed(old);
        }
        let parent = collider.parent().map(|parent| self.copy_fixed_body(parent));
        let copy = self.physics.insert_collider(collider, parent);
        if matches!(place, Place::InsteadOf(_)) {
            self.slots.taken_by(live, copy);
        }
        self.cast.add_part(
            copy,
            Part {
                live,
                movable: None,
            },
        );

        let original = &self.level.physics.colliders[live];
        let is_alike = self.follows_live_box(live, copy) && original.is_enabled();
        let link = original
            .parent()
            .filter(|&parent| self.level.is_link(parent));
        let doubt = (!is_alike)
            .then_some(Doubt::Edited(live))
            .or(link.map(Doubt::Movable))
            .or(matches!(place, Place::Nowhere).then_some(Doubt::ProbeLimit))
            .or(self.doubt_about_hooks(copy));
        if let Some(doubt) = doubt {
            // After an edit, the two may be in different places.
            let hazards = [original, &self.physics.colliders[copy]]
                .map(|collider| self.hazard_at(live, collider, doubt));
            self.hazards.extend(hazards);
        }
    }

    /// Takes away a placeholder, or a fixed collider that has been left behind.
    fn remove_fixed(&mut self, old: ColliderHandle) {
        let collider = &self.physics.colliders[old];
        if collider.is_enabled() {
            self.cast.forget_part(old);
        }
        match collider.parent() {
            Some(body) => drop(self.physics.remove_body(body)),
            None => drop(self.physics.remove_collider(old)),
        }
    }

    /// A collider that has once been moved or resized has a wider box in the broad phase than a new
    /// one. Sees to it that the copy gets that box, and returns whether it will be in time.
    fn follows_live_box(&mut self, live: ColliderHandle, copy: ColliderHandle) -> bool {
        let PhysicsWorld {
            bodies,
            colliders,
            integration_parameters,
            ..
        } = &*self.physics;
        if colliders[copy].position() != self.level.physics.colliders[live].position() {
            return false;
        }
        let fresh = colliders[copy].compute_broad_phase_aabb(integration_parameters, bodies);
        let Some(leaf) = self.level.leaf(live).filter(|&leaf| leaf != fresh) else {
            return true;
        };
        if self.level.is_edited(live) {
            return false;
        }
        self.odd_leaves.push((copy, leaf));
        // For its first step it has the fresh box, which must then make the same pairs.
        let margin = LEAF_MARGIN * integration_parameters.length_unit
            + contact_range(integration_parameters);
        let body = self.body();
        let around = bounds_of(body, colliders).loosened(margin + soft_ccd_reach(body));
        let meets_fresh = |&own: &ColliderHandle| colliders[own].compute_aabb().intersects(&fresh);
        let is_first_step = self.steps == 0;
        !around.intersects(&leaf)
            || body.colliders().iter().all(meets_fresh)
            || (is_first_step
                && self
                    .own_fresh_boxes()
                    .all(|own| own.intersects(&leaf) == own.intersects(&fresh)))
    }

    fn own_fresh_boxes(&self) -> impl Iterator<Item = Aabb> {
        let PhysicsWorld {
            bodies,
            colliders,
            integration_parameters,
            ..
        } = &*self.physics;
        let own = self.body().colliders().iter();
        own.map(|&own| colliders[own].compute_broad_phase_aabb(integration_parameters, bodies))
    }

    /// For a pair of the subject and `other`.
    fn doubt_about_hooks(&self, other: ColliderHandle) -> Option<Doubt> {
        let mut pair = self.body().colliders().iter().copied().chain([other]);
        let asking = pair.find(|&copy| !self.physics.colliders[copy].active_hooks().is_empty())?;
        self.hooks
            .is_none()
            .then(|| Doubt::MissingHooks(self.cast.part(asking).live))
    }
}

/// Rapier would otherwise add up the mass of every triangle.
fn make_massless(collider: &mut Collider) {
    collider.set_density(0.0);
}
