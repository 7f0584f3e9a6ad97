//! Rules and settings that cannot work.

use forerun::Rng;
use forerun::search::SearchError;
use forerun::turns::{Actions, Opponent, Solver};

use super::{Kicks, Pinball};
use crate::search::refusals::assert_names;

#[test]
fn unusable_rules_are_refused() {
    let with_longest_turn = |max_turn_ticks| Kicks {
        max_turn_ticks,
        ..Kicks::ranged()
    };
    let one = || Actions::list([0.0]);
    for (rules, cause) in [
        (Kicks::new(Actions::list([])), "no actions"),
        (Kicks::new(one().with_ranges([0.0..1.0; 0])), "no actions"),
        (Kicks::new(Actions::list(std::iter::repeat(0.0))), "choices"),
        (Kicks::new(one().with_ranges([1.0..1.0])), "range 0 is"),
        (
            Kicks::new(one().with_ranges(std::iter::repeat(0.0..1.0))),
            "ranges must be from 1 to 512",
        ),
        (
            Kicks::new(one().with_ranges([0.0..1.0]).suggest([[1.5]])),
            "is 1.5",
        ),
        (
            Kicks::new(one().with_ranges([0.0..1.0]).suggest([[f32::NAN]])),
            "is NaN",
        ),
        (Kicks::new(one().suggest([[0.5]])), "has 1 values"),
        (
            Kicks::new(
                one()
                    .with_ranges([0.0..1.0])
                    .suggest(std::iter::repeat([0.5])),
            ),
            "suggestions",
        ),
        (
            Kicks::new(one().with_ranges([0.0..1.0]).with_aiming_error([-1.0])),
            "aiming error",
        ),
        (with_longest_turn(0), "longest turn"),
        (with_longest_turn(u32::MAX), "longest turn"),
    ] {
        assert_names(Solver::builder(rules.clone()).build(), cause);
        assert_names(Opponent::builder(rules).build(), cause);
    }
}

#[test]
fn a_bad_solver_setting_is_named() {
    let solver = || Solver::builder(Kicks::ranged());
    for (builder, cause) in [
        (solver().max_turns(0), "turns"),
        (solver().max_turns(usize::MAX), "turns"),
        (solver().max_ticks(0), "ticks"),
        (solver().max_ticks(u32::MAX), "ticks"),
        (solver().width(0), "width"),
        (solver().width(usize::MAX), "width"),
    ] {
        assert_names(builder.build(), cause);
    }
}

#[test]
fn a_bad_opponent_setting_is_named() {
    let opponent = || Opponent::builder(Kicks::ranged());
    for (builder, cause) in [
        (opponent().trials(63), "trials"),
        (opponent().trials(usize::MAX), "trials"),
        (opponent().max_ticks(0), "ticks"),
        (opponent().replies(usize::MAX), "replies"),
        (opponent().other_players_error([0.1, 0.1]), "has 2 values"),
        (opponent().aiming_error([0.1, 0.1]), "has 2 values"),
        (
            opponent().aiming_error(std::iter::repeat(0.1)),
            "one for each",
        ),
        (opponent().aiming_error([-0.1]), "aiming error of range 0"),
        (opponent().aiming_error([f32::NAN]), "aiming error"),
    ] {
        assert_names(builder.build(), cause);
    }
    let aim = opponent().build().unwrap().aim(&Pinball::default());
    for skill in [-0.1, 1.1, f32::NAN] {
        let refusal = aim.attempt(skill, &mut Rng::new(0));
        assert!(matches!(refusal, Err(SearchError::InvalidSkill(_))));
    }
}
