//! Seeded edits of every kind, valid or not, for property tests.

use forerun::Rng;

use super::scenes::*;
use super::*;

const MAX_BODIES: usize = 30;

/// A floor with a heap of jointed things on it. No step has been taken.
pub fn random_world(rng: &mut Rng) -> World {
    let mut world = floor();
    *world.rng_mut() = Rng::new(rng.next_u64());
    world.set_plain_rapier(rng.chance(0.3));
    // These go in first, as a plain world with a ball would refuse them.
    if rng.chance(0.3) {
        let ground = voxel_floor().translation(at(0.0, 0.1));
        world.insert_collider(ground, None).unwrap();
    }
    (0..10).for_each(|_| _ = add_something(&mut world, rng));
    (0..6).for_each(|_| _ = edit_joints(&mut world, rng));
    world
}

/// Makes one edit that depends only on the world and `rng`. It may be refused.
pub fn random_edit(world: &mut World, rng: &mut Rng) {
    match rng.below(20) {
        0..3 => add_something(world, rng),
        3..9 => edit_body(world, rng),
        9..12 => edit_collider(world, rng),
        12..19 => edit_joints(world, rng),
        _ => edit_settings(world, rng),
    };
}

pub(super) fn pick<T>(rng: &mut Rng, items: impl Iterator<Item = T>) -> Option<T> {
    let items: Vec<T> = items.collect();
    let index = rng.below(items.len());
    items.into_iter().nth(index)
}

/// Any body but the floor.
pub(super) fn pick_body(world: &World, rng: &mut Rng) -> Option<RigidBodyHandle> {
    pick(rng, world.rigid_bodies().skip(1).map(|(handle, _)| handle))
}

pub fn random_vector(rng: &mut Rng, reach: f32) -> Vector {
    Vector::from_array(std::array::from_fn(|_| rng.range(-reach..reach)))
}

pub(super) fn random_place(rng: &mut Rng) -> Vector {
    at(rng.range(-4.0..4.0), rng.range(0.8..4.0)) + random_vector(rng, 0.2)
}

fn random_collider(rng: &mut Rng) -> ColliderBuilder {
    let size = rng.range(0.2..0.6);
    let collider = match rng.below(11) {
        0 | 1 => ColliderBuilder::ball(size),
        2 => ColliderBuilder::capsule_y(size, 0.2),
        3 => ColliderBuilder::compound(vec![
            (
                Pose::from_translation(at(size, 0.0)),
                SharedShape::ball(0.2),
            ),
            (Pose::IDENTITY, slab(size, 0.2).shape),
        ]),
        4 | 5 => ColliderBuilder::new(pick(rng, convex_shapes().into_iter()).unwrap()),
        6 | 7 => ColliderBuilder::new(pick(rng, ground_shapes().into_iter()).unwrap()),
        _ => slab(size, rng.range(0.2..0.6)),
    };
    let events = if rng.chance(0.2) {
        ActiveEvents::CONTACT_FORCE_EVENTS
    } else {
        ActiveEvents::empty()
    };
    collider
        .restitution(rng.range(0.0..0.6))
        .active_events(events)
        .active_hooks(ActiveHooks::from_bits_truncate(if rng.chance(0.3) {
            rng.next_u32()
        } else {
            0
        }))
}

/// Hooks of each kind, which go by the colliders' handles.
#[derive(Debug)]
pub struct ArbitraryHooks;

impl PhysicsHooks for ArbitraryHooks {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        match (pair.collider1.into_raw_parts().0 + pair.collider2.into_raw_parts().0) % 5 {
            0 => None,
            1 => Some(SolverFlags::empty()),
            _ => Some(SolverFlags::default()),
        }
    }

    fn filter_intersection_pair(&self, pair: &PairFilterContext) -> bool {
        pair.collider1.into_raw_parts().0.is_multiple_of(2)
    }

    fn modify_solver_contacts(&self, contacts: &mut ContactModificationContext) {
        contacts.update_as_oneway_platform(Vector::Y, 1.0);
    }
}

fn random_type(rng: &mut Rng) -> RigidBodyType {
    match rng.below(10) {
        0 => RigidBodyType::Fixed,
        1 => RigidBodyType::KinematicPositionBased,
        2 => RigidBodyType::KinematicVelocityBased,
        _ => RigidBodyType::Dynamic,
    }
}

fn add_something(world: &mut World, rng: &mut Rng) -> Option<()> {
    (world.bodies.len() < MAX_BODIES).then_some(())?;
    let body = RigidBodyBuilder::new(random_type(rng))
        .translation(random_place(rng))
        .ccd_enabled(rng.chance(0.3))
        .sleeping(rng.chance(0.1));
    world.insert(body, random_collider(rng)).ok().map(drop)
}

