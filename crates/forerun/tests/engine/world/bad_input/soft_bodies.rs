//! Each field of a soft body, out of range.

use super::*;

const BAD_MATERIALS: [fn(&mut SoftBodyMaterial); 6] = [
    |material| material.edge_softness.natural_frequency = f32::NAN,
    |material| material.volume_softness.damping_ratio = -1.0,
    |material| material.young_modulus = f32::INFINITY,
    |material| material.poisson_ratio = f32::NAN,
    |material| material.plastic_max = -1.0,
    |material| material.tear_strain = Some(f32::NAN),
];

#[test]
fn a_soft_body_with_a_bad_field_is_refused_and_the_field_is_named() {
    type Edit = fn(&mut SoftBodyBuilder);
    let edits: [(Edit, &str); 16] = [
        (|soft| soft.particle_radius = -1.0, "radius"),
        (|soft| soft.particle_radius = f32::NAN, "radius"),
        (|soft| soft.particle_mass = -1.0, "mass"),
        (|soft| soft.positions[0] = Vector::NAN, "positions"),
        (|soft| soft.positions[0] = Vector::MAX, "positions"),
        (|soft| soft.edges.push([0, 99]), "indices"),
        (|soft| soft.edges.push([1, 1]), "different"),
        (
            |soft| soft.skin = Some((vec![Vector::ZERO], vec![[1; DIM]])),
            "skin",
        ),
        (
            |soft| soft.skin = Some((vec![Vector::NAN], vec![[0; DIM]])),
            "skin",
        ),
        (|soft| soft.volume_factor = f32::NAN, "volume"),
        (
            |soft| {
                soft.edge_softness
                    .push((0, SpringCoefficients::new(-1.0, 1.0)))
            },
            "softness",
        ),
        (
            |soft| soft.particle_settings.additional_solver_iterations = 1 << 30,
            "iterations",
        ),
        (
            |soft| soft.particle_settings.additional_pgs_iterations = 1 << 30,
            "iterations",
        ),
        (
            |soft| soft.particle_settings.linear_damping = -1.0,
            "damping",
        ),
        (
            |soft| soft.particle_settings.gravity_scale = f32::NAN,
            "gravity",
        ),
        (
            |soft| soft.collider_template = Some(slab(1.0, 1.0).friction(f32::NAN)),
            "friction",
        ),
    ];
    let refused = |edit: &dyn Fn(&mut SoftBodyBuilder)| {
        let mut builder = jelly(at(0.0, 1.0));
        edit(&mut builder);
        refusal(&mut floor(), |world| world.insert_soft_body(builder)).to_string()
    };
    for (edit, name) in edits {
        assert!(refused(&edit).contains(name), "{}", refused(&edit));
    }
    for edit in OWN_BAD_SOFT_INDICES {
        assert!(refused(edit).contains("indices"));
    }
    for edit in BAD_MATERIALS {
        refused(&|soft| edit(&mut soft.material));
    }
}

#[test]
fn a_soft_body_edited_into_a_bad_one_is_disabled_and_reported() {
    let check = |edit: &dyn Fn(&mut SoftBody)| {
        let mut world = floor();
        let handle = world.insert_soft_body(jelly(at(0.0, 3.0))).unwrap();
        world.step();
        edit(world.soft_body_mut(handle).unwrap());
        let future = world.fork().run(5).unwrap();
        let events = Vec::from_iter(future.events().iter().map(|timed| timed.event));
        assert_eq!(events, [Event::SoftBodyDisabled(handle)]);
        assert!(!future.end().soft_bodies[handle].is_enabled());
    };
    check(&|soft| soft.set_additional_pgs_iterations(1 << 30));
    check(&|soft| soft.set_particle_position(0, Vector::NAN));
    check(&|soft| soft.set_particle_position(0, Vector::splat(1e30)));
    check(&|soft| soft.add_force(Vector::NAN, true));
    for edit in BAD_MATERIALS {
        check(&|soft| edit(soft.material_mut()));
    }
}

#[test]
fn a_soft_body_whose_collider_is_spoiled_is_disabled() {
    let edits: [fn(&mut Collider); 2] = [
        |collider| collider.set_friction(-1.0),
        |collider| collider.set_shape(SharedShape::polyline(vec![Vector::X, Vector::Y], None)),
    ];
    for edit in edits {
        let mut world = floor();
        let handle = world.insert_soft_body(jelly(at(0.0, 1.0))).unwrap();
        world.step();
        let collider = world[world.soft_bodies[handle].root_body()].colliders()[0];
        edit(&mut world[collider]);
        world.step();
        assert!(world.events().contains(&Event::SoftBodyDisabled(handle)));
        step(&mut world, 3);
    }
}

