//! The same 256 shots on forerun, which forks for each, and on Box2D, which restores a snapshot.

#[path = "../../../support/towers.rs"]
mod towers;

use forerun::d2::prelude::*;
use forerun_peers::box2d::Box2d;
use forerun_peers::timing::{compare, median};

const ROUNDS: usize = 5;
/// A box counts as knocked over once it is this many metres from where it stood.
const MOVED_METRES: f32 = 0.5;
/// No shot has met anything by this tick.
const FREE_TICKS: u32 = 15;
/// Box2D adds gravity before it moves a body, so in its substeps of 1/240 s a ball falls below the
/// parabola that forerun follows, by half a substep's gain in speed for each second.
const BOX2D_SAG_METRES: f32 = 0.5 * 9.81 / 240.0 * (FREE_TICKS as f32 / 60.0);
const FREE_FLIGHT_TOLERANCE_METRES: f32 = 0.001;
/// The share of shots on which the engines must agree whether any box falls.
const LEAST_AGREEMENT: f64 = 0.95;

/// What came of one shot.
#[derive(Clone, Debug, Default, PartialEq)]
struct Outcome {
    ball_in_free_flight: Vector,
    ball_at_end: Vector,
    moved_boxes: usize,
    /// The work that the engine had: its awake bodies, summed over the ticks.
    awake_body_ticks: usize,
}

impl Outcome {
    /// `step` plays a tick, and returns where the ball is and how many bodies are awake.
    fn of_flight(mut step: impl FnMut() -> (Vector, usize)) -> Self {
        let mut outcome = Self::default();
        for tick in 1..=towers::TICKS {
            let (ball, awake_bodies) = step();
            if tick == FREE_TICKS {
                outcome.ball_in_free_flight = ball;
            }
            outcome.ball_at_end = ball;
            outcome.awake_body_ticks += awake_bodies;
        }
        outcome
    }

    /// Counts the near boxes, which come first.
    fn with_boxes(self, boxes: impl Iterator<Item = Vector>) -> Self {
        let moved_boxes = towers::boxes(0)
            .zip(boxes)
            .filter(|(home, now)| now.distance((*home).into()) > MOVED_METRES)
            .count();
        Self {
            moved_boxes,
            ..self
        }
    }
}

fn on_forerun(world: &World, ball: RigidBodyHandle, shot: [f32; 2]) -> Outcome {
    let mut world = world.clone();
    towers::fire(&mut world[ball], shot);
    let flight = Outcome::of_flight(|| {
        world.step();
        (world[ball].translation(), world.active_bodies().count())
    });
    let bodies = world.rigid_bodies().map(|(_, body)| body);
    flight.with_boxes(
        bodies
            .filter(|body| body.is_dynamic())
            .map(RigidBody::translation),
    )
}

fn on_box2d(level: &mut Box2d, shot: [f32; 2]) -> Outcome {
    level.restore_and_fire(shot.into());
    let flight = Outcome::of_flight(|| {
        level.step();
        (level.ball_position(), level.awake_bodies())
    });
    flight.with_boxes(level.box_positions())
}

/// Panics unless Box2D's restore is exact, and both engines play much the same shots.
fn check(world: &World, ball: RigidBodyHandle, box2d: &mut Box2d, shots: &[[f32; 2]]) {
    let ours: Vec<Outcome> = shots
        .iter()
        .map(|&shot| on_forerun(world, ball, shot))
        .collect();
    let theirs: Vec<Outcome> = shots.iter().map(|&shot| on_box2d(box2d, shot)).collect();
    for (&shot, first) in shots.iter().zip(&theirs).rev() {
        assert_eq!(&on_box2d(box2d, shot), first, "a restore was not exact");
    }

    let pairs = || ours.iter().zip(&theirs);
    let free_gap = pairs()
        .map(|(a, b)| a.ball_in_free_flight - b.ball_in_free_flight)
        .map(|gap| gap.distance(Vector::Y * BOX2D_SAG_METRES))
        .fold(0.0, f32::max);
    let end_gap = median(pairs().map(|(a, b)| a.ball_at_end.distance(b.ball_at_end).into()));
    let agreed = pairs()
        .filter(|(a, b)| (a.moved_boxes > 0) == (b.moved_boxes > 0))
        .count();
    println!("  the balls are at most {free_gap:.5} m apart in free flight, besides Box2D's sag,");
    println!("  and a median of {end_gap:.2} m at the end");
    println!("  the engines agree on whether a box falls in {agreed} shots");
    for (engine, outcomes) in [("Box2D", &theirs), ("forerun", &ours)] {
        let moved: usize = outcomes.iter().map(|shot| shot.moved_boxes).sum();
        let awake: usize = outcomes.iter().map(|shot| shot.awake_body_ticks).sum();
        println!("  {engine}: {moved} boxes fall, in {awake} ticks of an awake body");
    }
    assert!(free_gap < FREE_FLIGHT_TOLERANCE_METRES);
    assert!(agreed as f64 >= LEAST_AGREEMENT * shots.len() as f64);
}

fn main() {
    let shots = towers::shots(16);
    for far_boxes in [0, 10_000] {
        let (world, ball) = towers::build(far_boxes);
        let [mut box2d, mut restored] = [(); 2].map(|()| Box2d::copy_of(&world, ball));
        let prepared = || match far_boxes {
            0 => world.clone(),
            _ => towers::pruned(&world),
        };
        compare(
            &format!("A shot beside {far_boxes} far boxes"),
            ROUNDS,
            shots.len(),
            &mut [
                ("Box2D", &mut || {
                    for &shot in &shots {
                        box2d.restore_and_fire(shot.into());
                        (0..towers::TICKS).for_each(|_| box2d.step());
                    }
                }),
                ("Box2D's restore alone", &mut || {
                    for &shot in &shots {
                        restored.restore_and_fire(shot.into());
                    }
                }),
                ("forerun, with any pruning", &mut || {
                    towers::play(&prepared(), ball, &shots);
                }),
            ],
        );
        check(&prepared(), ball, &mut box2d, &shots);
    }
}
