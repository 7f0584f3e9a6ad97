//! The simulations that show whether a region of a survey is a strategy.

use std::ops::Range;

use super::survey::Survey;
use super::{Chance, Strategy, StrategyFinder};
use crate::job::{Job, Meter, Trials};
use crate::{Rng, Scored};

/// How many of a region's actions compete to be the most forgiving, each with its share of the runs.
const CANDIDATES: usize = 4;

/// The runs that aim at one action.
#[derive(Clone, Copy)]
struct Record {
    action: Scored,
    total_score: f64,
    chance: Chance,
}

impl Record {
    fn new(action: Scored) -> Self {
        Self {
            action,
            // The identity of addition, which keeps the sign of a zero.
            total_score: -0.0,
            chance: Chance::UNCOUNTED,
        }
    }

    fn mean(&self) -> f32 {
        (self.total_score / f64::from(self.chance.runs())) as f32
    }
}

#[derive(Clone, Copy)]
enum Stage {
    /// The candidates meet the same errors, which makes a few runs enough to rank them.
    Heats,
    /// Fresh errors for the winner, which was partly lucky.
    Final,
    /// The best mean score can come from a gamble, beside a safe way to win less.
    Safest { gamble: Record },
}

/// What came of trying a region.
pub(super) enum Finding {
    Strategy(Strategy),
    Noise,
}

pub(super) struct Region<Trial> {
    share: f32,
    best: Scored,
    safest: Scored,
    stage: Stage,
    /// One for each action that this stage tries.
    records: Vec<Record>,
    trials: Trials<Trial, f32>,
}

impl<Trial: Job<Output = f32> + Send> Region<Trial> {
    /// `None` if no winning sample is in these sorted cells.
    pub(super) fn new(options: &StrategyFinder, survey: &Survey, cells: &[usize]) -> Option<Self> {
        let inside = |(cell, _): &&(usize, Scored)| cells.binary_search(cell).is_ok();
        let winners = Vec::from_iter(survey.winners().iter().filter(inside));
        let (_, best) = **first_best(winners.iter(), |(_, action)| action.score)?;
        let (_, safest) = **first_best(winners.iter(), |(cell, _)| survey.chance_at(*cell))?;

        let mut records = vec![Record::new(safest)];
        for &(_, action) in winners {
            let is_apart = |other: &Record| are_apart(options, &action, &other.action);
            if records.len() < CANDIDATES && records.iter().all(is_apart) {
                records.push(Record::new(action));
            }
        }
        Some(Self {
            share: survey.share_of(cells),
            best,
            safest,
            stage: Stage::Heats,
            records,
            trials: Trials::default(),
        })
    }

    /// `None` if `meter` runs out first.
    pub(super) fn resume(
        &mut self,
        options: &StrategyFinder,
        survey: &Survey,
        trial: &(impl Fn([f32; 2]) -> Trial + Sync),
        meter: &Meter,
    ) -> Option<Finding> {
        while self.shoot(options, survey, trial, meter) {
            let leader = *first_best(self.records.iter(), |record| record.mean())?;
            let is_safe = leader.chance.estimate() >= options.least_chance;
            let (stage, action) = match self.stage {
                Stage::Heats => (Stage::Final, leader.action),
                Stage::Final if is_safe => return Some(self.strategy(leader, leader)),
                Stage::Safest { gamble } if is_safe => return Some(self.strategy(gamble, leader)),
                Stage::Final if leader.action != self.safest => {
                    (Stage::Safest { gamble: leader }, self.safest)
                }
                Stage::Final | Stage::Safest { .. } => return Some(Finding::Noise),
            };
            (self.stage, self.records) = (stage, vec![Record::new(action)]);
            self.trials = Trials::default();
        }
        None
    }

    /// Aims at each of the stage's actions with each of its errors, and returns whether all are done.
    fn shoot(
        &mut self,
        options: &StrategyFinder,
        survey: &Survey,
        trial: &(impl Fn([f32; 2]) -> Trial + Sync),
        meter: &Meter,
    ) -> bool {
        let runs: Range<u32> = match self.stage {
            Stage::Heats => options.runs..options.runs + options.runs.div_ceil(CANDIDATES as u32),
            Stage::Final | Stage::Safest { .. } => 0..options.runs,
        };
        let aims = Vec::from_iter(self.records.iter().map(|record| record.action.point));
        let start = |index: usize| {
            let run = u64::from(runs.start) + (index % runs.len()) as u64;
            let (aim, mut rng) = (aims[index / runs.len()], Rng::for_sample(options.seed, run));
            trial([0, 1].map(|axis| {
                let range = &survey.cells.ranges[axis];
                let shot = aim[axis] + options.aiming_error[axis] * rng.normal();
                shot.clamp(range.start, range.end.next_down())
            }))
        };
        let mut taken = self.trials.done();
        let take = |score: f32| {
            let record = &mut self.records[taken / runs.len()];
            record.total_score += f64::from(survey.finite_score(score));
            record.chance.add(score >= options.threshold);
            taken += 1;
        };
        self.trials.run(aims.len() * runs.len(), meter, start, take)
    }

    fn strategy(&self, forgiving: Record, safe: Record) -> Finding {
        Finding::Strategy(Strategy {
            share: self.share,
            best: self.best,
            forgiving: forgiving.action,
            expected_score: forgiving.mean(),
            chance: forgiving.chance,
            safe: safe.action,
            safe_chance: safe.chance,
        })
    }
}

/// Whether a player could tell the two aims apart.
fn are_apart(options: &StrategyFinder, a: &Scored, b: &Scored) -> bool {
    (0..2).any(|axis| (a.point[axis] - b.point[axis]).abs() > options.aiming_error[axis] / 2.0)
}

fn first_best<T>(items: impl Iterator<Item = T>, merit: impl Fn(&T) -> f32) -> Option<T> {
    items.reduce(|best, item| {
        if merit(&item) > merit(&best) {
            item
        } else {
            best
        }
    })
}
