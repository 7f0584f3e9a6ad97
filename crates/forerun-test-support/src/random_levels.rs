//! Small random levels with all that can tie one thrown body to the rest of a world.

use forerun::Rng;

use super::*;

/// Where the bodies are that no throw can reach.
const FAR_AWAY: f32 = 300.0;

/// A level around `origin`, about 16 m across, with its ground at about that height.
pub fn random_level_at(origin: Vector, machines: u64, rng: &mut Rng) -> World {
    let mut world = World::new();
    world.set_plain_rapier(rng.chance(0.4));
    let spent = add_bodies_to_remove(&mut world, rng);
    add_ground(&mut world, rng);
    (0..rng.below(3) * 4).for_each(|_| _ = resist(&mut world, rng));
    (0..rng.below(14)).for_each(|_| add_obstacle(&mut world, rng));
    add_far_bodies(&mut world, rng);
    if rng.chance(0.05) {
        anchor_a_multibody(&mut world);
    }
    (0..[0, 0, 1, 2, 4][rng.below(5)]).for_each(|_| add_movable(&mut world, rng));
    (0..machines).for_each(|_| add_machine(&mut world, rng));
    if origin != Vector::ZERO {
        shift(&mut world, origin);
    }
    choose_settings(&mut world, rng);
    step(&mut world, [0, 1, 3, 45, 100][rng.below(5)]);
    for body in spent {
        world.remove_body(body);
    }
    if rng.chance(0.3) {
        edit_fixed(&mut world, rng);
    }
    step(&mut world, rng.below(3) as u32);
    world
}

/// A body about to be thrown into a level around the origin.
pub fn random_throw(rng: &mut Rng) -> (RigidBodyBuilder, ColliderBuilder) {
    let speed = [1.0, 5.0, 12.0, 40.0][rng.below(4)];
    let most_spin = [0.0, 4.0, 40.0][rng.below(3)];
    let body = RigidBodyBuilder::dynamic()
        .translation(on_the_ground(rng, 5.0) + Vector::Y * rng.range(0.7..3.0))
        .rotation(random_spin(rng, 3.0))
        .linvel(random_vector(rng, speed))
        .angvel(random_spin(rng, most_spin))
        .linear_damping(rng.range(0.0..0.5))
        .angular_damping(rng.range(0.0..4.0))
        .ccd_enabled(rng.chance(0.5))
        .soft_ccd_prediction(if rng.chance(0.1) { 1.0 } else { 0.0 })
        .additional_solver_iterations(if rng.chance(0.05) { 2 } else { 0 });
    let shape = match rng.below(10) {
        0..3 => SharedShape::ball(rng.range(0.05..0.4)),
        3 => slab(rng.range(0.1..0.4), 0.1).shape,
        4 => SharedShape::capsule_y(0.6, 0.05),
        5 => [compound_with(SharedShape::ball(0.2)), mesh()][rng.below(2)].clone(),
        _ => any_convex(rng),
    };
    (
        body,
        with_random_surface(shape, rng).mass(rng.range(0.2..3.0)),
    )
}

fn any_convex(rng: &mut Rng) -> SharedShape {
    pick(rng, convex_shapes().into_iter()).unwrap()
}

fn with_random_surface(shape: SharedShape, rng: &mut Rng) -> ColliderBuilder {
    let collider = ColliderBuilder::new(shape)
        .friction(rng.range(0.0..1.0))
        .restitution(rng.range(-0.5..0.9).max(0.0));
    match rng.below(20) {
        0 => collider.contact_skin(0.03),
        1 => collider.active_events(ActiveEvents::CONTACT_FORCE_EVENTS),
        _ => collider,
    }
}

fn on_the_ground(rng: &mut Rng, reach: f32) -> Vector {
    random_vector(rng, reach) * (Vector::ONE - Vector::Y)
}

fn random_spin(rng: &mut Rng, most: f32) -> AngVector {
    any_spin([(); 3].map(|()| rng.range(-1.0..1.0) * most))
}

/// Removing these leaves free slots below the ground's, and solver colours that stay taken.
fn add_bodies_to_remove(world: &mut World, rng: &mut Rng) -> Vec<RigidBodyHandle> {
    let count = rng.below(3) * rng.below(2);
    (0..count)
        .map(|index| add_ball(world, index as f32 * 2.0, 0.4))
        .collect()
}

