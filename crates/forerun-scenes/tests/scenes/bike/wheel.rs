//! Disc wheels on their own.

use forerun::d3::{DiscWheels, prelude::*};

const RADIUS: f32 = 0.3;
const LEAN: f32 = 0.5;

/// Where the hub of a wheel that is locked at a lean comes to rest.
fn resting_height(ground: ColliderBuilder, is_ground_first: bool, is_listed: bool) -> f32 {
    let mut world = World::new();
    let wheel = RigidBodyBuilder::dynamic()
        .translation(Vector::new(0.3, 0.4, 0.1))
        .rotation(Vector::X * LEAN)
        .lock_rotations();
    if is_ground_first {
        world.insert_collider(ground.clone(), None).unwrap();
    }
    let disc = DiscWheels::collider(RADIUS, 2.0);
    let (body, rim) = world.insert(wheel, disc).unwrap();
    if !is_ground_first {
        world.insert_collider(ground, None).unwrap();
    }
    let stale = ColliderHandle::invalid();
    let listed = [stale, if is_listed { rim } else { stale }];
    (0..90).for_each(|_| world.step_with_hooks(&DiscWheels::new(&listed)));
    world[body].translation().y
}

fn grounds() -> [ColliderBuilder; 3] {
    let corners = [[-5.0, -5.0], [-5.0, 5.0], [5.0, -5.0], [5.0, 5.0]];
    let vertices = corners.map(|[x, z]| Vector::new(x, 0.0, z)).to_vec();
    let triangles = vec![[0, 1, 2], [2, 1, 3]];
    [
        ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
        ColliderBuilder::cuboid(5.0, 1.0, 5.0).translation(Vector::NEG_Y),
        ColliderBuilder::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES)
            .unwrap(),
    ]
}

#[test]
fn a_leaning_wheel_rests_on_its_rim_whichever_collider_comes_first() {
    for ground in grounds() {
        for is_ground_first in [true, false] {
            let height = resting_height(ground.clone(), is_ground_first, true);
            assert!((height - RADIUS * LEAN.cos()).abs() < 0.006, "{height}");
        }
    }
}

#[test]
fn a_collider_that_is_not_listed_stays_a_ball() {
    for ground in grounds() {
        let height = resting_height(ground, true, false);
        assert!((height - RADIUS).abs() < 0.006, "{height}");
    }
}

#[test]
fn a_toppled_wheel_comes_to_rest_on_its_hub() {
    const HUB_HALF_WIDTH: f32 = 0.04;
    for ground in grounds() {
        let mut world = World::new();
        world.set_timestep(1.0 / 60.0, 4).unwrap();
        world.insert_collider(ground, None).unwrap();
        let wheel = RigidBodyBuilder::dynamic()
            .translation(Vector::Y * RADIUS)
            .rotation(Vector::X * LEAN);
        let disc = DiscWheels::collider(RADIUS, 2.0);
        let (body, rim) = world.insert(wheel, disc).unwrap();
        let hub = ColliderBuilder::cuboid(0.1, 0.1, HUB_HALF_WIDTH).mass(0.0);
        world.insert_collider(hub, Some(body)).unwrap();
        (0..300).for_each(|_| world.step_with_hooks(&DiscWheels::new(&[rim])));
        let height = world[body].translation().y;
        assert!((height - HUB_HALF_WIDTH).abs() < 0.006, "{height}");
        assert!(world[body].is_sleeping());
    }
}
