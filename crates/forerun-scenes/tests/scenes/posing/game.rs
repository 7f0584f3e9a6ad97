use forerun::d3::prelude::*;
use forerun::{Rng, load, save};
use forerun_scenes::posing::{GOAL_TICKS, Outcome, Part, Posing, PosingError, Preset};

use super::random_pose;
use crate::support::d3::assert_same;

/// Each pose, and the ticks that it is held for.
const TUCK_THEN_EXTEND: [(Preset, u32); 3] = [
    (Preset::Stand, 23),
    (Preset::Tuck, 40),
    (Preset::Extend, GOAL_TICKS),
];

fn played(turns: &[(Preset, u32)]) -> Posing {
    let mut game = Posing::new();
    for &(preset, ticks) in turns {
        *game.target_mut() = preset.pose();
        game.advance(ticks);
    }
    game
}

#[test]
fn with_no_action_the_head_hits_when_forecast() {
    let mut game = Posing::new();
    let hit = game.forecast().head_hit().expect("the head hits");
    println!("{hit:?}");
    assert_eq!(u64::from(game.advance(GOAL_TICKS)), hit.tick);
    assert_eq!(game.now().outcome(), Some(Outcome::HeadHit(hit)));
    assert_eq!(game.now().landing(), Some(hit), "it lands head first");
    assert!(hit.speed > 7.0 && hit.point.y.abs() < 0.2);
}

#[test]
fn a_recorded_tuck_then_extend_lands_on_the_feet_and_wins() {
    let game = played(&TUCK_THEN_EXTEND);
    let landing = game.now().landing().expect("it lands");
    println!("{landing:?}");
    assert!(matches!(landing.part, Part::LeftFoot | Part::RightFoot));
    assert_eq!(game.now().outcome(), Some(Outcome::Saved));
    assert_eq!(game.now().world().tick(), GOAL_TICKS.into());

    for part in Part::ALL {
        let speed = game.now().world()[game.now().humanoid().body(part)]
            .linvel()
            .length();
        assert!(speed < 0.2, "{part:?} has not come to rest: {speed} m/s");
    }
}

#[test]
fn extending_two_ticks_early_or_late_wins_too() {
    let [stand, (tuck, recorded), extend] = TUCK_THEN_EXTEND;
    for ticks in recorded - 2..=recorded + 2 {
        let game = played(&[stand, (tuck, ticks), extend]);
        assert_eq!(game.now().outcome(), Some(Outcome::Saved), "{ticks}");
    }
}

#[test]
fn a_tuck_that_is_never_opened_loses() {
    let game = played(&[TUCK_THEN_EXTEND[0], (Preset::Tuck, GOAL_TICKS)]);
    assert!(matches!(game.now().outcome(), Some(Outcome::HeadHit(_))));
}

#[test]
fn the_forecast_is_what_is_then_played() {
    let mut rng = Rng::new(5);
    for start in [0, 5, 30, 60, 65] {
        let mut game = played(&[(Preset::Stand, start)]);
        *game.target_mut() = random_pose(&mut rng);
        let forecast = game.forecast();
        let paths = Part::EXTREMITIES.map(|part| forecast.path(part).collect::<Vec<_>>());
        assert!(paths[0].len() > 1);

        for tick in 0..paths[0].len() {
            game.prolong(u32::from(tick > 0));
            let now = game.now();
            for (part, path) in Part::EXTREMITIES.into_iter().zip(&paths) {
                let pose = now.world()[now.humanoid().body(part)].position();
                assert_eq!(pose * part.centre(), path[tick], "{part:?} after {tick}");
            }
        }
        assert_same(game.now(), forecast.end());
    }
}

#[test]
fn the_horizon_sets_how_far_a_forecast_looks() {
    let mut game = Posing::new();
    for ticks in [0, 40] {
        game.set_horizon(ticks).unwrap();
        assert_eq!(game.forecast().end().world().tick(), ticks.into());
        assert_eq!(game.forecast().head_hit(), None);
    }
    let refused = game.set_horizon(GOAL_TICKS + 1);
    assert_eq!(refused, Err(PosingError::HorizonTooLong(GOAL_TICKS + 1)));
    assert_eq!((game.horizon(), game.now().world().tick()), (40, 0));
}

#[test]
fn a_save_from_mid_game_continues_and_undoes_equally() {
    for turns in 0..TUCK_THEN_EXTEND.len() {
        let mut game = played(&TUCK_THEN_EXTEND[..turns]);
        *game.target_mut() = Preset::Crouch.pose();
        let mut loaded: Posing = load(&save(&game).unwrap()).unwrap();
        while game.prolong(1) > 0 {
            loaded.prolong(1);
            assert_same(loaded.now(), game.now());
        }
        while game.undo() {
            assert!(loaded.undo());
            assert_same(&loaded, &game);
        }
    }
}

#[test]
fn undoing_a_loss_leaves_the_win_unchanged() {
    let mut game = played(&TUCK_THEN_EXTEND[..2]);
    *game.target_mut() = Preset::Tuck.pose();
    game.advance(GOAL_TICKS);
    assert!(matches!(game.now().outcome(), Some(Outcome::HeadHit(_))));

    assert!(game.undo());
    assert_eq!(*game.target(), Preset::Tuck.pose());
    *game.target_mut() = Preset::Extend.pose();
    game.advance(GOAL_TICKS);
    assert_same(&game, &played(&TUCK_THEN_EXTEND));
}

#[test]
fn a_turn_is_prolonged_until_the_pose_changes() {
    let mut game = Posing::new();
    assert_eq!((game.advance(0), game.turns(), game.undo()), (0, 0, false));
    game.prolong(3);
    game.prolong(3);
    assert_eq!(game.turns(), 1);
    *game.target_mut() = Preset::Star.pose();
    game.prolong(3);
    assert!(game.undo());
    assert_eq!(game.now().world().tick(), 6);
}

#[test]
fn a_finished_game_stands_still_until_it_is_restarted() {
    let mut game = played(&TUCK_THEN_EXTEND);
    assert_eq!((game.advance(u32::MAX), game.turns()), (0, 3));
    game.restart();
    assert_same(&game, &Posing::new());
}

#[test]
fn a_blow_counts_even_if_the_head_has_stopped_when_the_contact_is_reported() {
    let game = played(&[
        (Preset::Stand, 18),
        (Preset::Pike, 34),
        (Preset::Extend, GOAL_TICKS),
    ]);
    assert!(matches!(game.now().outcome(), Some(Outcome::HeadHit(hit)) if hit.speed > 7.0));
}
