//! Calls that are refused, and leave the world as it was.

use super::*;

fn stale_body(world: &mut World) -> RigidBodyHandle {
    let body = add_ball(world, 0.0, 9.0);
    world.remove_body(body);
    body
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
fn a_polyline_with_no_segments_is_refused_as_that() {
    for (vertices, indices) in [
        (vec![], None),
        (vec![Vector::X], None),
        (vec![Vector::X, Vector::Y], Some(vec![])),
    ] {
        let line = ColliderBuilder::polyline(vertices, indices);
        let error = refusal(&mut floor(), |world| world.insert_collider(line, None));
        assert!(error.to_string().contains("segments"), "{error}");
    }
}
