//! Settings of a body that a correction changes for one step.

use super::rapier::prelude::*;

/// The game's own settings, of each body that was changed.
#[derive(Default)]
pub struct Overrides(Vec<Settings>);

struct Settings {
    body: RigidBodyHandle,
    gravity_scale: f32,
    force: Vector,
    soft_ccd_prediction: f32,
    allows_fast_rotation: bool,
}

impl Overrides {
    /// The body, to change any of the [`Settings`] of.
    pub fn edit<'a>(
        &mut self,
        physics: &'a mut PhysicsWorld,
        handle: RigidBodyHandle,
    ) -> &'a mut RigidBody {
        let body = &mut physics.bodies[handle];
        self.0.push(Settings {
            body: handle,
            gravity_scale: body.gravity_scale(),
            force: body.user_force(),
            soft_ccd_prediction: body.soft_ccd_prediction(),
            allows_fast_rotation: body.is_fast_rotation_allowed(),
        });
        body
    }

    pub fn restore(self, physics: &mut PhysicsWorld) {
        for own in self.0.into_iter().rev() {
            // A tear can remove a soft body's proxy.
            let Some(body) = physics.bodies.get_mut(own.body) else {
                continue;
            };
            body.set_gravity_scale(own.gravity_scale, false);
            body.set_soft_ccd_prediction(own.soft_ccd_prediction);
            body.set_allow_fast_rotation(own.allows_fast_rotation);
            if body.is_enabled() && body.user_force() != own.force {
                body.add_force(own.force, false);
            }
        }
    }
}
