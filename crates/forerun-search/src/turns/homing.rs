//! Following near misses downhill, to wins that are too narrow to hit by chance.
//!
//! The square of the distance by which a straight path misses is a parabola in the aim. So a step
//! tries an action on each side of a lead, and then the lowest point of the parabola through the three.

use forerun_core::Rng;

use super::hand::Hand;
use super::outcome::Outcome;
use super::space::Intent;
use crate::trials::scored::{by_cost, by_score};

/// In [grains](Hand::grain): the first stride, and how far apart two leads must be.
const FIRST_STRIDE: f64 = 2.0;
const SEPARATION: f64 = 4.0;
/// In strides.
const LONGEST_JUMP: f64 = 4.0;
/// A lead is followed for as long as each step leaves at most this much of its miss.
const LEAST_PROGRESS: f32 = 0.8;
/// How many lines are varied, and how far towards a random action.
const VARIED_LINES: usize = 4;
const VARIATION: f64 = 0.7;
/// Past this many leads, the worst is forgotten.
const MOST_LEADS: usize = 512;

struct Lead {
    intent: Intent,
    score: f32,
    near_miss: f32,
    /// In grains, or `None` once it leads no further.
    stride: Option<f64>,
}

/// One lead's step.
struct Step {
    lead: usize,
    /// The lead as it was when the step began.
    from: Intent,
    score: f32,
    near_miss: f32,
    /// One stride, as a fraction of each range.
    direction: Vec<f64>,
    /// In strides, once both sides have been tried.
    jump: Option<f64>,
}

#[derive(Default)]
pub(super) struct Homing {
    /// In the order in which they were found, which for suggestions is the game's.
    leads: Vec<Lead>,
    steps: Vec<Step>,
}

impl Homing {
    /// The actions found so far, each with its score.
    pub(super) fn leads(&self) -> impl Iterator<Item = (&Intent, f32)> {
        self.leads.iter().map(|lead| (&lead.intent, lead.score))
    }

    /// Takes an action that was tried between steps.
    pub(super) fn offer<Choice: Clone>(
        &mut self,
        hand: &Hand<Choice>,
        intent: Intent,
        outcome: Outcome,
    ) {
        let lead = Lead {
            stride: (!intent.values.is_empty()).then_some(FIRST_STRIDE),
            intent,
            score: outcome.score,
            near_miss: outcome.near_miss,
        };
        let is_near = |other: &&mut Lead| {
            are_near(
                hand,
                &other.intent,
                &lead.intent,
                0..lead.intent.values.len(),
            )
        };
        match self.leads.iter_mut().find(is_near) {
            Some(other) if other.is_beaten_by(outcome) => *other = lead,
            Some(_) => {}
            None => self.leads.push(lead),
        }
        if self.leads.len() > MOST_LEADS {
            let worst = (0..self.leads.len()).max_by(|&left, &right| {
                let (left, right) = (&self.leads[left], &self.leads[right]);
                by_score(left.score, right.score).then(by_cost(left.near_miss, right.near_miss))
            });
            self.leads.remove(worst.unwrap_or(0));
        }
    }

    /// The indices of the leads that have a near miss, the nearest first.
    fn nearest(&self) -> Vec<usize> {
        let near_miss = |lead: &usize| self.leads[*lead].near_miss;
        let mut nearest =
            Vec::from_iter((0..self.leads.len()).filter(|lead| near_miss(lead).is_finite()));
        nearest.sort_by(|left, right| by_cost(near_miss(left), near_miss(right)));
        nearest
    }

    pub(super) fn is_in_mid_step(&self) -> bool {
        !self.steps.is_empty()
    }

