//! Property tests: no probe claims a tick that is not exact.

use std::collections::{BTreeMap, BTreeSet};

use forerun::Rng;

use super::*;

const THROWS_PER_LEVEL: usize = 5;

/// What the throws of a test came to.
#[derive(Debug, Default)]
struct Tally {
    throws: u32,
    /// Those that were claimed and found true.
    exact_ticks: u32,
    /// Throws whose claim ended early, because something that had moved got to the body.
    overtaken: u32,
    doubts: BTreeMap<String, u32>,
}

impl Tally {
    /// Plays `world`, which has the body, through the exact part of the flight.
    fn check(
        &mut self,
        flight: &Flight,
        mut world: World,
        mut before_tick: impl FnMut(&mut RigidBody),
    ) {
        let body = flight.trajectory().body();
        self.throws += 1;
        let doubt = flight
            .doubt()
            .map_or("none".into(), |doubt| doubt.to_string());
        *self.doubts.entry(doubt).or_default() += 1;
        let mut woken = BTreeSet::new();
        assert!(is_on_course(flight, &world));
        for tick in 1..=flight.exact_ticks() {
            // The probe has no excuse for those that sleep, or that keep their velocity.
            let dynamic = world
                .rigid_bodies()
                .filter(|(_, other)| other.is_dynamic() && !other.is_sleeping());
            woken.extend(dynamic.map(|(other, _)| other.into_raw_parts()));
            before_tick(&mut world[body]);
            let speed = world[body].linvel().length();
            world.step();
            if is_overtaken(&world, body, speed, &woken) {
                self.overtaken += 1;
                return;
            }
            assert!(
                is_on_course(flight, &world),
                "throw {}: tick {tick} of {} is wrong",
                self.throws,
                flight.exact_ticks()
            );
            assert_same_events(flight, &world);
            self.exact_ticks += 1;
        }
    }

    /// A probe that claimed nothing would pass every other check. One level may allow no claim.
    fn assert_much_was_exact(&self) {
        println!("{self:?}");
        let is_one_level = self.throws as usize == THROWS_PER_LEVEL;
        assert!(
            is_one_level || self.exact_ticks > self.throws * TICKS / 10,
            "{self:?}"
        );
    }
}

/// Whether one of the `woken` bodies touches `body`, or is close enough for CCD to have met it.
fn is_overtaken(
    world: &World,
    body: RigidBodyHandle,
    speed: f32,
    woken: &BTreeSet<(u32, u32)>,
) -> bool {
    let is_woken = |collider: ColliderHandle| {
        let parent = world[collider].parent().filter(|&parent| parent != body);
        parent.is_some_and(|parent| woken.contains(&parent.into_raw_parts()))
    };
    let reach = if world[body].is_ccd_enabled() {
        speed * world.tick_seconds()
    } else {
        0.0
    };
    world[body].colliders().iter().any(|&own| {
        let bounds = world[own].compute_collision_aabb(reach + 0.05);
        let mut near = world.intersect_aabb_conservative(bounds, QueryFilter::default());
        near.any(|(other, _)| is_woken(other))
    })
}

#[test]
fn every_tick_that_a_throw_claims_is_exact() {
    let mut tally = Tally::default();
    for seed in seeds(16) {
        let rng = &mut Rng::new(seed);
        let level = random_level(rng);
        for _ in 0..THROWS_PER_LEVEL {
            let (body, collider) = random_throw(rng);
            let wind = rng.chance(0.2).then(|| at(rng.range(-3.0..3.0), 0.0));
            let blow = |body: &mut RigidBody| {
                if let Some(wind) = wind {
                    body.reset_forces(false);
                    body.add_force(wind - 0.1 * body.linvel(), false);
                }
            };
            let probe = level.probe(body.clone(), collider.clone());
            let flight = probe.before_each_tick(blow).run(TICKS).unwrap();
            let mut world = level.clone();
            assert_eq!(
                world.insert(body, collider).unwrap().0,
                flight.trajectory().body()
            );
            tally.check(&flight, world, blow);
        }
    }
    tally.assert_much_was_exact();
}

#[test]
fn every_tick_that_a_launch_claims_is_exact() {
    let mut tally = Tally::default();
    for seed in seeds(12) {
        let rng = &mut Rng::new(seed);
        let mut level = random_level(rng);
        let (body, collider) = random_throw(rng);
        let (body, _) = level.insert(body.linear_damping(1.5), collider).unwrap();
        if rng.chance(0.2) {
            let wall = slab(0.1, 0.1).translation(at(0.0, 6.0));
            level.insert_collider(wall, None).unwrap();
            level
                .insert_collider(pebble().translation(at(0.4, 0.0)), Some(body))
                .unwrap();
        }
        for _ in 0..THROWS_PER_LEVEL {
            step(&mut level, [0, 1, 10, 40, 120][rng.below(5)]);
            let impulse = random_throw(rng).0.linvel * level[body].mass();
            let wakes = rng.chance(0.9);
            let launch = |body: &mut RigidBody| body.apply_impulse(impulse, wakes);
            let flight = level.probe_launch(body, launch).run(TICKS).unwrap();
            let mut world = level.clone();
            launch(&mut world[body]);
            tally.check(&flight, world, |_| {});
        }
    }
    tally.assert_much_was_exact();
}
