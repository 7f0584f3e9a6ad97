//! Work that must not be repeated, counted in calls and bytes. `benches/edits.rs` has the times.

use forerun::save;

use super::spy::Spy;
use super::*;

const TICKS_BETWEEN_SWEEPS: u64 = 4096;

fn bytes_allocated_by(job: impl FnOnce()) -> u64 {
    allocation_counter::measure(job).bytes_total
}

fn grid() -> ColliderBuilder {
    ColliderBuilder::voxels(Vector::ONE, &[IVector::ZERO])
}

fn triangle(corner: Vector) -> ColliderBuilder {
    ColliderBuilder::trimesh(vec![Vector::ZERO, Vector::X, corner], vec![[0, 1, 2]]).unwrap()
}

/// Wheels that all turn on one fixed body.
fn hub(wheels: u32) -> (World, RigidBodyHandle, Vec<ImpulseJointHandle>) {
    let mut world = World::new();
    let hub = world.insert_body(fixed_at(0.0, 0.0)).unwrap();
    let add_wheel = |index| {
        let x = 3.0 * index as f32;
        let wheel = add_ball(&mut world, x, 0.0);
        let axle = hinge().local_anchor2(at(x, 0.0));
        world.insert_impulse_joint(wheel, hub, axle).unwrap()
    };
    let joints = (0..wheels).map(add_wheel).collect();
    (world, hub, joints)
}

fn drive(world: &mut World, joints: &[ImpulseJointHandle], speed: f32) {
    for &joint in joints {
        world[joint]
            .data
            .set_motor_velocity(JointAxis::AngX, speed, 100.0);
    }
}

#[test]
fn a_shared_shape_is_validated_once() {
    let (mut world, spy) = (World::new(), Spy::default());
    let rock = ColliderBuilder::new(spy.shape());
    let mut place = || _ = world.insert_collider(rock.clone(), None).unwrap();
    let first = spy.calls_in(&mut place);
    assert!(spy.calls_in(&mut place) < first);
}

#[test]
fn a_known_shape_does_not_excuse_bad_settings() {
    let mut world = World::new();
    let mesh = triangle(Vector::Y);
    world.insert_collider(mesh.clone(), None).unwrap();
    for bad in [
        mesh.clone().density(-1.0),
        mesh.clone().density(f32::NAN),
        mesh.clone().mass(-1.0),
        mesh.clone().mass(f32::INFINITY),
        mesh.clone().friction(-1.0),
        mesh.clone().translation(Vector::NAN),
    ] {
        let refusal = world.insert_collider(bad.clone(), None).unwrap_err();
        assert_eq!(World::new().insert_collider(bad, None), Err(refusal));
    }
}

#[test]
fn a_shape_that_was_edited_in_place_is_validated_again() {
    let mut world = World::new();
    let handle = world.insert_collider(triangle(Vector::Y), None).unwrap();
    let mesh = world[handle].shape_mut().as_trimesh_mut().unwrap();
    *mesh = TriMesh::clone(triangle(Vector::NAN).shape.as_trimesh().unwrap());
    let copy = ColliderBuilder::new(world[handle].shared_shape().clone());
    assert!(matches!(
        world.insert_collider(copy, None),
        Err(WorldError::InvalidValue { .. })
    ));
}

#[test]
fn joints_that_share_a_body_are_each_guarded_once() {
    // With the hub disabled, each joint that the guard visits goes into a list.
    let [few, many] = [30, 300].map(|wheels| {
        let (mut world, hub, joints) = hub(wheels);
        world.step();
        drive(&mut world, &joints, 1.0);
        world[hub].set_enabled(false);
        bytes_allocated_by(|| world.step())
    });
    assert!(many < 15 * few, "{few} bytes, then {many}");
}

#[test]
fn joints_that_share_a_body_load_with_their_motors() {
    let (mut world, _, joints) = hub(20);
    drive(&mut world, &joints, 2.0);
    assert_continue_equally(reloaded(&world), world, 5);
}

#[test]
fn a_paused_game_that_sets_motors_does_not_grow() {
    let (mut world, _, joints) = hub(3);
    world.step();
    drive(&mut world, &joints, 1.0);
    let mut loaded = reloaded(&world);
    for paused in [&mut world, &mut loaded] {
        let pause = || (0..1000).for_each(|frame| drive(paused, &joints, frame as f32));
        assert_eq!(bytes_allocated_by(pause), 0);
    }
    assert_eq!(world[joints[0]].data.motors, loaded[joints[0]].data.motors);
    assert_eq!(
        world[joints[0]]
            .data
            .motor(JointAxis::AngX)
            .unwrap()
            .target_vel,
        999.0
    );
    assert_continue_equally(reloaded(&world), world, 5);
}

#[test]
fn more_grids_do_not_search_the_level_for_balls_again() {
    let [few, many] = [2, 20].map(|count| {
        let (mut world, spy) = (uncorrected(World::new()), Spy::default());
        let far_off = ColliderBuilder::new(spy.shape()).translation(at(0.0, 99.0));
        world.insert_collider(far_off, None).unwrap();
        spy.calls_in(|| {
            for index in 0..count {
                let chunk = grid().translation(at(2.0 * index as f32, 0.0));
                let chunk = world.insert_collider(chunk, None).unwrap();
                world[chunk].set_friction(0.1);
            }
            world.step();
        })
    });
    assert!(few > 0 && many == few, "{few} calls, then {many}");
}

