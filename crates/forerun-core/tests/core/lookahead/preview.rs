//! A preview of a game that it only borrows.

use forerun_core::job::Budget;
use forerun_core::limits::MAX_HORIZON;
use forerun_core::{NoWorld, PredictError, Preview, Rollback, Simulation, Stop};

use super::background::wait_until;
use crate::support::metered::{Metered, metered};

type Ahead = Preview<Metered, NoWorld>;

fn ticks(count: u32) -> Budget {
    Budget::ticks(count).unwrap()
}

fn play(game: &mut Metered, preview: &mut Ahead, input: u32) {
    game.advance(&input);
    preview.played(&input);
}

fn end(preview: &Ahead) -> &[u32] {
    &preview.latest().unwrap().end().history
}

#[test]
fn results_keep_coming_within_the_budget_while_the_input_changes_on_every_frame() {
    let (mut game, meter) = metered();
    let mut preview = Ahead::without_world(20).unwrap();
    let mut shown = Vec::new();
    for input in 0..40 {
        preview.hold(input);
        preview.update(&game, ticks(7)).unwrap();
        assert!(meter.take_ticks() <= 7 && !preview.is_up_to_date());
        if let Some(behind) = preview.ticks_behind() {
            let begun_on = input - behind as u32;
            assert_eq!(preview.latest_inputs(), [begun_on; 20]);
            let plain = Vec::from_iter((0..begun_on).chain([begun_on; 20]));
            assert_eq!(end(&preview), plain);
            shown.push(begun_on);
        }
        play(&mut game, &mut preview, input);
        meter.take_ticks();
    }
    shown.dedup();
    assert_eq!(shown, Vec::from_iter((0..39).step_by(3)));
    assert_eq!(meter.most_copies(), 2, "one on show and one in hand");
}

#[test]
fn a_held_input_costs_one_predicted_tick_a_frame_and_no_copy() {
    let (mut game, meter) = metered();
    let mut preview = Ahead::without_world(50).unwrap();
    for frame in 1..100 {
        play(&mut game, &mut preview, 7);
        preview.hold(7);
        preview.update(&game, ticks(10)).unwrap();
        let spent = meter.take_ticks();
        if frame > 6 {
            assert_eq!((spent, preview.ticks_behind()), (2, Some(0)));
            assert!(preview.is_up_to_date());
            assert_eq!(end(&preview), vec![7; frame + 50]);
        }
    }
    assert_eq!(meter.most_copies(), 1);
}

#[test]
fn an_action_happens_once_and_its_prediction_is_kept_when_it_is_played() {
    let (mut game, meter) = metered();
    let mut preview = Ahead::without_world(4).unwrap();
    preview.follow_then_hold(&[9], 1);
    preview.update(&game, Budget::UNLIMITED).unwrap();
    assert_eq!(end(&preview), [9, 1, 1, 1]);

    play(&mut game, &mut preview, 9);
    meter.take_ticks();
    preview.update(&game, Budget::UNLIMITED).unwrap();
    assert_eq!(end(&preview), [9, 1, 1, 1, 1]);
    assert_eq!(meter.take_ticks(), 1);
}

#[test]
fn an_input_that_was_played_once_does_not_replace_the_held_one() {
    let (mut game, _) = metered();
    let mut preview = Ahead::without_world(2).unwrap();
    preview.hold(1);
    preview.update(&game, Budget::UNLIMITED).unwrap();
    play(&mut game, &mut preview, 9);
    assert_eq!(preview.ticks_behind(), Some(1));
    preview.update(&game, Budget::UNLIMITED).unwrap();
    assert_eq!(end(&preview), [9, 1, 1]);
}

#[test]
fn an_edit_leaves_the_old_prediction_on_show_and_clearing_hides_it() {
    let (mut game, _) = metered();
    let mut preview = Ahead::without_world(3).unwrap();
    preview.hold(1);
    preview.update(&game, Budget::UNLIMITED).unwrap();

    game.history.push(8);
    preview.invalidate();
    preview.update(&game, ticks(2)).unwrap();
    assert_eq!((end(&preview), preview.ticks_behind()), (&[1; 3][..], None));

    game.history.push(9);
    preview.clear();
    assert!(preview.update(&game, ticks(2)).unwrap().is_none());
    preview.update(&game, ticks(2)).unwrap();
    assert_eq!(end(&preview), [8, 9, 1, 1, 1]);
    assert!(preview.is_up_to_date());
}

#[test]
fn results_keep_coming_beside_a_rollback_that_corrects_on_every_frame() {
    for in_background in [false, true] {
        let mut rollback = Rollback::without_world(metered().0, 4).unwrap();
        let mut preview = Ahead::without_world(20).unwrap();
        preview.hold(0);
        wait_until(|| {
            rollback.advance(&0);
            preview.played(&0);
            rollback.correct(rollback.tick() - 1, 5).unwrap();
            preview.invalidate();
            let shown = match in_background {
                true => preview.update_in_background(rollback.live()),
                false => preview.update(rollback.live(), ticks(8)),
            };
            shown.unwrap().is_some() && end(&preview).len() > 30
        });
        let (corrected, predicted) = end(&preview).split_at(end(&preview).len() - 20);
        assert!(rollback.live().history.starts_with(corrected));
        assert_eq!(predicted, [0; 20]);
    }
}

#[test]
fn it_needs_no_default_input_and_fits_an_ecs_resource() {
    #[derive(Clone, PartialEq)]
    struct Press(u32);

    #[derive(Clone)]
    struct Counter(u32);

    impl Simulation for Counter {
        type Input = Press;

        fn advance(&mut self, press: &Press) {
            self.0 += press.0;
        }
    }

    fn resource<T: Send + Sync + 'static>(value: T) -> T {
        value
    }

    let mut preview = resource(Preview::without_world(5).unwrap());
    let empty = preview.update(&Counter(0), ticks(9)).unwrap().unwrap();
    assert_eq!((empty.end_tick(), empty.stop()), (0, Stop::InputsEnded));
    preview.hold(Press(2));
    let future = preview.update(&Counter(0), ticks(9)).unwrap().unwrap();
    assert_eq!(future.end().0, 10);
}

#[test]
fn too_long_a_horizon_is_refused() {
    let refusal = PredictError::HorizonTooLong(u64::from(MAX_HORIZON) + 1);
    assert_eq!(Ahead::without_world(MAX_HORIZON + 1).unwrap_err(), refusal);
}
