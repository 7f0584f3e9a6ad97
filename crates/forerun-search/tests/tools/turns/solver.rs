//! What a solver finds, and what it spends.

use std::sync::atomic::Ordering::Relaxed;

use forerun::Rng;
use forerun::turns::{Action, Actions, Rules, Solution, Solver, SolverBuilder};

use super::{Kicks, Pinball, Puck, Slides};
use crate::support::seeds::seeds;
use crate::support::threads::on_threads;

fn solve(builder: SolverBuilder<Slides>) -> Solution<Slides> {
    // Sharing trials this cheap between threads only takes longer.
    on_threads(1, || builder.build().unwrap().solve(&Puck(0.0)))
}

fn choices(solution: &Solution<Slides>) -> Vec<f32> {
    Vec::from_iter(solution.turns().iter().map(|turn| turn.action.choice))
}

/// Ranges, a list or both, and a goal that may be out of reach.
pub fn random_rules(rng: &mut Rng) -> Kicks {
    let list = Actions::list((0..1 + rng.below(6)).map(|_| rng.unit()));
    let actions = match rng.below(3) {
        0 => list,
        ranges => list.with_ranges(vec![0.0..0.5; ranges * ranges * ranges]),
    };
    Kicks {
        points_to_win: 1 + rng.below(60) as u32,
        ..Kicks::new(actions)
    }
}

pub fn random_solver(rng: &mut Rng, rules: Kicks) -> (Solver<Kicks>, u32) {
    let most_ticks = [30, 3000][rng.below(2)];
    let ticks = 1 + rng.below(most_ticks) as u32;
    let builder = Solver::builder(rules).max_ticks(ticks).seed(rng.next_u64());
    let mut builder = builder.max_turns(1 + rng.below(6)).width(1 + rng.below(9));
    if rng.chance(0.5) {
        builder = builder.fewest_turns();
    }
    (builder.build().unwrap(), ticks)
}

#[test]
fn a_solution_plays_out_as_it_says_and_the_ticks_are_never_overspent() {
    for seed in seeds(100) {
        let (mut game, rng) = (Pinball::default(), &mut Rng::new(seed));
        let rules = random_rules(rng);
        let (solver, ticks) = random_solver(rng, rules.clone());
        let solution = on_threads(1, || solver.solve(&game));
        assert_eq!(solution.ticks_spent(), game.all_ticks.load(Relaxed));
        assert!(solution.ticks_spent() <= ticks);
        for turn in solution.turns() {
            assert!(!rules.is_won(&game));
            assert_eq!(turn.action.play(&rules, &mut game), turn.ticks);
            assert_eq!(rules.score(&game), turn.score);
        }
        assert_eq!(solution.end().place, game.place);
        assert_eq!(solution.score(), rules.score(&game));
        assert_eq!(solution.is_won(), rules.is_won(&game));
    }
}

#[test]
fn with_room_for_every_state_it_matches_trying_every_sequence() {
    fn best(rules: &Kicks, kicks: &[f32], start: &Pinball, turns: usize) -> f32 {
        if turns == 0 {
            return rules.score(start);
        }
        let after = |&choice: &f32| {
            let (mut game, values) = (start.clone(), Vec::new());
            Action { choice, values }.play(rules, &mut game);
            best(rules, kicks, &game, turns - 1)
        };
        kicks.iter().map(after).fold(0.0, f32::max)
    }
    for seed in seeds(10) {
        let (start, rng) = (Pinball::default(), &mut Rng::new(seed));
        let kicks = [(); 4].map(|()| rng.unit());
        let rules = Kicks::new(Actions::list(kicks));
        let solver = Solver::builder(rules.clone()).max_turns(4).build().unwrap();
        assert_eq!(
            solver.solve(&start).score(),
            best(&rules, &kicks, &start, 4)
        );
    }
}

#[test]
fn a_wider_beam_finds_a_win_that_starts_badly() {
    let rules = Slides {
        is_won: |place| place == -3.0,
        ..Slides::listed([-1.0, 1.0], |place| place)
    };
    let solver = Solver::builder(rules).max_turns(3);
    assert!(!solve(solver.clone().width(1)).is_won());
    assert_eq!(choices(&solve(solver)), [-1.0; 3]);
}

#[test]
fn the_kept_states_are_not_copies_of_the_best() {
    // Only a first slide onto the lower hill is in reach of the goal.
    let rules = Slides {
        is_won: |place| place > 16.0,
        ..Slides::up_to(10.0, |place| {
            (1.0 - (place - 2.0).abs() * 5.0).max(0.9 - (place - 8.0).abs() * 5.0)
        })
    };
    for seed in seeds(5) {
        let solver = Solver::builder(rules.clone()).max_turns(2).width(4);
        assert!(solve(solver.max_ticks(20_000).seed(seed)).is_won());
    }
}

#[test]
fn keys_stop_it_going_round_in_circles() {
    let rules = |has_keys| Slides {
        is_won: |place| place == 12.0,
        has_keys,
        ..Slides::listed([-1.0, 0.0, 1.0], |place| -place.abs())
    };
    let solver = |has_keys| Solver::builder(rules(has_keys)).max_turns(12).width(2);
    assert!(!solve(solver(false)).is_won());
    assert!(solve(solver(true)).is_won());
}

#[test]
fn no_turn_follows_the_end_of_the_game() {
    let rules = Slides {
        is_over: |place| place == 5.0,
        ..Slides::listed([1.0, 5.0], |place| place)
    };
    assert_eq!(
        choices(&solve(Solver::builder(rules).max_turns(2))),
        [1.0, 5.0]
    );
}

#[test]
fn a_level_that_is_already_won_or_over_takes_no_turns() {
    for is_won in [true, false] {
        let rules = Slides {
            is_won: if is_won { |_| true } else { |_| false },
            is_over: |_| true,
            ..Slides::up_to(1.0, |place| place)
        };
        let solution = solve(Solver::builder(rules));
        assert_eq!(solution.is_won(), is_won);
        assert_eq!((solution.turns().len(), solution.ticks_spent()), (0, 0));
    }
}

#[test]
fn fewest_turns_spends_the_rest_on_a_shorter_win() {
    // The first turn's share of the ticks covers a twentieth of the list.
    let rules = Slides {
        is_won: |place| place >= 200.0,
        ..Slides::listed((1..=200).map(|slide| slide as f32), |place| place)
    };
    let lengths = |solver: SolverBuilder<Slides>| -> usize {
        let length = |seed| solve(solver.clone().seed(seed)).turns().len();
        (0..10).map(length).sum()
    };
    let solver = Solver::builder(rules).max_turns(100).max_ticks(1000);
    assert!(lengths(solver.clone()) > 15);
    assert_eq!(lengths(solver.fewest_turns()), 10);
}

#[test]
fn a_small_budget_still_reaches_the_last_turn() {
    let solver = Solver::builder(Slides::up_to(1.0, |place| place));
    assert_eq!(solve(solver.max_turns(30).max_ticks(90)).turns().len(), 30);
}

#[test]
fn a_nan_score_ranks_below_every_other() {
    let rules = Slides::up_to(10.0, |place| if place < 9.0 { f32::NAN } else { -place });
    let solution = solve(Solver::builder(rules).max_ticks(500));
    assert!(solution.score() > -9.1, "{solution:?}");
}
