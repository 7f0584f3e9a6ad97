//! How a game's turns are played and judged.

use forerun_core::Simulation;
use forerun_core::limits::MAX_HORIZON;

use super::actions::{Action, Actions};
use super::space::Space;
use crate::trials::error::{SearchError, check_count};

/// What a [`Solver`](super::Solver) or an [`Opponent`](super::Opponent) needs to know about a game.
/// Each answer must depend on the arguments and on `self` alone.
pub trait Rules: Send + Sync {
    /// The game.
    type Game: Simulation;
    /// What the list of [`actions`](Self::actions) holds, or `()` if they are only ranges.
    type Choice: Clone + Send + Sync;

    /// What a player may do in a usual turn.
    fn actions(&self) -> Actions<Self::Choice>;

    /// What a player may do in the turn that starts at `game`, if that is not the usual. This is the
    /// place for [suggestions](Actions::suggest) too. With an empty list, no turn can be played.
    fn actions_in(&self, _game: &Self::Game) -> Option<Actions<Self::Choice>> {
        None
    }

    /// Whose turn starts at `game`, from 0. With an answer, an opponent looks one turn further: at
    /// its own next turn, or at the other player's reply.
    fn player(&self, _game: &Self::Game) -> Option<usize> {
        None
    }

    /// The input that plays `action` on this `tick` of its turn, which counts from 0.
    fn input(
        &self,
        game: &Self::Game,
        action: &Action<Self::Choice>,
        tick: u32,
    ) -> <Self::Game as Simulation>::Input;

    /// Whether the turn has ended after `ticks` ticks. It is called after each tick, so `ticks`
    /// starts at 1.
    fn is_turn_over(&self, game: &Self::Game, ticks: u32) -> bool;

    /// How good the whole position is after a turn, not what that turn added. Higher is better, and
    /// NaN is worst. Give a miss a score that rises as it gets closer. With two players, it is
    /// player 0's lead.
    fn score(&self, game: &Self::Game) -> f32;

    /// What the turn from `start` to `end` gained for the one who played it. With an answer, an
    /// opponent goes by this in place of the [`score`](Self::score): it adds what its own next turn
    /// gains, or takes off what the other player's does.
    fn turn_score(&self, _start: &Self::Game, _end: &Self::Game) -> Option<f32> {
        None
    }

    /// How well the result of the turn from `start` is known after `ticks` ticks, while it is not
    /// over. A trial stops as soon as it knows enough, and `game` is then scored in mid-turn.
    fn outlook(&self, _start: &Self::Game, _game: &Self::Game, _ticks: u32) -> Outlook {
        Outlook::Open
    }

    /// Whether the level is won after a turn. For a solver, a win beats any score.
    fn is_won(&self, _game: &Self::Game) -> bool {
        false
    }

    /// Whether no turn can follow, though the level is not won.
    fn is_over(&self, _game: &Self::Game) -> bool {
        false
    }

    /// A number that is equal for positions that are equivalent for the rest of the game, such as a
    /// hash of the pieces left. A solver then keeps only one of them, and does not go round in
    /// circles.
    fn position_key(&self, _game: &Self::Game) -> Option<u64> {
        None
    }

    /// A turn ends after this many ticks, whatever [`is_turn_over`](Self::is_turn_over) says.
    fn max_turn_ticks(&self) -> u32 {
        3600
    }
}

/// How well the result of a turn is known before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    /// It is too early to say.
    Open,
    /// The score will probably stay as it is. An opponent sorts out its ideas by this, and plays
    /// only the best of them to the end.
    Likely,
    /// The score will stay as it is, and so will whether the level is won.
    Certain,
}

impl<Choice> Action<Choice> {
    /// Plays one whole turn on `game` as a solver does, and returns its ticks.
    pub fn play<R: Rules<Choice = Choice>>(&self, rules: &R, game: &mut R::Game) -> u32 {
        let mut ticks = 0;
        while !play_tick(rules, game, self, &mut ticks) {}
        ticks
    }
}

/// Plays the next tick of a turn, and returns whether that ends it.
pub(super) fn play_tick<R: Rules>(
    rules: &R,
    game: &mut R::Game,
    action: &Action<R::Choice>,
    ticks: &mut u32,
) -> bool {
    game.advance(&rules.input(game, action, *ticks));
    *ticks += 1;
    rules.is_turn_over(game, *ticks) || *ticks >= rules.max_turn_ticks()
}

/// How good a turn was for the one who played it.
pub(super) fn players_score<R: Rules>(rules: &R, start: &R::Game, end: &R::Game) -> f32 {
    rules
        .turn_score(start, end)
        .unwrap_or_else(|| match rules.player(start) {
            None | Some(0) => rules.score(end),
            Some(_) => -rules.score(end),
        })
}

pub(super) fn check_rules<R: Rules>(rules: &R) -> Result<Space<R::Choice>, SearchError> {
    let max_turn_ticks = rules.max_turn_ticks() as usize;
    check_count("the longest turn", max_turn_ticks, 1..=MAX_HORIZON as usize)?;
    Space::new(rules.actions())
}
