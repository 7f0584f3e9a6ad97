//! Property tests: no probe claims a tick that is not exact.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use forerun::Rng;

use super::*;

/// Half of them are of a new body, and half launch one that exists.
const THROWS_PER_LEVEL: u32 = 10;

/// All that the game does: it drives position-based bodies, and has movers stop.
#[derive(Clone, Default)]
struct Script {
    driven: Vec<(RigidBodyHandle, Vector)>,
    stops: Vec<(RigidBodyHandle, u64)>,
}

impl Play for Script {
    fn play(&mut self, world: &mut World) {
        let now = world.tick();
        for &(body, _) in self.stops.iter().filter(|&&(_, tick)| tick == now) {
            self.driven.retain(|&(driven, _)| driven != body);
            world[body].set_vels(RigidBodyVelocity::zero(), false);
        }
        self.set_targets(world);
        world.step();
    }
}

impl Script {
    fn set_targets(&self, world: &mut World) {
        for &(body, stride) in &self.driven {
            if let Some(body) = world.body_mut(body) {
                body.set_next_kinematic_translation(body.translation() + stride);
            }
        }
    }
}

/// What the throws of a test came to.
#[derive(Debug, Default)]
struct Tally {
    throws: u64,
    /// Those that were claimed and found true.
    exact_ticks: u64,
    doubts: BTreeMap<String, u32>,
}

impl Tally {
    /// Throws a body into a copy of `game`, or launches `old`, and checks each tick that is claimed.
    fn throw(
        &mut self,
        game: &Game<Script>,
        old: Option<RigidBodyHandle>,
        origin: Vector,
        rng: &mut Rng,
    ) {
        let mut game = game.clone();
        while rng.chance(0.3) {
            edit_before_a_throw(&mut game.world, old, origin, rng);
        }
        // No probe could know that the game is about to start a body that stands still.
        game.rules.set_targets(&mut game.world);
        let movers = game.world.rigid_bodies();
        let movers = movers.filter(|&(handle, body)| body.is_moving() && Some(handle) != old);
        for (mover, _) in movers.take(8) {
            if rng.chance(0.3) {
                let tick = game.world.tick() + rng.below(90) as u64;
                game.rules.stops.push((mover, tick));
            }
        }
        let (mut body, collider) = random_throw(rng);
        body.position.translation += origin;
        let wind = rng.chance(0.2).then(|| at(rng.range(-3.0..3.0), 0.0));
        let blow = |body: &mut RigidBody| {
            if let Some(wind) = wind {
                body.reset_forces(false);
                body.add_force(wind - 0.1 * body.linvel(), false);
            }
        };
        let (waking, strength) = (rng.below(20), f32::from(rng.chance(0.9)));
        let launch = |old: &mut RigidBody| {
            old.apply_impulse(body.linvel * strength, waking > 2);
            if waking == 0 {
                old.wake_up(false);
            }
        };

        let world = &game.world;
        // A prediction would have an old body lie where it is, and the others bounce off it.
        let others = (old.is_none() && rng.chance(0.15)).then(|| {
            let fork = game.fork().stride([1, 1, 4, 30][rng.below(4)]);
            fork.run([30, TICKS][rng.below(2)]).unwrap()
        });
        let lent = (world.is_plain_rapier() && rng.chance(0.4)).then(|| borrowed(world));
        let mut probe = match (lent, old) {
            (None, None) => world.probe(body.clone(), collider.clone()),
            (None, Some(old)) => world.probe_launch(old, launch),
            (Some(lent), None) => lent.probe(body.clone(), collider.clone()),
            (Some(lent), Some(old)) => lent.probe_launch(old, launch),
        };
        if let Some(others) = others.as_ref().filter(|_| lent.is_none()) {
            probe = probe.others_follow(others);
        }
        if wind.is_some() {
            probe = probe.before_each_tick(blow);
        }
        let flight = probe.run(TICKS).unwrap();
        let is_borrowed = lent.is_some();

        let handle = flight.trajectory().body();
        match old {
            Some(old) => launch(&mut game.world[old]),
            None => assert_eq!(game.world.insert(body, collider).unwrap().0, handle),
        }
        let exact = &flight.trajectory().samples()[..=flight.exact_ticks() as usize];
        for (tick, sample) in exact.iter().enumerate() {
            if tick > 0 {
                if wind.is_some() {
                    blow(&mut game.world[handle]);
                }
                game.play(1);
            }
            let (throw, claim) = (self.throws, flight.exact_ticks());
            assert!(
                is_as_sampled(sample, &game.world[handle]),
                "throw {throw}: tick {tick} of {claim} is wrong"
            );
            // Borrowed sets count their ticks from 0, and know of no earlier hits.
            if tick > 0 && !is_borrowed {
                assert_same_events(&flight, &game.world);
            }
        }
        self.throws += 1;
        self.exact_ticks += u64::from(flight.exact_ticks());
        let doubt = flight.doubt().map(|doubt| doubt.to_string());
        *self
            .doubts
            .entry(doubt.unwrap_or("none".into()))
            .or_default() += 1;
    }

