use forerun::Rng;
use forerun::d3::prelude::*;
use forerun_scenes::posing::{Fall, Humanoid, Part, Preset, TOWER_HEIGHT, TargetPose};

use super::random_pose;

#[test]
fn it_has_the_mass_and_height_of_a_person() {
    let fall = Fall::new();
    let world = fall.world();
    let bodies = Part::ALL.map(|part| &world[fall.humanoid().body(part)]);
    let mass: f32 = bodies.iter().map(|body| body.mass()).sum();
    assert!((mass - 73.0).abs() < 0.01, "{mass} kg");

    let colliders = bodies.iter().flat_map(|body| body.colliders());
    let bounds = colliders.map(|&collider| world[collider].compute_aabb());
    let (soles, crown) = bounds.fold((f32::MAX, f32::MIN), |(low, high), bounds| {
        (low.min(bounds.mins.y), high.max(bounds.maxs.y))
    });
    assert!((soles - TOWER_HEIGHT).abs() < 0.005, "soles at {soles} m");
    assert!((crown - soles - 1.78).abs() < 0.01, "crown at {crown} m");
}

#[test]
fn weightless_it_takes_the_pose_that_the_rig_shows() {
    let mut rng = Rng::new(4);
    let mut world = World::new();
    world.set_gravity(Vector::ZERO).unwrap();
    let settings = Fall::new().world().integration_parameters;
    world.set_integration_parameters(settings).unwrap();
    let humanoid = Humanoid::insert(&mut world, Pose::IDENTITY, &TargetPose::default()).unwrap();

    let random = (0..20).map(|_| random_pose(&mut rng));
    for pose in Preset::ALL.map(Preset::pose).into_iter().chain(random) {
        humanoid.set_target(&mut world, &pose).unwrap();
        (0..90).for_each(|_| world.step());
        let to_rig = world[humanoid.body(Part::Pelvis)].position().inverse();
        for part in Part::ALL {
            let centre = to_rig * world[humanoid.body(part)].position() * part.centre();
            let miss = centre.distance(pose.centre_of(part));
            assert!(miss < 0.01, "{part:?} is {miss} m off in {pose:?}");
        }
    }
}

#[test]
fn tucking_at_least_doubles_the_spin_and_keeps_angular_momentum() {
    const AIRBORNE_TICK: u32 = 25;
    let mut fall = Fall::new().fork().run(AIRBORNE_TICK).unwrap().into_end();
    let spin = |fall: &Fall| fall.humanoid().spin(fall.world()).length();
    let momentum = |fall: &Fall| fall.humanoid().angular_momentum(fall.world());
    let (first_spin, first_momentum) = (spin(&fall), momentum(&fall));

    let mut drift = 0.0_f32;
    for _ in 0..45 {
        fall.advance(&Some(Preset::Tuck.pose()));
        drift = drift.max(momentum(&fall).distance(first_momentum) / first_momentum.length());
    }
    println!("spin {first_spin} to {} rad/s, drift {drift}", spin(&fall));
    assert_eq!(fall.landing(), None);
    assert!(first_spin > 2.0 && spin(&fall) >= 2.0 * first_spin);
    assert!(drift < 0.02);
}
