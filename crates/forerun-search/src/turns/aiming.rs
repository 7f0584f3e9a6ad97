//! An opponent as a job: it finds promising aims, races them, and measures the winner.

use std::sync::Arc;

use forerun_core::Rng;
use forerun_core::job::{Job, Meter, Progress};

use super::aim::Aim;
use super::effort::{Depth, Effort, Ledger};
use super::hand::Hand;
use super::opponent::Opponent;
use super::outcome::Outcome;
use super::race::Race;
use super::round::Round;
use super::rules::Rules;
use super::scout::Scout;
use super::seams::Seams;
use super::skill::{LEVELS, SkillCurve, attempt, mean};
use super::space::{Intent, Space};
use super::trial::{Paused, Question, Setting, Try};
use crate::trials::error::SearchError;

/// The share of the effort that is spent before the winner is measured. It is greater for a staged
/// race, whose whole trials cost much more than the glances that measure.
const CHOOSING_SHARE: f64 = 0.75;
const STAGED_CHOOSING_SHARE: f64 = 0.9;
/// The share that is spent before the race: in most games, where only near misses show the way, and
/// where there is no error to try and no next turn.
const SCOUTING_SHARE: f64 = 0.25;
const HOMING_SHARE: f64 = 0.6;
const EXACT_SHARE: f64 = CHOOSING_SHARE;
/// Progress is counted in this many parts.
const PARTS: u64 = 1000;

impl<R: Rules> Opponent<R> {
    /// What to aim for in the turn that starts at `start`. The work runs in the caller's rayon
    /// pool.
    #[must_use]
    pub fn aim(&self, start: &R::Game) -> Aim<R::Choice> {
        self.aim_as_job(start).finish()
    }

    /// [`aim`](Self::aim) as a [`Job`], with a copy of `start`.
    pub fn aim_as_job(&self, start: &R::Game) -> impl Job<Output = Aim<R::Choice>> + use<R> {
        Aiming::new(self.clone(), start.clone())
    }
}

enum Phase<Choice> {
    TestingSeams,
    Scouting(Box<Scout>),
    Racing(Race),
    Measuring(Aim<Choice>),
    Done(Aim<Choice>),
}

struct Aiming<R: Rules> {
    setting: Setting<R>,
    hand: Arc<Hand<R::Choice>>,
    rng: Rng,
    ledger: Ledger,
    /// Whether any glance has stopped before its score was certain.
    has_guessed: bool,
    phase: Phase<R::Choice>,
    round: Round<Try<R::Choice>, Paused<R>, Result<Outcome, SearchError>>,
    /// Of that round's trials.
    depth: Depth,
}

impl<R: Rules> Aiming<R> {
    fn new(opponent: Opponent<R>, start: R::Game) -> Self {
        let mut rng = Rng::new(opponent.seed);
        let (space, error) = match opponent.space_in(&start) {
            Ok(space) => (space.shuffled(&mut rng), None),
            Err(error) => (Space::clone(&opponent.usual), Some(error)),
        };
        let player = opponent.rules.player(&start);
        let seams = Seams::of(&space, opponent.limit.turns.min(256) as usize / 4);
        let mut aiming = Self {
            hand: Arc::new(Hand::new(space, &opponent.own_error)),
            rng,
            ledger: Ledger::new(opponent.limit),
            has_guessed: false,
            phase: Phase::TestingSeams,
            round: Round::new(Vec::new()),
            depth: Depth::Glance,
            setting: Setting {
                planner: player.filter(|_| opponent.replies != Some(0)),
                opponent,
                start: Arc::new(start),
                seams,
            },
        };
        match error {
            Some(error) => aiming.fail(error),
            None => aiming.start_round(),
        }
        aiming
    }

    fn fail(&mut self, error: SearchError) {
        let any = || {
            let bounds = self.hand.space.bounds(0);
            let values = Vec::from_iter((0..bounds.len()).map(|axis| bounds.value(axis, 0.5)));
            self.unmeasured(Intent { choice: 0, values }, f32::NAN)
        };
        let mut aim = self.answer().unwrap_or_else(any);
        aim.error = Some(error);
        self.phase = Phase::Done(aim);
    }

    fn start_round(&mut self) {
        let tries = self.next_tries();
        self.depth = match tries.first() {
            Some((_, Question::Whole(_))) => Depth::Whole,
            _ => Depth::Glance,
        };
        self.round = Round::new(tries);
    }

    /// Moves on to the next phase when this one has nothing more to try.
    fn next_tries(&mut self) -> Vec<Try<R::Choice>> {
        let is_staged = self.has_guessed || self.setting.planner.is_some();
        let least_measuring = (LEVELS + 1) as f64 / self.ledger.limit.turns as f64;
        let share = if is_staged {
            STAGED_CHOOSING_SHARE.min(1.0 - least_measuring)
        } else {
            CHOOSING_SHARE
        };
        loop {
            let (hand, ledger, rng) = (&*self.hand, &self.ledger, &mut self.rng);
            let tries = match &mut self.phase {
                Phase::TestingSeams => {
                    let ends = self.setting.seams.untried().iter();
                    Vec::from_iter(ends.map(|end| (hand.exactly(end), Question::Glance)))
                }
                Phase::Scouting(scout) => {
                    let actions = scout.propose(hand, ledger, rng).into_iter();
                    Vec::from_iter(actions.map(|action| (action, Question::Scout)))
                }
                Phase::Racing(race) => race.next_heat(hand, ledger),
                Phase::Measuring(aim) => measurements(aim, ledger, 1.0 - share, rng.next_u64()),
                Phase::Done(_) => return Vec::new(),
            };
            if !tries.is_empty() {
                return tries;
            }
            self.phase = match &self.phase {
                Phase::TestingSeams => Phase::Scouting(Box::new(self.scout())),
                Phase::Scouting(scout) => {
                    let (ideas, seed) = (scout.ideas(), rng.next_u64());
                    Phase::Racing(Race::new(ideas, hand, is_staged, ledger, share, seed))
                }
                _ => Phase::Measuring(self.answer().expect("a race has a leader")),
            };
        }
    }

