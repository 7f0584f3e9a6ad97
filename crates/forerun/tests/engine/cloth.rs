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