    fn throw_in_a_level(&mut self, machines: u64, rng: &mut Rng) {
        let far = [0.0, 0.0, 0.0, 0.0, 1e3, 2e4][rng.below(6)];
        let origin = random_vector(rng, 1.0) * far;
        let world = random_level_at(origin, machines, rng);
        let mut rules = Script::default();
        for (handle, body) in world.rigid_bodies() {
            if body.body_type() == RigidBodyType::KinematicPositionBased && rng.chance(0.6) {
                rules.driven.push((handle, random_vector(rng, 0.04)));
            }
        }
        let mut game = Game { world, rules };
        for _ in 0..THROWS_PER_LEVEL / 2 {
            self.throw(&game, None, origin, rng);
        }
        let old = add_body_to_launch(&mut game.world, origin, rng);
        for _ in 0..THROWS_PER_LEVEL / 2 {
            if rng.chance(0.4) {
                edit_before_a_throw(&mut game.world, Some(old), origin, rng);
            }
            game.play([0, 1, 10, 40, 120][rng.below(5)]);
            self.throw(&game, Some(old), origin, rng);
        }
    }
}

#[test]
fn every_tick_that_a_probe_claims_is_exact() {
    let mut tally = Tally::default();
    let fails = |&seed: &u64| {
        let machines = [0, 0, 0, 1, 2][seed as usize % 5];
        let level = || tally.throw_in_a_level(machines, &mut Rng::new(seed));
        catch_unwind(AssertUnwindSafe(level)).is_err()
    };
    let failed = Vec::from_iter(seeds(14).filter(fails));
    let ticks = tally.throws * u64::from(TICKS);
    let percent = 100.0 * tally.exact_ticks as f64 / ticks as f64;
    println!("{percent:.1}% of ticks were marked exact: {tally:?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    // A probe that claimed nothing would pass every other check. One level may allow no claim.
    assert!(tally.throws == u64::from(THROWS_PER_LEVEL) || percent > 10.0);
}

#[test]
fn sensor_events_have_their_colliders_in_the_real_order() {
    // In 2D, CCD crosses a sensor in the first two levels. The others have sensors that move.
    for seed in [98, 102, 829, 2000] {
        Tally::default().throw_in_a_level(0, &mut Rng::new(seed));
    }
}

#[test]
fn a_sensor_that_is_grazed_as_ccd_stops_the_body_ends_the_exact_part() {
    // In 2D, rapier reports this level's sensor only if it tries it before the floor.
    Tally::default().throw_in_a_level(0, &mut Rng::new(2832));
}

#[test]
fn a_wall_that_ccd_all_but_misses_counts_among_several_surfaces() {
    // In 3D, far from the origin, it is hit at the very end of a step that the floor cuts short.
    Tally::default().throw_in_a_level(1, &mut Rng::new(513));
}

#[test]
fn a_new_body_that_is_edited_as_it_spins_over_a_mesh_makes_no_wrong_claim() {
    // In 3D, the seams are corrected on its first tick only if its extent is known by then.
    Tally::default().throw_in_a_level(1, &mut Rng::new(983));
}
