use forerun::d3::prelude::*;
use forerun::{Rng, load, save};
use forerun_scenes::car::{Autopilot, Car, Controls, Outcome, Race, TIME_LIMIT_TICKS, road};

use super::held;
use crate::support::d3::assert_same;

const WHOLE_RACE: u32 = TIME_LIMIT_TICKS as u32;
const BRAKE: Controls = Controls::with_pedal(0.0, -1.0);

fn driven_by_autopilot(seed: u64) -> Race {
    let (mut race, mut autopilot) = (Race::new(seed), Autopilot::new(seed));
    while race.outcome().is_none() {
        race.advance(&autopilot.controls(&race));
    }
    println!("seed {seed}: {:?} at {} m", race.outcome(), race.distance());
    race
}

#[test]
fn every_cars_predicted_path_is_then_driven() {
    let mut race = held(&Race::new(1), Controls::FULL_THROTTLE, 100);
    let controls = Controls::with_pedal(0.02, 1.0);
    let future = race.predict(controls, 300).unwrap();
    assert_eq!(future.trajectories().len(), race.traffic().len() + 1);
    assert!(race.traffic().len() >= 12 && future.end().crash().is_some());

    for _ in 0..300 {
        race.advance(&controls);
        let world = race.world();
        for path in future.trajectories() {
            assert_eq!(
                path.at_tick(world.tick()).unwrap().pose,
                *world[path.body()].position()
            );
        }
    }
    assert_same(&race, future.end());
}

#[test]
fn driving_straight_crashes_at_the_predicted_tick() {
    for seed in 0..5 {
        let mut race = Race::new(seed);
        let future = race.predict(Controls::FULL_THROTTLE, 600).unwrap();
        let crash = future.end().crash().expect("a car is in the way");
        println!("seed {seed}: {crash:?}");
        assert!(race.traffic().any(|car| car.body() == crash.with));
        assert_eq!(
            future.first_hit(race.player().body()).unwrap().tick,
            crash.tick
        );

        while race.world().tick() < crash.tick {
            assert_eq!(race.outcome(), None);
            race.advance(&Controls::FULL_THROTTLE);
        }
        assert_eq!(race.outcome(), Some(Outcome::Crashed(crash)));
    }
}

#[test]
fn a_save_from_mid_game_continues_equally() {
    for ticks in [0, 200, 262] {
        let mut race = held(&Race::new(0), Controls::FULL_THROTTLE, ticks);
        let mut loaded: Race = load(&save(&race).unwrap()).unwrap();
        let mut rng = Rng::new(7);
        for _ in 0..150 {
            let controls = Controls::with_pedal(rng.range(-1.0..1.0), rng.range(-0.2..1.0));
            race.advance(&controls);
            loaded.advance(&controls);
            assert_same(&loaded, &race);
        }
    }
}

#[test]
fn lane_changes_draw_on_the_worlds_rng() {
    let lanes = |race: &Race| -> Vec<f32> {
        let across = race
            .traffic()
            .map(|car| race.world()[car.body()].translation().z);
        across.map(|z| (z / road::LANE_WIDTH).floor()).collect()
    };
    let start = Race::new(2);
    let mut reseeded = start.clone();
    *reseeded.rng_mut() = Rng::new(99);

    let later = lanes(&held(&start, BRAKE, 300));
    assert_ne!(later, lanes(&start));
    assert_ne!(later, lanes(&held(&reseeded, BRAKE, 300)));
}

#[test]
fn undisturbed_traffic_never_crashes_or_leaves_the_road() {
    for seed in 0..6 {
        let ticks = if seed == 0 {
            4 * WHOLE_RACE
        } else {
            WHOLE_RACE
        };
        let future = Race::new(seed)
            .fork()
            .hold(BRAKE)
            .track([])
            .run(ticks)
            .unwrap();
        assert_eq!(future.events(), [], "seed {seed}");
        for car in future.end().traffic() {
            let at = future.end().world()[car.body()].translation();
            assert!(
                road::EXTENT.contains(&at.x) && at.y > 0.0,
                "seed {seed}: {at}"
            );
        }
    }
}

#[test]
fn waiting_runs_out_of_time_and_a_restart_is_a_new_game() {
    let mut race = held(&Race::new(3), BRAKE, WHOLE_RACE - 1);
    assert_eq!(race.outcome(), None);
    race.advance(&BRAKE);
    assert_eq!(race.outcome(), Some(Outcome::OutOfTime));
    race.restart();
    assert_same(&race, &Race::new(3));
}

#[test]
fn the_planner_gets_through_the_traffic() {
    let race = driven_by_autopilot(0);
    assert!(matches!(race.outcome(), Some(Outcome::Finished { .. })));
    let is_behind = |car: &&Car| race.world()[car.body()].translation().x < race.distance();
    let passed = race.traffic().filter(is_behind).count();
    assert!(passed >= 12, "it passed {passed} cars");
}

#[test]
#[ignore = "takes a minute or more"]
fn the_planner_gets_through_most_traffic() {
    let has_won = |race: &Race| matches!(race.outcome(), Some(Outcome::Finished { .. }));
    let wins = (0..12).map(driven_by_autopilot).filter(has_won).count();
    assert!(wins >= 10, "{wins} of 12");
}
