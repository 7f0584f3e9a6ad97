//! Actions that depend on the position, suggestions, ranges that wrap, and trials that stop early.

use std::sync::atomic::Ordering::Relaxed;

use forerun::search::SearchError;
use forerun::turns::{Action, Actions, Aim, Opponent, OpponentBuilder, Outlook, Rules, Solver};
use forerun::{ActionRange, Rng};

use super::{Kicks, Pinball, Puck, Slides};
use crate::support::seeds::seeds;
use crate::support::threads::on_threads;

fn aim<R: Rules<Game = Puck>>(builder: OpponentBuilder<R>) -> Aim<R::Choice> {
    on_threads(1, || builder.build().unwrap().aim(&Puck(0.0)))
}

fn slides(actions: Actions<f32>, score: fn(f32) -> f32) -> Slides {
    Slides {
        actions,
        ..Slides::listed([], score)
    }
}

fn mean_score(rules: &Slides, aim: &Aim<f32>) -> f32 {
    let score = |draw| {
        let mut puck = Puck(0.0);
        aim.attempt(1.0, &mut Rng::new(draw))
            .unwrap()
            .play(rules, &mut puck);
        rules.score(&puck)
    };
    (0..2000).map(score).sum::<f32>() / 2000.0
}

/// The goal is at 111, and the actions are whatever `actions_at` says.
struct Course(fn(f32) -> Actions<f32>);

impl Rules for Course {
    type Game = Puck;
    type Choice = f32;

    fn actions(&self) -> Actions<f32> {
        Actions::list([-7.0])
    }

    fn actions_in(&self, puck: &Puck) -> Option<Actions<f32>> {
        Some(self.0(puck.0))
    }

    fn player(&self, _: &Puck) -> Option<usize> {
        Some(0)
    }

    fn input(&self, _: &Puck, action: &Action<f32>, _: u32) -> f32 {
        action.choice + action.values.iter().sum::<f32>()
    }

    fn is_turn_over(&self, _: &Puck, _: u32) -> bool {
        true
    }

    fn score(&self, puck: &Puck) -> f32 {
        -(puck.0 - 111.0).abs()
    }

    fn is_won(&self, puck: &Puck) -> bool {
        self.score(puck) > -0.05
    }
}

#[test]
fn each_position_and_each_choice_has_its_own_ranges() {
    let clubs = |place| match place {
        0.0 => Actions::list([100.0]).or(Actions::list([0.0]).with_ranges([0.0..50.0])),
        100.0 => {
            let putter = Actions::list([10.0]).with_ranges([0.0..0.6, 0.0..0.6]);
            Actions::list([0.0]).with_ranges([20.0..30.0]).or(putter)
        }
        _ => Actions::list([]),
    };
    for seed in seeds(5) {
        let solver = Solver::builder(Course(clubs)).max_turns(2).max_ticks(600);
        let solution = solver.seed(seed).build().unwrap().solve(&Puck(0.0));
        let shape = solution
            .turns()
            .iter()
            .map(|turn| (turn.action.choice, turn.action.values.len()));
        assert_eq!(Vec::from_iter(shape), [(100.0, 0), (10.0, 2)]);
        assert!(solution.is_won() && solution.error().is_none());

        let aim = aim(Opponent::builder(Course(clubs)).seed(seed));
        assert_eq!(aim.action().choice, 100.0);
        for draw in 0..50 {
            let Action { choice, values } = aim.attempt(0.0, &mut Rng::new(draw)).unwrap();
            assert_eq!(values.len(), usize::from(choice == 0.0));
        }
    }
}

#[test]
fn unusable_actions_in_any_position_are_an_error() {
    fn wild() -> Actions<f32> {
        Actions::list([0.0])
            .with_ranges([0.0..1.0])
            .suggest([[2.0]])
    }
    let out_of_range = SearchError::OutOfRange {
        axis: 0,
        value: 2.0,
        start: 0.0,
        end: 1.0,
    };
    let later = |place| {
        if place == 0.0 {
            Actions::list([1.0])
        } else {
            wild()
        }
    };
    let courses = [
        (Course(|_| Actions::list([])), SearchError::NoActions, 0),
        (Course(|_| wild()), out_of_range, 0),
        (Course(later), out_of_range, 1),
    ];
    for (Course(actions_at), error, turns) in courses {
        let solver = Solver::builder(Course(actions_at))
            .max_turns(2)
            .build()
            .unwrap();
        let solution = solver.solve(&Puck(0.0));
        assert_eq!(
            (solution.error(), solution.turns().len()),
            (Some(error), turns)
        );
        let aim = aim(Opponent::builder(Course(actions_at)));
        assert_eq!(aim.error(), Some(error));
        assert_eq!(aim.attempt(1.0, &mut Rng::new(0)), Err(error));
    }
}

