//! Edits whose checks could cost more than the edits do: large shapes, many grids, shared joints.

mod support;

use std::cell::RefCell;
use std::hint::black_box;

const ROUNDS: usize = 21;

fn meshes() {
    use forerun::d3::prelude::*;

    const SIDE: usize = 225;
    const INSERTIONS: usize = 100;
    let heights = Array2::from_fn(SIDE, SIDE, |row, column| ((row * column) % 7) as f32);
    let (vertices, triangles) = HeightField::new(heights, Vector::ONE).to_trimesh();
    let mesh = ColliderBuilder::trimesh(vertices, triangles)
        .unwrap()
        .build();
    let insert =
        |world: &mut World| _ = black_box(world.insert_collider(mesh.clone(), None).unwrap());
    support::compare(
        "100 insertions of a mesh",
        ROUNDS,
        &[
            ("bare rapier", &|| {
                let mut physics = PhysicsWorld::new();
                for _ in 0..INSERTIONS {
                    black_box(physics.insert_collider(mesh.clone(), None));
                }
            }),
            ("into one world", &|| {
                let mut world = World::new();
                (0..INSERTIONS).for_each(|_| insert(&mut world));
            }),
            ("each into a new world", &|| {
                (0..INSERTIONS).for_each(|_| insert(&mut World::new()))
            }),
        ],
    );
}

/// Compares the jobs that `prepare` makes for a size and for ten times that.
fn scaling<Job: Fn()>(name: &str, prepare: impl Fn(usize) -> Job) {
    let [small, large] = [1600, 16_000].map(prepare);
    support::compare(name, ROUNDS, &[("1,600", &small), ("16,000", &large)]);
}

fn grids() {
    use forerun::d2::prelude::*;

    scaling("inserting voxel grids", |count| {
        let chunk = ColliderBuilder::voxels(Vector::ONE, &[IVector::ZERO]);
        move || {
            let mut world = World::new();
            for index in 0..count {
                let chunk = chunk.clone().translation(Vector::X * 2.0 * index as f32);
                world.insert_collider(chunk, None).unwrap();
            }
        }
    });
}

fn hubs() {
    use forerun::d2::prelude::*;

    let build = |wheels: usize| {
        let mut world = World::new();
        let hub = world.insert_body(RigidBodyBuilder::fixed()).unwrap();
        for index in 0..wheels {
            let place = Vector::X * 3.0 * index as f32;
            let wheel = RigidBodyBuilder::dynamic().translation(place);
            let (wheel, _) = world.insert(wheel, ColliderBuilder::ball(0.5)).unwrap();
            let axle = RevoluteJointBuilder::new().local_anchor2(place);
            world.insert_impulse_joint(wheel, hub, axle).unwrap();
        }
        world
    };
    scaling("building a hub and stepping once", |wheels| {
        move || build(wheels).step()
    });
    scaling("loading a new hub", |wheels| {
        let bytes = forerun::save(&build(wheels)).unwrap();
        move || _ = black_box(forerun::load::<World>(&bytes).unwrap())
    });
    scaling("driving a hub's motors for a tick", |wheels| {
        let world = build(wheels);
        let joints: Vec<_> = world.impulse_joints().map(|(joint, _)| joint).collect();
        let world = RefCell::new(world);
        move || {
            let mut world = world.borrow_mut();
            for &joint in &joints {
                world[joint]
                    .data
                    .set_motor_velocity(JointAxis::AngX, 1.0, 1.0);
            }
            world.step();
        }
    });
}

fn main() {
    meshes();
    grids();
    hubs();
}