    /// The jumps of the steps that are under way, or else both sides of up to `count` new ones.
    pub(super) fn propose<Choice: Clone>(
        &mut self,
        hand: &Hand<Choice>,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<Intent> {
        if !self.is_in_mid_step() {
            let begin = |lead: usize| Step::begin(lead, &self.leads[lead], hand, rng);
            self.steps = self
                .nearest()
                .into_iter()
                .filter_map(begin)
                .take(count)
                .collect();
        }
        self.steps
            .iter()
            .flat_map(|step| step.trials(hand))
            .collect()
    }

    /// The nearest few lines, played in other ways: each keeps its finest value, and the rest move far.
    pub(super) fn variations<Choice: Clone>(
        &self,
        hand: &Hand<Choice>,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<Intent> {
        let mut lines: Vec<&Intent> = Vec::new();
        for lead in self.nearest() {
            let intent = &self.leads[lead].intent;
            let finest = [hand.finest_axis(intent.choice)];
            let is_new = !lines
                .iter()
                .any(|line| are_near(hand, line, intent, finest));
            if is_new && intent.values.len() > 1 && lines.len() < VARIED_LINES {
                lines.push(intent);
            }
        }
        let vary = |&line: &&Intent| {
            let (bounds, mut varied) = (hand.space.bounds(line.choice), line.clone());
            for (axis, fraction) in bounds.fractions(&line.values).into_iter().enumerate() {
                if axis != hand.finest_axis(line.choice) {
                    let shift = VARIATION * (f64::from(rng.unit()) - fraction);
                    varied.values[axis] = bounds.value(axis, fraction + shift);
                }
            }
            varied
        };
        lines.iter().cycle().take(count).map(vary).collect()
    }

    /// Takes the outcomes of what was proposed.
    pub(super) fn record(&mut self, mut tried: impl Iterator<Item = (Intent, Outcome)>) {
        self.steps.retain_mut(|step| {
            let lead = &mut self.leads[step.lead];
            let mut outcomes = Vec::new();
            for (intent, outcome) in tried.by_ref().take(if step.jump.is_some() { 1 } else { 2 }) {
                if lead.is_beaten_by(outcome) {
                    (lead.intent, lead.score, lead.near_miss) =
                        (intent, outcome.score, outcome.near_miss);
                }
                outcomes.push(outcome);
            }
            if let [ahead, behind] = outcomes[..] {
                // With a lower score on each side, it is a win already.
                let is_peak = outcomes.iter().all(|side| side.score < step.score);
                if !is_peak && lead.score <= step.score {
                    step.jump = Some(lowest_point(
                        behind.near_miss,
                        step.near_miss,
                        ahead.near_miss,
                    ));
                    return true;
                }
            }
            let is_promising = lead.near_miss < LEAST_PROGRESS * step.near_miss;
            let scale = step
                .jump
                .filter(|_| is_promising)
                .map(|jump| jump.abs().max(0.5));
            lead.stride = lead
                .stride
                .zip(scale)
                .map(|(stride, scale)| stride * scale.sqrt());
            false
        });
    }
}

impl Lead {
    fn is_beaten_by(&self, outcome: Outcome) -> bool {
        let by_near_miss = by_cost(outcome.near_miss, self.near_miss);
        by_score(outcome.score, self.score)
            .then(by_near_miss)
            .is_lt()
    }
}

impl Step {
    /// Every value moves at once, so that a step is not wasted on one that makes no difference.
    fn begin<Choice: Clone>(
        index: usize,
        lead: &Lead,
        hand: &Hand<Choice>,
        rng: &mut Rng,
    ) -> Option<Self> {
        let stride = lead.stride?;
        let part = |axis| stride * hand.grain(lead.intent.choice, axis) * [1.0, -1.0][rng.below(2)];
        Some(Self {
            lead: index,
            from: lead.intent.clone(),
            score: lead.score,
            near_miss: lead.near_miss,
            direction: (0..lead.intent.values.len()).map(part).collect(),
            jump: None,
        })
    }

    fn trials<Choice: Clone>(&self, hand: &Hand<Choice>) -> Vec<Intent> {
        let (choice, bounds) = (self.from.choice, hand.space.bounds(self.from.choice));
        let fractions = bounds.fractions(&self.from.values);
        let at = |strides: f64| {
            let value =
                |axis: usize| bounds.value(axis, fractions[axis] + strides * self.direction[axis]);
            let values = (0..bounds.len()).map(value).collect();
            Intent { choice, values }
        };
        match self.jump {
            Some(jump) => vec![at(jump)],
            None => vec![at(1.0), at(-1.0)],
        }
    }
}

/// Where the miss is least, in strides from the middle one of three.
fn lowest_point(behind: f32, middle: f32, ahead: f32) -> f64 {
    let [behind, middle, ahead] =
        [behind, middle, ahead].map(|miss| f64::from(miss) * f64::from(miss));
    let (slope, bend) = ((ahead - behind) / 2.0, ahead + behind - 2.0 * middle);
    if bend > 0.0 && bend.is_finite() {
        return (-slope / bend).clamp(-LONGEST_JUMP, LONGEST_JUMP);
    }
    // No parabola fits. Go on past a side that is lower, or else look closer.
    let side = if ahead < behind { 1.0 } else { -1.0 };
    side * if ahead.min(behind) < middle { 2.5 } else { 0.5 }
}

fn are_near<Choice: Clone>(
    hand: &Hand<Choice>,
    one: &Intent,
    other: &Intent,
    axes: impl IntoIterator<Item = usize>,
) -> bool {
    let bounds = hand.space.bounds(one.choice);
    let is_near = |axis: usize| {
        let offset = bounds.offset(axis, one.values[axis], other.values[axis]);
        offset.abs() < SEPARATION * hand.grain(one.choice, axis) * bounds.width(axis)
    };
    one.choice == other.choice && axes.into_iter().all(is_near)
}