#[test]
fn a_suggestion_is_tried_and_refined() {
    // No sample would find this peak, and the suggestion is only on its side.
    let peak = |place: f32| (1.0 - (place - 700.0).abs() * 20.0).max(0.0);
    let actions = Actions::list([0.0]).with_ranges([0.0..1000.0]);
    for seed in seeds(3) {
        let scores = [actions.clone(), actions.clone().suggest([[3.0], [700.03]])].map(|actions| {
            let solver = Solver::builder(slides(actions.clone(), peak)).max_ticks(600);
            let solved = solver.seed(seed).build().unwrap().solve(&Puck(0.0)).score();
            let aim = aim(Opponent::builder(slides(actions, peak)).seed(seed));
            [solved, peak(aim.action().values[0])]
        });
        assert!(scores[1].iter().all(|&score| score > 0.6), "{scores:?}");
        assert!(
            scores[1]
                .iter()
                .zip(scores[0])
                .all(|(&with, without)| with >= without)
        );
    }
}

#[test]
fn the_error_is_limited_by_what_is_legal_and_not_by_what_is_searched() {
    let band = |place: f32| f32::from(place.abs() < 0.8);
    let rate = |range: ActionRange| {
        let rules = slides(Actions::list([0.0]).with_ranges([range]), band);
        mean_score(
            &rules,
            &aim(Opponent::builder(rules.clone()).aiming_error([5.0])),
        )
    };
    assert!((rate(ActionRange::within(-0.7..0.7, ..)) - 0.127).abs() < 0.02);
    assert!((rate(ActionRange::within(-0.7..0.7, -0.7..)) - 0.56).abs() < 0.08);
}

#[test]
fn a_full_turn_wraps_only_if_its_ends_play_alike() {
    let turn = Actions::list([0.0]).with_ranges([-180.0..180.0]);
    let crosses = |score: fn(f32) -> f32| {
        let aim = aim(Opponent::builder(slides(turn.clone(), score)).aiming_error([5.0]));
        let sign = |draw| aim.attempt(1.0, &mut Rng::new(draw)).unwrap().values[0] > 0.0;
        (1..200).any(|draw| sign(draw) != sign(0))
    };
    assert!(crosses(|angle| angle.abs()));
    assert!(!crosses(|angle| angle));
}

#[test]
fn a_choice_can_have_an_error_of_its_own() {
    let club = |choice| Actions::list([choice]).with_ranges([0.0..10.0]);
    let near = |place: f32| -(place - 5.0).abs();
    for (steady, shaky) in [(0.0, 1.0), (1.0, 0.0)] {
        let actions = club(steady).with_aiming_error([0.01]).or(club(shaky));
        let aim = aim(Opponent::builder(slides(actions, near)).aiming_error([3.0]));
        assert_eq!(aim.action().choice, steady);
    }
}

/// Each turn lasts 20 ticks, but only the points of its first 5 count.
struct Early(Kicks, Outlook);

impl Rules for Early {
    type Game = Pinball;
    type Choice = f32;

    fn actions(&self) -> Actions<f32> {
        self.0.actions()
    }

    fn input(&self, game: &Pinball, action: &Action<f32>, tick: u32) -> f32 {
        // Later kicks hold the ball where it scores nothing.
        if tick < 5 {
            self.0.input(game, action, tick)
        } else {
            0.2 - game.place
        }
    }

    fn is_turn_over(&self, _: &Pinball, ticks: u32) -> bool {
        ticks == 20
    }

    fn outlook(&self, _: &Pinball, _: &Pinball, ticks: u32) -> Outlook {
        if ticks < 5 { Outlook::Open } else { self.1 }
    }

    fn score(&self, game: &Pinball) -> f32 {
        self.0.score(game)
    }
}

#[test]
fn stopping_at_a_certain_score_saves_ticks_and_changes_no_answer() {
    let [open, certain] = [Outlook::Open, Outlook::Certain].map(|outlook| {
        let game = Pinball::default();
        let opponent = Opponent::builder(Early(Kicks::ranged(), outlook)).aiming_error([0.01]);
        let aim = format!("{:?}", opponent.build().unwrap().aim(&game));
        let aiming_ticks = game.all_ticks.load(Relaxed);
        let kicks = Kicks::new(Actions::list((0..200).map(|kick| kick as f32 / 200.0)));
        let solution = Solver::builder(Early(kicks, outlook))
            .build()
            .unwrap()
            .solve(&game);
        (
            (aim, solution.turns().to_vec()),
            aiming_ticks,
            solution.ticks_spent(),
        )
    });
    assert_eq!(open.0, certain.0);
    assert!(open.1 <= 600 * 20 && certain.1 * 4 == open.1);
    assert!(certain.2 * 2 < open.2);
}

#[test]
fn an_opponent_keeps_to_its_trials_or_about_to_its_ticks() {
    for seed in seeds(20) {
        let (game, rng) = (Pinball::default(), &mut Rng::new(seed));
        let rules = Early(Kicks::ranged(), Outlook::Open);
        let opponent = Opponent::builder(rules).aiming_error([0.01 * rng.below(2) as f32]);
        let trials = 64 + rng.below(200);
        let opponent = match rng.below(2) {
            0 => opponent.trials(trials),
            _ => opponent.max_ticks(20 * trials as u32),
        };
        on_threads(1, || opponent.seed(seed).build().unwrap().aim(&game));
        let spent = game.all_ticks.load(Relaxed) as usize / 20;
        assert!(
            (trials * 3 / 4..=trials + 2).contains(&spent),
            "{spent} of {trials}"
        );
    }
}
