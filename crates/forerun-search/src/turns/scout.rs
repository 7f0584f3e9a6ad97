//! An opponent's search for ideas: the listed actions first, then samples, and refinements of both.

use forerun_core::Rng;

use super::actions::Action;
use super::effort::{Depth, Ledger};
use super::hand::Hand;
use super::homing::Homing;
use super::outcome::Outcome;
use super::space::Intent;
use crate::search::explorer::{Explorer, GENERATION, Proposal};
use crate::trials::scored::by_score;

/// The parts of the scout's effort after which it turns to refining, and adds variations to that.
const WIDE_PART: f64 = 0.5;
const UNVARIED_PART: f64 = 0.8;
/// How many ideas a search by score alone keeps.
const MOST_IDEAS: usize = 64;

/// A choice, and its kind.
type Tag = (usize, usize);

pub(super) struct Scout {
    /// It stops when this share of the whole effort is spent.
    share: f64,
    /// The search by score alone, for when near misses are not measured.
    explorer: Option<Explorer<Tag>>,
    homing: Homing,
    seed: u64,
    listed: usize,
    samples: usize,
    /// What the round is playing.
    proposals: Vec<Proposal<Tag>>,
    is_refining: bool,
}

impl Scout {
    pub(super) fn new<Choice>(
        hand: &Hand<Choice>,
        has_near_miss: bool,
        share: f64,
        rng: &mut Rng,
    ) -> Self {
        let boxes = hand.space.kinds.iter().map(|kind| kind.bounds.clone());
        let explorer = Explorer::among(boxes.collect(), |(_, kind)| kind, MOST_IDEAS, rng);
        let explorer = explorer.with_suggestions(hand.space.suggestions > 0);
        Self {
            share,
            explorer: (!has_near_miss).then_some(explorer),
            homing: Homing::default(),
            seed: rng.next_u64(),
            listed: 0,
            samples: 0,
            proposals: Vec::new(),
            is_refining: false,
        }
    }

    /// What it has found, best first, each with its score.
    pub(super) fn ideas(&self) -> Vec<(Intent, f32)> {
        let homed = self.homing.leads();
        let mut ideas = Vec::from_iter(homed.map(|(intent, score)| (intent.clone(), score)));
        let explored = self.explorer.iter().flat_map(Explorer::leads);
        ideas.extend(explored.map(|lead| (intent(lead.tag, &lead.values), lead.score())));
        ideas.sort_by(|left, right| by_score(left.1, right.1));
        ideas
    }

    /// The next round's actions, or none when it is done.
    pub(super) fn propose<Choice: Clone>(
        &mut self,
        hand: &Hand<Choice>,
        ledger: &Ledger,
        rng: &mut Rng,
    ) -> Vec<Action<Choice>> {
        let space = &hand.space;
        let (share, fewest) = (self.share, usize::from(self.listed + self.samples == 0));
        let room = |part: f64| {
            ledger
                .affordable(Depth::Glance, part * share)
                .clamp(fewest, GENERATION)
        };
        let has_tried_hints = space.suggestions > 0 && self.listed == space.listed.len();
        self.is_refining |= space.has_ranges() && (has_tried_hints || room(WIDE_PART) == 0);
        let count = room(1.0);

        let mut intents = Vec::new();
        if !self.is_refining {
            intents.extend(space.listed[self.listed..].iter().take(count).cloned());
            self.listed += intents.len();
        } else if room(UNVARIED_PART) == 0 && !self.homing.is_in_mid_step() && rng.chance(0.5) {
            intents = self.homing.variations(hand, count, rng);
        } else {
            // A step takes three trials.
            intents = self.homing.propose(hand, count / 3, rng);
        }
        if intents.is_empty() && space.has_ranges() {
            if self.explorer.is_some() {
                return self.explore(hand, count, rng);
            }
            let indices = self.samples..self.samples + count;
            intents.extend(indices.map(|index| hand.sample(self.seed, index)));
            self.samples += count;
        }
        let actions = intents.iter().map(|intent| hand.exactly(intent)).collect();
        let propose =
            |Intent { choice, values }| Proposal::new((choice, space.kind_of(choice)), values);
        self.proposals = intents.into_iter().map(propose).collect();
        actions
    }

    /// The explorer's proposals are played with the error, so that it does not close in on a fluke.
    fn explore<Choice: Clone>(
        &mut self,
        hand: &Hand<Choice>,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<Action<Choice>> {
        let space = &hand.space;
        let mut next_tag = |_: &mut Rng| {
            self.samples += 1;
            let choice = space.ranged[self.samples % space.ranged.len()];
            (choice, space.kind_of(choice))
        };
        let propose = |_| Some(self.explorer.as_mut()?.propose(rng, &mut next_tag));
        self.proposals = (0..count).map_while(propose).collect();
        let attempt = |proposal: &Proposal<Tag>| {
            let intent = intent(proposal.tag, &proposal.values);
            hand.missed(&intent, &hand.draw_miss(intent.choice, rng))
        };
        self.proposals.iter().map(attempt).collect()
    }

    pub(super) fn record<Choice: Clone>(&mut self, hand: &Hand<Choice>, outcomes: &[Outcome]) {
        let tried = self.proposals.iter().zip(outcomes.iter().copied());
        if self.homing.is_in_mid_step() {
            let tried = tried.map(|(trial, outcome)| (intent(trial.tag, &trial.values), outcome));
            return self.homing.record(tried);
        }
        for (trial, outcome) in tried {
            match &mut self.explorer {
                Some(explorer) if !trial.values.is_empty() => explorer.record(trial, outcome.score),
                _ => self
                    .homing
                    .offer(hand, intent(trial.tag, &trial.values), outcome),
            }
        }
    }
}

fn intent((choice, _): Tag, values: &[f32]) -> Intent {
    let values = values.to_vec();
    Intent { choice, values }
}
