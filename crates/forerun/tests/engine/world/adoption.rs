//! Worlds that plain rapier built.

use forerun::{Rng, checksum, save};

use super::*;

/// A rapier world with a floor whose top is at y = 0, and no events.
fn plain_floor() -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    physics.insert(fixed_at(0.0, -0.5), slab(50.0, 0.5));
    physics
}

/// An edit through rapier's own API.
fn plain_edit(physics: &mut PhysicsWorld, rng: &mut Rng) {
    let bodies: Vec<_> = physics
        .rigid_bodies()
        .skip(1)
        .map(|(body, _)| body)
        .collect();
    let joints: Vec<_> = physics.impulse_joints().map(|(joint, _)| joint).collect();
    let old = bodies.get(rng.below(bodies.len())).copied();
    let joint = joints.get(rng.below(joints.len())).copied();
    let place = at(rng.range(-3.0..3.0), rng.range(0.5..4.0));
    match (rng.below(10), old, joint) {
        (0, Some(old), _) => _ = physics.remove_body(old),
        (1, Some(old), _) => physics.bodies[old].apply_impulse(place, true),
        (2, _, Some(joint)) => _ = physics.remove_impulse_joint(joint),
        (3, _, Some(joint)) => {
            let joint = &mut physics.impulse_joints.get_mut(joint, true).unwrap().data;
            joint.set_motor_velocity(JointAxis::AngX, place.x, 5.0);
            joint.set_enabled(rng.chance(0.7));
        }
        (kind, old, _) => {
            let shape = if rng.chance(0.5) {
                ColliderBuilder::ball(0.4)
            } else {
                slab(0.4, 0.3)
            };
            let body = dynamic_at(place.x, place.y).ccd_enabled(rng.chance(0.2));
            let (new, _) = physics.insert(body, shape);
            let Some(old) = old else { return };
            let hinge = hinge().local_anchor2(physics.bodies[old].translation() - place);
            match kind {
                4 | 5 => _ = physics.insert_impulse_joint(old, new, hinge),
                6 => _ = physics.insert_multibody_joint(old, new, hinge),
                _ => {}
            }
        }
    }
}

/// A random heap can blow up in rapier itself, and forerun would then take its multibody apart.
fn steps_soundly(physics: &mut PhysicsWorld) -> bool {
    physics.step();
    physics.quarantine().is_empty()
}

fn motion(physics: &PhysicsWorld) -> u64 {
    let bodies = physics.rigid_bodies();
    let states =
        bodies.map(|(handle, body)| (handle, body.position(), body.vels(), body.is_sleeping()));
    checksum(&states.collect::<Vec<_>>()).unwrap()
}

fn hits(world: &mut World, body: RigidBodyHandle, ticks: u32) -> Vec<Event> {
    let mut hits = Vec::new();
    for _ in 0..ticks {
        world.step();
        hits.extend(world.events().iter().filter(|event| event.is_hit(body)));
    }
    hits
}

#[test]
fn an_adopted_world_moves_as_in_rapier_and_forks_and_saves() {
    for_each_seed(12, |rng| {
        let mut plain = plain_floor();
        (0..14).for_each(|_| plain_edit(&mut plain, rng));
        for _ in 0..[0, 1, 30, 150][rng.below(4)] {
            if !steps_soundly(&mut plain) {
                return;
            }
        }
        (0..rng.below(4)).for_each(|_| plain_edit(&mut plain, rng));

        let mut world = World::copy_from_rapier(&plain).unwrap();
        let future = world.fork().run(60).unwrap();
        assert_comes_true(&future, &mut world.clone());
        for tick in 0..60 {
            if !steps_soundly(&mut plain) {
                return;
            }
            world.step();
            assert_eq!(motion(&plain), motion(&world), "tick {tick}");
            if tick % 30 == 0 {
                world = reloaded(&world);
            }
        }
        let next_handles = plain.insert(dynamic_at(0.0, 9.0), slab(0.5, 0.5));
        assert_eq!(
            world.insert(dynamic_at(0.0, 9.0), slab(0.5, 0.5)),
            Ok(next_handles)
        );
    });
}

