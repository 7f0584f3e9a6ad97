//! The player points, and the planner balances.

use std::ops::Range;

use forerun::d3::prelude::*;
use forerun::{Rng, checksum, load, save};
use forerun_scenes::bike::{AssistedBike, Bike, Ground, Intent, Shoves, TICK_RATE};
use rayon::prelude::*;

use super::shoved;
use crate::support::seeds::seeds;

/// The simulated player points up to this far from a gate's middle, in metres.
const POINTING_ERROR: f32 = 0.25;
/// And takes up to this long to point at the next gate.
const SLOWEST_REACTION_TICKS: usize = 30;

fn assisted(speed: f32, ground: Ground, seed: u64) -> AssistedBike {
    AssistedBike::new(Bike::new(speed, ground).unwrap(), seed)
}

/// A ride on which the player points once at each gate.
#[derive(Clone, Copy, Debug)]
struct Slalom {
    speed: f32,
    ground: Ground,
    gates: u32,
    is_shoved: bool,
}

const SHORT: Slalom = Slalom {
    speed: 5.0,
    ground: Ground::Flat,
    gates: 4,
    is_shoved: false,
};

impl Slalom {
    /// Returns the gates passed, and the widest miss of a target.
    fn ride(self, seed: u64) -> (u32, f32) {
        let (mut game, mut rng) = (assisted(self.speed, self.ground, seed), Rng::new(seed));
        let (mut intent, mut widest_miss) = (Intent::default(), 0.0_f32);
        for index in 0..self.gates {
            let gate = game.bike().course().gate(index);
            let error = rng.range(-POINTING_ERROR..POINTING_ERROR);
            let z = f32::midpoint(gate.left, gate.right) + error;
            let points_at = game.world().tick() + rng.below(SLOWEST_REACTION_TICKS) as u64;
            while game.bike().position().x < gate.x {
                let tick = game.world().tick();
                if tick == points_at {
                    intent.target = Some(Vector::new(gate.x, 0.0, z));
                }
                if self.is_shoved {
                    intent.shove = Shoves::new(seed).at(tick);
                }
                game.advance(&intent);
                assert_eq!(game.bike().fell_at(), None, "seed {seed}");
                assert!(tick < points_at + u64::from(10 * TICK_RATE), "seed {seed}");
            }
            widest_miss = widest_miss.max((game.bike().position().z - z).abs());
        }
        (game.bike().gates_passed(), widest_miss)
    }

    /// A shove just before a gate can push the bike outside it, which no rider could undo in time.
    fn check_on_seeds(self, count: u64) {
        let seeds = Vec::from_iter(seeds(count));
        let rides: Vec<(u32, f32)> = seeds.into_par_iter().map(|seed| self.ride(seed)).collect();
        let passed: u32 = rides.iter().map(|ride| ride.0).sum();
        let widest_miss = rides.iter().map(|ride| ride.1).fold(0.0, f32::max);
        let gates = self.gates * rides.len() as u32;
        println!("{self:?}: {passed} of {gates} gates, widest miss {widest_miss:.2} m");
        assert!(if self.is_shoved {
            widest_miss < 1.0
        } else {
            passed == gates
        });
    }
}

#[test]
fn it_follows_pointed_targets_through_the_slalom_on_ten_seeds() {
    SHORT.check_on_seeds(10);
}

#[test]
fn shoves_neither_topple_it_nor_lose_it_the_way() {
    Slalom {
        is_shoved: true,
        ..SHORT
    }
    .check_on_seeds(2);
}

#[test]
#[ignore = "takes about 20 CPU-seconds"]
fn it_follows_pointed_targets_at_each_speed_and_on_uneven_ground() {
    let flat = [2.0, 5.0, 8.0].map(|speed| (speed, Ground::Flat));
    for (speed, ground) in flat.into_iter().chain([(5.0, Ground::Uneven)]) {
        for is_shoved in [false, true] {
            Slalom {
                speed,
                ground,
                gates: 6,
                is_shoved,
            }
            .check_on_seeds(10);
        }
    }
}

/// Whether the bike falls when the player points to the right and the left in turn, at this offset
/// from it, after each `period` ticks.
fn falls_on_reversals(speed: f32, mut offset: Vector, period: u32, clicks: u32) -> bool {
    let mut game = assisted(speed, Ground::Flat, 0);
    for _ in 0..clicks {
        let bike = game.bike();
        let target = Some(bike.position() + Rotation::from_rotation_y(-bike.heading()) * offset);
        (0..period).for_each(|_| game.advance(&Intent { target, shove: 0.0 }));
        offset.z = -offset.z;
    }
    game.bike().fell_at().is_some()
}