fn add_fixed(world: &mut World, rng: &mut Rng, collider: ColliderBuilder, shared: RigidBodyHandle) {
    let parent = match rng.below(4) {
        0 => None,
        1 => Some(shared),
        _ => Some(world.insert_body(RigidBodyBuilder::fixed()).unwrap()),
    };
    world.insert_collider(collider, parent).unwrap();
}

fn add_ground(world: &mut World, rng: &mut Rng) {
    let shared = world.insert_body(RigidBodyBuilder::fixed()).unwrap();
    let (height, phase) = (rng.range(0.02..0.3), rng.range(0.0..6.0));
    let bumps =
        |x: f32, z: f32| height * forerun::math::sin(x + phase) * forerun::math::cos(0.7 * z);
    let [mesh, field] = hills(bumps);
    let pieces = match rng.below(6) {
        0 => vec![(slab(12.0, 0.5).shape, at(0.0, -0.5))],
        1 | 2 => vec![(mesh, Vector::ZERO)],
        3 => vec![(field, Vector::ZERO)],
        4 => vec![(SharedShape::halfspace(Vector::Y), Vector::ZERO)],
        _ => (-5..=5)
            .map(|tile| (tile_shape(), at(tile as f32 * 1.5, -0.5)))
            .collect(),
    };
    for (shape, place) in pieces {
        let collider = with_random_surface(shape, rng).translation(place);
        add_fixed(world, rng, collider, shared);
    }
    for axis in Vector::AXES.into_iter().filter(|&axis| axis != Vector::Y) {
        for side in [-7.0, 7.0] {
            let half_size = (Vector::ONE - axis) * 8.0 + axis * 0.2;
            let wall = with_random_surface(SharedShape::new(Cuboid::new(half_size)), rng);
            add_fixed(world, rng, wall.translation(axis * side), shared);
        }
    }
}

fn tile_shape() -> SharedShape {
    let half_size = at(0.75, 0.5) + (Vector::ONE - at(1.0, 1.0)) * 8.0;
    SharedShape::new(Cuboid::new(half_size))
}

fn add_obstacle(world: &mut World, rng: &mut Rng) {
    let shape = match rng.below(8) {
        0 => compound_with(any_convex(rng)),
        1 => mesh(),
        _ => any_convex(rng),
    };
    let collider = with_random_surface(shape, rng)
        .translation(on_the_ground(rng, 6.0) + Vector::Y * rng.range(0.0..1.5))
        .rotation(random_spin(rng, 3.0));
    let no_one = InteractionGroups::none();
    let collider = match rng.below(12) {
        0..3 => collider.sensor(true),
        3 => collider.collision_groups(no_one),
        4 => collider.solver_groups(no_one),
        _ => collider,
    };
    let shared = world
        .rigid_bodies()
        .find(|(_, body)| body.is_fixed())
        .unwrap()
        .0;
    add_fixed(world, rng, collider, shared);
}

fn add_movable(world: &mut World, rng: &mut Rng) {
    let place = on_the_ground(rng, 6.0) + Vector::Y * rng.range(0.8..2.0);
    let kinematic = RigidBodyBuilder::kinematic_velocity_based().translation(place);
    let dynamic = RigidBodyBuilder::dynamic().translation(place);
    let body = match rng.below(10) {
        0 | 1 => kinematic.linvel(random_vector(rng, 3.0)),
        2 => kinematic.angvel(random_spin(rng, 4.0)),
        3 => RigidBodyBuilder::kinematic_position_based().translation(place),
        4 | 5 => dynamic.gravity_scale(0.0).sleeping(true),
        6 => dynamic.translation(place + Vector::Y * rng.range(1.0..20.0)),
        7 => dynamic.linvel(random_vector(rng, 6.0)),
        _ => dynamic.angular_damping(5.0),
    };
    let shape = match rng.below(4) {
        0 => slab(rng.range(0.5..2.0), 0.1).shape,
        _ => any_convex(rng),
    };
    let collider = with_random_surface(shape, rng)
        .mass(rng.range(0.5..8.0))
        .sensor(rng.chance(0.1));
    let (body, _) = world.insert(body, collider).unwrap();
    if world[body].is_dynamic() && rng.chance(0.15) {
        let arm = at(rng.range(-1.0..1.0), 1.0);
        let post = RigidBodyBuilder::fixed().translation(world[body].translation() + arm);
        let post = world.insert_body(post).unwrap();
        let joint = hinge().local_anchor2(arm);
        world.insert_impulse_joint(post, body, joint).unwrap();
    }
}

