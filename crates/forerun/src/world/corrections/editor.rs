//! Changing bodies and colliders for one step, without rapier taking it for an edit.
//!
//! After an edit of any body rapier rebuilds its solver's graph, and after one of any collider its
//! list for CCD. Both take as long as the level is large, however much of it sleeps. So a copy is
//! changed and put in the original's place, which restores its flags, and the list of edits is emptied.

use super::mirror::fields;
use super::rapier::prelude::*;

pub struct Editor<'a> {
    pub physics: &'a mut PhysicsWorld,
    /// Whether rapier's lists of edited bodies, and of edited colliders, were empty. One that was
    /// not must be kept, and more in it cost nothing.
    hides: [bool; 2],
}

/// The game's own settings of each body, and hooks of each collider, that was changed.
#[derive(Default)]
pub struct Originals {
    bodies: Vec<Settings>,
    hooks: Vec<(ColliderHandle, ActiveHooks)>,
}

struct Settings {
    body: RigidBodyHandle,
    gravity_scale: f32,
    force: Vector,
    soft_ccd_prediction: f32,
    allows_fast_rotation: bool,
}

impl<'a> Editor<'a> {
    /// Nothing else may edit or wake anything until it is dropped.
    pub fn new(physics: &'a mut PhysicsWorld) -> Self {
        let sets = (&*physics).into();
        let hides = [
            fields::modified_bodies(sets).is_empty(),
            fields::modified_colliders(sets).is_empty(),
        ];
        Self { physics, hides }
    }

    /// `edit` may change velocities and the sleep timer, which rapier needs no notice of.
    pub fn body(&mut self, handle: RigidBodyHandle, edit: impl FnOnce(&mut RigidBody)) {
        let bodies = &mut self.physics.bodies;
        // A tear can remove a soft body's proxy.
        match bodies.get(handle) {
            Some(body) if self.hides[0] => {
                let mut copy = body.clone();
                edit(&mut copy);
                bodies[handle] = copy;
            }
            Some(_) => edit(&mut bodies[handle]),
            None => {}
        }
    }

    /// `edit` may also change any of the [`Settings`], until they are restored.
    pub fn body_for_step(
        &mut self,
        handle: RigidBodyHandle,
        originals: &mut Originals,
        edit: impl FnOnce(&mut RigidBody),
    ) {
        self.body(handle, |body| {
            originals.bodies.push(Settings {
                body: handle,
                gravity_scale: body.gravity_scale(),
                force: body.user_force(),
                soft_ccd_prediction: body.soft_ccd_prediction(),
                allows_fast_rotation: body.is_fast_rotation_allowed(),
            });
            edit(body);
        });
    }

    /// Adds to a collider's hooks until they are restored, and returns those that it had.
    pub fn add_hooks(
        &mut self,
        handle: ColliderHandle,
        hooks: ActiveHooks,
        originals: &mut Originals,
    ) -> Option<ActiveHooks> {
        let own = self.physics.colliders.get(handle)?.active_hooks();
        if !own.contains(hooks) {
            originals.hooks.push((handle, own));
            self.set_hooks(handle, own | hooks);
        }
        Some(own)
    }

    /// Calls `finish` on each body as well, which saves copying it again.
    pub fn restore(
        &mut self,
        originals: Originals,
        finish: impl Fn(RigidBodyHandle, &mut RigidBody),
    ) {
        for (collider, hooks) in originals.hooks.into_iter().rev() {
            self.set_hooks(collider, hooks);
        }
        for own in originals.bodies.into_iter().rev() {
            self.body(own.body, |body| {
                body.set_gravity_scale(own.gravity_scale, false);
                body.set_soft_ccd_prediction(own.soft_ccd_prediction);
                body.set_allow_fast_rotation(own.allows_fast_rotation);
                if body.is_enabled() && body.user_force() != own.force {
                    body.add_force(own.force, false);
                }
                finish(own.body, body);
            });
        }
    }

    fn set_hooks(&mut self, handle: ColliderHandle, hooks: ActiveHooks) {
        let colliders = &mut self.physics.colliders;
        match colliders.get(handle) {
            Some(collider) if self.hides[1] => {
                let mut copy = collider.clone();
                copy.set_active_hooks(hooks);
                colliders[handle] = copy;
            }
            Some(_) => colliders[handle].set_active_hooks(hooks),
            None => {}
        }
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        // Each begins by emptying its list, to fill it again as the loop goes.
        if self.hides[0] {
            _ = self.physics.bodies.iter_mut();
        }
        if self.hides[1] {
            _ = self.physics.colliders.iter_mut();
        }
    }
}