/// From half a second to one and a half, so that a reversal comes on every tick of a turn.
const PERIODS: Range<u32> = TICK_RATE / 2..3 * TICK_RATE / 2;

#[test]
fn a_reversal_on_any_tick_of_a_turn_does_not_topple_it() {
    let falls = |&period: &u32| falls_on_reversals(5.0, Vector::new(8.0, 0.0, 5.0), period, 3);
    assert_eq!(Vec::from_iter(PERIODS.filter(falls)), []);
}

#[test]
#[ignore = "takes about 2 CPU-minutes, so CI leaves it out"]
fn ten_reversals_never_topple_it_at_any_speed() {
    let offsets = [(4.0, 5.0), (8.0, -5.0), (20.0, 12.0)].map(|(x, z)| Vector::new(x, 0.0, z));
    let falls = [2.0, 5.0, 8.0].map(|speed| {
        let rides = PERIODS.flat_map(|period| offsets.map(|offset| (offset, period)));
        let falls = |&(offset, period): &_| falls_on_reversals(speed, offset, period, 11);
        rides.par_bridge().filter(falls).count()
    });
    assert_eq!(falls, [0; 3], "of 180 rides at each speed");
}

#[test]
fn a_ride_on_uneven_ground_ends_at_the_finish_before_the_ground_does() {
    let intent = Intent {
        target: Some(Vector::X * 1000.0),
        shove: 0.0,
    };
    let ride = assisted(12.0, Ground::Uneven, 0)
        .fork()
        .track([])
        .hold(intent);
    let end = ride.run(46 * TICK_RATE).unwrap().into_end();
    assert!(end.bike().has_finished());
    assert!((500.0..500.3).contains(&end.bike().position().x));
}

#[test]
fn it_goes_where_it_is_pointed_and_not_to_the_gates() {
    let mut game = assisted(5.0, Ground::Flat, 0);
    let target = Vector::new(20.0, 0.0, -10.0);
    let intent = Intent {
        target: Some(target),
        shove: 0.0,
    };
    let ride = game.fork().hold(intent);
    let ride = ride.until(|game| game.bike().position().x >= target.x);
    game = ride.run(10 * TICK_RATE).unwrap().into_end();
    assert!(game.bike().position().distance(target) < 0.3);
    assert!(!game.would_head_for(target));

    let later = game.fork().hold(intent).run(2 * TICK_RATE).unwrap();
    let bike = later.end().bike();
    assert!(bike.lean().abs() < 0.05 && (bike.heading() - game.bike().heading()).abs() < 0.1);
}

#[test]
fn the_predicted_path_is_the_one_that_it_takes_even_through_a_save() {
    let mut game = AssistedBike::new(shoved(3.0, 30.0), 1);
    let intent = Intent {
        target: Some(Vector::new(8.0, 0.0, -2.0)),
        shove: 0.0,
    };
    let mut path = Vec::new();
    let fork = game.fork().hold(intent);
    let fork = fork.after_each_tick(|game| path.push(game.bike().mark()));
    let end = fork.run(120).unwrap().into_end();
    for (tick, mark) in path.into_iter().enumerate() {
        if tick == 33 {
            game = load(&save(&game).unwrap()).unwrap();
        }
        game.advance(&intent);
        assert_eq!(game.bike().mark(), mark);
    }
    assert_eq!(checksum(&game).unwrap(), checksum(&end).unwrap());
    assert_eq!((game.world().tick(), game.bike().fell_at()), (121, None));
}

#[test]
fn a_target_that_is_behind_or_not_finite_counts_as_none() {
    let end = |target| {
        let fork = assisted(3.0, Ground::Flat, 0).fork();
        let future = fork.hold(Intent { target, shove: 0.0 }).run(20);
        checksum(future.unwrap().end()).unwrap()
    };
    for target in [Vector::new(-3.0, 0.0, 4.0), Vector::NAN, Vector::INFINITY] {
        assert_eq!(end(Some(target)), end(None));
    }
    assert_ne!(end(Some(Vector::new(3.0, 0.0, 4.0))), end(None));
}
