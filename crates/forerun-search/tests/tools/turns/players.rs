//! An opponent that looks at the next turn.

use forerun::Rng;
use forerun::prelude::*;
use forerun::turns::{Action, Actions, Opponent, OpponentBuilder, Outlook, Rules};

use crate::support::jobs::assert_any_split_gives;
use crate::support::seeds::seeds;
use crate::support::threads::on_threads;

/// The first player takes some points, and leaves a prize for whoever plays next. That one wins it by
/// throwing within 1 of 5. A turn takes four ticks, and is settled in the second.
#[derive(Clone, Debug, Default)]
struct Duel {
    player: usize,
    points: [f32; 2],
    prize: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    /// The points to take, the prize to leave, and whether it keeps the turn.
    Open(f32, f32, bool),
    Throw,
    Fumble,
}

impl Simulation for Duel {
    type Input = Option<Action<Move>>;

    fn advance(&mut self, action: &Option<Action<Move>>) {
        let Some(action) = action else { return };
        let mut keeps_turn = false;
        self.points[self.player] += match action.choice {
            Move::Open(points, prize, keeps) => {
                (self.prize, keeps_turn) = (Some(prize), keeps);
                points
            }
            Move::Fumble => 0.0,
            Move::Throw => {
                self.prize.take().unwrap() * f32::from((action.values[0] - 5.0).abs() < 1.0)
            }
        };
        self.player ^= usize::from(!keeps_turn);
    }
}

#[derive(Clone)]
struct Openings {
    moves: Vec<Move>,
    scores_turns: bool,
    /// The move that the game has suggestions for.
    suggests: Option<Move>,
}

impl Rules for Openings {
    type Game = Duel;
    type Choice = Move;

    fn actions(&self) -> Actions<Move> {
        let ranged = |choice| Actions::list([choice]).with_ranges([0.0..10.0]);
        let hinted = |choice| ranged(choice).suggest([[0.5], [5.0]]);
        match self.suggests {
            None => ranged(Move::Throw),
            Some(Move::Throw) => hinted(Move::Throw),
            Some(other) => hinted(other).or(ranged(Move::Throw)),
        }
    }

    fn actions_in(&self, duel: &Duel) -> Option<Actions<Move>> {
        // Its range gives an aiming error something to act on.
        let fumble = Actions::list([Move::Fumble]).with_ranges([0.0..10.0]);
        duel.prize
            .is_none()
            .then(|| Actions::list(self.moves.clone()).or(fumble))
    }

    fn player(&self, duel: &Duel) -> Option<usize> {
        Some(duel.player)
    }

    fn input(&self, _: &Duel, action: &Action<Move>, tick: u32) -> Option<Action<Move>> {
        (tick == 1).then(|| action.clone())
    }

    fn is_turn_over(&self, _: &Duel, ticks: u32) -> bool {
        ticks == 4
    }

    fn outlook(&self, _: &Duel, _: &Duel, ticks: u32) -> Outlook {
        if ticks < 2 {
            Outlook::Open
        } else {
            Outlook::Likely
        }
    }

    fn score(&self, duel: &Duel) -> f32 {
        if self.scores_turns {
            f32::NAN
        } else {
            duel.points[0] - duel.points[1]
        }
    }

    fn turn_score(&self, start: &Duel, end: &Duel) -> Option<f32> {
        self.scores_turns
            .then(|| end.points[start.player] - start.points[start.player])
    }
}

/// Checks the choice for both players, for both kinds of score, and with good, bad and no suggestions.
#[track_caller]
fn assert_opens_with(
    moves: &[Move],
    settings: impl Fn(OpponentBuilder<Openings>) -> OpponentBuilder<Openings>,
    expected: Move,
) {
    for seed in seeds(2) {
        for case in 0..12 {
            let rules = Openings {
                moves: moves.to_vec(),
                scores_turns: case & 1 > 0,
                suggests: [None, Some(Move::Throw), Some(Move::Fumble)][case / 4],
            };
            let duel = Duel {
                player: case / 2 % 2,
                points: [30.0, 50.0],
                prize: None,
            };
            let opponent = settings(Opponent::builder(rules))
                .seed(seed)
                .build()
                .unwrap();
            let aim = on_threads(1, || opponent.aim(&duel));
            assert_eq!(aim.action().choice, expected, "case {case}");
        }
    }
}

const GREEDY: Move = Move::Open(2.0, 3.0, false);
const SAFE: Move = Move::Open(0.0, 0.0, false);

#[test]
fn it_plays_safe_when_the_reply_would_gain_more() {
    assert_opens_with(&[GREEDY, SAFE], |usual| usual, SAFE);
    assert_opens_with(&[GREEDY, SAFE], |usual| usual.replies(0), GREEDY);
    let worth_it = Move::Open(4.0, 3.0, false);
    assert_opens_with(&[worth_it, SAFE], |usual| usual, worth_it);
}

#[test]
fn it_finds_the_safe_move_behind_many_tempting_ones() {
    let tempting = (0..20_u8).map(|rank| Move::Open(2.0 - f32::from(rank) / 20.0, 3.0, false));
    let moves = Vec::from_iter(tempting.chain([SAFE]));
    assert_opens_with(
        &moves,
        |usual| usual.aiming_error([0.01]).trials(2000),
        SAFE,
    );
}

#[test]
fn it_takes_the_risk_against_a_shaky_hand() {
    assert_opens_with(
        &[GREEDY, SAFE],
        |usual| usual.other_players_error([8.0]),
        GREEDY,
    );
    assert_opens_with(
        &[GREEDY, SAFE],
        |usual| usual.aiming_error([8.0]).other_players_error([0.01]),
        SAFE,
    );
}

#[test]
fn it_plays_for_position_if_its_own_hand_is_steady_enough() {
    let moves = [Move::Open(2.0, 0.0, true), Move::Open(0.0, 3.0, true)];
    assert_opens_with(&moves, |usual| usual.other_players_error([8.0]), moves[1]);
    assert_opens_with(
        &moves,
        |usual| usual.aiming_error([8.0]).other_players_error([0.0]),
        moves[0],
    );
}

#[test]
fn a_nan_score_ranks_last() {
    assert_opens_with(
        &[Move::Open(f32::NAN, 0.0, false), GREEDY],
        |usual| usual,
        GREEDY,
    );
}

#[test]
fn any_split_gives_the_same_aim() {
    for seed in seeds(12) {
        let rng = &mut Rng::new(seed);
        let rules = Openings {
            moves: vec![GREEDY, SAFE, Move::Open(1.0, 1.0, true)],
            scores_turns: rng.chance(0.5),
            suggests: rng.chance(0.5).then_some(Move::Throw),
        };
        let duel = Duel {
            prize: rng.chance(0.5).then_some(2.0),
            ..Duel::default()
        };
        let opponent = Opponent::builder(rules).aiming_error([rng.below(2) as f32]);
        let opponent = opponent.max_ticks(1 + rng.below(1500) as u32).seed(seed);
        let opponent = opponent.build().unwrap();
        let blocking = on_threads(1, || opponent.aim(&duel));
        assert_any_split_gives(rng, opponent.aim_as_job(&duel), &blocking);
    }
}