#[test]
fn every_piece_of_a_soft_body_that_is_spoiled_and_then_cut_is_disabled() {
    let mut world = floor();
    let rope = SoftBodyBuilder::rope(at(0.0, 3.0), at(2.0, 3.0), 9);
    let handle = world.insert_soft_body(rope).unwrap();
    world.step();
    BAD_MATERIALS[0](world.soft_body_mut(handle).unwrap().material_mut());
    world.tear_soft_body(handle, &[4], &[]).unwrap();
    world.step();
    let pieces = Vec::from_iter(world.soft_bodies().map(|(_, piece)| piece.is_enabled()));
    assert_eq!(pieces, [false, false]);
}

#[test]
fn disabling_a_proxy_is_undone_and_reported() {
    let mut world = floor();
    let handle = world.insert_soft_body(jelly(at(0.0, 1.0))).unwrap();
    world.step();
    let root = world.soft_bodies[handle].root_body();
    world[root].set_enabled(false);
    world.step();
    assert!(world.events().contains(&Event::LinkEditUndone(root)));
    assert!(world[root].is_enabled());
}

#[test]
fn a_proxy_is_refused_as_the_root_of_a_multibody() {
    let mut world = floor();
    let handle = world.insert_soft_body(jelly(at(0.0, 1.0))).unwrap();
    let (root, link) = (
        world.soft_bodies[handle].root_body(),
        add_box(&mut world, 2.0, 1.0),
    );
    let error = refusal(&mut world, |world| {
        world.insert_multibody_joint(root, link, hinge())
    });
    assert!(error.to_string().contains("proxy"));
}

#[test]
fn bad_settings_of_the_soft_body_solver_are_refused() {
    let edits: [fn(&mut SoftBodiesSettings); 3] = [
        |settings| settings.max_extra_substeps = 1 << 30,
        |settings| settings.contact_stiffening = f32::NAN,
        |settings| settings.recovery.overlap_split = u32::MAX,
    ];
    for edit in edits {
        let mut parameters = IntegrationParameters::default();
        edit(&mut parameters.soft_bodies);
        refusal(&mut floor(), |world| {
            world.set_integration_parameters(parameters)
        });
    }
}

#[test]
fn no_number_in_a_soft_body_panics_the_step() {
    type Edit = fn(&mut SoftBody, f32);
    const FIELDS: [fn(&mut SoftBodyBuilder, f32); 11] = [
        |soft, value| soft.particle_radius = value,
        |soft, value| soft.particle_mass = value,
        |soft, value| soft.masses = vec![value; soft.positions.len()],
        |soft, value| soft.positions[0] = Vector::splat(value),
        |soft, value| soft.volume_factor = value,
        |soft, value| soft.edge_tear_resistance.push((0, value)),
        |soft, value| soft.material.young_modulus = value,
        |soft, value| soft.material.poisson_ratio = value,
        |soft, value| soft.material.edge_softness.natural_frequency = value,
        |soft, value| soft.material.tear_strain = Some(value),
        |soft, value| soft.particle_settings.gravity_scale = value,
    ];
    const EDITS: [Edit; 9] = [
        |_, _| {},
        |soft, value| soft.set_particle_position(0, Vector::splat(value)),
        |soft, value| soft.set_particle_velocity(0, Vector::splat(value)),
        |soft, value| soft.add_force(Vector::splat(value), true),
        |soft, value| soft.set_volume_factor(value),
        |soft, value| soft.set_cluster_stiffness_scale(0, value),
        |soft, value| soft.set_cluster_tear_resistance(0, value),
        |soft, value| {
            soft.set_particle_pinned(0, true);
            soft.set_particle_kinematic_target(0, Vector::splat(value));
        },
        |soft, value| {
            soft.enable_cluster_shape_matching(0, true);
            let target = Pose::from_translation(Vector::splat(value));
            soft.cluster_mut(0)
                .unwrap()
                .set_shape_matching_target(Some(target));
        },
    ];
    for_each_seed(60, |rng| {
        let mut world = floor();
        let rope = SoftBodyBuilder::rope(at(0.0, 0.1), at(2.0, 0.1), 5);
        let mut builder = [jelly(at(0.0, 0.6)), rope][rng.below(2)].clone();
        builder.volume_preservation = rng.chance(0.5);
        if rng.chance(0.5) {
            FIELDS[rng.below(FIELDS.len())](&mut builder, wild_number(rng));
        }
        if let Ok(handle) = world.insert_soft_body(builder) {
            world.step();
            let soft = world.soft_body_mut(handle).unwrap();
            EDITS[rng.below(EDITS.len())](soft, wild_number(rng));
            assert_continue_equally(world.clone(), world, 6);
        }
    });
}
