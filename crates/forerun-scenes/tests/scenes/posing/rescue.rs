//! The search for a safe landing.

use forerun::job::{Budget, Job};
use forerun::prelude::*;
use forerun_scenes::posing::{GOAL_TICKS, Outcome, Part, Posing, Rescue};

use crate::support::seeds::seeds;

fn left_alone_for(ticks: u32) -> Posing {
    let mut game = Posing::new();
    game.advance(ticks);
    game
}

/// Fails if the figure does not stay down once it has landed.
fn play_out(mut game: Posing, rescue: &Rescue) -> Option<Outcome> {
    while game.now().outcome().is_none() {
        *game.target_mut() = rescue.preset_at(game.now().world().tick()).pose();
        game.prolong(1);
        let now = game.now();
        let pelvis = &now.world()[now.humanoid().body(Part::Pelvis)];
        let is_down = pelvis.translation().y < 2.5;
        assert!(is_down || now.landing().is_none(), "it was thrown up again");
    }
    game.now().outcome()
}

#[test]
fn it_saves_the_figure_from_the_start_and_from_mid_air() {
    for seed in seeds(2) {
        for start in [0, 30] {
            let game = left_alone_for(start);
            let rescue = Rescue::search(game.now(), seed).finish().expect("a rescue");
            assert_eq!(rescue.steps().next().unwrap().0, start.into());
            assert_eq!(play_out(game, &rescue), Some(Outcome::Saved));
        }
    }
}

#[test]
fn a_search_in_slices_finds_the_same_poses() {
    let game = left_alone_for(10);
    let mut job = Rescue::search(game.now(), 0);
    while !job.work(Budget::ticks(50).unwrap()).is_done() {}
    let whole = Rescue::search(game.now(), 0).finish();
    assert!(whole.is_some());
    assert_eq!(job.answer(), Some(whole));
}

#[test]
fn a_game_that_is_lost_has_no_rescue() {
    let game = left_alone_for(GOAL_TICKS);
    assert_eq!(Rescue::search(game.now(), 0).finish(), None);
}

#[test]
#[ignore = "takes about 20 CPU-seconds"]
fn it_finds_a_rescue_on_every_seed_from_each_moment() {
    const SLICE_TICKS: u32 = 100;
    for start in [0, 15, 30, 45] {
        let game = left_alone_for(start);
        let ticks_spent = |seed| {
            let (mut job, mut ticks) = (Rescue::search(game.now(), seed), 0);
            while !job.progress().is_done() {
                job.work(Budget::ticks(SLICE_TICKS).unwrap());
                ticks += SLICE_TICKS;
            }
            let rescue = job.finish().expect("a rescue");
            assert_eq!(play_out(game.clone(), &rescue), Some(Outcome::Saved));
            ticks
        };
        let mut spent = Vec::from_iter(seeds(10).map(ticks_spent));
        spent.sort_unstable();
        println!("From tick {start}, ticks simulated: {spent:?}");
    }
}
