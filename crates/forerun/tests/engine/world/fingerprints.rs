//! Fingerprints of a build and of a level, and the differences that a checksum misses.

use std::collections::BTreeMap;

use forerun::{BuildFingerprint, checksum, first_difference, level_fingerprint};

use super::*;

fn parts_of(fingerprint: &BuildFingerprint) -> BTreeMap<String, String> {
    serde_json::from_str(&serde_json::to_string(fingerprint).unwrap()).unwrap()
}

#[test]
fn a_build_has_one_fingerprint_wherever_its_world_is_and_whatever_that_holds() {
    let bare = BuildFingerprint::of(&World::new()).unwrap();
    let game = ("title", vec![Some(floor())], "a name", "a value");
    assert_eq!(BuildFingerprint::of(&game), Ok(bare.clone()));
    assert_eq!(bare.check(&reloaded(&bare)), Ok(()));

    let parts = parts_of(&bare);
    assert_eq!(parts["forerun"], env!("CARGO_PKG_VERSION"));
    assert_eq!(parts[&format!("{DIM}d rapier")], rapier::VERSION);
    assert_eq!(bare.to_string().lines().count(), parts.len());
    let worldless = parts_of(&BuildFingerprint::of(&7).unwrap());
    assert_eq!(Vec::from_iter(worldless.keys()), ["forerun"]);
}

#[test]
fn each_part_that_a_peer_has_otherwise_is_named() {
    let ours = BuildFingerprint::of(&World::new()).unwrap();
    let mut parts = parts_of(&ours);
    parts.insert(format!("{DIM}d rapier"), "0.37.0".into());
    parts.insert("new\n".into(), "\u{1b}[2J".into());
    let theirs = serde_json::from_value(serde_json::to_value(parts).unwrap()).unwrap();
    assert_eq!(
        ours.check(&theirs).unwrap_err().to_string(),
        format!(
            "the builds differ: `{DIM}d rapier` is {} against 0.37.0; `new\\n` is absent against \\u{{1b}}[2J",
            rapier::VERSION
        )
    );
}

/// Fails unless only the deeper comparisons tell the worlds apart, and they name `path`.
#[track_caller]
fn assert_differ_at(path: &str, left: &World, right: &World) {
    assert_eq!(checksum(left), checksum(right), "{path}");
    assert_ne!(level_fingerprint(left), level_fingerprint(right), "{path}");
    let difference = first_difference(left, right).unwrap().unwrap();
    assert!(difference.path.contains(path), "{path}: {difference}");
}

fn level_of(shape: SharedShape) -> World {
    let mut world = World::new();
    let collider = ColliderBuilder::new(shape).density(0.0);
    world.insert_collider(collider, None).unwrap();
    world
}

#[test]
fn other_ground_within_the_same_bounds_is_another_level() {
    let dented = |place: f32| hills(move |x, _| if x == place { -1.0 } else { 0.0 });
    let grid = |middle: f32| {
        let cells = [at(0.5, 0.5), at(middle, 1.5), at(4.5, 4.5)];
        SharedShape::voxels_from_points(Vector::ONE, &cells)
    };
    let wedge = |tip: f32| SharedShape::triangle(at(-0.1, 0.0), at(0.1, 0.0), at(tip, 0.1));
    let hull = |tip: f32| {
        let tips = Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        SharedShape::convex_hull(&Vec::from_iter(tips.chain([at(tip, 0.8)]))).unwrap()
    };
    let mut pairs = Vec::from_iter(dented(2.0).into_iter().zip(dented(3.0)));
    pairs.extend([
        (grid(1.5), grid(2.5)),
        (wedge(0.0), wedge(0.05)),
        (hull(0.7), hull(0.8)),
        (compound_with(wedge(0.0)), compound_with(wedge(0.05))),
    ]);
    for (left, right) in pairs {
        let path = "colliders[0].extra.shape_contents";
        let levels = [left, right].map(level_of);
        assert_ne!(checksum(&levels[0]), checksum(&levels[1]));
        let [left, right] = levels.map(uncorrected);
        assert_differ_at(path, &left, &right);
    }
}