#[test]
fn dropping_a_motor_on_a_locked_axis_changes_no_motion() {
    let mut plain = plain_floor();
    let [first, second] =
        [0.0, 2.0].map(|x| plain.insert(dynamic_at(x, 1.0 + x), slab(0.5, 0.5)).0);
    let mut joint: GenericJoint = hinge().local_anchor1(at(2.0, 2.0)).into();
    joint.set_motor_velocity(JointAxis::LinX, 1.0, 5.0);
    let joint = plain.insert_impulse_joint(first, second, joint);
    let mut world = World::copy_from_rapier(&plain).unwrap();
    (0..60).for_each(|_| plain.step());
    step(&mut world, 60);
    assert!(world[joint].data.motor_axes.is_empty());
    assert_eq!(motion(&plain), motion(&world));
}

#[test]
fn a_landing_is_one_hit_whenever_the_world_is_adopted() {
    const TICKS: u32 = 40;
    // Slow, so that it is close for several ticks before it touches.
    let body = || {
        dynamic_at(0.0, 0.56)
            .gravity_scale(0.0)
            .linvel(at(0.0, -0.3))
    };
    let mut native = uncorrected(floor());
    let (ball, _) = native.insert(body(), ColliderBuilder::ball(0.5)).unwrap();
    let mut plain = plain_floor();
    plain.insert(body(), ColliderBuilder::ball(0.5));
    let mut counts = Vec::new();
    for tick in 0..TICKS {
        let mut adopted = World::copy_from_rapier(&plain).unwrap();
        let expected = hits(&mut native.clone(), ball, TICKS);
        assert_eq!(
            hits(&mut adopted, ball, TICKS),
            expected,
            "adopted at tick {tick}"
        );
        counts.push(expected.len());
        plain.step();
        native.step();
    }
    counts.dedup();
    assert_eq!(counts, [1, 0]);
}

#[test]
fn a_save_waits_for_the_step_after_rapier_had_the_sets() {
    let mut world = World::from_rapier(plain_floor()).unwrap();
    for _ in 0..2 {
        let refusal = save(&world).unwrap_err().to_string();
        assert!(refusal.contains("step once first"), "{refusal}");
        world.step();
        assert_continue_equally(reloaded(&world), world.clone(), 2);
        world.sets_mut();
    }
}

#[test]
fn edits_through_the_sets_are_guarded() {
    let mut world = floor();
    let [first, second, third] = [0.0, 2.0, 9.0].map(|x| add_box(&mut world, x, 0.5));
    let rope = RopeJointBuilder::new(3.0);
    let joint = world.insert_impulse_joint(first, second, rope).unwrap();
    step(&mut world, 5);
    let sets = world.sets_mut();
    sets.bodies[third].set_linear_damping(-1.0);
    let rope = &mut sets.impulse_joints.get_mut(joint, true).unwrap().data;
    rope.set_local_anchor1(Vector::NAN);
    world.step();
    assert!(world.events().contains(&Event::BodyDisabled(third)));
    assert!(world.events().contains(&Event::ImpulseJointDisabled(joint)));
    assert!(world[first].is_enabled() && world[second].is_enabled());
}

