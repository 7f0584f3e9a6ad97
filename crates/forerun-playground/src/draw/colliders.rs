//! Where to draw colliders. `d2` and `d3` each include this file, with their own types.

use forerun::Interpolator;

use super::{Collider, ColliderHandle, Pose, RigidBody, RigidBodyHandle, World};

/// Every collider, and its pose `blend` of the way through the last tick.
pub(crate) fn blended<'a>(
    world: &'a World,
    past: &Interpolator<World>,
    blend: f32,
) -> impl Iterator<Item = (ColliderHandle, &'a Collider, Pose)> {
    world.colliders.iter().map(move |(handle, collider)| {
        let body = collider
            .parent()
            .and_then(|body| past.pose(world, body, blend));
        let pose = body.map_or(*collider.position(), |body| carried(collider, body));
        (handle, collider, pose)
    })
}

/// The colliders of `body`, and their poses if it were at `pose`.
pub(crate) fn of_body(
    world: &World,
    body: RigidBodyHandle,
    pose: Pose,
) -> impl Iterator<Item = (&Collider, Pose)> {
    let handles = world.bodies.get(body).map_or(&[][..], RigidBody::colliders);
    handles
        .iter()
        .map(move |&handle| (&world[handle], carried(&world[handle], pose)))
}

fn carried(collider: &Collider, body: Pose) -> Pose {
    body * *collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)
}
