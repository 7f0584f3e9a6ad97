//! An opponent as a job: it finds promising aims, races them, and measures the winner.

use std::sync::Arc;

use forerun_core::Rng;
use forerun_core::job::{Job, Meter, Progress};

use super::actions::Action;
use super::aim::Aim;
use super::opponent::Opponent;
use super::race::{Entrant, Race};
use super::round::{Played, Round};
use super::rules::Rules;
use super::skill::{Intent, LEVELS, SkillCurve, mean};
use crate::search::explorer::{Explorer, GENERATION, Lead, Proposal};

impl<R: Rules> Opponent<R> {
    /// What to aim for in the turn that starts at `start`. The work runs in the caller's rayon
    /// pool.
    #[must_use]
    pub fn aim(&self, start: &R::Game) -> Aim<R::Choice> {
        self.aim_as_job(start).finish()
    }

    /// [`aim`](Self::aim) as a [`Job`], with a copy of `start`. Its progress counts trials.
    pub fn aim_as_job(&self, start: &R::Game) -> impl Job<Output = Aim<R::Choice>> + use<R> {
        Aiming::new(self.clone(), start.clone())
    }
}

/// How the trials are shared among the phases.
struct Shares {
    exploring: usize,
    racing: usize,
    /// At each level of wobble. The first level gets twice as many, for the expected score.
    per_level: usize,
}

impl Shares {
    fn of<R: Rules>(opponent: &Opponent<R>) -> Self {
        let Opponent { hand, trials, .. } = opponent;
        let per_level = trials / 4 / (LEVELS + 1);
        let racing = if hand.is_exact() { 0 } else { trials * 9 / 20 };
        let mut exploring = trials - racing - per_level * (LEVELS + 1);
        if !hand.space.has_ranges() {
            exploring = exploring.min(hand.space.choices.len());
        }
        Self {
            exploring,
            racing,
            per_level,
        }
    }
}

enum Phase<Choice> {
    Exploring(Box<Exploration>),
    Racing(Race),
    Measuring(Aim<Choice>),
    Done(Aim<Choice>),
}

struct Exploration {
    /// Its tags are choices.
    explorer: Explorer<usize>,
    choices: Vec<usize>,
    samples: usize,
    /// What the round is playing.
    proposals: Vec<Proposal<usize>>,
}

struct Aiming<R: Rules> {
    opponent: Opponent<R>,
    start: Arc<R::Game>,
    rng: Rng,
    shares: Shares,
    phase: Phase<R::Choice>,
    round: Round<R, f32>,
    /// The trials of earlier rounds.
    tried: usize,
}

impl<R: Rules> Aiming<R> {
    fn new(opponent: Opponent<R>, start: R::Game) -> Self {
        let mut rng = Rng::new(opponent.seed);
        let shares = Shares::of(&opponent);
        let space = &opponent.hand.space;
        let exploring = Exploration {
            explorer: Explorer::new(space.bounds.clone(), Race::places(shares.racing), &mut rng),
            choices: space.shuffled_choices(&mut rng),
            samples: 0,
            proposals: Vec::new(),
        };
        let mut aiming = Self {
            opponent,
            start: Arc::new(start),
            rng,
            shares,
            phase: Phase::Exploring(Box::new(exploring)),
            round: Round::new(Vec::new(), 0),
            tried: 0,
        };
        aiming.start_round();
        aiming
    }

    fn start_round(&mut self) {
        let actions = self.next_actions().into_iter();
        let tries = actions.map(|action| (Arc::clone(&self.start), action));
        self.round = Round::new(tries.collect(), u32::MAX);
    }

