//! Probes of sets that plain rapier steps, and probes on a budget.

use forerun::job::Budget;
use forerun::{Rng, Stop};

use super::*;

#[test]
fn borrowed_sets_give_the_flights_of_their_copy() {
    for seed in seeds(6) {
        let rng = &mut Rng::new(seed);
        let mut level = random_level_at(Vector::ZERO, 0, rng);
        let (body, collider) = random_throw(rng);
        let (old, _) = level.insert(body, collider).unwrap();
        step(&mut level, [1, 40, 120][rng.below(3)]);
        let (seconds, steps) = (1.0 / 60.0, 1 + rng.below(2) as u32);
        let lent = BorrowedWorld::new(&*level, seconds, steps).unwrap();
        let mut copy = World::copy_from_rapier(&*level).unwrap();
        copy.set_timestep(seconds, steps).unwrap();

        let (body, collider) = random_throw(rng);
        let launch = |old: &mut RigidBody| old.set_linvel(body.linvel, true);
        assert_eq!(
            lent.probe_launch(old, launch).run(TICKS),
            copy.probe_launch(old, launch).run(TICKS)
        );
        assert_eq!(
            lent.probe(body.clone(), collider.clone()).run(TICKS),
            copy.probe(body, collider).run(TICKS)
        );
    }
}

#[test]
fn a_launch_in_a_world_with_no_events_has_its_hits_and_comes_true() {
    let mut physics = PhysicsWorld::new();
    physics.insert(fixed_at(0.0, -0.5), slab(50.0, 0.5));
    let (ball, _) = physics.insert(dynamic_at(0.0, 0.1), pebble());
    (0..20).for_each(|_| physics.step());

    let launch = |ball: &mut RigidBody| ball.set_linvel(at(2.0, 4.0), true);
    let lent = BorrowedWorld::new(&physics, physics.integration_parameters.dt, 1).unwrap();
    let flight = lent.probe_launch(ball, launch).run(TICKS).unwrap();
    assert_eq!(flight.doubt(), None);
    assert!(flight.hits().next().unwrap().tick > 30);
    launch(&mut physics.bodies[ball]);
    for sample in flight.trajectory() {
        assert_eq!(sample.pose, *physics.bodies[ball].position());
        physics.step();
    }
}

#[test]
fn varying_ticks_make_the_whole_flight_an_estimate() {
    let world = floor();
    let lent = borrowed(&world).with_varying_ticks();
    let flight = lent.probe(dynamic_at(0.0, 1.0), pebble()).run(9).unwrap();
    let claim = (flight.exact_ticks(), flight.doubt());
    assert_eq!(claim, (0, Some(Doubt::VaryingTicks)));
}

#[test]
fn borrowed_sets_refuse_what_a_world_would() {
    let mut world = World::new();
    let voxels = ColliderBuilder::voxels_from_points(Vector::ONE, &[Vector::ZERO]);
    world.insert_collider(voxels, None).unwrap();
    for (seconds, steps) in [(0.0, 1), (f32::NAN, 1), (0.01, 0)] {
        assert!(matches!(
            BorrowedWorld::new(&*world, seconds, steps),
            Err(WorldError::InvalidValue { .. })
        ));
    }
    let throw = |collider| {
        borrowed(&world)
            .probe(dynamic_at(0.0, 3.0), collider)
            .run(1)
    };
    assert_eq!(throw(pebble()), Err(WorldError::BallWithVoxels.into()));
    assert!(matches!(
        throw(slab(f32::NAN, 1.0)),
        Err(ProbeError::World(WorldError::InvalidValue { .. }))
    ));
    assert!(throw(slab(0.1, 0.1)).is_ok());
}

#[test]
fn a_budget_ends_a_flight_early_and_changes_no_sample() {
    let world = corner();
    let probe = || world.probe(thrown(0.0, 1.0, at(6.0, 2.0)), pebble());
    let whole = probe().run(TICKS).unwrap();
    let within = |ticks| probe().within(Budget::ticks(ticks).unwrap()).run(TICKS);
    let short = within(40).unwrap();
    assert_eq!((short.stop(), short.exact_ticks()), (Stop::OutOfBudget, 40));
    assert_eq!(
        short.trajectory().samples(),
        &whole.trajectory().samples()[..=40]
    );
    assert_eq!(within(TICKS), Ok(whole));
}
