//! Ranges that wrap, in the tools that have no aiming error.

use std::f32::consts::PI;

use forerun::prelude::*;
use forerun::search::{Planner, Search, SearchError, Task};
use forerun::{ActionRange, Batch, Heatmap, Sampler, math};
use serde::{Deserialize, Serialize};

/// It points where it was last told to, in degrees.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Turret {
    heading: f32,
    tick: u32,
}

impl Simulation for Turret {
    type Input = f32;

    fn advance(&mut self, heading: &f32) {
        (self.heading, self.tick) = (*heading, self.tick + 1);
    }
}

fn alignment(heading: f32, target: f32) -> f32 {
    math::cos((heading - target).to_radians())
}

#[test]
fn a_peak_on_the_seam_is_one_solution_in_degrees_and_radians() {
    for (seed, half_turn) in (0..3).flat_map(|seed| [(seed, 180.0), (seed, PI)]) {
        for is_chaotic in [false, true] {
            let count = |range: ActionRange| {
                let builder = Search::builder([range]).distinct(0.2).seed(seed);
                let builder = if is_chaotic {
                    builder.chaotic()
                } else {
                    builder
                };
                let mut search = builder.build().unwrap();
                let score = |_, aim: &[f32]| {
                    assert!((-half_turn..half_turn).contains(&aim[0]));
                    alignment(aim[0] * 180.0 / half_turn, 179.0)
                };
                search.run(&Turret::default(), 600, score).unwrap();
                search
                    .solutions()
                    .iter()
                    .filter(|found| found.score > 0.95)
                    .count()
            };
            assert_eq!(count((-half_turn..half_turn).into()), 1);
            assert_eq!(count(ActionRange::within(-half_turn..half_turn, ..)), 2);
        }
    }
}

#[test]
fn a_range_of_360_whose_ends_differ_keeps_both_ends() {
    let mut search = Search::builder([0.0..360.0]).distinct(0.2).build().unwrap();
    let score = |_, place: &[f32]| (place[0] - 170.0).abs();
    search.run(&Turret::default(), 600, score).unwrap();
    assert_eq!(
        search
            .solutions()
            .iter()
            .filter(|found| found.score > 169.0)
            .count(),
        2
    );
}

#[test]
fn a_start_is_tried_first_and_once_and_may_be_a_turn_away() {
    let best = |range: ActionRange, start: f32, trials| {
        let mut search = Search::builder([range]).start_from(&[start]).build()?;
        let best = search.run(&Turret::default(), trials, |_, aim| {
            f32::from(aim[0] == 270.0)
        })?;
        assert_eq!(
            (search.solutions(), search.trials()),
            (vec![best.clone()], trials as u64)
        );
        Ok::<_, SearchError>(best.point[0])
    };
    for trials in [1, 3, 5, 50] {
        assert_eq!(best((0.0..360.0).into(), 270.0, trials), Ok(270.0));
    }
    assert_eq!(best(ActionRange::wrapping(0.0..360.0), -90.0, 9), Ok(270.0));
    assert!(best(ActionRange::wrapping(0.0..360.0), f32::INFINITY, 9).is_err());
}

#[test]
fn a_searched_range_must_be_legal() {
    for legal in [0.5..=2.0, 0.0..=0.5, f32::NAN..=2.0] {
        let refusal = Sampler::new([ActionRange::within(0.0..1.0, legal)], 0).unwrap_err();
        let (axis, start, end) = (0, 0.0, 1.0);
        assert_eq!(refusal, SearchError::IllegalRange { axis, start, end });
    }
}

#[test]
fn maps_read_across_the_seam_only_if_it_wraps() {
    let map = |score: fn(f32) -> f32| {
        let mut map = Heatmap::new(-180.0..180.0, 0.0..1.0, 0).unwrap();
        map.refine(500, |[heading, _]| score(heading));
        map
    };
    let turn = map(|heading| alignment(heading, 90.0));
    assert_eq!(turn.value_at([270.0, 0.5]), turn.value_at([-90.0, 0.5]));
    // The same samples are nearest on both sides.
    for height in [0.2, 0.5, 0.7] {
        assert_eq!(
            turn.value_at([-179.9999, height]),
            turn.value_at([179.9999, height])
        );
    }
    assert!(map(|place| place).value_at([270.0, 0.5]) > 160.0);

    let (turret, hours) = (Turret::default(), ActionRange::wrapping(0.0..24.0));
    let grid = Batch::new(&turret).grid(hours, 0.0..1.0, [24, 1], |_, [hour, _]| hour);
    assert_eq!(grid.unwrap().value_at([25.2, 0.0]), 1.5);
}

/// The target circles at two degrees a tick, and crosses the seam on tick 30.
struct Track;

impl Task<Turret> for Track {
    type Mark = ();

    fn input(&self, _: &Turret, controls: &[f32]) -> f32 {
        controls[0]
    }

    fn cost(&self, turret: &Turret, _: &[f32]) -> f32 {
        1.0 - alignment(turret.heading, 120.0 + 2.0 * turret.tick as f32)
    }

    fn mark(&self, _: &Turret) {}
}

#[test]
fn a_planner_steers_across_the_seam_and_a_save_keeps_that() {
    let headings = |range: ActionRange, is_reloaded: bool| {
        let builder = Planner::builder([range], 12)
            .start_from(&[120.0])
            .step_size(0.05);
        let (mut planner, mut turret) = (builder.build().unwrap(), Turret::default());
        [(); 70].map(|()| {
            if is_reloaded {
                planner = forerun::load(&forerun::save(&planner).unwrap()).unwrap();
            }
            turret.advance(&planner.next_input(&turret, &Track));
            turret.heading
        })
    };
    let worst = |headings: [f32; 70]| {
        let costs = (1..)
            .zip(headings)
            .map(|(tick, heading)| Track.cost(&Turret { heading, tick }, &[]));
        costs.fold(0.0, f32::max)
    };
    let turn = || ActionRange::from(-180.0..180.0);
    assert!(worst(headings(turn(), false)) < 0.1);
    assert!(worst(headings(ActionRange::within(-180.0..180.0, ..), false)) > 0.5);
    assert_eq!(headings(turn(), true), headings(turn(), false));
}

/// The first control is a turn rate, towards this target. Any other is a heading.
struct Steer(f32);

impl Task<Turret> for Steer {
    type Mark = f32;

    fn input(&self, turret: &Turret, controls: &[f32]) -> f32 {
        turret.heading + controls[0] / 60.0
    }

    fn cost(&self, turret: &Turret, controls: &[f32]) -> f32 {
        let headings = controls[1..].iter().map(|&other| alignment(other, 90.0));
        (turret.heading - self.0).abs() + headings.sum::<f32>()
    }

    fn mark(&self, turret: &Turret) -> f32 {
        turret.heading
    }
}

#[test]
fn a_planner_does_not_wrap_a_turn_rate_whose_ends_are_mirror_images() {
    for (controls, first_target) in [(1, 0.0), (1, 0.001), (2, 0.0)] {
        let builder = Planner::builder(vec![-180.0..180.0; controls], 12);
        let builder = builder.start_from(&[179.0; 2][..controls]).step_size(0.02);
        let mut planner = builder.build().unwrap();
        let turret = Turret::default();
        planner.improve(&turret, &Steer(first_target));
        planner.improve(&turret, &Steer(90.0));
        planner.improve(&turret, &Steer(90.0));
        // Small steps from full left stay left turns.
        for candidate in planner.candidates() {
            assert!(candidate.path.is_sorted(), "{controls}: {candidate:?}");
        }
    }
}