/// A paddle, a piston or a body on a spring, held by a post or by a loose body.
fn add_machine(world: &mut World, rng: &mut Rng) {
    let place = on_the_ground(rng, 6.0) + Vector::Y * rng.range(0.5..3.0);
    let holder = if rng.chance(0.7) {
        let post = RigidBodyBuilder::fixed().translation(place);
        world.insert_body(post).unwrap()
    } else {
        let base = RigidBodyBuilder::dynamic().translation(place);
        let collider = with_random_surface(any_convex(rng), rng).mass(rng.range(0.5..8.0));
        world.insert(base, collider).unwrap().0
    };
    let arm = at(rng.range(-1.5..1.5), 0.0);
    let part = RigidBodyBuilder::dynamic()
        .translation(place + arm)
        .gravity_scale(f32::from(rng.chance(0.7)));
    let shape = [slab(rng.range(0.3..1.5), 0.1).shape, any_convex(rng)][rng.below(2)].clone();
    let collider = with_random_surface(shape, rng).mass(rng.range(0.5..8.0));
    let (part, _) = world.insert(part, collider).unwrap();
    if rng.chance(0.2) {
        let spring = SpringJointBuilder::new(rng.range(0.0..3.0), rng.range(5.0..300.0), 0.5);
        world.insert_impulse_joint(holder, part, spring).unwrap();
        return;
    }
    let mut joint = random_motor(rng);
    joint.set_local_anchor2(-arm).set_contacts_enabled(false);
    if rng.chance(0.2) {
        world.insert_multibody_joint(holder, part, joint).unwrap();
    } else {
        world.insert_impulse_joint(holder, part, joint).unwrap();
    }
}

/// A hinge or a slider that is driven at a speed, or to a position.
fn random_motor(rng: &mut Rng) -> GenericJoint {
    let (mut joint, axis): (GenericJoint, _) = if rng.chance(0.5) {
        (hinge().into(), JointAxis::AngX)
    } else {
        let direction = Vector::AXES[rng.below(DIM)];
        (
            PrismaticJointBuilder::new(direction).into(),
            JointAxis::LinX,
        )
    };
    let (target, gain) = (rng.range(-1.0..1.0), [2.0, 30.0, 500.0][rng.below(3)]);
    if rng.chance(0.5) {
        joint.set_motor_velocity(axis, 8.0 * target, gain);
    } else {
        joint.set_motor_position(axis, 3.0 * target, gain, rng.range(0.0..5.0));
    }
    if rng.chance(0.3) {
        joint.set_motor_model(axis, MotorModel::ForceBased);
    }
    if rng.chance(0.3) {
        joint.set_motor_max_force(axis, rng.range(5.0..100.0));
    }
    joint
}

fn shift(world: &mut World, offset: Vector) {
    for (_, body) in world.rigid_bodies_mut() {
        body.set_translation(body.translation() + offset, false);
    }
    for (_, collider) in world.all_colliders_mut() {
        if collider.parent().is_none() {
            collider.set_translation(collider.translation() + offset);
        }
    }
}

/// Bodies that share nothing with a throw but rapier's solver.
fn add_far_bodies(world: &mut World, rng: &mut Rng) {
    // Crowds are rare, as each takes as long as dozens of other levels.
    match rng.below(120) {
        0 => add_crowd(world, 0.5),
        1 => add_crowd(world, rng.range(1.0..4.0)),
        2 => add_sleeping_crowd(world),
        3..20 => add_rockers(world, rng),
        20..28 => add_pendulum(world, rng.below(2) * 3),
        28..36 => add_unreachable_walls(world),
        _ => {}
    }
}

fn add_far_floor(world: &mut World) {
    world
        .insert(fixed_at(FAR_AWAY + 100.0, -0.5), slab(120.0, 0.5))
        .unwrap();
}

/// Enough balls that never sleep to fill a solver colour, once they have fallen from `height`.
pub fn add_crowd(world: &mut World, height: f32) {
    add_far_floor(world);
    for index in 0..130 {
        let body = dynamic_at(FAR_AWAY + index as f32 * 1.5, height).can_sleep(false);
        world.insert(body, ColliderBuilder::ball(0.5)).unwrap();
    }
}

