//! The simulations that show whether a region of a survey is a strategy.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use forerun_core::Rng;
use forerun_core::job::{Job, Meter};

use super::confirmation::{CANDIDATES, Confirmation, Judgement, Tally};
use super::criteria::Criteria;
use super::strategy::Strategy;
use super::survey::Survey;
use crate::trials::parallel::Trials;
use crate::trials::scored::Scored;

pub(super) struct Region<Trial> {
    confirmation: Confirmation<[f32; 2]>,
    /// The candidates first meet the same errors, which makes a few runs enough to rank them. The
    /// winner, which was partly lucky, then gets fresh ones.
    is_ranking: bool,
    /// One for each action that is being tried.
    tallies: Vec<Tally<[f32; 2]>>,
    trials: Trials<Trial, f32>,
}

impl<Trial: Job<Output = f32> + Send> Region<Trial> {
    /// `None` if no winning sample is in these sorted cells.
    pub(super) fn new(criteria: &Criteria, survey: &Survey, cells: &[usize]) -> Option<Self> {
        let inside = |(cell, _): &&(usize, Scored)| cells.binary_search(cell).is_ok();
        let winners = Vec::from_iter(survey.winners().iter().filter(inside));
        let (_, best) = **first_best(winners.iter(), |(_, action)| action.score)?;
        let (_, safest) = **first_best(winners.iter(), |(cell, _)| survey.chance_at(*cell))?;

        let mut tallies = vec![Tally::new(safest)];
        for &(_, action) in winners {
            let is_apart = |other: &Tally<[f32; 2]>| are_apart(criteria, &action, &other.action);
            if tallies.len() < CANDIDATES && tallies.iter().all(is_apart) {
                tallies.push(Tally::new(action));
            }
        }
        Some(Self {
            confirmation: Confirmation::new(survey.share_of(cells), best, safest),
            is_ranking: true,
            tallies,
            trials: Trials::default(),
        })
    }

    /// Ends with the strategy, or with `None` if the region is noise, unless `meter` runs out
    /// first.
    pub(super) fn resume(
        &mut self,
        criteria: &Criteria,
        survey: &Survey,
        trial: &(impl Fn([f32; 2]) -> Trial + Sync),
        meter: &Meter,
    ) -> ControlFlow<Option<Strategy>> {
        while self.shoot(criteria, survey, trial, meter) {
            let leader =
                first_best(self.tallies.drain(..), Tally::mean).expect("an action was tried");
            let action = if std::mem::take(&mut self.is_ranking) {
                leader.action
            } else {
                match self.confirmation.judge(leader, criteria) {
                    Judgement::Strategy(strategy) => return Break(Some(strategy)),
                    Judgement::Noise => return Break(None),
                    Judgement::Try(action) => action,
                }
            };
            self.tallies.push(Tally::new(action));
            self.trials = Trials::default();
        }
        Continue(())
    }

    /// Aims at each action with each of its errors, and returns whether all are done.
    fn shoot(
        &mut self,
        criteria: &Criteria,
        survey: &Survey,
        trial: &(impl Fn([f32; 2]) -> Trial + Sync),
        meter: &Meter,
    ) -> bool {
        let runs: Range<u32> = if self.is_ranking {
            criteria.runs..criteria.runs + criteria.runs.div_ceil(CANDIDATES as u32)
        } else {
            0..criteria.runs
        };
        let aims = Vec::from_iter(self.tallies.iter().map(|tally| tally.action.point));
        let start = |index: usize| {
            let run = u64::from(runs.start) + (index % runs.len()) as u64;
            let (aim, mut rng) = (
                aims[index / runs.len()],
                Rng::for_sample(criteria.seed, run),
            );
            let shot = survey
                .cells
                .bounds
                .perturb(&aim, &criteria.aiming_error, |_| rng.normal());
            trial([shot[0], shot[1]])
        };
        let mut taken = self.trials.done();
        let take = |score: f32| {
            self.tallies[taken / runs.len()].add(score, survey.span, criteria);
            taken += 1;
        };
        self.trials.run(aims.len() * runs.len(), meter, start, take)
    }
}

/// Whether a player could tell the two aims apart.
fn are_apart(criteria: &Criteria, a: &Scored, b: &Scored) -> bool {
    (0..2).any(|axis| (a.point[axis] - b.point[axis]).abs() > criteria.aiming_error[axis] / 2.0)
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
