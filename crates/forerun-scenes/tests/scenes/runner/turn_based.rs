//! The turn-based game.

use forerun::checksum;
use forerun_scenes::runner::*;

use super::played;
use crate::support::d2::*;

fn play(game: &mut TurnBasedRunner, track: &[Keys]) {
    for &keys in track {
        game.hold(keys, true);
        game.tick();
    }
}

#[test]
fn time_stands_still_without_the_fifth_key_while_the_prediction_follows_the_others() {
    let mut game = TurnBasedRunner::new();
    for key in Key::ALL {
        let keys = Keys::from_iter([key]);
        game.hold(keys, false);
        game.tick();
        assert_same(game.runner(), &Runner::new());
        assert_same(game.predict(40).unwrap().end(), &played(&[keys; 40]));
    }
}

#[test]
fn every_prediction_equals_what_is_then_played() {
    let mut game = TurnBasedRunner::new();
    for stretch in winning_track().chunk_by(|left, right| left == right) {
        game.hold(stretch[0], true);
        let forecast = game.predict(120).unwrap().clone();
        for _ in stretch {
            game.tick();
            let world = game.runner().world();
            for limb in game.runner().limbs() {
                let path = forecast.trajectory(limb.body).unwrap();
                let foreseen = path.at_tick(world.tick()).unwrap().pose;
                assert_same(&foreseen, world[limb.body].position());
            }
        }
        let plain = game.runner().fork().hold(stretch[0]).run(120).unwrap();
        let slid = game.predict(120).unwrap();
        assert!(slid.trajectories() == plain.trajectories() && slid.events() == plain.events());
    }
    assert!(matches!(game.runner().outcome(), Some(Outcome::Won { .. })));
}

#[test]
fn a_fall_comes_on_the_predicted_tick() {
    let mut game = TurnBasedRunner::new();
    game.hold(Keys::from_iter([Key::P]), true);
    let foreseen = game
        .predict(240)
        .unwrap()
        .end()
        .outcome()
        .expect("it falls");
    (1..foreseen.tick()).for_each(|_| game.tick());
    assert_eq!(game.runner().outcome(), None);
    game.tick();
    assert_eq!(game.runner().outcome(), Some(foreseen));
}

#[test]
fn a_save_from_any_point_of_the_run_continues_equally() {
    let track = winning_track();
    let straight = checksum(&played(&track)).unwrap();
    for tick in (0..track.len()).step_by(37) {
        let mut game = TurnBasedRunner::resume(reloaded(&played(&track[..tick])));
        play(&mut game, &track[tick..]);
        assert_eq!(
            checksum(game.runner()).unwrap(),
            straight,
            "saved at tick {tick}"
        );
    }
}

#[test]
fn a_save_on_the_tick_of_a_fall_continues_equally() {
    let falling = Runner::new().fork().hold(Keys::from_iter([Key::P]));
    let future = falling.until(|runner| runner.outcome().is_some()).run(300);
    let fallen = future.unwrap().into_end();
    assert!(fallen.outcome().is_some());
    assert_continue_equally(reloaded(&fallen), fallen, 60);
}

#[test]
fn a_restart_begins_anew_and_keeps_the_best_score() {
    let mut game = TurnBasedRunner::new();
    play(&mut game, &winning_track()[..60]);
    game.restart();
    assert_eq!(game.best_distance(), None, "that run did not end");

    play(&mut game, &winning_track());
    let won = game.runner().distance();
    game.restart();
    assert_same(game.runner(), &Runner::new());
    play(&mut game, &[Keys::from_iter([Key::P]); 240]);
    assert!(game.runner().outcome().is_some());
    assert_eq!(game.best_distance(), Some(won));
}