fn edit_body(world: &mut World, rng: &mut Rng) -> Option<()> {
    let handle = pick_body(world, rng)?;
    // A soft body's proxies are rapier's to move.
    if world[handle].is_soft_frame() {
        return rng.chance(0.1).then(|| _ = world.remove_body(handle));
    }
    let mut colliders = world[handle].colliders().iter();
    // Not cured: rapier leaves on a collider that was given to a disabled body, and then misses a
    // change of that body's type.
    let keeps_type =
        !world[handle].is_enabled() && colliders.any(|&collider| world[collider].is_enabled());
    let body = &mut world[handle];
    match rng.below(40) {
        0..8 => body.apply_impulse(random_vector(rng, 3.0), true),
        8..11 => body.set_linvel(random_vector(rng, 40.0), true),
        11..14 => body.set_translation(random_place(rng), rng.chance(0.8)),
        14..16 => body.add_force(random_vector(rng, 2.0), true),
        16..20 => body.sleep(),
        20..22 => world.wake_up(handle, rng.chance(0.5)),
        22..28 => body.set_enabled(rng.chance(0.6)),
        28..32 if keeps_type => {}
        28..32 => body.set_body_type(random_type(rng), true),
        32..35 => body.set_next_kinematic_translation(body.translation() + random_vector(rng, 0.1)),
        35 => body.set_linvel(Vector::NAN, true),
        36 if rng.chance(0.3) => body.add_force(Vector::INFINITY, true),
        37 if rng.chance(0.5) => {
            let awake = world
                .rigid_bodies_mut()
                .filter(|(_, body)| !body.is_sleeping());
            awake.for_each(|(_, body)| body.apply_impulse(random_vector(rng, 0.3), false));
        }
        38 if rng.chance(0.5) => {
            body.set_additional_mass(rng.range(0.0..5.0), true);
            world.recompute_mass_properties(handle).ok()?;
        }
        _ => _ = world.remove_body(handle),
    }
    Some(())
}

fn edit_collider(world: &mut World, rng: &mut Rng) -> Option<()> {
    let handle = pick(rng, world.all_colliders().skip(1).map(|(handle, _)| handle))?;
    let parent = pick_body(world, rng);
    match rng.below(12) {
        0 | 1 => {
            _ = world.insert_collider(
                random_collider(rng).translation(random_vector(rng, 0.5)),
                parent,
            )
        }
        2 | 3 => {
            _ = world.insert_collider(
                random_collider(rng)
                    .sensor(true)
                    .translation(random_place(rng)),
                None,
            )
        }
        4 | 5 => _ = world.remove_collider(handle),
        6 => world[handle].set_shape(random_collider(rng).shape),
        7 => world[handle].set_friction(rng.range(-0.1..1.0)),
        8 => world[handle].set_sensor(rng.chance(0.3)),
        9 => _ = world.set_collider_parent(handle, parent),
        10 if rng.chance(0.3) => world
            .all_colliders_mut()
            .for_each(|(_, collider)| collider.set_restitution(0.3)),
        _ => world[handle].set_enabled(rng.chance(0.6)),
    }
    Some(())
}

fn random_joint(
    world: &World,
    rng: &mut Rng,
    [first, second]: [RigidBodyHandle; 2],
) -> GenericJoint {
    let mut joint: GenericJoint = match rng.below(8) {
        0 => FixedJointBuilder::new().into(),
        1 => PrismaticJointBuilder::new(Vector::X)
            .limits([-1.0, 1.0])
            .into(),
        2 => RopeJointBuilder::new(3.0).into(),
        3 => hinge().motor_velocity(rng.range(-5.0..5.0), 10.0).into(),
        4 => hinge().motor_velocity(1.0, 10.0).limits([-1.0, 1.0]).into(),
        5 => GenericJoint::new(JointAxesMask::LIN_AXES),
        _ => hinge().into(),
    };
    // Anchored where the bodies are, so that the joint does not fling them out of the scene.
    joint.set_local_frame1(world[first].position().inv_mul(world[second].position()));
    joint
}

fn edit_joints(world: &mut World, rng: &mut Rng) -> Option<()> {
    let pair = [pick_body(world, rng)?, pick_body(world, rng)?];
    let mut joint = random_joint(world, rng, pair);
    let impulse = pick(rng, world.impulse_joints().map(|(handle, _)| handle));
    let multibody = pick(rng, world.multibody_joints().map(|(handle, ..)| handle));
    let speed = rng.range(-5.0..5.0);
    match rng.below(17) {
        0..4 => {
            joint.set_enabled(rng.chance(0.9));
            _ = world.insert_impulse_joint(pair[0], pair[1], joint);
        }
        4..7 => _ = world.insert_multibody_joint(pair[0], pair[1], joint),
        7 => _ = world.remove_impulse_joint(impulse?),
        8 => _ = world.remove_multibody_joint(multibody?),
        9 | 10 => world[impulse?].data.set_enabled(rng.chance(0.6)),
        11 | 12 => {
            _ = world[impulse?]
                .data
                .set_motor_velocity(JointAxis::AngX, speed, 10.0)
        }
        13 => edit_multibody(world, multibody?, wild_number(rng), rng),
        _ => edit_multibody(world, multibody?, rng.range(0.0..2.0), rng),
    }
    Some(())
}

fn edit_settings(world: &mut World, rng: &mut Rng) -> Option<()> {
    let parameters = IntegrationParameters {
        num_solver_iterations: 2 + rng.below(4),
        // A debug assertion in rapier fails if a body turns non-finite between two CCD substeps.
        max_ccd_substeps: rng.below(if cfg!(debug_assertions) { 2 } else { 3 }),
        warmstart_joints: rng.chance(0.5),
        ..world.integration_parameters
    };
    match rng.below(6) {
        4 => {
            world.set_plain_rapier(rng.chance(0.3));
            Some(())
        }
        5 => resist(world, rng),
        0 => world
            .set_gravity(at(0.0, -9.0) + random_vector(rng, 1.0))
            .ok(),
        1 => world.set_timestep(1.0 / 60.0, 1 + rng.below(2) as u32).ok(),
        2 => world.set_integration_parameters(parameters).ok(),
        _ => Some(_ = world.rng_mut().next_u32()),
    }
}

/// Gives any collider some resistance to rolling and spinning.
pub(super) fn resist(world: &mut World, rng: &mut Rng) -> Option<()> {
    let collider = pick(rng, world.all_colliders().map(|(handle, _)| handle))?;
    let [rolling, spinning] = [0.3, 0.1].map(|most| rng.range(0.0..most));
    world
        .set_resistance(collider, Resistance { rolling, spinning })
        .ok()
}
