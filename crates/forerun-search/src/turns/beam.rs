//! One turn of a solver: the states that it starts from, what to try, and the states to keep.

use std::collections::BTreeMap;
use std::sync::Arc;

use forerun_core::{Rng, math};

use super::actions::Action;
use super::rules::Rules;
use super::solution::Turn;
use super::space::{Intent, Space};
use crate::search::explorer::{Explorer, Proposal, SEPARATION};
use crate::trials::error::SearchError;
use crate::trials::scored::by_score;

/// A uniform draw is raised to this power to pick a parent's rank. The best of 16 then starts four
/// samples in five, and the others get more trials only if one of theirs becomes a lead.
const GREED: f32 = 12.0;

/// A state, and what the rules say of it.
pub(super) struct Position<Game> {
    pub(super) game: Arc<Game>,
    pub(super) score: f32,
    pub(super) is_won: bool,
    pub(super) is_last: bool,
    key: Option<u64>,
}

impl<Game> Position<Game> {
    pub(super) fn judge(rules: &impl Rules<Game = Game>, game: Game) -> Self {
        let is_won = rules.is_won(&game);
        Self {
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
    /// The index of its ranges among those of all the parents.
    ranges: usize,
}

struct Parent<R: Rules> {
    game: Arc<R::Game>,
    score: f32,
    turns: Vec<Turn<R::Choice>>,
    space: Arc<Space<R::Choice>>,
    /// How many kinds of choice the better parents have.
    kinds_before: usize,
}

struct Child<R: Rules> {
    trial: Proposal<Branch>,
    position: Position<R::Game>,
    ticks: u32,
}

pub(super) struct Beam<R: Rules> {
    width: usize,
    /// Both are best first.
    parents: Vec<Parent<R>>,
    children: Vec<Child<R>>,
    /// The score of each key that has been a parent, in this turn or an earlier one.
    visited: BTreeMap<u64, f32>,
    explorer: Explorer<Branch>,
    /// The parents that have ranges, each with its score.
    ranged: Vec<(usize, f32)>,
    /// The parent whose listed actions are being tried, and the next of those.
    next_listed: (usize, usize),
    /// How many trials of this turn were even samples.
    samples: usize,
}

impl<R: Rules> Beam<R> {
    /// The first turn.
    pub(super) fn new(
        space: Space<R::Choice>,
        width: usize,
        start: &Position<R::Game>,
        rng: &mut Rng,
    ) -> Self {
        let parent = Parent {
            game: Arc::clone(&start.game),
            score: start.score,
            turns: Vec::new(),
            space: Arc::new(space.shuffled(rng)),
            kinds_before: 0,
        };
        let visited = BTreeMap::from_iter(start.key.map(|key| (key, start.score)));
        Self::from_parents(vec![parent], width, visited, rng)
    }

    fn from_parents(
        mut parents: Vec<Parent<R>>,
        width: usize,
        visited: BTreeMap<u64, f32>,
        rng: &mut Rng,
    ) -> Self {
        let (mut boxes, mut ranged) = (Vec::new(), Vec::new());
        for (index, parent) in parents.iter_mut().enumerate() {
            parent.kinds_before = boxes.len();
            boxes.extend(parent.space.kinds.iter().map(|kind| kind.bounds.clone()));
            if parent.space.has_ranges() {
                ranged.push((index, parent.score));
            }
        }
        let has_suggestions = parents.iter().any(|parent| parent.space.suggestions > 0);
        let explorer = Explorer::among(boxes, |branch: Branch| branch.ranges, 0, rng);
        let mut beam = Self {
            width,
            parents,
            children: Vec::new(),
            visited,
            explorer: explorer.with_suggestions(has_suggestions),
            ranged,
            next_listed: (0, 0),
            samples: 0,
        };
        beam.skip_finished_lists();
        beam
    }

    /// How many turns have been played before this one.
    pub(super) fn depth(&self) -> usize {
        self.parents[0].turns.len()
    }

    /// Whether every action has been proposed from every parent.
    pub(super) fn is_used_up(&self) -> bool {
        self.ranged.is_empty() && self.next_listed.0 == self.parents.len()
    }

    /// The score of the worst state that is kept, once there is no room for more.
    pub(super) fn lowest_kept_score(&self) -> Option<f32> {
        let last = self.children.get(self.width - 1)?;
        Some(last.position.score)
    }

    /// The best parent's listed actions come first. The other parents' get half of the trials.
    pub(super) fn propose(&mut self, rng: &mut Rng) -> Option<Proposal<Branch>> {
        let (parent, place) = self.next_listed;
        let may_list = parent < self.parents.len();
        if may_list && (parent == 0 || self.ranged.is_empty() || rng.chance(0.5)) {
            let proposal = self.proposal(parent, &self.parents[parent].space.listed[place]);
            self.next_listed.1 += 1;
            self.skip_finished_lists();
            return Some(proposal);
        }
        if self.ranged.is_empty() {
            return None;
        }
        Some(self.explorer.propose(rng, |rng| {
            let parent = draw_parent(&self.ranged, rng);
            let choices = &self.parents[parent].space.ranged;
            self.samples += 1;
            branch(&self.parents, parent, choices[self.samples % choices.len()])
        }))
    }

    /// The trial of `intent` from the parent of this rank.
    pub(super) fn proposal(&self, parent: usize, intent: &Intent) -> Proposal<Branch> {
        let branch = branch(&self.parents, parent, intent.choice);
        Proposal::new(branch, intent.values.clone())
    }

    fn skip_finished_lists(&mut self) {
        while let Some(parent) = self.parents.get(self.next_listed.0)
            && self.next_listed.1 == parent.space.listed.len()
        {
            self.next_listed = (self.next_listed.0 + 1, 0);
        }
    }

    /// The state that `trial` starts from, and its action.
    pub(super) fn to_try(&self, trial: &Proposal<Branch>) -> (Arc<R::Game>, Action<R::Choice>) {
        let parent = &self.parents[trial.tag.parent];
        let action = parent.space.action(trial.tag.choice, trial.values.clone());
        (Arc::clone(&parent.game), action)
    }

    /// The turns from the start of the level to the end of `trial`.
    pub(super) fn turns_to(
        &self,
        trial: &Proposal<Branch>,
        ticks: u32,
        score: f32,
    ) -> Vec<Turn<R::Choice>> {
        let mut turns = self.parents[trial.tag.parent].turns.clone();
        let (_, action) = self.to_try(trial);
        turns.push(Turn {
            action,
            ticks,
            score,
        });
        turns
    }

    pub(super) fn learn(&mut self, trial: &Proposal<Branch>, score: f32) {
        if !trial.values.is_empty() {
            self.explorer.record(trial, score);
        }
    }

    /// Keeps a trial's position, unless that leads nowhere new.
    pub(super) fn offer(
        &mut self,
        trial: Proposal<Branch>,
        position: Position<R::Game>,
        ticks: u32,
    ) {
        let is_no_worse = |score: f32| by_score(score, position.score).is_le();
        let earlier = position.key.and_then(|key| self.visited.get(&key));
        if position.is_last || earlier.is_some_and(|&score| is_no_worse(score)) {
            return;
        }
        let bounds = self.parents[trial.tag.parent]
            .space
            .bounds(trial.tag.choice);
        let is_alike = |child: &Child<R>| {
            position.key.is_some() && child.position.key == position.key
                || child.trial.tag == trial.tag
                    && bounds.distance(&child.trial.values, &trial.values) < SEPARATION
        };
        let rank = self
            .children
            .partition_point(|child| is_no_worse(child.position.score));
        if rank < self.width && !self.children[..rank].iter().any(is_alike) {
            self.children.retain(|child| !is_alike(child));
            self.children.insert(
                rank,
                Child {
                    trial,
                    position,
                    ticks,
                },
            );
            self.children.truncate(self.width);
        }
    }

    /// Goes on to the next turn, or returns false if there is no state to go on from. It changes
    /// nothing if `space_of` fails or panics.
    pub(super) fn next_turn(
        &mut self,
        mut space_of: impl FnMut(&R::Game) -> Result<Arc<Space<R::Choice>>, SearchError>,
        rng: &mut Rng,
    ) -> Result<bool, SearchError> {
        let mut parents = Vec::new();
        for Child {
            trial,
            position,
            ticks,
        } in &self.children
        {
            let space = match space_of(&position.game) {
                Err(SearchError::NoActions) => continue,
                space => space?,
            };
            parents.push(Parent {
                game: Arc::clone(&position.game),
                score: position.score,
                turns: self.turns_to(trial, *ticks, position.score),
                space,
                kinds_before: 0,
            });
        }
        if parents.is_empty() {
            return Ok(false);
        }
        let mut visited = std::mem::take(&mut self.visited);
        for Child { position, .. } in &self.children {
            visited.extend(position.key.map(|key| (key, position.score)));
        }
        *self = Self::from_parents(parents, self.width, visited, rng);
        Ok(true)
    }
}

fn branch<R: Rules>(parents: &[Parent<R>], parent: usize, choice: usize) -> Branch {
    let ranges = parents[parent].kinds_before + parents[parent].space.kind_of(choice);
    Branch {
        parent,
        choice,
        ranges,
    }
}

/// Favours the better parents, and treats those of one score alike.
fn draw_parent(parents: &[(usize, f32)], rng: &mut Rng) -> usize {
    let place = math::powf(rng.unit(), GREED) * parents.len() as f32;
    let (_, score) = parents[place as usize];
    let first = parents.partition_point(|&(_, other)| by_score(other, score).is_lt());
    let end = parents.partition_point(|&(_, other)| by_score(other, score).is_le());
    parents[first + rng.below(end - first)].0
}
