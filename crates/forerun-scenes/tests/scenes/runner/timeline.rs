//! The timeline game.

use forerun::{Rng, checksum};
use forerun_scenes::runner::*;

use super::played;
use crate::support::d2::*;

fn winning_game() -> TimelineRunner {
    let mut game = TimelineRunner::new();
    game.set_track(&winning_track());
    game
}

#[test]
fn after_any_stroke_the_states_and_the_path_equal_a_replay() {
    for seed in seeds(1) {
        let rng = &mut Rng::new(seed);
        let mut game = winning_game();
        for _ in 0..12 {
            let (key, from) = (Key::ALL[rng.below(4)], rng.below(300) as u32);
            let stroke = [TimelineRunner::paint, TimelineRunner::erase][rng.below(2)];
            stroke(&mut game, key, from..from + rng.below(30) as u32);

            let (track, tick) = (game.track().to_vec(), rng.below(601));
            assert_same(game.state_at(tick as u32), &played(&track[..tick]));
            let plain = Runner::new()
                .fork()
                .follow(&track)
                .run(TIMELINE_TICKS)
                .unwrap();
            let path = game.path();
            assert!(path.trajectories() == plain.trajectories() && path.events() == plain.events());
        }
    }
}

#[test]
fn painting_the_found_presses_wins_and_erasing_a_track_loses() {
    let (found, mut game) = (winning_game(), TimelineRunner::new());
    assert_eq!(game.outcome(), None);
    for key in Key::ALL {
        found.presses(key).for_each(|ticks| game.paint(key, ticks));
    }
    assert!(matches!(game.outcome(), Some(Outcome::Won { .. })));
    game.erase(Key::W, 0..TIMELINE_TICKS);
    assert!(matches!(game.outcome(), Some(Outcome::Fell { .. })));
    game.restart();
    assert_eq!(
        (game.outcome(), game.track()),
        (None, TimelineRunner::new().track())
    );
}

#[test]
fn strokes_merge_split_and_stop_at_the_end_of_the_timeline() {
    let mut game = TimelineRunner::new();
    let (late, early) = (90, 80);
    for ticks in [10..20, 15..40, 590..u32::MAX, 700..800, late..early] {
        game.paint(Key::O, ticks);
    }
    game.erase(Key::O, 25..30);
    assert_eq!(
        Vec::from_iter(game.presses(Key::O)),
        [10..25, 30..40, 590..600]
    );
    assert_eq!(game.presses(Key::P).count(), 0);
    assert_eq!(
        game.state_at(u32::MAX).world().tick(),
        TIMELINE_TICKS.into()
    );
}

#[test]
fn a_saved_track_and_a_saved_state_continue_equally() {
    let (mut game, mut loaded) = (winning_game(), TimelineRunner::new());
    loaded.set_track(&reloaded(&game.track().to_vec()));
    let mut midway = reloaded(game.state_at(100));
    game.track()[100..]
        .iter()
        .for_each(|keys| midway.advance(keys));
    let end = checksum(game.path().end()).unwrap();
    assert_eq!(
        [
            &checksum(loaded.path().end()).unwrap(),
            &checksum(&midway).unwrap()
        ],
        [&end; 2]
    );
}

#[test]
fn the_playhead_loops_at_the_end_or_soon_after_the_run_is_over() {
    let lap = |game: &mut TimelineRunner| {
        (1..2000).find(|_| {
            game.tick();
            game.playhead() == 0
        })
    };
    assert_eq!(lap(&mut TimelineRunner::new()), Some(601));
    let mut game = winning_game();
    let won = game.outcome().unwrap().tick();
    assert_eq!(lap(&mut game), Some(won + 91));
}
