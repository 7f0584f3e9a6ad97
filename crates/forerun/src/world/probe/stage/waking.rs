//! The stand-ins for bodies that can move: guided until something touches them, and then dynamic.

use super::cast::{Actor, Role};
use super::motion::{Motion, contact_range, soft_ccd_reach};
use super::rapier::prelude::*;
use super::{Doubt, Stage};

/// Past this many, the others stay where they are, so that a large pile costs no more than a small.
const MOST_RELEASED: usize = 16;
/// A mover that is this many times heavier than what hits it goes on as before. That suits a
/// character, whom the game would steer back on course.
const UNSHAKEN_MASS_RATIO: f32 = 10.0;
/// In steps: one for a released sleeper to get its contacts, one to fall asleep, and the hit.
const SLEEPERS_NOTICE: f32 = 3.0;

impl Stage<'_> {
    /// Call this before a step.
    pub(super) fn move_guided_bodies(&mut self) {
        let seconds = self.seconds() + self.physics.integration_parameters.dt;
        for actor in self
            .cast
            .movable()
            .filter(|actor| actor.role == Role::Guided)
        {
            let Some(guide) = &actor.guide else { continue };
            let body = &mut self.physics.bodies[actor.copy];
            match guide.pose_after(seconds) {
                Some(pose) => body.set_next_kinematic_position(pose),
                None => body.set_enabled(false),
            }
        }
    }

    /// Call this before a corrected step, in the middle of which a ball can bounce.
    pub(super) fn release_what_is_ahead(&mut self) {
        let seconds = self.physics.integration_parameters.dt;
        for actor in self.cast.movable_mut() {
            actor.motion = Motion::ahead(&self.physics.bodies[actor.copy], seconds);
        }
        self.release_what_is_near();
    }

    /// Call this after a step. A contact begins at the start of the next, so this is in time.
    pub(super) fn release_what_is_near(&mut self) {
        let is_awake = |copy: &RigidBodyHandle| {
            *copy == self.subject || !self.physics.bodies[*copy].is_sleeping()
        };
        let dynamic = self.cast.movable().filter(|actor| actor.is_dynamic());
        for pusher in dynamic
            .map(|actor| actor.copy)
            .filter(is_awake)
            .collect::<Vec<_>>()
        {
            self.release_near(pusher);
        }
    }

    /// Call this after a step. Rapier leaves out a body's resting contacts on the step that wakes
    /// it, so what hits a sleeper bounces less. To get that here, a released sleeper is awake for
    /// just the one step that gives it those contacts, unless something touches it by then.
    pub(super) fn put_sleepers_back(&mut self) {
        let sleepers = std::mem::take(&mut self.released_sleepers);
        let physics = &self.physics;
        let is_pusher = |collider: ColliderHandle| {
            let parent = physics.colliders[collider].parent();
            parent
                .is_some_and(|body| physics.bodies[body].is_dynamic() && !sleepers.contains(&body))
        };
        let is_touched = sleepers
            .iter()
            .flat_map(|&sleeper| physics.bodies[sleeper].colliders())
            .flat_map(|&collider| physics.contact_pairs_with(collider))
            .any(|pair| {
                pair.has_any_active_contact()
                    && (is_pusher(pair.collider1) || is_pusher(pair.collider2))
            });
        if !is_touched {
            for sleeper in sleepers {
                self.physics.bodies[sleeper].sleep();
            }
        }
    }

    /// Makes a body dynamic, with all that is joined to it or touches it.
    pub(super) fn release(&mut self, copy: RigidBodyHandle) {
        if copy != self.subject {
            let body = &mut self.physics.bodies[copy];
            let actor = self.cast.actor_mut(copy);
            actor.role = Role::Released;
            body.set_body_type(RigidBodyType::Dynamic, true);
            if actor.guide.is_none() {
                self.released_sleepers.push(copy);
            }
        }
        let joined = self.copy_joints_of(copy);
        self.fill_zone(copy);
        for other in joined {
            self.release_if_it_gives_way(other, None);
        }
        self.release_near(copy);
    }

    pub(super) fn can_be_released(&self, live: RigidBodyHandle) -> bool {
        self.level.physics.bodies[live].body_type() == RigidBodyType::Dynamic
            && !self.level.is_link(live)
    }

    fn release_near(&mut self, pusher: RigidBodyHandle) {
        let guided = self
            .cast
            .movable()
            .filter(|actor| actor.role == Role::Guided);
        let near: Vec<RigidBodyHandle> = guided
            .map(|actor| actor.copy)
            .filter(|&other| self.has_come_near(pusher, other))
            .collect();
        for other in near {
            if pusher == self.subject {
                self.note(Doubt::Movable(self.cast.actor(other).live));
            }
            self.release_if_it_gives_way(other, Some(self.physics.bodies[pusher].mass()));
        }
    }

    fn release_if_it_gives_way(&mut self, copy: RigidBodyHandle, pushing_mass: Option<f32>) {
        let actor = self.cast.actor(copy);
        let original = &self.level.physics.bodies[actor.live];
        let is_unshaken = actor.guide.is_some()
            && pushing_mass.is_some_and(|mass| original.mass() > UNSHAKEN_MASS_RATIO * mass);
        let released = self
            .cast
            .movable()
            .filter(|actor| actor.role == Role::Released);
        if actor.role == Role::Guided
            && self.can_be_released(actor.live)
            && !is_unshaken
            && released.count() < MOST_RELEASED
        {
            self.release(copy);
        }
    }

    fn has_come_near(&self, pusher: RigidBodyHandle, other: RigidBodyHandle) -> bool {
        let PhysicsWorld {
            bodies,
            colliders,
            integration_parameters,
            ..
        } = &*self.physics;
        let [mut own_motion, other_motion] =
            [pusher, other].map(|body| self.cast.actor(body).motion);
        let Actor { live, guide, .. } = self.cast.actor(other);
        if guide.is_none() && self.can_be_released(*live) {
            own_motion.shift *= SLEEPERS_NOTICE;
        }
        let soft_ccd =
            soft_ccd_reach(&bodies[pusher]) + soft_ccd_reach(&self.level.physics.bodies[*live]);
        let speed = (bodies[pusher].linvel() - bodies[other].linvel()).length();
        let foresight = if soft_ccd > 0.0 {
            speed * integration_parameters.dt
        } else {
            0.0
        };
        let range = contact_range(integration_parameters) + other_motion.travel() + foresight;
        let solids = |body: RigidBodyHandle| {
            let all = bodies[body]
                .colliders()
                .iter()
                .map(|&collider| &colliders[collider]);
            all.filter(|collider| !collider.is_sensor() && collider.is_enabled())
        };
        solids(pusher).any(|own| {
            solids(other).any(|other| {
                let range = range + own.contact_skin() + other.contact_skin();
                own.collision_groups().test(other.collision_groups())
                    && own_motion.passes_near(own, other, range)
            })
        })
    }

    /// Returns the bodies at their other ends.
    fn copy_joints_of(&mut self, copy: RigidBodyHandle) -> Vec<RigidBodyHandle> {
        let live = self.cast.actor(copy).live;
        let mut joined = Vec::new();
        for (first, second, _, joint) in self.level.physics.impulse_joints.attached_joints(live) {
            let other = if first == live { second } else { first };
            if copy == self.subject {
                self.note(Doubt::Movable(other));
            }
            let Some(body) = self.level.body(other).filter(|_| joint.data.is_enabled()) else {
                continue;
            };
            let other = if body.is_fixed() {
                self.copy_fixed_body(other)
            } else {
                self.copy_movable(other)
            };
            // One that is dynamic has brought this joint along already.
            if !self.cast.actor(other).is_dynamic() {
                let [first, second] = if first == live {
                    [copy, other]
                } else {
                    [other, copy]
                };
                self.physics.insert_impulse_joint(first, second, joint.data);
                joined.push(other);
            }
        }
        joined
    }
}
