//! What a judge is told about a level.

use std::fmt::{self, Debug};

use forerun::design::StrategyMapper;
use forerun::turns::{Rules, Solution};
use forerun::{ActionRange, AnyWorld, Fork, PredictError, Prediction, Simulation};

use super::{Judgeable, Parameter, Turn, Turns};
use crate::error::ViewError;
use crate::scene::Scene;

const DEFAULT_SAMPLES: usize = 4096;

type Play<'a, S, W> =
    dyn Fn(Fork<S>, &[f32]) -> Result<Prediction<S, W>, PredictError> + Send + Sync + 'a;

/// Finds the ways to win a level of any game, and how much error each forgives.
///
/// ```
/// # use forerun::prelude::*;
/// # #[derive(Clone)]
/// # struct Lift { height: f32 }
/// # impl Simulation for Lift {
/// #     type Input = f32;
/// #     fn advance(&mut self, speed: &f32) { self.height += speed / 60.0; }
/// # }
/// use forerun_view::{LevelJudge, Report};
///
/// // The lift must stop within half a metre of the floor at 6 m.
/// let lift = Lift { height: 0.0 };
/// let level = LevelJudge::new("Lift", &lift, |fork, action| fork.hold(action[0]).run(120))
///     .parameter("speed", "m/s", 0.0..10.0, 0.1)
///     .judge(|end| -(end.height - 6.0).abs(), -0.5)?;
/// assert_eq!(level.strategy_map().len(), 1);
/// assert!(Report::from(level).to_json().contains("one solution"));
/// # Ok::<(), forerun_view::ViewError>(())
/// ```
#[must_use = "a judge does nothing until it is asked to judge"]
pub struct LevelJudge<'a, S, W: AnyWorld> {
    pub(super) name: String,
    pub(super) game: S,
    pub(super) play: Box<Play<'a, S, W>>,
    pub(super) parameters: Vec<Parameter>,
    ranges: Vec<ActionRange>,
    pub(super) samples: usize,
    pub(super) seed: u64,
    pub(super) style: Box<dyn Fn(Scene<W>) -> Scene<W> + Send + Sync + 'a>,
    pub(super) level_goal: Option<String>,
    pub(super) turns: Option<Turns>,
    pub(super) turn_scenes: Result<Vec<Scene<W>>, PredictError>,
}

impl<'a, S: Simulation, W: Judgeable<S>> LevelJudge<'a, S, W> {
    /// `play` gets a fork of `game` and an action, with a value for each parameter, and runs it to
    /// its end. It is called thousands of times, in parallel, mostly with forks that track no body.
    pub fn new(
        name: &str,
        game: &S,
        play: impl Fn(Fork<S>, &[f32]) -> Result<Prediction<S, W>, PredictError> + Send + Sync + 'a,
    ) -> Self {
        Self {
            name: name.to_owned(),
            game: game.clone(),
            play: Box::new(play),
            parameters: Vec::new(),
            ranges: Vec::new(),
            samples: DEFAULT_SAMPLES,
            seed: 0,
            style: Box::new(|scene| scene),
            level_goal: None,
            turns: None,
            turn_scenes: Ok(Vec::new()),
        }
    }

    /// Adds a parameter to the action, which may have from one to six. `name` is also its key in
    /// the JSON, `unit` may be empty, and `error` is the standard deviation of a player's aim at
    /// it.
    pub fn parameter(
        mut self,
        name: &str,
        unit: &str,
        range: impl Into<ActionRange>,
        error: f32,
    ) -> Self {
        let range = range.into();
        self.parameters.push(Parameter {
            name: name.to_owned(),
            unit: unit.to_owned(),
            range: range.searched(),
            wraps: range.wraps(),
            error,
        });
        self.ranges.push(range);
        self
    }

    /// How many actions are sampled first. The default is 4,096.
    pub fn samples(mut self, samples: usize) -> Self {
        self.samples = samples;
        self
    }

    /// The seed of the samples and the aiming errors. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Changes each scene before it is drawn: its colours, say, or the direction that it is seen from.
    pub fn style(mut self, style: impl Fn(Scene<W>) -> Scene<W> + Send + Sync + 'a) -> Self {
        self.style = Box::new(style);
        self
    }

    /// Adds what a solver for turns found from this game: how many turns win, and a picture of each.
    pub fn solution<R: Rules<Game = S, Choice: Debug>>(mut self, solution: &Solution<R>) -> Self {
        let list = solution.turns().iter().map(|turn| Turn {
            choice: Some(format!("{:?}", turn.action.choice)).filter(|choice| choice != "()"),
            values: turn.action.values.clone(),
            score: turn.score,
        });
        self.turns = Some(Turns {
            is_won: solution.is_won(),
            list: list.collect(),
        });
        self.turn_scenes = W::scenes(&self.game, solution);
        self
    }

    /// Says in a few words what wins the level in the solution's rules, such as "break all 40 pegs".
    pub fn level_goal(mut self, goal: &str) -> Self {
        self.level_goal = Some(goal.to_owned());
        self
    }

    pub(super) fn mapper(&self, threshold: f32) -> Result<StrategyMapper, ViewError> {
        let mut mapper = StrategyMapper::new(threshold)
            .samples(self.samples)
            .seed(self.seed);
        let mut taken = vec!["", "score"];
        for (Parameter { name, error, .. }, range) in self.parameters.iter().zip(&self.ranges) {
            if taken.contains(&name.as_str()) {
                return Err(ViewError::InvalidName(name.clone()));
            }
            taken.push(name);
            mapper = mapper.parameter(range.clone(), *error);
        }
        Ok(mapper)
    }
}

impl<S, W: AnyWorld> Debug for LevelJudge<'_, S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("LevelJudge")
            .field("name", &self.name)
            .field("parameters", &self.parameters)
            .finish_non_exhaustive()
    }
}
