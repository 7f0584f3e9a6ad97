//! The search for a chaotic score: even sampling, and variations of the best trials while they pay.
//!
//! Two shots that are close enough share their first bounces and then part. So a variation of a
//! good shot keeps its good start and draws a new ending, if the step is of the right size. That
//! size differs by orders of magnitude from shot to shot, and each lead learns its own.

use forerun_core::{Rng, math};

use crate::trials::bounds::Bounds;
use crate::trials::scored::by_score;

/// Trials that are proposed together, and so can run in parallel.
pub(crate) const GENERATION: usize = 8;
/// The first step, as a fraction of each range.
pub(crate) const FIRST_STEP: f64 = 0.002;
/// Actions closer than this fraction of every range count as one idea.
pub(crate) const SEPARATION: f64 = 0.02;

/// No variation is tried before this many even samples.
const FIRST_SAMPLES: usize = 16;
/// Enough samples to know what luck alone scores.
const REMEMBERED_SAMPLES: usize = 256;
/// Only this many of the best leads are varied.
const VARIED_LEADS: usize = 4;
const STEP_LIMITS: [f64; 2] = [1e-6, 0.25];
/// A step holds still when a third of its variations score no less than their lead.
const STEP_GROWTH: f64 = 3.0;
const STEP_SHRINKAGE: f64 = 0.6;
/// The least and the greatest share of trials that are variations.
const VARIED_SHARE: [f32; 2] = [0.03, 0.8];
/// The least, where the game has suggested actions.
const SUGGESTED_VARIED_SHARE: f32 = 0.7;
/// The roots of `x^(n + 1) = x + 1`. Their inverse powers are strides that fill `n` ranges evenly.
const EVEN_RATIOS: [f64; 4] = [
    1.618_033_988_749_895,
    1.324_717_957_244_746,
    1.220_744_084_605_76,
    1.167_303_978_261_419,
];

