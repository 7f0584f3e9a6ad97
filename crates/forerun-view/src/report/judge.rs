//! From a game to what its report says.

use std::fmt::{self, Debug};
use std::ops::Range;
use std::sync::OnceLock;

use forerun::design::{StrategyMap, StrategyMapper};
use forerun::turns::{Rules, Solution};
use forerun::{AnyWorld, Fork, PredictError, Prediction, Simulation};
use glam::Vec2;

use super::{Judgeable, LevelReport, Parameter, Pictures, Turn, Turns, maps};
use crate::error::ViewError;
use crate::limits::MAX_PICTURES;
use crate::picture::Picture;
use crate::scene::Scene;

const DEFAULT_SAMPLES: usize = 4096;
/// Two pictures then fit side by side.
const LARGEST_PLOT: Vec2 = Vec2::new(430.0, 400.0);

type Play<'a, S, W> = dyn Fn(Fork<S>, &[f32]) -> Result<Prediction<S, W>, PredictError> + Sync + 'a;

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
    name: String,
    game: &'a S,
    play: Box<Play<'a, S, W>>,
    parameters: Vec<Parameter>,
    samples: usize,
    seed: u64,
    style: Box<dyn Fn(Scene<W>) -> Scene<W> + Sync + 'a>,
    turns: Option<Turns>,
    turn_scenes: Result<Vec<Scene<W>>, PredictError>,
}

impl<'a, S: Simulation, W: Judgeable<S>> LevelJudge<'a, S, W> {
    /// `play` gets a fork of `game` and an action, with a value for each parameter, and runs it to
    /// its end. It is called thousands of times, in parallel, mostly with forks that track no body.
    pub fn new(
        name: &str,
        game: &'a S,
        play: impl Fn(Fork<S>, &[f32]) -> Result<Prediction<S, W>, PredictError> + Sync + 'a,
    ) -> Self {
        Self {
            name: name.to_owned(),
            game,
            play: Box::new(play),
            parameters: Vec::new(),
            samples: DEFAULT_SAMPLES,
            seed: 0,
            style: Box::new(|scene| scene),
            turns: None,
            turn_scenes: Ok(Vec::new()),
        }
    }

    /// Adds a parameter to the action, which may have from one to six. `name` is also its key in
    /// the JSON, `unit` may be empty, and `error` is the standard deviation of a player's aim at
    /// it.
    pub fn parameter(mut self, name: &str, unit: &str, range: Range<f32>, error: f32) -> Self {
        self.parameters.push(Parameter {
            name: name.to_owned(),
            unit: unit.to_owned(),
            range,
            error,
        });
        self
    }

    /// How many actions are sampled before any region is tried. The default is 4,096.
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
    pub fn style(mut self, style: impl Fn(Scene<W>) -> Scene<W> + Sync + 'a) -> Self {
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
        self.turn_scenes = W::scenes(self.game, solution);
        self
    }

    /// Judges the level. An action wins if `score` of the game at its end is `threshold` or more.
    ///
    /// # Errors
    /// If a parameter or an option is unusable, `play` fails, or a scene cannot be drawn.
    pub fn judge(
        self,
        score: impl Fn(&S) -> f32 + Sync,
        threshold: f32,
    ) -> Result<LevelReport, ViewError> {
        self.check_names()?;
        let map = self.map(score, threshold)?;
        let pictures = Pictures {
            maps: maps::draw(&self.parameters, &map, threshold)?,
            actions: self.draw_actions(&map)?,
            turns: self.draw(self.turn_scenes.clone()?)?,
        };
        Ok(LevelReport {
            name: self.name,
            parameters: self.parameters,
            threshold,
            samples: self.samples,
            seed: self.seed,
            map,
            turns: self.turns,
            pictures,
        })
    }

    fn check_names(&self) -> Result<(), ViewError> {
        let mut taken = vec!["", "score"];
        for Parameter { name, .. } in &self.parameters {
            if taken.contains(&name.as_str()) {
                return Err(ViewError::InvalidName(name.clone()));
            }
            taken.push(name);
        }
        Ok(())
    }

    fn map(
        &self,
        score: impl Fn(&S) -> f32 + Sync,
        threshold: f32,
    ) -> Result<StrategyMap, ViewError> {
        let mut mapper = StrategyMapper::new(threshold)
            .samples(self.samples)
            .seed(self.seed);
        for Parameter { range, error, .. } in &self.parameters {
            mapper = mapper.parameter(range.clone(), *error);
        }
        let (game, play, failure) = (self.game, &self.play, OnceLock::new());
        let map = mapper.map(|action| {
            // After a failure there will be no report, so nothing more is played.
            let prediction = failure
                .get()
                .copied()
                .map_or_else(|| play(W::lean(game.fork()), action), Err);
            let prediction = prediction.inspect_err(|&error| _ = failure.set(error));
            prediction.map_or(f32::NAN, |prediction| score(prediction.end()))
        })?;
        failure
            .into_inner()
            .map_or(Ok(map), |error| Err(error.into()))
    }

    fn draw_actions(&self, map: &StrategyMap) -> Result<Vec<Picture>, ViewError> {
        let forgiving = map.iter().map(|strategy| strategy.forgiving.clone());
        let mut scenes = Vec::new();
        for action in forgiving
            .take(MAX_PICTURES)
            .chain(map.best().filter(|_| map.is_empty()))
        {
            scenes.extend(W::scene(
                self.game,
                &(self.play)(self.game.fork(), &action.point)?,
            ));
        }
        self.draw(scenes)
    }

    fn draw(&self, scenes: Vec<Scene<W>>) -> Result<Vec<Picture>, ViewError> {
        let styled = scenes.into_iter().take(MAX_PICTURES).map(&self.style);
        styled
            .map(|scene| scene.draw_within(LARGEST_PLOT))
            .collect()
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
