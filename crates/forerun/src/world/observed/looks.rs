//! What a renderer would build a body's sprite from.

use forerun_core::checksum;

use super::super::rapier::prelude::*;
use super::World;
use super::shapes::ShapeHashes;

/// A hash for each of `bodies`. It reads by handle, so a pruned world stays pruned.
pub fn of(world: &World, bodies: &[RigidBodyHandle]) -> Vec<u64> {
    let mut shapes = ShapeHashes::default();
    let looks = bodies.iter().map(|&handle| {
        let body = &world[handle];
        let colliders = body.colliders().iter().map(|&handle| {
            let collider = &world[handle];
            // A soft body's shapes follow its motion.
            let shape = body
                .soft_body()
                .is_none()
                .then(|| shapes.of(collider.shared_shape()));
            (
                collider.shape().shape_type() as u32,
                shape,
                collider.user_data,
            )
        });
        checksum(&(body.body_type(), body.user_data, Vec::from_iter(colliders)))
            .expect("numbers can always be read")
    });
    looks.collect()
}
