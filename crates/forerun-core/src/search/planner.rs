//! Receding-horizon control by sampling.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::planner_builder::Settings;
use super::round::{Improving, Round};
use super::{Candidate, PlannerBuilder, Task};
use crate::job::{Budget, Job};
use crate::{Rng, Simulation, math};

/// The finest changes to a plan, as a fraction of the boldest.
const FINEST_STEP: f32 = 0.05;
/// Between the changes to neighbouring knots. Independent changes mostly make zigzags that cancel
/// out, and the plan fills up with them.
const KNOT_CORRELATION: f32 = 0.7;

/// Steers a simulation by trying variations of its plan on forks, and following the one with the
/// lowest cost.
///
/// The previous plan is always a candidate, so a round never makes the plan worse. A planner
/// clones and saves, so it can be part of a game's state; its candidates are not saved.
///
/// ```
/// # use forerun_core as forerun;
/// # use forerun::{prelude::*, search::{Planner, Task}};
/// # #[derive(Clone)]
/// # struct Lift { height: f32 }
/// # impl Simulation for Lift {
/// #     type Input = f32;
/// #     fn advance(&mut self, speed: &f32) { self.height += speed; }
/// # }
/// struct ReachFloor(f32);
///
/// impl Task<Lift> for ReachFloor {
///     type Mark = f32;
///     fn input(&self, _: &Lift, controls: &[f32]) -> f32 { controls[0] }
///     fn cost(&self, lift: &Lift, _: &[f32]) -> f32 { (lift.height - self.0).abs() }
///     fn mark(&self, lift: &Lift) -> f32 { lift.height }
/// }
///
/// let mut lift = Lift { height: 0.0 };
/// let mut planner = Planner::builder([-1.0..1.0], 20).seed(7).build()?;
/// for _ in 0..100 {
///     let input = planner.next_input(&lift, &ReachFloor(12.0));
///     lift.advance(&input);
/// }
/// assert!((lift.height - 12.0).abs() < 0.2);
/// assert_eq!(planner.candidates()[0].path.len(), 21);
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Planner<Mark = ()> {
    pub(super) settings: Settings,
    pub(super) rng: Rng,
    pub(super) plan: Plan,
    pub(super) ticks_until_round: u32,
    #[serde(skip)]
    pub(super) candidates: Vec<Candidate<Mark>>,
}

impl Planner {
    /// The settings for a planner with one control in each of `ranges`, which looks `horizon`
    /// ticks ahead.
    pub fn builder(ranges: impl IntoIterator<Item = Range<f32>>, horizon: u32) -> PlannerBuilder {
        PlannerBuilder::new(ranges.into_iter().collect(), horizon)
    }
}

impl<Mark> Planner<Mark> {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            rng: Rng::new(settings.seed),
            plan: settings.first_plan.clone(),
            settings,
            ticks_until_round: 0,
            candidates: Vec::new(),
        }
    }

    /// The candidates of the last round, cheapest first. The first is the plan being followed.
    #[must_use]
    pub fn candidates(&self) -> &[Candidate<Mark>] {
        &self.candidates
    }

    /// Goes back to how it was built, as when the game restarts.
    pub fn reset(&mut self) {
        *self = Self::new(self.settings.clone());
    }
}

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
    pub(super) fn vary(&self, rng: &mut Rng) -> Plan {
        let step_size = self.settings.step_size * math::powf(FINEST_STEP, rng.unit());
        let fresh_share = (1.0 - KNOT_CORRELATION * KNOT_CORRELATION).sqrt();
        let controls = self.settings.bounds.len();
        let mut plan = self.plan.clone();
        for control in 0..controls {
            let mut noise = rng.normal();
            for value in plan.values[control..].iter_mut().step_by(controls) {
                *value = (*value + f64::from(step_size * noise)).clamp(0.0, 1.0);
                noise = KNOT_CORRELATION * noise + fresh_share * rng.normal();
            }
        }
        plan
    }
}
