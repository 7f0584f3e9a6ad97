//! What a game may do to a random level just before a throw.

use forerun::Rng;

use super::*;

/// A body that soon comes to rest in a level around `origin`.
pub fn add_body_to_launch(world: &mut World, origin: Vector, rng: &mut Rng) -> RigidBodyHandle {
    let (mut body, collider) = random_throw(rng);
    body.position.translation += origin;
    let body = body.linear_damping(1.5).sleeping(rng.chance(0.1));
    let (body, _) = world.insert(body, collider).unwrap();
    if rng.chance(0.2) {
        let wall = slab(0.1, 0.1).translation(origin + at(0.0, 6.0));
        world.insert_collider(wall, None).unwrap();
        let lump = ColliderBuilder::ball(0.1)
            .mass(1.0)
            .translation(at(0.4, 0.0));
        world.insert_collider(lump, Some(body)).unwrap();
    }
    body
}

/// Edits, removes or adds one thing. The body to launch stays dynamic and enabled.
pub fn edit_before_a_throw(
    world: &mut World,
    launched: Option<RigidBodyHandle>,
    origin: Vector,
    rng: &mut Rng,
) {
    let is_other = |&(handle, body): &(RigidBodyHandle, &RigidBody)| {
        Some(handle) != launched
            && body.translation().distance(origin) < 30.0
            && world.multibody_joints.rigid_body_link(handle).is_none()
    };
    let others = world.rigid_bodies().filter(is_other);
    let Some(other) = pick(rng, others.map(|(handle, _)| handle)) else {
        return;
    };
    let body = launched.filter(|_| rng.chance(0.6)).unwrap_or(other);
    let (place, own) = (
        world[body].translation(),
        world[body].colliders().first().copied(),
    );
    match rng.below(12) {
        0 | 1 if world[body].is_dynamic() => world[body].sleep(),
        2 => world.wake_up(body, rng.chance(0.5)),
        3 => drop(world.remove_body(other)),
        4 => {
            if let Some(&collider) = world[other].colliders().last() {
                world.remove_collider(collider);
            }
        }
        5 => {
            // Close beside it.
            let face = own.map_or(place.x, |own| world[own].compute_aabb().maxs.x);
            let middle = place.with_x(face + 0.05 + rng.range(0.0..0.03));
            let wall = slab(0.05, 0.3).translation(middle);
            world.insert_collider(wall, None).unwrap();
        }
        6 if world[other].is_fixed() => {
            let far = slab(0.5, 0.5).translation(at(-200.0, 0.0));
            world.insert_collider(far, Some(other)).unwrap();
        }
        7 => {
            if let Some(own) = own {
                world[own].set_density(rng.range(1.0..20.0));
            }
        }
        8 => {
            let post = RigidBodyBuilder::fixed().translation(place);
            let post = world.insert_body(post).unwrap();
            let rope = RopeJointBuilder::new(1.0);
            let rope = world.insert_impulse_joint(post, body, rope).unwrap();
            world.remove_impulse_joint(rope);
        }
        9 => {
            let joints = world.impulse_joints.iter().map(|(joint, _)| joint);
            if let Some(joint) = pick(rng, joints) {
                world.remove_impulse_joint(joint);
            }
        }
        10 => world[body].set_translation(place + random_vector(rng, 0.1), rng.chance(0.5)),
        11 if world[body].is_dynamic() => {
            world[body].set_linvel(random_vector(rng, 4.0), rng.chance(0.8));
        }
        _ => {}
    }
}
