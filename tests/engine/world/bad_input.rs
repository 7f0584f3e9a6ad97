//! Input that rapier accepts silently or panics on.

use super::*;

/// The error, after checking that the refused edit changed nothing.
#[track_caller]
fn refusal<T>(
    world: &mut World,
    edit: impl FnOnce(&mut World) -> Result<T, WorldError>,
) -> WorldError {
    let before = forerun::save(world).unwrap();
    let error = edit(world).err().expect("the edit is refused");
    assert!(
        forerun::save(world).unwrap() == before,
        "`{error}` changed the world"
    );
    error
}

fn stale_body(world: &mut World) -> RigidBodyHandle {
    let body = add_ball(world, 0.0, 9.0);
    world.remove_body(body);
    body
}

/// A hanging chain of four links.
fn chain(world: &mut World) -> ([RigidBodyHandle; 4], [MultibodyJointHandle; 3]) {
    let links = [0.0, 1.5, 3.0, 4.5].map(|x| add_ball(world, x, 0.5));
    let joint = hinge().local_anchor1(at(1.5, 0.0));
    (
        links,
        [0, 1, 2].map(|link| {
            world
                .insert_multibody_joint(links[link], links[link + 1], joint)
                .unwrap()
        }),
    )
}

#[test]
fn stale_handles_are_refused_and_named() {
    let mut world = floor();
    let (ball, stale) = (add_ball(&mut world, 0.0, 1.0), stale_body(&mut world));
    let collider = world[ball].colliders()[0];
    let errors = [
        refusal(&mut world, |world| {
            world.insert_impulse_joint(ball, stale, hinge())
        }),
        refusal(&mut world, |world| {
            world.insert_multibody_joint(stale, ball, hinge())
        }),
        refusal(&mut world, |world| {
            world.insert_collider(slab(1.0, 1.0), Some(stale))
        }),
        refusal(&mut world, |world| {
            world.set_collider_parent(collider, Some(stale))
        }),
    ];
    assert!(
        errors
            .iter()
            .all(|error| *error == WorldError::NoSuchBody(stale)),
        "{errors:?}"
    );
    let error = refusal(&mut world, |world| {
        world.insert_impulse_joint(ball, ball, hinge())
    });
    assert_eq!(error, WorldError::JointToItself(ball));
}

#[test]
fn removing_with_a_stale_handle_changes_nothing() {
    let mut world = floor();
    let (links, joints) = chain(&mut world);
    let impulse = world
        .insert_impulse_joint(links[0], links[3], RopeJointBuilder::new(9.0))
        .unwrap();
    let collider = world[links[3]].colliders()[0];
    let body = stale_body(&mut world);
    let remove_all = |world: &mut World| {
        [
            world.remove_impulse_joint(impulse).is_some(),
            // The second time, this handle's body is the root of the rest of the chain.
            world.remove_multibody_joint(joints[0]).is_some(),
            world.remove_collider(collider).is_some(),
            world.remove_body(body).is_some(),
        ]
    };
    assert_eq!(remove_all(&mut world), [true, true, true, false]);
    let before = forerun::save(&world).unwrap();
    assert_eq!(remove_all(&mut world), [false; 4]);
    assert!(forerun::save(&world).unwrap() == before);
}