/// A loaded world has no memory of earlier searches, so it is the plain twin.
#[test]
fn the_remembered_search_for_balls_and_grids_agrees_with_a_new_one() {
    for_each_seed(6, |rng| {
        let (mut world, mut handles) = (uncorrected(World::new()), Vec::new());
        for _ in 0..60 {
            let mut twin = reloaded(&world);
            let shapes = [grid(), grid(), ColliderBuilder::ball(0.5), slab(0.5, 0.5)];
            let new = shapes[rng.below(shapes.len())].clone();
            let (kind, flag) = (rng.below(7), rng.chance(0.3));
            let old = handles.get(rng.below(handles.len())).copied();
            let [inserted, in_twin] = [&mut world, &mut twin].map(|world| {
                match (kind, old.filter(|&old| world.collider(old).is_some())) {
                    (0, Some(old)) => world[old].set_shape(new.shape.clone()),
                    (1, Some(old)) => world[old].set_sensor(flag),
                    (2, Some(old)) => world[old].set_enabled(!flag),
                    (3, Some(old)) => _ = world.remove_collider(old),
                    (4, _) => world.step(),
                    _ => return world.insert_collider(new.clone().sensor(flag), None).ok(),
                }
                None
            });
            assert_eq!(inserted, in_twin);
            assert_same(&world, &twin);
            handles.extend(inserted);
        }
    });
}

/// A floor, some ticks before the first sweep.
fn before_sweep(ticks: u64) -> World {
    let mut world = floor();
    step(&mut world, (TICKS_BETWEEN_SWEEPS - ticks) as u32);
    world
}

#[test]
fn a_world_that_cannot_have_leaked_is_not_swept() {
    let bytes_of_sweep_tick = |steps_between| {
        let mut world = before_sweep(10);
        let body = add_box(&mut world, 0.0, 0.5);
        world.step();
        world.remove_body(body);
        step(&mut world, steps_between);
        add_box(&mut world, 0.0, 0.5);
        step(&mut world, 7 - steps_between);
        let plain = bytes_allocated_by(|| world.step());
        let due = bytes_allocated_by(|| world.step());
        assert_eq!(world.tick(), TICKS_BETWEEN_SWEEPS);
        due.saturating_sub(plain)
    };
    assert_eq!(bytes_of_sweep_tick(1), 0);
    assert!(bytes_of_sweep_tick(0) > 0, "the slot was taken at once");
}

/// A loaded world is always swept, so it is the plain twin.
#[test]
fn skipping_a_sweep_changes_no_byte() {
    for_each_seed(6, |rng| {
        let mut world = before_sweep(13);
        let mut bodies = [0.0, 1.0, 2.0].map(|x| add_box(&mut world, x, 0.5));
        for _ in 0..12 {
            let index = rng.below(bodies.len());
            if rng.chance(0.3) {
                match world
                    .body(bodies[index])
                    .and_then(|body| body.colliders().first())
                {
                    Some(&collider) if rng.chance(0.5) => _ = world.remove_collider(collider),
                    _ => _ = world.remove_body(bodies[index]),
                }
            }
            if rng.chance(0.3) {
                bodies[index] = add_box(&mut world, index as f32, 0.5);
            }
            world.step();
        }
        let mut twin = reloaded(&world);
        world.step();
        twin.step();
        assert_eq!(world.tick(), TICKS_BETWEEN_SWEEPS);
        assert!(save(&world).unwrap() == save(&twin).unwrap());
    });
}

#[test]
fn steering_an_awake_body_rebuilds_no_solver_graph_and_changes_no_bit() {
    let rebuilds = |world: &World| {
        serde_json::to_value(&world.islands).unwrap()["active_set_epoch"]
            .as_u64()
            .unwrap()
    };
    let mut alone = World::new();
    // On a mesh, rapier rebuilds it for any body that moves.
    alone.insert_collider(slab(30.0, 0.5), None).unwrap();
    let add_box = |index: u8| {
        let body = dynamic_at(0.3 * f32::from(index % 3), 1.0 + f32::from(index)).can_sleep(false);
        alone.insert(body, slab(0.4, 0.3)).unwrap().0
    };
    let boxes = Vec::from_iter((0..8).map(add_box));
    alone.step();
    let mut steered = alone.clone();
    for _ in 0..90 {
        for &body in &boxes {
            let velocity = steered[body].linvel();
            steered[body].set_linvel(Vector::NEG_Y, true);
            steered[body].set_linvel(velocity, true);
        }
        alone.step();
        steered.step();
    }
    assert_same(&alone, &steered);
    assert_eq!(rebuilds(&alone), rebuilds(&steered));

    steered[boxes[0]].set_translation(at(0.0, 20.0), true);
    alone.step();
    steered.step();
    assert!(rebuilds(&alone) < rebuilds(&steered));
}
