//! Running a planner: one round of trials, a little at a time.

use forerun_core::internal::complete;
use forerun_core::job::{Budget, Job, Meter, Progress};
use forerun_core::{Rng, Simulation, math};

use super::Planner;
use super::plan::Plan;
use super::task::{Candidate, Rollout, Task};
use crate::trials::parallel::Trials;
use crate::trials::scored::by_cost;
use crate::trials::workers::Watch;

/// The finest changes to a plan, as a fraction of the boldest.
const FINEST_STEP: f32 = 0.05;

/// Between the changes to neighbouring knots. Independent changes mostly make zigzags that cancel
/// out, and the plan fills up with them.
const KNOT_CORRELATION: f32 = 0.7;

impl<Mark: Send> Planner<Mark> {
    /// The input for the next tick, after a round of planning if one is due. Call it once a tick.
    pub fn next_input<S: Simulation>(
        &mut self,
        simulation: &S,
        task: &impl Task<S, Mark = Mark>,
    ) -> S::Input {
        if self.ticks_until_round == 0 {
            self.improve(simulation, task);
        }
        let mut controls = vec![0.0; self.settings.bounds.len()];
        self.plan.read(0, &self.settings.bounds, &mut controls);
        // The game's code runs first, so that no time passes if it panics.
        let input = task.input(simulation, &controls);
        self.ticks_until_round -= 1;
        self.plan.shift(controls.len());
        input
    }

    /// Runs one round of planning now, with no time passing. A few make a good first plan.
    pub fn improve<S: Simulation>(&mut self, simulation: &S, task: &impl Task<S, Mark = Mark>) {
        let mut round = Round::new(self);
        round.resume(self, simulation, task, &Budget::UNLIMITED.start());
        round.conclude(self);
    }

    /// [`improve`](Self::improve) as a [`Job`], with its own copy of `simulation`. Its answer is
    /// the planner, following the cheapest plan so far.
    pub fn improve_as_job<S: Simulation, T: Task<S, Mark = Mark>>(
        self,
        simulation: &S,
        task: T,
    ) -> impl Job<Output = Self> + use<Mark, S, T>
    where
        Mark: Clone,
    {
        Improving {
            round: Round::new(&self),
            planner: self,
            start: simulation.clone(),
            task,
        }
    }

    /// The plan plus noise of a random scale: bold for a surprise, fine for a steady course.
    fn vary(&self, rng: &mut Rng) -> Plan {
        let step_size = self.settings.step_size * math::powf(FINEST_STEP, rng.unit());
        let fresh_share = (1.0 - KNOT_CORRELATION * KNOT_CORRELATION).sqrt();
        let controls = self.settings.bounds.len();
        let mut plan = self.plan.clone();
        for control in 0..controls {
            let mut noise = rng.normal();
            for value in plan.values[control..].iter_mut().step_by(controls) {
                *value += f64::from(step_size * noise);
                if !self.settings.bounds.wraps(control) {
                    *value = value.clamp(0.0, 1.0);
                }
                noise = KNOT_CORRELATION * noise + fresh_share * rng.normal();
            }
        }
        plan
    }
}

/// It changes nothing in the planner until it is concluded, so a round that panics draws nothing.
struct Round<S, Mark> {
    rng: Rng,
    /// The planner's own, its variations, and then one that holds each seam trial.
    plans: Vec<Plan>,
    seam_trials: Vec<Vec<f32>>,
    trials: Trials<Rollout<S, Mark>, Candidate<Mark>>,
    /// What came of the first plans.
    tried: Vec<Candidate<Mark>>,
}

impl<S: Simulation, Mark: Send> Round<S, Mark> {
    fn new(planner: &Planner<Mark>) -> Self {
        Self {
            rng: planner.rng.clone(),
            plans: vec![planner.plan.clone()],
            seam_trials: planner.settings.bounds.seam_trials(),
            trials: Trials::default(),
            tried: Vec::new(),
        }
    }

    fn total(&self, planner: &Planner<Mark>) -> usize {
        planner.settings.candidates + self.seam_trials.len()
    }

    fn resume(
        &mut self,
        planner: &Planner<Mark>,
        start: &S,
        task: &impl Task<S, Mark = Mark>,
        meter: &Meter,
    ) {
        let settings = &planner.settings;
        while self.plans.len() < self.total(planner) {
            if !meter.take_tick() {
                return;
            }
            self.plans
                .push(match self.plans.len().checked_sub(settings.candidates) {
                    None => planner.vary(&mut self.rng),
                    Some(seam) => planner
                        .plan
                        .holding(&settings.bounds.fractions(&self.seam_trials[seam])),
                });
        }
        let play = |index: usize, paused: Option<Rollout<S, Mark>>| {
            let rollout = paused.unwrap_or_else(|| Rollout::new(start, task));
            rollout.play(task, &self.plans[index], settings, meter)
        };
        let take = |candidate| self.tried.push(candidate);
        self.trials
            .run_with(self.plans.len(), meter, Watch::default(), play, take);
    }

    /// Makes `planner` follow the cheapest plan that was tried. There must be one.
    fn conclude(mut self, planner: &mut Planner<Mark>) {
        let at_seams = self
            .tried
            .drain(planner.settings.candidates.min(self.tried.len())..);
        let costs = Vec::from_iter(at_seams.map(|candidate| candidate.cost));
        if costs.len() == self.seam_trials.len() {
            planner.settings.bounds.settle_proven_seams(&costs);
        }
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
struct Improving<S: Simulation, T: Task<S>> {
    planner: Planner<T::Mark>,
    start: S,
    task: T,
    round: Round<S, T::Mark>,
}

impl<S: Simulation, T: Task<S, Mark: Clone>> Job for Improving<S, T> {
    type Output = Planner<T::Mark>;

    fn resume(&mut self, meter: &Meter) {
        self.round
            .resume(&self.planner, &self.start, &self.task, meter);
    }

    fn progress(&self) -> Progress {
        Progress::new(
            self.round.tried.len() as u64,
            self.round.total(&self.planner) as u64,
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
                seam_trials: self.round.seam_trials.clone(),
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