#[test]
fn bad_colliders_are_refused_without_leaving_their_body() {
    let mut off_centre = MassProperties::from_ball(1.0, 1.0);
    off_centre.local_com = Vector::NAN;
    let hollow = ColliderBuilder::compound(vec![
        (Pose::IDENTITY, slab(1.0, 1.0).shape),
        (Pose::IDENTITY, SharedShape::ball(0.0)),
    ]);
    for (collider, name) in [
        (ColliderBuilder::ball(0.0), "size"),
        (ColliderBuilder::ball(f32::NAN), "size"),
        (slab(1.0, -1.0), "size"),
        (slab(f32::INFINITY, 1.0), "size"),
        (ColliderBuilder::capsule_y(1.0, -0.1), "size"),
        (ColliderBuilder::segment(Vector::X, Vector::X), "size"),
        (hollow, "size"),
        (ColliderBuilder::ball(1.0).density(-1.0), "density"),
        (
            ColliderBuilder::ball(1.0).mass_properties(off_centre),
            "centre of mass",
        ),
        (terrain([0.0, f32::NAN, 1.0]), "heights"),
        (ColliderBuilder::ball(1.0).mass(f32::INFINITY), "mass"),
        (ColliderBuilder::ball(1.0).friction(-1.0), "friction"),
        (ColliderBuilder::ball(1.0).translation(Vector::NAN), "pose"),
    ] {
        let error = refusal(&mut floor(), |world| {
            world.insert(dynamic_at(0.0, 1.0), collider)
        });
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn bad_bodies_joints_and_settings_are_refused_and_named() {
    let mut world = floor();
    let [first, second] = [0.0, 2.0].map(|x| add_ball(&mut world, x, 1.0));
    let no_iterations = IntegrationParameters {
        num_solver_iterations: 0,
        ..world.integration_parameters
    };
    let mut errors = vec![
        (
            refusal(&mut world, |world| {
                world.insert_body(dynamic_at(f32::NAN, 0.0))
            }),
            "pose",
        ),
        (
            refusal(&mut world, |world| {
                world.insert_body(dynamic_at(0.0, 0.0).additional_mass(-1.0))
            }),
            "mass",
        ),
        (
            refusal(&mut world, |world| {
                world.insert_impulse_joint(first, second, hinge().limits([1.0, -1.0]))
            }),
            "limits",
        ),
        (
            refusal(&mut world, |world| world.set_gravity(Vector::INFINITY)),
            "gravity",
        ),
        (
            refusal(&mut world, |world| world.set_timestep(0.1, 0)),
            "steps per tick",
        ),
        (
            refusal(&mut world, |world| {
                world.set_integration_parameters(no_iterations)
            }),
            "num_solver_iterations",
        ),
        (
            refusal(&mut world, |world| {
                world.insert_soft_body(SoftBodyBuilder::new(Vec::new()))
            }),
            "particles",
        ),
    ];
    for seconds in [0.0, -1.0, f32::INFINITY, f32::NAN] {
        errors.push((
            refusal(&mut world, |world| world.set_timestep(seconds, 1)),
            "dt",
        ));
    }
    for (error, name) in errors {
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_body_with_non_finite_state_is_disabled_and_reported_once() {
    let edits: [fn(&mut RigidBody); 3] = [
        |body| body.set_linvel(Vector::NAN, true),
        |body| body.set_translation(Vector::INFINITY, true),
        |body| body.add_force(Vector::NAN, true),
    ];
    for edit in edits {
        let mut world = floor();
        let [bad, neighbour] = [0.5, 1.5].map(|y| add_box(&mut world, 0.0, y));
        step(&mut world, 5);
        edit(&mut world[bad]);
        let future = world.fork().run(30).unwrap();
        let reports = future
            .events()
            .iter()
            .filter(|timed| matches!(timed.event, Event::BodyDisabled(_)));
        assert_eq!(
            reports
                .map(|timed| (timed.tick, timed.event))
                .collect::<Vec<_>>(),
            [(6, Event::BodyDisabled(bad))]
        );
        assert!(!future.end()[bad].is_enabled() && future.end()[neighbour].is_enabled());
    }
}

const BAD_SETTINGS: [fn(&mut RigidBody); 7] = [
    |body| body.set_gravity_scale(f32::NAN, true),
    |body| body.set_linear_damping(f32::NAN),
    |body| body.set_additional_mass(f32::NAN, true),
    |body| body.set_additional_mass(-5.0, true),
    |body| {
        let properties = MassProperties::new(Vector::NAN, 1.0, spin(1.0));
        body.set_additional_mass_properties(properties, true);
    },
    |body| body.set_additional_solver_iterations(10_001),
    |body| body.set_additional_pgs_iterations(10_001),
];

#[test]
fn bad_settings_of_a_body_or_joint_are_refused() {
    let mut world = floor();
    for edit in BAD_SETTINGS {
        let mut body = dynamic_at(0.0, 1.0).build();
        edit(&mut body);
        let error = refusal(&mut world, |world| world.insert_body(body));
        assert!(error.to_string().contains("a body's"), "{error}");
    }
    let [first, second] = [0.0, 2.0].map(|x| add_ball(&mut world, x, 1.0));
    let mut joint: GenericJoint = hinge().into();
    joint.softness.natural_frequency = f32::NAN;
    let error = refusal(&mut world, |world| {
        world.insert_impulse_joint(first, second, joint)
    });
    assert!(error.to_string().contains("softness"), "{error}");
}

#[test]
fn a_body_edited_to_bad_settings_is_disabled_and_harms_no_other() {
    for edit in BAD_SETTINGS {
        let mut world = floor();
        let (links, _) = chain(&mut world);
        let [below, above] = [0.5, 1.5].map(|y| add_box(&mut world, -3.0, y));
        world
            .insert_impulse_joint(below, above, RopeJointBuilder::new(2.0))
            .unwrap();
        step(&mut world, 5);
        for bad in [above, links[2]] {
            edit(&mut world[bad]);
            let future = world.fork().run(30).unwrap();
            let events = future.events().iter().map(|timed| timed.event);
            let reports: Vec<Event> = events
                .filter(|event| matches!(event, Event::BodyDisabled(_)))
                .collect();
            assert_eq!(reports, [Event::BodyDisabled(bad)]);
            assert_continue_equally(reloaded(&world), world.clone(), 30);
            world = future.into_end();
            assert!(!world[bad].is_enabled());
            assert!((world[below].translation().y - 0.5).abs() < 0.01);
        }
    }
}

#[test]
fn a_collider_edited_into_a_bad_one_is_disabled_and_reported() {
    let mut world = floor();
    let ball = add_ball(&mut world, 0.0, 3.0);
    let collider = world[ball].colliders()[0];
    world[collider].set_shape(SharedShape::ball(-1.0));
    world.step();
    assert_eq!(world.events(), [Event::ColliderDisabled(collider)]);
    assert!(!world[collider].is_enabled());
}

#[test]
fn a_joint_edited_into_a_bad_one_is_disabled_and_harms_no_body() {
    let edits: [fn(&mut GenericJoint); 3] = [
        |joint| _ = joint.set_motor_velocity(JointAxis::AngX, f32::NAN, 1.0),
        |joint| _ = joint.set_local_anchor1(Vector::INFINITY),
        |joint| _ = joint.set_limits(JointAxis::LinX, [1.0, -1.0]),
    ];
    for edit in edits {
        let mut world = World::new();
        let [first, second] = [0.0, 2.0].map(|x| add_ball(&mut world, x, 1.0));
        let joint = world
            .insert_impulse_joint(first, second, RopeJointBuilder::new(3.0))
            .unwrap();
        world.step();
        edit(&mut world[joint].data);
        let future = world.fork().run(30).unwrap();
        let events = future.events().iter().map(|timed| timed.event);
        assert_eq!(Vec::from_iter(events), [Event::JointDisabled(joint)]);
        assert_continue_equally(reloaded(&world), world, 30);
    }
}

#[test]
fn edits_in_a_loop_are_checked_and_one_cut_short_loses_no_earlier_edit() {
    let mut world = World::new();
    let [first, last] = [0.0, 2.0].map(|x| add_ball(&mut world, x, 1.0));
    let [bad, moved] = [first, last].map(|ball| world[ball].colliders()[0]);
    world.step();
    world[last].set_translation(at(9.0, 9.0), true);
    world[last].sleep();
    world
        .rigid_bodies_mut()
        .next()
        .unwrap()
        .1
        .set_linear_damping(-1.0);
    world
        .all_colliders_mut()
        .next()
        .unwrap()
        .1
        .set_friction(-1.0);
    assert_continue_equally(reloaded(&world), world.clone(), 5);
    world.step();
    assert_eq!(
        world.events(),
        [Event::ColliderDisabled(bad), Event::BodyDisabled(first)]
    );
    assert_eq!(world[moved].translation(), at(9.0, 9.0));
}

#[test]
fn a_joint_waits_while_either_body_is_disabled() {
    let mut world = floor();
    let post = world.insert_body(fixed_at(0.0, 3.0)).unwrap();
    let (ball, _) = world
        .insert(
            dynamic_at(0.0, 3.0).enabled(false),
            ColliderBuilder::ball(0.5),
        )
        .unwrap();
    world.step();
    let joint = world.insert_impulse_joint(post, ball, hinge()).unwrap();
    for (body, enabled, holds) in [
        (ball, false, false),
        (post, false, false),
        (post, true, false),
        (ball, true, true),
    ] {
        world[body].set_enabled(enabled);
        step(&mut world, 30);
        assert_eq!(world[joint].data.is_enabled(), holds);
    }
    assert!((world[ball].translation().y - 3.0).abs() < 0.01);
}

#[test]
fn balls_and_voxels_are_kept_apart_and_the_advised_capsule_works() {
    let cells: Vec<Vector> = (-20..20).map(|x| at(x as f32 + 0.5, -0.5)).collect();
    let voxels = || ColliderBuilder::voxels_from_points(Vector::ONE, &cells);
    let mut world = World::new();
    let ball = add_ball(&mut world, 0.0, 2.0);
    assert_eq!(
        refusal(&mut world, |world| world.insert_collider(voxels(), None)),
        WorldError::BallWithVoxels
    );
    world.remove_body(ball);
    world.insert_collider(voxels(), None).unwrap();
    let start = || {
        RigidBodyBuilder::dynamic()
            .translation(Vector::splat(0.5) + Vector::Y)
            .linvel(at(3.0, 0.0))
    };
    assert_eq!(
        refusal(&mut world, |world| world
            .insert(start(), ColliderBuilder::ball(0.5))),
        WorldError::BallWithVoxels
    );

    let (capsule, collider) = world
        .insert(start(), ColliderBuilder::capsule_y(0.0, 0.5))
        .unwrap();
    step(&mut world, 120);
    assert!((world[capsule].translation().y - 0.5).abs() < 0.05);
    world[collider].set_shape(SharedShape::ball(0.5));
    world.step();
    assert!(world.events().contains(&Event::ColliderDisabled(collider)));
}

#[test]
fn voxels_can_be_edited_beside_a_ball_that_they_got_disabled() {
    let mut world = World::new();
    let voxels = ColliderBuilder::voxels_from_points(Vector::ONE, &[at(0.5, -0.5)]);
    let ground = world.insert_collider(voxels, None).unwrap();
    let body = add_box(&mut world, 0.0, 3.0);
    let ball = world[body].colliders()[0];
    world[ball].set_shape(SharedShape::ball(0.5));
    for _ in 0..2 {
        world[ground].set_friction(0.2);
        world.step();
        assert!(world[ground].is_enabled() && !world[ball].is_enabled());
    }
    world[ball].set_enabled(true);
    world.step();
    assert_eq!(world.events(), [Event::ColliderDisabled(ball)]);
}

#[test]
fn a_ball_on_a_disabled_body_still_keeps_voxels_out() {
    let mut world = World::new();
    let ball = add_ball(&mut world, 0.0, 3.0);
    world[ball].set_enabled(false);
    world.step();
    let voxels = ColliderBuilder::voxels_from_points(Vector::ONE, &[at(0.5, -0.5)]);
    let error = refusal(&mut world, |world| world.insert_collider(voxels, None));
    assert_eq!(error, WorldError::BallWithVoxels);
}

#[test]
fn multibody_joints_that_rapier_cannot_simulate_are_refused() {
    let mut world = floor();
    let (links, _) = chain(&mut world);
    let fixed = world.insert_body(fixed_at(0.0, 5.0)).unwrap();
    for (parent, child, reason) in [
        (links[3], links[0], "loop"),
        (fixed, links[1], "parent"),
        (links[0], fixed, "dynamic"),
    ] {
        let error = refusal(&mut world, |world| {
            world.insert_multibody_joint(parent, child, hinge())
        });
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn disabling_or_fixing_a_link_is_undone_and_reported() {
    let edits: [fn(&mut RigidBody); 2] = [
        |link| link.set_enabled(false),
        |link| link.set_body_type(RigidBodyType::Fixed, true),
    ];
    for edit in edits {
        let mut world = floor();
        let (links, joints) = chain(&mut world);
        step(&mut world, 5);
        edit(&mut world[links[2]]);
        world.step();
        assert!(world.events().contains(&Event::LinkEditUndone(links[2])));
        assert!(world[links[2]].is_enabled() && world[links[2]].is_dynamic());
        assert!(
            joints
                .iter()
                .all(|&joint| world.multibody_joint(joint).is_some())
        );
    }
}

#[test]
fn removing_any_link_leaves_the_other_joints() {
    for (link, joints_left) in [2, 1, 1, 2].into_iter().enumerate() {
        let mut world = floor();
        let (links, _) = chain(&mut world);
        step(&mut world, 5);
        world.remove_body(links[link]).unwrap();
        step(&mut world, 30);
        assert_eq!(world.multibody_joints().count(), joints_left);
    }
}

#[test]
fn a_motor_on_a_locked_axis_may_hold_a_link() {
    let mut world = floor();
    let (links, _) = chain(&mut world);
    let post = world.insert_body(fixed_at(4.5, 0.5)).unwrap();
    let weld = world
        .insert_impulse_joint(post, links[3], FixedJointBuilder::new())
        .unwrap();
    world[weld]
        .data
        .set_motor_velocity(JointAxis::AngX, 5.0, 10.0);
    step(&mut world, 30);
    assert!(world[links[3]].translation().distance(at(4.5, 0.5)) < 0.05);
}

#[test]
fn a_compound_given_a_smaller_convex_shape_loses_its_old_contacts() {
    let mut world = floor();
    let feet =
        [-1.0, 0.0, 1.0].map(|x| (Pose::from_translation(at(x, -0.05)), slab(0.2, 0.2).shape));
    let (table, collider) = world
        .insert(
            dynamic_at(0.0, 0.25),
            ColliderBuilder::compound(feet.to_vec()),
        )
        .unwrap();
    step(&mut world, 10);
    world[collider].set_shape(slab(0.23, 0.23).shape);
    step(&mut world, 60);
    assert!(
        world
            .contact_pairs_with(collider)
            .all(|pair| pair.manifolds().len() == 1)
    );
    assert!((world[table].translation().y - 0.23).abs() < 0.01);
}