#[test]
fn bad_contents_are_refused_with_the_body_and_the_cause() {
    type Spoil = fn(&mut PhysicsWorld, RigidBodyHandle, RigidBodyHandle);
    let cases: [(&str, Spoil); 10] = [
        ("pose and velocity", |physics, _, body| {
            physics.bodies[body].set_linvel(Vector::NAN, true)
        }),
        ("size", |physics, _, body| {
            _ = physics.insert_collider(slab(0.0, 1.0), Some(body))
        }),
        ("voxels", |physics, _, body| {
            let grid = ColliderBuilder::voxels(Vector::ONE, &[IVector::ZERO]);
            physics.insert_collider(grid, Some(body));
            physics.insert_collider(ColliderBuilder::ball(1.0), None);
        }),
        ("limits", |physics, other, body| {
            _ = physics.insert_impulse_joint(other, body, hinge().limits([1.0, 0.0]))
        }),
        ("limits", |physics, other, body| {
            _ = physics.insert_multibody_joint(other, body, hinge().limits([1.0, 0.0]))
        }),
        ("must be dynamic", |physics, other, body| {
            physics.insert_multibody_joint(other, body, hinge());
            physics.bodies[body].set_body_type(RigidBodyType::Fixed, true);
        }),
        ("position and velocity", |physics, other, body| {
            let joint = physics
                .insert_multibody_joint(other, body, hinge())
                .unwrap();
            let (multibody, _) = physics.multibody_joints.get_mut(joint).unwrap();
            multibody.generalized_velocity_mut()[SPATIAL_DIM] = f32::NAN;
        }),
        ("springs", |physics, other, body| {
            let joint = physics.insert_multibody_joint(other, body, hinge());
            let (multibody, link) = physics.multibody_joints.get_mut(joint.unwrap()).unwrap();
            let joint = &mut multibody.link_mut(link).unwrap().joint;
            joint.set_spring(DIM, f32::NAN, 0.0);
        }),
        // What belongs to no one link is reported under the root.
        ("damping", |physics, other, body| {
            let joint = physics.insert_multibody_joint(body, other, hinge());
            let (multibody, _) = physics.multibody_joints.get_mut(joint.unwrap()).unwrap();
            multibody.damping_mut().fill(f32::NAN);
        }),
        ("not in this world", |physics, _, body| {
            physics.insert_impulse_joint(RigidBodyHandle::from_raw_parts(9, 9), body, hinge());
        }),
    ];
    for (expected, spoil) in cases {
        let mut physics = plain_floor();
        let [other, spoiled] =
            [0.0, 2.0].map(|x| physics.insert(dynamic_at(x, 1.0), slab(0.5, 0.5)).0);
        spoil(&mut physics, other, spoiled);
        let error = World::from_rapier(physics).unwrap_err();
        assert!(
            matches!(error, WorldError::InvalidBody { body, .. } if body == spoiled),
            "{error}"
        );
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_bad_soft_body_is_refused_under_its_root_body() {
    type Spoil = fn(&mut SoftBodyBuilder);
    let cases: [(&str, Spoil); 3] = [
        ("radius", |soft| soft.particle_radius = -1.0),
        ("iterations", |soft| {
            soft.particle_settings.additional_solver_iterations = 1 << 30
        }),
        ("young_modulus", |soft| {
            soft.material.young_modulus = f32::NAN
        }),
    ];
    for (expected, spoil) in cases {
        let (mut physics, mut builder) = (plain_floor(), jelly(at(0.0, 1.0)));
        spoil(&mut builder);
        let soft = physics.insert_soft_body(builder);
        let root = physics.soft_bodies[soft].root_body();
        let error = World::from_rapier(physics).unwrap_err();
        assert!(matches!(error, WorldError::InvalidBody { body, .. } if body == root));
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_dispatcher_of_the_games_own_is_not_kept() {
    use super::rapier::parry::query::{DefaultQueryDispatcher, QueryDispatcher};

    let mut physics = plain_floor();
    let chain = DefaultQueryDispatcher.chain(DefaultQueryDispatcher);
    physics.narrow_phase.set_query_dispatcher(chain);
    let world = World::copy_from_rapier(&physics).unwrap();
    let [ours, theirs] = [&*world, &physics].map(|one| one.narrow_phase.query_dispatcher());
    assert!(!std::ptr::addr_eq(ours, theirs));
}

#[test]
fn the_sets_let_a_joint_be_edited_without_waking_its_bodies() {
    let mut world = floor();
    let [first, second] = [0.0, 2.0].map(|x| add_box(&mut world, x, 0.5));
    let rope = RopeJointBuilder::new(3.0);
    let joint = world.insert_impulse_joint(first, second, rope).unwrap();
    step(&mut world, 120);
    let edited = world.sets_mut().impulse_joints.get_mut(joint, false);
    edited.unwrap().data.user_data = 7;
    world.step();
    assert!(world[first].is_sleeping() && world[second].is_sleeping());
    assert_eq!(reloaded(&world)[joint].data.user_data, 7);
}

#[test]
fn the_sets_let_a_multibody_be_posed_before_the_step() {
    let mut world = World::new();
    let post = world.insert_body(fixed_at(0.0, 0.0)).unwrap();
    let arm = add_box(&mut world, 2.0, 0.0);
    let shoulder = hinge().local_anchor2(at(-2.0, 0.0));
    let joint = world.insert_multibody_joint(post, arm, shoulder).unwrap();
    world[joint].apply_displacement(&[std::f32::consts::FRAC_PI_2]);
    let sets = world.sets_mut();
    let (multibody, _) = sets.multibody_joints.get_mut(joint).unwrap();
    multibody.forward_kinematics(sets.bodies, true);
    multibody.update_rigid_bodies(sets.bodies, true);
    assert!(world[arm].translation().distance(at(0.0, 2.0)) < 1e-4);
    world.step();
    assert_continue_equally(reloaded(&world), world, 5);
}

#[test]
fn a_bad_setting_or_a_bad_collider_with_no_body_is_named() {
    let mut physics = plain_floor();
    let wall = physics.insert_collider(slab(1.0, 1.0).friction(-1.0), None);
    let error = World::copy_from_rapier(&physics).unwrap_err();
    assert!(matches!(error, WorldError::InvalidCollider { collider, .. } if collider == wall));
    physics.colliders[wall].set_enabled(false);
    assert!(World::copy_from_rapier(&physics).is_ok());
    physics.integration_parameters.dt = 0.0;
    let error = World::from_rapier(physics).unwrap_err();
    assert!(error.to_string().starts_with("dt"), "{error}");
}

#[test]
fn new_islands_or_new_phases_do_only_for_sets_that_were_never_stepped() {
    let (mut physics, new) = (plain_floor(), PhysicsWorld::new());
    physics.insert(dynamic_at(0.0, 0.5), slab(0.5, 0.5));
    let errors = |physics: &PhysicsWorld| {
        let sets = RapierSets::from(physics);
        [
            RapierSets {
                islands: &new.islands,
                ..sets
            },
            RapierSets {
                broad_phase: &new.broad_phase,
                ..sets
            },
            RapierSets {
                narrow_phase: &new.narrow_phase,
                ..sets
            },
        ]
        .map(|sets| {
            World::copy_from_rapier(sets)
                .err()
                .map(|error| error.to_string())
        })
    };
    assert_eq!(errors(&physics), [None, None, None]);
    physics.step();
    let [islands, broad_phase, narrow_phase] = errors(&physics).map(Option::unwrap);
    assert!(islands.starts_with("the islands") && broad_phase.starts_with("the broad phase"));
    assert!(narrow_phase.starts_with("the narrow phase"));
}

#[test]
fn the_phases_of_a_random_game_are_never_taken_for_anothers() {
    for_each_seed(4, |rng| {
        let mut world = random_world(rng);
        for _ in 0..40 {
            while rng.chance(0.6) {
                random_edit(&mut world, rng);
            }
            if let Err(error) = World::copy_from_rapier(&*world) {
                assert!(!error.to_string().starts_with("the narrow phase"));
            }
            world.step();
        }
    });
}

#[test]
fn an_adopted_soft_body_moves_as_in_rapier_and_can_be_saved() {
    let mut plain = plain_floor();
    let rope = plain.insert_soft_body(SoftBodyBuilder::rope(at(0.0, 0.4), at(2.0, 1.0), 8));
    (0..20).for_each(|_| plain.step());
    let mut world = World::copy_from_rapier(&plain).unwrap();
    for _ in 0..40 {
        plain.step();
        world.step();
    }
    let positions = |physics: &PhysicsWorld| {
        physics.soft_bodies[rope]
            .particle_positions()
            .collect::<Vec<_>>()
    };
    assert_eq!(positions(&world), positions(&plain));
    world.prepare_to_save();
    assert_continue_equally(reloaded(&world), world, 30);
}

#[cfg(feature = "debug-render")]
#[test]
fn rapiers_debug_renderer_draws_a_world() {
    struct LineCount(u32);
    impl DebugRenderBackend for LineCount {
        fn draw_line(&mut self, _: DebugRenderObject, _: Vector, _: Vector, _: [f32; 4]) {
            self.0 += 1;
        }
    }
    let mut lines = LineCount(0);
    floor().debug_render(&mut DebugRenderPipeline::default(), &mut lines);
    assert!(lines.0 >= 4);
}
