//! One round of a planner, a little at a time.

use super::plan::Plan;
use super::task::Rollout;
use super::{Candidate, Planner, Task, by_cost};
use crate::job::{Job, Meter, Progress, Trials, Watch, complete};
use crate::{Rng, Simulation};

/// It changes nothing in the planner until it is concluded, so a round that panics draws nothing.
pub(super) struct Round<S, Mark> {
    rng: Rng,
    /// The planner's own, and then its variations.
    plans: Vec<Plan>,
    trials: Trials<Rollout<S, Mark>, Candidate<Mark>>,
    /// What came of the first plans.
    tried: Vec<Candidate<Mark>>,
}

impl<S: Simulation, Mark: Send> Round<S, Mark> {
    pub(super) fn new(planner: &Planner<Mark>) -> Self {
        Self {
            rng: planner.rng.clone(),
            plans: vec![planner.plan.clone()],
            trials: Trials::default(),
            tried: Vec::new(),
        }
    }

    pub(super) fn resume(
        &mut self,
        planner: &Planner<Mark>,
        start: &S,
        task: &impl Task<S, Mark = Mark>,
        meter: &Meter,
    ) {
        let settings = &planner.settings;
        while self.plans.len() < settings.candidates {
            if !meter.take_tick() {
                return;
            }
            self.plans.push(planner.vary(&mut self.rng));
        }
        let play = |index: usize, paused: Option<Rollout<S, Mark>>| {
            let rollout = paused.unwrap_or_else(|| Rollout::new(start, task));
            rollout.play(task, &self.plans[index], settings, meter)
        };
        let take = |candidate| self.tried.push(candidate);
        (self.trials).run_with(self.plans.len(), meter, Watch::default(), play, take);
    }

    /// Makes `planner` follow the cheapest plan that was tried. There must be one.
    pub(super) fn conclude(self, planner: &mut Planner<Mark>) {
        let mut tried: Vec<(Candidate<Mark>, Plan)> =
            self.tried.into_iter().zip(self.plans).collect();
        // The sort is stable, so the previous plan wins a tie.
        tried.sort_by(|left, right| by_cost(left.0.cost, right.0.cost));
        planner.rng = self.rng;
        planner.plan.clone_from(&tried[0].1);
        planner.candidates = tried.into_iter().map(|(candidate, _)| candidate).collect();
        planner.ticks_until_round = planner.settings.replan_every;
    }
}

/// A round with all that it needs.
pub(super) struct Improving<S: Simulation, T: Task<S>> {
    pub(super) planner: Planner<T::Mark>,
    pub(super) start: S,
    pub(super) task: T,
    pub(super) round: Round<S, T::Mark>,
}

impl<S: Simulation, T: Task<S, Mark: Clone>> Job for Improving<S, T> {
    type Output = Planner<T::Mark>;

    fn resume(&mut self, meter: &Meter) {
        (self.round).resume(&self.planner, &self.start, &self.task, meter);
    }

    fn progress(&self) -> Progress {
        Progress::new(
            self.round.tried.len() as u64,
            self.planner.settings.candidates as u64,
        )
    }

    fn answer(&self) -> Option<Self::Output> {
        let Round {
            rng, plans, tried, ..
        } = &self.round;
        (!tried.is_empty()).then(|| {
            let so_far = Round::<S, _> {
                rng: rng.clone(),
                plans: plans.clone(),
                trials: Trials::default(),
                tried: tried.clone(),
            };
            let mut planner = self.planner.clone();
            so_far.conclude(&mut planner);
            planner
        })
    }

    fn finish(mut self) -> Self::Output {
        complete(&mut self);
        self.round.conclude(&mut self.planner);
        self.planner
    }
}