/// A row of balls that touch and sleep, and one that rolls into them within a second.
pub fn add_sleeping_crowd(world: &mut World) {
    add_far_floor(world);
    let row: Vec<_> = (0..130)
        .map(|index| add_ball(world, FAR_AWAY + index as f32, 0.5))
        .collect();
    world.step();
    row.into_iter().for_each(|ball| world[ball].sleep());
    let rolling = dynamic_at(FAR_AWAY - 4.0, 0.5).linvel(at(4.0, 0.0));
    world.insert(rolling, ColliderBuilder::ball(0.5)).unwrap();
}

/// Planks that each lie on several faces of a mesh.
fn add_rockers(world: &mut World, rng: &mut Rng) {
    let [ridges, _] = hills(|x, z| 0.1 * forerun::math::sin(2.0 * x) * forerun::math::cos(2.0 * z));
    world
        .insert(fixed_at(FAR_AWAY, 0.0), ColliderBuilder::new(ridges))
        .unwrap();
    for index in 0..rng.below(7) + 1 {
        let body = dynamic_at(FAR_AWAY + index as f32 * 2.1 - 6.5, 0.3).can_sleep(false);
        world.insert(body, slab(1.0, 0.1)).unwrap();
    }
}

/// A multibody, whose link asks for `extra_iterations`.
pub fn add_pendulum(world: &mut World, extra_iterations: usize) {
    let pivot = world.insert_body(fixed_at(FAR_AWAY, 5.0)).unwrap();
    let bob = dynamic_at(FAR_AWAY + 1.0, 5.0).additional_solver_iterations(extra_iterations);
    let (bob, _) = world.insert(bob, ColliderBuilder::ball(0.2)).unwrap();
    world
        .insert_multibody_joint(pivot, bob, hinge().local_anchor2(at(-1.0, 0.0)))
        .unwrap();
}

/// Makes the first fixed body that has a collider the root of a far multibody.
pub fn anchor_a_multibody(world: &mut World) {
    let is_solid = |body: &RigidBody| body.is_fixed() && !body.colliders().is_empty();
    let Some((root, _)) = world.rigid_bodies().find(|(_, body)| is_solid(body)) else {
        return;
    };
    let link = add_ball(world, FAR_AWAY, 50.0);
    let joint = hinge().local_anchor1(at(FAR_AWAY, 50.0));
    world.insert_multibody_joint(root, link, joint).unwrap();
}

/// So many that CCD takes its targets from the broad phase's tree.
fn add_unreachable_walls(world: &mut World) {
    for index in 0..520 {
        let wall = slab(0.2, 1.0).translation(at(FAR_AWAY + index as f32, 0.0));
        world.insert_collider(wall, None).unwrap();
    }
}

fn choose_settings(world: &mut World, rng: &mut Rng) {
    world
        .set_timestep(1.0 / 60.0, [1, 1, 1, 2, 3][rng.below(5)])
        .unwrap();
    let mut parameters = world.integration_parameters;
    match rng.below(25) {
        0 => parameters.max_ccd_substeps = 0,
        1 => parameters.max_ccd_substeps = 3,
        2 => parameters.contact_recycling = false,
        3 => parameters.contact_clustering = false,
        4 => parameters.num_solver_iterations = 2,
        5 => parameters.length_unit = 3.0,
        _ => {}
    }
    world.set_integration_parameters(parameters).unwrap();
}

/// What leaves a collider with another box in the broad phase than a new one has.
fn edit_fixed(world: &mut World, rng: &mut Rng) {
    let fixed: Vec<_> = world
        .rigid_bodies()
        .filter(|(_, body)| body.is_fixed())
        .map(|(body, _)| body)
        .collect();
    for body in fixed.into_iter().take(8) {
        let place = world[body].translation() + random_vector(rng, 0.05);
        world[body].set_translation(place, true);
    }
    if let Some(body) = pick_body(world, rng)
        && world.multibody_joints.rigid_body_link(body).is_none()
    {
        match rng.below(3) {
            0 => world[body].set_body_type(RigidBodyType::Fixed, true),
            1 => world[body].set_enabled(false),
            _ => {}
        }
    }
}