/// Proposes trials and learns from their scores. A `Tag` is the part of a trial that is not a
/// number, such as the state that it starts from. A variation keeps its lead's tag.
#[derive(Clone, Debug)]
pub(crate) struct Explorer<Tag> {
    boxes: Vec<Bounds>,
    /// Which of them holds the values of a trial with this tag.
    box_of: fn(Tag) -> usize,
    separation: f64,
    most_leads: usize,
    /// The best trials that are apart from each other, best first.
    leads: Vec<Lead<Tag>>,
    /// The latest even sample, in the unit cube of the first few ranges.
    sample: Vec<f64>,
    /// The scores of the first even samples, best first.
    sample_scores: Vec<f32>,
    /// The step that a sample starts with when it becomes a lead.
    usual_step: f64,
    payoff: Payoff,
    least_varied_share: f32,
    recorded: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Proposal<Tag> {
    pub(crate) tag: Tag,
    pub(crate) values: Vec<f32>,
    /// The lead that it varies, as that was then.
    origin: Option<Standing>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lead<Tag> {
    pub(crate) tag: Tag,
    pub(crate) values: Vec<f32>,
    standing: Standing,
}

#[derive(Clone, Copy, Debug)]
struct Standing {
    id: u64,
    score: f32,
    step: f64,
}

/// How often recent variations scored in the top quarter of what samples score.
#[derive(Clone, Debug)]
struct Payoff {
    hits: f32,
    tries: f32,
}

impl<Tag> Proposal<Tag> {
    /// A trial that varies no other.
    pub(crate) fn new(tag: Tag, values: Vec<f32>) -> Self {
        Self {
            tag,
            values,
            origin: None,
        }
    }
}

impl<Tag> Lead<Tag> {
    pub(crate) fn score(&self) -> f32 {
        self.standing.score
    }
}

impl<Tag: Copy + PartialEq> Explorer<Tag> {
    /// An explorer that keeps `most_leads` leads, or as many as it varies if that is more.
    pub(crate) fn new(bounds: Bounds, most_leads: usize, rng: &mut Rng) -> Self {
        Self::among(vec![bounds], |_| 0, most_leads, rng)
    }

    /// The same for trials whose ranges depend on their tag.
    pub(crate) fn among(
        boxes: Vec<Bounds>,
        box_of: fn(Tag) -> usize,
        most_leads: usize,
        rng: &mut Rng,
    ) -> Self {
        let most_ranges = boxes.iter().map(|bounds| bounds.len()).max();
        let even_ranges = most_ranges.unwrap_or(0).min(EVEN_RATIOS.len());
        Self {
            boxes,
            box_of,
            separation: SEPARATION,
            most_leads: most_leads.max(VARIED_LEADS),
            leads: Vec::new(),
            sample: (0..even_ranges).map(|_| rng.unit().into()).collect(),
            sample_scores: Vec::new(),
            usual_step: FIRST_STEP,
            payoff: Payoff::HOPEFUL,
            least_varied_share: 0.0,
            recorded: 0,
        }
    }

    pub(super) fn with_lengths(mut self, first_step: f64, separation: f64) -> Self {
        (self.usual_step, self.separation) = (first_step, separation);
        self
    }

    /// If some trials are the game's suggestions, they are worth refining before that has paid.
    pub(crate) fn with_suggestions(mut self, has_any: bool) -> Self {
        self.least_varied_share = f32::from(has_any) * SUGGESTED_VARIED_SHARE;
        self
    }

    pub(crate) fn leads(&self) -> &[Lead<Tag>] {
        &self.leads
    }

    /// The next trial: a variation of a lead, or an even sample with the tag from `new_tag`.
    pub(crate) fn propose(
        &mut self,
        rng: &mut Rng,
        new_tag: impl FnOnce(&mut Rng) -> Tag,
    ) -> Proposal<Tag> {
        let may_vary = !self.sample.is_empty() && self.sample_scores.len() >= FIRST_SAMPLES;
        let varied_share = self.payoff.varied_share().max(self.least_varied_share);
        if may_vary && rng.chance(varied_share) {
            self.variation(rng)
        } else {
            let tag = new_tag(rng);
            Proposal::new(tag, self.next_sample(tag, rng))
        }
    }

    pub(crate) fn record(&mut self, proposal: &Proposal<Tag>, score: f32) {
        self.recorded += 1;
        let step = match proposal.origin {
            None => {
                self.record_sample(score);
                self.usual_step
            }
            Some(origin) => {
                let step = self.record_variation(origin, score);
                // With the same score it is most likely the same play.
                if by_score(score, origin.score).is_eq() {
                    return;
                }
                step
            }
        };
        let id = self.recorded;
        self.offer_lead(proposal, Standing { id, score, step });
    }

    fn bounds(&self, tag: Tag) -> &Bounds {
        &self.boxes[(self.box_of)(tag)]
    }

    fn next_sample(&mut self, tag: Tag, rng: &mut Rng) -> Vec<f32> {
        let even_ranges = self.sample.len();
        let mut stride = 1.0;
        for fraction in &mut self.sample {
            stride /= EVEN_RATIOS[even_ranges - 1];
            *fraction = (*fraction + stride).fract();
        }
        let mut fraction = |axis| self.sample.get(axis).copied().unwrap_or(rng.unit().into());
        let bounds = self.bounds(tag);
        (0..bounds.len())
            .map(|axis| bounds.value(axis, fraction(axis)))
            .collect()
    }

    fn variation(&self, rng: &mut Rng) -> Proposal<Tag> {
        let count = self.leads.len().min(VARIED_LEADS);
        let lead = &self.leads[rng.below(count).min(rng.below(count))];
        let step = lead.standing.step * f64::from(math::exp(0.5 * rng.normal()));
        let bounds = self.bounds(lead.tag);
        let moved = |(axis, fraction): (usize, f64)| {
            bounds.folded_value(axis, fraction + step * f64::from(rng.normal()))
        };
        let fractions = bounds.fractions(&lead.values);
        Proposal {
            tag: lead.tag,
            values: fractions.into_iter().enumerate().map(moved).collect(),
            origin: Some(lead.standing),
        }
    }

    fn record_sample(&mut self, score: f32) {
        let scores = &mut self.sample_scores;
        if scores.len() < REMEMBERED_SAMPLES {
            let rank = scores.partition_point(|&other| by_score(other, score).is_le());
            scores.insert(rank, score);
        }
    }

    /// Adapts the steps, and returns the one for the variation itself.
    fn record_variation(&mut self, origin: Standing, score: f32) -> f64 {
        let against_lead = by_score(score, origin.score);
        if against_lead.is_eq() {
            self.payoff.count_repeat();
        } else {
            let top_quarter = self.sample_scores[self.sample_scores.len() / 4];
            self.payoff.count(by_score(score, top_quarter).is_lt());
        }
        let factor = if against_lead.is_le() {
            STEP_GROWTH
        } else {
            STEP_SHRINKAGE
        };
        let adapted = |step: f64| (step * factor).clamp(STEP_LIMITS[0], STEP_LIMITS[1]);
        self.usual_step = adapted(self.usual_step);
        let mut standings = self.leads.iter_mut().map(|lead| &mut lead.standing);
        if let Some(standing) = standings.find(|standing| standing.id == origin.id) {
            standing.step = adapted(standing.step);
        }
        adapted(origin.step)
    }

    fn offer_lead(&mut self, proposal: &Proposal<Tag>, standing: Standing) {
        let bounds = &self.boxes[(self.box_of)(proposal.tag)];
        let is_near = |lead: &Lead<Tag>| {
            lead.tag == proposal.tag
                && bounds.distance(&lead.values, &proposal.values) < self.separation
        };
        let is_ahead = |lead: &Lead<Tag>| by_score(lead.score(), standing.score).is_le();
        let rank = self.leads.partition_point(is_ahead);
        if rank == self.most_leads || self.leads[..rank].iter().any(is_near) {
            return;
        }
        self.leads.retain(|lead| !is_near(lead));
        let lead = Lead {
            tag: proposal.tag,
            values: proposal.values.clone(),
            standing,
        };
        self.leads.insert(rank, lead);
        self.leads.truncate(self.most_leads);
    }
}

impl Payoff {
    const HOPEFUL: Self = Self {
        hits: 3.0,
        tries: 3.0,
    };
    /// What each new try leaves of the earlier ones.
    const MEMORY: f32 = 0.98;
    /// A repeat of the lead's score wastes a trial, but says little about the next.
    const REPEAT_WEIGHT: f32 = 0.3;
    /// From this hit rate, a little above luck's quarter, the share rises to its greatest at the next.
    const HIT_RATES: [f32; 2] = [0.3, 0.45];

    fn count(&mut self, is_hit: bool) {
        self.hits = Self::MEMORY * self.hits + f32::from(is_hit);
        self.tries = Self::MEMORY * self.tries + 1.0;
    }

    fn count_repeat(&mut self) {
        self.tries += Self::REPEAT_WEIGHT;
    }

    fn varied_share(&self) -> f32 {
        let ([low, high], [least, greatest]) = (Self::HIT_RATES, VARIED_SHARE);
        (greatest * (self.hits / self.tries - low) / (high - low)).clamp(least, greatest)
    }
}