    /// Moves on to the next phase when this one has nothing more to try.
    fn next_actions(&mut self) -> Vec<Action<R::Choice>> {
        let (hand, rng) = (&*self.opponent.hand, &mut self.rng);
        match &mut self.phase {
            Phase::Exploring(exploring) if self.tried < self.shares.exploring => {
                exploring.propose(GENERATION.min(self.shares.exploring - self.tried), rng);
                // With the error, so that it does not close in on a fluke.
                let attempt = |proposal: &Proposal<usize>| {
                    let values = hand.missed(&proposal.values, &hand.draw_miss(rng));
                    hand.space.action(proposal.tag, values)
                };
                return exploring.proposals.iter().map(attempt).collect();
            }
            Phase::Exploring(exploring) => {
                let leads = exploring.explorer.leads().iter();
                let entrants = leads.take(Race::places(self.shares.racing)).map(enter);
                self.phase = Phase::Racing(Race::new(entrants.collect(), self.shares.racing));
            }
            Phase::Racing(race) => match race.next_heat(hand, rng) {
                Some(actions) => return actions,
                None => self.phase = Phase::Measuring(unmeasured(&self.opponent, race.leader())),
            },
            Phase::Measuring(aim) => {
                // The same draws at each level, so that the levels differ by little else.
                let (seed, count) = (rng.next_u64(), self.shares.per_level);
                let extra = (count..2 * count).map(|draw| (0, draw));
                let each = (0..LEVELS).flat_map(|level| (0..count).map(move |draw| (level, draw)));
                let attempt = |(level, draw): (usize, usize)| {
                    let mut rng = Rng::for_sample(seed, draw as u64);
                    hand.attempt(&aim.intent, level as f32, &mut rng)
                };
                return extra.chain(each).map(attempt).collect();
            }
            Phase::Done(_) => return Vec::new(),
        }
        self.next_actions()
    }

    fn record(&mut self, scores: &[f32]) {
        self.tried += scores.len();
        match &mut self.phase {
            Phase::Exploring(exploring) => {
                for (proposal, &score) in exploring.proposals.iter().zip(scores) {
                    exploring.explorer.record(proposal, score);
                }
            }
            Phase::Racing(race) => race.record(&self.opponent.hand, scores),
            Phase::Measuring(aim) | Phase::Done(aim) => {
                let count = self.shares.per_level;
                let mut means: [f32; LEVELS] =
                    std::array::from_fn(|level| mean(&scores[(level + 1) * count..][..count]));
                means[0] = mean(&scores[..2 * count]);
                (aim.expected_score, aim.curve) = (means[0], SkillCurve::fit(means));
                self.phase = Phase::Done(aim.clone());
            }
        }
    }

    fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done(_))
    }
}

impl Exploration {
    fn propose(&mut self, count: usize, rng: &mut Rng) {
        let mut next_choice = |_: &mut Rng| {
            self.samples += 1;
            self.choices[self.samples % self.choices.len()]
        };
        self.proposals = (0..count)
            .map(|_| self.explorer.propose(rng, &mut next_choice))
            .collect();
    }
}

fn enter(lead: &Lead<usize>) -> Entrant {
    let (choice, values) = (lead.tag, lead.values.clone());
    Entrant::new(Intent { choice, values }, lead.score())
}

fn unmeasured<R: Rules>(opponent: &Opponent<R>, entrant: &Entrant) -> Aim<R::Choice> {
    Aim {
        hand: Arc::clone(&opponent.hand),
        intent: entrant.intent.clone(),
        expected_score: entrant.mean_score,
        curve: SkillCurve::straight(),
    }
}

impl<R: Rules> Job for Aiming<R> {
    type Output = Aim<R::Choice>;

    fn resume(&mut self, meter: &Meter) {
        while !self.is_done() {
            let rules = &*self.opponent.rules;
            let judge = |played: Played<R::Game>| rules.score(&played.game);
            let Some(scores) = self.round.resume(rules, meter, judge) else {
                return;
            };
            // No turn is given up, as the round sets no limit.
            self.record(&Vec::from_iter(scores.into_iter().flatten()));
            self.start_round();
        }
    }

    fn progress(&self) -> Progress {
        let total = self.opponent.trials;
        let done = if self.is_done() {
            total
        } else {
            self.tried + self.round.done()
        };
        Progress::new(done as u64, total as u64)
    }

    fn answer(&self) -> Option<Aim<R::Choice>> {
        match &self.phase {
            Phase::Exploring(exploring) => {
                let lead = exploring.explorer.leads().first()?;
                Some(unmeasured(&self.opponent, &enter(lead)))
            }
            Phase::Racing(race) => Some(unmeasured(&self.opponent, race.leader())),
            Phase::Measuring(aim) | Phase::Done(aim) => Some(aim.clone()),
        }
    }
}
