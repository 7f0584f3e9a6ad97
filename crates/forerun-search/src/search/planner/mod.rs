//! Receding-horizon control by sampling.

mod plan;
mod round;
mod settings;
pub(crate) mod task;

use forerun_core::Rng;
use forerun_core::limits::{MAX_HORIZON, MAX_SAMPLES};
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_POPULATION, MAX_RANGES};
use crate::trials::bounds::Bounds;
use crate::trials::error::{SearchError, check_count, check_fraction};
use crate::trials::range::ActionRange;
use plan::Plan;
use settings::Settings;
use task::Candidate;

/// Steers a simulation by trying variations of its plan on forks, and following the one with the
/// lowest cost.
///
/// The previous plan is always a candidate, so a round never makes the plan worse. A planner
/// clones and saves, so it can be part of a game's state; its candidates are not saved.
///
/// ```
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
    settings: Settings,
    rng: Rng,
    plan: Plan,
    ticks_until_round: u32,
    #[serde(skip)]
    candidates: Vec<Candidate<Mark>>,
}

impl Planner {
    /// The settings for a planner with one control in each of `ranges`, which looks `horizon`
    /// ticks ahead.
    pub fn builder(
        ranges: impl IntoIterator<Item: Into<ActionRange>>,
        horizon: u32,
    ) -> PlannerBuilder {
        PlannerBuilder::new(ranges.into_iter().map(Into::into).collect(), horizon)
    }
}

impl<Mark> Planner<Mark> {
    fn new(settings: Settings) -> Self {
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

/// The settings of a [`Planner`], from [`Planner::builder`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is built"]
pub struct PlannerBuilder {
    ranges: Vec<ActionRange>,
    horizon: u32,
    seed: u64,
    start: Option<Vec<f32>>,
    knots: usize,
    candidates: usize,
    step_size: f32,
    replan_every: u32,
}

impl PlannerBuilder {
    fn new(ranges: Vec<ActionRange>, horizon: u32) -> Self {
        Self {
            ranges,
            horizon,
            seed: 0,
            start: None,
            knots: 4,
            candidates: 16,
            step_size: 0.25,
            replan_every: 1,
        }
    }

    /// Fixes the random draws. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The controls that the first plan holds. The default is the middle of each range.
    pub fn start_from(mut self, controls: &[f32]) -> Self {
        self.start = Some(controls.to_vec());
        self
    }

    /// How many knots, or control points, span the horizon. Controls change linearly between them,
    /// and their spacing is rounded up to whole ticks. The default is 4.
    pub fn knots(mut self, knots: usize) -> Self {
        self.knots = knots;
        self
    }

    /// How many plans a round tries, the previous plan among them. The default is 16.
    pub fn candidates(mut self, candidates: usize) -> Self {
        self.candidates = candidates;
        self
    }

    /// The standard deviation of the largest changes to a knot, as a fraction of each range.
    /// Smaller changes are always tried too. The default is 0.25.
    pub fn step_size(mut self, fraction: f32) -> Self {
        self.step_size = fraction;
        self
    }

    /// Plans once in this many ticks, and follows the plan in between. The default is 1.
    pub fn replan_every(mut self, ticks: u32) -> Self {
        self.replan_every = ticks;
        self
    }

    /// The planner.
    ///
    /// # Errors
    /// If a range is empty or not finite, the starting controls are outside the ranges, the step size
    /// is not in (0, 1], or a count is outside its limits:
    ///
    /// | Count | Least | Most |
    /// |---|---|---|
    /// | Ranges | 1 | [`MAX_RANGES`] |
    /// | Horizon | 1 | [`MAX_HORIZON`] |
    /// | Knots | 2 | [`MAX_RANGES`] |
    /// | Candidates | 2 | [`MAX_POPULATION`], and [`MAX_SAMPLES`] ticks or knot values in all |
    /// | Ticks between rounds | 1 | The horizon |
    pub fn build<Mark>(self) -> Result<Planner<Mark>, SearchError> {
        let bounds = Bounds::new(self.ranges)?;
        let horizon = self.horizon as usize;
        check_count("the horizon", horizon, 1..=MAX_HORIZON as usize)?;
        check_count("the number of knots", self.knots, 2..=MAX_RANGES)?;
        // A round holds every candidate's path and plan at once.
        let samples_each = horizon.max(self.knots * bounds.len());
        let most = MAX_POPULATION.min(MAX_SAMPLES / samples_each);
        check_count("the number of candidates", self.candidates, 2..=most)?;
        let interval = self.replan_every as usize;
        check_count("the ticks between rounds", interval, 1..=horizon)?;
        check_fraction("the step size", self.step_size)?;
        let start = match &self.start {
            Some(start) => bounds.fractions(&bounds.admit(start)?),
            None => vec![0.5; bounds.len()],
        };
        Ok(Planner::new(Settings {
            bounds,
            horizon: self.horizon,
            seed: self.seed,
            first_plan: Plan::constant(&start, self.knots, self.horizon),
            candidates: self.candidates,
            step_size: self.step_size,
            replan_every: self.replan_every,
        }))
    }
}
