//! Cloth, which only 3D has, on the grounds that plain rapier lets it fall through.

use crate::support::d3::*;

#[test]
fn cloth_lies_on_a_heightfield_and_on_voxels() {
    let [_, field] = hills(|_, _| 0.0);
    for ground in [ColliderBuilder::new(field), voxel_floor()] {
        let mut world = World::new();
        let kind = ground.shape.shape_type();
        world.insert_collider(ground, None).unwrap();
        let [across, along] = [Vector::X, Vector::Z].map(|axis| axis * 0.2);
        let cloth = SoftBodyBuilder::cloth(Vector::new(-0.3, 0.5, -0.3), across, along, 5, 5);
        let cloth = world.insert_soft_body(cloth).unwrap();
        step(&mut world, 120);
        for particle in world.soft_bodies[cloth].particle_positions() {
            assert!((0.0..0.15).contains(&particle.y), "{kind:?}: {particle}");
        }
    }
}

/// Rapier starts some of these contacts from impulses that its serde skips.
#[test]
fn a_save_of_cloth_on_a_large_ball_is_exact_or_refused() {
    let mut world = World::new();
    world
        .insert(fixed_at(0.0, -1.9), ColliderBuilder::ball(2.5))
        .unwrap();
    world.insert_soft_body(sheet(at(0.0, 0.9))).unwrap();
    let mut refusals = 0;
    for _ in 0..12 {
        step(&mut world, 5);
        let mut live = world.clone();
        if forerun::save(&live).is_err() {
            refusals += 1;
            live.prepare_to_save();
        }
        assert_continue_equally(reloaded(&live), live, 3);
    }
    assert!((1..12).contains(&refusals), "{refusals}");
}
