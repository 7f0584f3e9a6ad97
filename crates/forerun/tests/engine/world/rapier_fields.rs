//! Rapier's types as a game's own fields, where a save holds them by name.

use forerun::SaveOptions;
use serde::de::DeserializeOwned;

use super::*;

#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned>(value: &T) {
    let bytes = forerun::save(value).unwrap();
    for options in [SaveOptions::new(), SaveOptions::new().lenient()] {
        assert!(forerun::save(&options.load::<T>(&bytes).unwrap()).unwrap() == bytes);
    }
}

#[test]
fn every_shape_and_the_builders_come_back() {
    let half_space = vec![SharedShape::halfspace(Vector::Y)];
    assert_comes_back(&[convex_shapes(), ground_shapes(), half_space].concat());
    assert_comes_back(&(slab(1.0, 2.0), hinge()));
}

#[test]
fn bodies_colliders_and_joints_come_back() {
    for_each_seed(2, |rng| {
        let mut world = random_world(rng);
        step(&mut world, 10);
        assert_comes_back(&(
            world.integration_parameters,
            world.bodies.clone(),
            world.colliders.clone(),
            world.impulse_joints.clone(),
            world.multibody_joints.clone(),
        ));
    });
}
