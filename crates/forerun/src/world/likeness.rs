//! What a prediction keeps of a body that it spawns, so that a viewer can draw it once it is gone.

use super::World;
use super::rapier::prelude::*;

/// Far smaller than a `Collider`, as a game may spawn a bullet on every tick.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct DrawnCollider {
    pub handle: ColliderHandle,
    pub body_type: RigidBodyType,
    pub is_sensor: bool,
    /// In its body's frame.
    pub pose: Pose,
    pub shape: SharedShape,
}

/// The enabled colliders of a body. It reads by handle, so a pruned world stays pruned.
pub(super) fn of(world: &World, body: RigidBodyHandle) -> Box<[DrawnCollider]> {
    let body = &world[body];
    let drawn = body.colliders().iter().filter_map(|&handle| {
        let collider = world.collider(handle).filter(|found| found.is_enabled())?;
        Some(DrawnCollider {
            handle,
            body_type: body.body_type(),
            is_sensor: collider.is_sensor(),
            pose: *collider.position_wrt_parent()?,
            shape: collider.shared_shape().clone(),
        })
    });
    drawn.collect()
}