    fn scout(&mut self) -> Scout {
        let Setting {
            opponent,
            planner,
            seams,
            ..
        } = &self.setting;
        let space = seams.settle(self.hand.space.clone());
        self.hand = Arc::new(Hand::new(space, &opponent.own_error));
        let has_near_miss = opponent.tracer.is_some();
        let share = if self.hand.is_exact() && planner.is_none() {
            EXACT_SHARE
        } else if has_near_miss && self.hand.space.suggestions == 0 {
            HOMING_SHARE
        } else {
            SCOUTING_SHARE
        };
        let spent = self.ledger.spent().share_of(self.ledger.limit);
        Scout::new(
            &self.hand,
            has_near_miss,
            spent + share * (1.0 - spent),
            &mut self.rng,
        )
    }

    fn record(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            self.ledger.record(self.depth, outcome.effort);
            self.has_guessed |= outcome.is_guess;
        }
        let scores = Vec::from_iter(outcomes.iter().map(|outcome| outcome.score));
        match &mut self.phase {
            Phase::TestingSeams => scores
                .iter()
                .for_each(|&score| self.setting.seams.record(score)),
            Phase::Scouting(scout) => scout.record(&self.hand, outcomes),
            Phase::Racing(race) => race.record(&self.hand, outcomes),
            Phase::Measuring(aim) | Phase::Done(aim) => {
                let count = scores.len() / (LEVELS + 1);
                let mut means: [f32; LEVELS] =
                    std::array::from_fn(|level| mean(&scores[(level + 1) * count..][..count]));
                means[0] = mean(&scores[..2 * count]);
                (aim.expected_score, aim.curve) = (means[0], SkillCurve::fit(means));
                self.phase = Phase::Done(aim.clone());
            }
        }
    }

    fn unmeasured(&self, intent: Intent, expected_score: f32) -> Aim<R::Choice> {
        Aim {
            hand: Arc::clone(&self.hand),
            intent,
            expected_score,
            curve: SkillCurve::straight(),
            error: None,
        }
    }

    fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done(_))
    }
}

/// As many trials at each level of wobble, and twice as many at the first, for the expected score.
fn measurements<Choice: Clone>(
    aim: &Aim<Choice>,
    ledger: &Ledger,
    share: f64,
    seed: u64,
) -> Vec<Try<Choice>> {
    let spent = ledger.spent().share_of(ledger.limit);
    let last_share = (spent + share).min(1.0);
    let count = (ledger.affordable(Depth::Glance, last_share) / (LEVELS + 1)).max(1);
    let extra = (count..2 * count).map(|draw| (0, draw));
    let each = (0..LEVELS).flat_map(|level| (0..count).map(move |draw| (level, draw)));
    let to_try = |(level, draw): (usize, usize)| {
        // The same draws at each level, so that the levels differ by little else.
        let mut rng = Rng::for_sample(seed, draw as u64);
        (
            attempt(&aim.hand, &aim.intent, level as f32, &mut rng),
            Question::Glance,
        )
    };
    extra.chain(each).map(to_try).collect()
}

impl<R: Rules> Job for Aiming<R> {
    type Output = Aim<R::Choice>;

    fn resume(&mut self, meter: &Meter) {
        while !self.is_done() {
            let play = |to_try: &_, paused| self.setting.play(to_try, paused, meter);
            let Some(outcomes) = self.round.resume(meter, play) else {
                return;
            };
            match outcomes.into_iter().collect::<Result<Vec<_>, _>>() {
                Ok(outcomes) => self.record(&outcomes),
                Err(error) => self.fail(error),
            }
            self.start_round();
        }
    }

    fn progress(&self) -> Progress {
        let ended = self.round.outcomes().iter().flatten();
        let spent = ended.fold(self.ledger.spent(), |sum: Effort, outcome| {
            sum + outcome.effort
        });
        let parts = (spent.share_of(self.ledger.limit) * PARTS as f64) as u64;
        Progress::new(
            if self.is_done() {
                PARTS
            } else {
                parts.min(PARTS - 1)
            },
            PARTS,
        )
    }

    fn answer(&self) -> Option<Aim<R::Choice>> {
        match &self.phase {
            Phase::TestingSeams => None,
            Phase::Scouting(scout) => {
                let (intent, score) = scout.ideas().into_iter().next()?;
                Some(self.unmeasured(intent, score))
            }
            Phase::Racing(race) => {
                let leader = race.leader();
                Some(self.unmeasured(leader.intent.clone(), leader.mean_score()))
            }
            Phase::Measuring(aim) | Phase::Done(aim) => Some(aim.clone()),
        }
    }
}
