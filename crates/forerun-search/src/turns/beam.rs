//! One turn of a solver: the states that it starts from, what to try, and the states to keep.

use std::collections::BTreeMap;
use std::sync::Arc;

use forerun_core::{Rng, math};

use super::actions::Space;
use super::round::{Played, Try};
use super::rules::Rules;
use super::solution::Turn;
use crate::search::explorer::{Explorer, Proposal, SEPARATION};
use crate::trials::scored::by_score;

/// A uniform draw is raised to this power to pick a parent's rank. The best of 16 then starts four
/// samples in five, and the others get more trials only if one of theirs becomes a lead.
const GREED: f32 = 12.0;

/// A state, and what the rules say of it.
pub(super) struct Position<Game> {
    pub(super) game: Arc<Game>,
    /// Of the turn that led to it.
    pub(super) ticks: u32,
    pub(super) score: f32,
    pub(super) is_won: bool,
    pub(super) is_last: bool,
    key: Option<u64>,
}

impl<Game> Position<Game> {
    pub(super) fn judge(rules: &impl Rules<Game = Game>, played: Played<Game>) -> Self {
        let Played { game, ticks } = played;
        let is_won = rules.is_won(&game);
        Self {
            ticks,
            score: rules.score(&game),
            is_won,
            is_last: is_won || rules.is_over(&game),
            key: rules.position_key(&game),
            game: Arc::new(game),
        }
    }
}

/// Which state a trial starts from, and which choice it plays.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Branch {
    parent: usize,
    choice: usize,
}

struct Parent<R: Rules> {
    game: Arc<R::Game>,
    score: f32,
    turns: Vec<Turn<R::Choice>>,
}

struct Child<Game> {
    trial: Proposal<Branch>,
    position: Position<Game>,
}

pub(super) struct Beam<R: Rules> {
    space: Arc<Space<R::Choice>>,
    width: usize,
    /// Both are best first.
    parents: Vec<Parent<R>>,
    children: Vec<Child<R::Game>>,
    /// The score of each key that has been a parent, in this turn or an earlier one.
    visited: BTreeMap<u64, f32>,
    explorer: Explorer<Branch>,
    choices: Vec<usize>,
    /// How many trials of this turn have varied no other.
    samples: usize,
}

impl<R: Rules> Beam<R> {
    /// The first turn.
    pub(super) fn new(
        space: Arc<Space<R::Choice>>,
        width: usize,
        start: &Position<R::Game>,
        rng: &mut Rng,
    ) -> Self {
        let parent = Parent {
            game: Arc::clone(&start.game),
            score: start.score,
            turns: Vec::new(),
        };
        Self {
            width,
            parents: vec![parent],
            children: Vec::new(),
            visited: BTreeMap::from_iter(start.key.map(|key| (key, start.score))),
            explorer: Explorer::new(space.bounds.clone(), 0, rng),
            choices: space.shuffled_choices(rng),
            samples: 0,
            space,
        }
    }

    /// How many turns have been played before this one.
    pub(super) fn depth(&self) -> usize {
        self.parents[0].turns.len()
    }

    /// Whether every action has been proposed from every parent.
    pub(super) fn is_used_up(&self) -> bool {
        !self.space.has_ranges() && self.samples == self.parents.len() * self.choices.len()
    }

    pub(super) fn propose(&mut self, rng: &mut Rng) -> Option<Proposal<Branch>> {
        if self.is_used_up() {
            return None;
        }
        Some(self.explorer.propose(rng, |rng| {
            let (lap, place) = (
                self.samples / self.choices.len(),
                self.samples % self.choices.len(),
            );
            self.samples += 1;
            let parent = if self.space.has_ranges() {
                draw_parent(&self.parents, rng)
            } else {
                lap
            };
            let choice = self.choices[place];
            Branch { parent, choice }
        }))
    }

    pub(super) fn to_try(&self, trial: &Proposal<Branch>) -> Try<R> {
        let Branch { parent, choice } = trial.tag;
        let action = self.space.action(choice, trial.values.clone());
        (Arc::clone(&self.parents[parent].game), action)
    }

    /// The turns from the start of the level to `position`, which `trial` led to.
    pub(super) fn turns_to(
        &self,
        trial: &Proposal<Branch>,
        position: &Position<R::Game>,
    ) -> Vec<Turn<R::Choice>> {
        let mut turns = self.parents[trial.tag.parent].turns.clone();
        turns.push(Turn {
            action: self.space.action(trial.tag.choice, trial.values.clone()),
            ticks: position.ticks,
            score: position.score,
        });
        turns
    }

    /// Learns from a trial, and keeps its position unless that leads nowhere new.
    pub(super) fn record(&mut self, trial: Proposal<Branch>, position: Position<R::Game>) {
        self.explorer.record(&trial, position.score);
        let is_no_worse = |score: f32| by_score(score, position.score).is_le();
        let earlier = position.key.and_then(|key| self.visited.get(&key));
        if position.is_last || earlier.is_some_and(|&score| is_no_worse(score)) {
            return;
        }
        let is_alike = |child: &Child<R::Game>| {
            let distance = || {
                self.space
                    .bounds
                    .distance(&child.trial.values, &trial.values)
            };
            position.key.is_some() && child.position.key == position.key
                || child.trial.tag == trial.tag && distance() < SEPARATION
        };
        let rank = self
            .children
            .partition_point(|child| is_no_worse(child.position.score));
        if rank < self.width && !self.children[..rank].iter().any(is_alike) {
            self.children.retain(|child| !is_alike(child));
            self.children.insert(rank, Child { trial, position });
            self.children.truncate(self.width);
        }
    }

    /// Goes on to the next turn, or returns false if there is no state to go on from.
    pub(super) fn next_turn(&mut self, rng: &mut Rng) -> bool {
        if self.children.is_empty() {
            return false;
        }
        let mut parents = Vec::new();
        for Child { trial, position } in std::mem::take(&mut self.children) {
            self.visited
                .extend(position.key.map(|key| (key, position.score)));
            parents.push(Parent {
                turns: self.turns_to(&trial, &position),
                score: position.score,
                game: position.game,
            });
        }
        self.parents = parents;
        self.explorer = Explorer::new(self.space.bounds.clone(), 0, rng);
        self.choices = self.space.shuffled_choices(rng);
        self.samples = 0;
        true
    }
}

/// Favours the better parents, and treats those of one score alike.
fn draw_parent<R: Rules>(parents: &[Parent<R>], rng: &mut Rng) -> usize {
    let place = math::powf(rng.unit(), GREED) * parents.len() as f32;
    let score = parents[place as usize].score;
    let first = parents.partition_point(|parent| by_score(parent.score, score).is_lt());
    let end = parents.partition_point(|parent| by_score(parent.score, score).is_le());
    first + rng.below(end - first)
}
