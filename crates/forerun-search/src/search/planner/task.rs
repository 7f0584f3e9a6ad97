//! What a planner is asked to do, and what comes of one plan.

use std::ops::ControlFlow::{self, Break, Continue};

use forerun_core::Simulation;
use forerun_core::job::Meter;

use super::plan::Plan;
use super::settings::Settings;

/// What a [`Planner`](super::Planner) needs to know about a game.
pub trait Task<S: Simulation>: Sync {
    /// What is kept of each tick of each candidate, for drawing: a position, say, or `()`.
    type Mark: Send;

    /// The input that `controls`, one value from each of the planner's ranges, stand for.
    fn input(&self, simulation: &S, controls: &[f32]) -> S::Input;

    /// The cost of the tick that `controls` have just played. A plan's cost is the sum over its
    /// ticks. Lower is better, and NaN is worst.
    fn cost(&self, simulation: &S, controls: &[f32]) -> f32;

    /// What to keep of this state.
    fn mark(&self, simulation: &S) -> Self::Mark;

    /// Whether to stop simulating this candidate, as after a crash. The last tick's cost is then
    /// charged for every tick left, so a plan cannot lower its cost by ending early.
    fn is_over(&self, _simulation: &S) -> bool {
        false
    }
}

/// A plan that was tried.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<Mark> {
    /// The sum of its ticks' costs.
    pub cost: f32,
    /// The mark of the state that it started from, then one for each tick.
    pub path: Vec<Mark>,
    /// Whether [`Task::is_over`] ended it.
    pub is_over: bool,
}

/// A plan that is being tried.
pub(super) struct Rollout<S, Mark> {
    simulation: S,
    tick: u32,
    candidate: Candidate<Mark>,
}

impl<S: Simulation, Mark> Rollout<S, Mark> {
    pub(super) fn new(start: &S, task: &impl Task<S, Mark = Mark>) -> Self {
        Self {
            simulation: start.clone(),
            tick: 0,
            candidate: Candidate {
                cost: 0.0,
                path: vec![task.mark(start)],
                is_over: false,
            },
        }
    }

    /// Plays `plan` to the horizon, or until `meter` runs out.
    pub(super) fn play(
        mut self,
        task: &impl Task<S, Mark = Mark>,
        plan: &Plan,
        Settings {
            bounds, horizon, ..
        }: &Settings,
        meter: &Meter,
    ) -> ControlFlow<Candidate<Mark>, Self> {
        let (simulation, candidate) = (&mut self.simulation, &mut self.candidate);
        let mut controls = vec![0.0; bounds.len()];
        for tick in self.tick..*horizon {
            if !meter.take_tick() {
                return Continue(Self { tick, ..self });
            }
            plan.read(tick, bounds, &mut controls);
            simulation.advance(&task.input(simulation, &controls));
            candidate.path.push(task.mark(simulation));
            let cost = task.cost(simulation, &controls);
            if task.is_over(simulation) {
                candidate.cost += cost * (horizon - tick) as f32;
                candidate.is_over = true;
                break;
            }
            candidate.cost += cost;
        }
        Break(self.candidate)
    }
}