#[test]
fn a_level_keeps_its_fingerprint_when_it_is_rebuilt_or_reloaded() {
    let shapes = || convex_shapes().into_iter().chain(ground_shapes());
    for (shape, twin) in shapes().zip(shapes()) {
        let level = level_of(shape);
        for copy in [reloaded(&level), level_of(twin)] {
            assert_eq!(level_fingerprint(&level), level_fingerprint(&copy));
        }
    }
}

#[test]
fn each_setting_that_a_checksum_misses_is_named() {
    let mut world = floor();
    let boxes = [0.0, 1.25, 2.5].map(|x| add_box(&mut world, x, 3.0));
    let [link, _] = [0, 1].map(|parent| {
        let joint = hinge().local_anchor1(at(1.25, 0.0));
        world
            .insert_multibody_joint(boxes[parent], boxes[parent + 1], joint)
            .unwrap()
    });
    let soft = world.insert_soft_body(jelly(at(9.0, 3.0))).unwrap();
    world.step();
    let collider = world[boxes[0]].colliders()[0];
    let assert_named = |path, edit: &dyn Fn(&mut World)| {
        let mut edited = world.clone();
        edit(&mut edited);
        assert_differ_at(path, &world, &edited);
    };
    assert_named("allow_fast_rotation", &|world| {
        world[boxes[0]].set_allow_fast_rotation(true);
    });
    assert_named("additional_mass", &|world| {
        world[boxes[0]].set_additional_mass(2.0, false);
    });
    assert_named("mass_if_unit_ball", &|world| {
        world[collider].set_density(2.0)
    });
    assert_named("volume_factor", &|world| {
        world.soft_body_mut(soft).unwrap().set_volume_factor(2.0);
    });

    let assert_named_in_multibody = |path, edit: &dyn Fn(&mut Multibody)| {
        assert_named(path, &|world| edit(world.multibody_mut(link).unwrap().0));
    };
    let last = world.multibody_joints.get(link).unwrap().0.ndofs() - 1;
    assert_named_in_multibody("extra.damping", &|all| all.damping_mut()[last] = 3.0);
    assert_named_in_multibody("extra.armature", &|all| all.armature_mut()[last] = 3.0);
    assert_named_in_multibody("extra.friction", &|all| all.frictions_mut()[last] = 3.0);
    assert_named_in_multibody("root_damping", &|all| all.damping_mut()[0] = 3.0);
    assert_named_in_multibody("self_contacts", &|all| all.set_self_contacts_enabled(false));
    assert_named_in_multibody("springs", &|all| {
        all.link_mut(2).unwrap().joint.set_spring(DIM, 3.0, 0.0);
    });
    assert_named_in_multibody("kinematic", &|all| {
        all.link_mut(2).unwrap().joint.kinematic = true;
    });
    assert_named_in_multibody("couplings", &|all| {
        all.add_dof_coupling(rapier::dynamics::MultibodyDofCoupling {
            link1: 1,
            dof1: 0,
            axis1: DIM,
            link2: 2,
            dof2: 0,
            axis2: DIM,
            coeff: 1.0,
            offset: 0.0,
        });
    });
}

#[test]
fn the_deeper_comparison_finds_nothing_between_a_world_and_its_copies() {
    for_each_seed(4, |rng| {
        let mut world = random_soft_world(rng);
        for _ in 0..10 {
            random_soft_edit(&mut world, rng);
            let mut fork = world.clone();
            world.step();
            fork.step();
            assert_eq!(first_difference(&world, &fork), Ok(None));
        }
        let mut world = floor();
        for _ in 0..60 {
            random_edit(&mut world, rng);
            let mut copy = reloaded(&world);
            assert_eq!(first_difference(&world, &copy), Ok(None));
            world.step();
            copy.step();
            assert_eq!(first_difference(&world, &copy), Ok(None));
        }
    });
}
