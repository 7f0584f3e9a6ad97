//! A judge at work: it maps the strategies, and then draws one picture at a time.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use forerun::design::StrategyMap;
use forerun::job::{Job, Meter, Progress, ready};
use forerun::{PredictError, Simulation};
use glam::Vec2;

use super::judge::LevelJudge;
use super::{Judgeable, LevelReport, Pictures, maps};
use crate::error::ViewError;
use crate::limits::MAX_PICTURES;
use crate::picture::Picture;
use crate::scene::Scene;

/// Two pictures then fit side by side.
const LARGEST_PLOT: Vec2 = Vec2::new(430.0, 400.0);

impl<'a, S: Simulation + 'a, W: Judgeable<S> + 'a> LevelJudge<'a, S, W> {
    /// Judges the level. An action reaches the goal if `score` of the game at its end is `threshold`
    /// or more.
    ///
    /// # Errors
    /// If a parameter or an option is unusable, `play` fails, or a scene cannot be drawn.
    pub fn judge(
        self,
        score: impl Fn(&S) -> f32 + Sync,
        threshold: f32,
    ) -> Result<LevelReport, ViewError> {
        let outcome = self.judge_as_job(&score, threshold)?.finish();
        outcome.map_err(|error| Arc::into_inner(error).expect("the job that shared it is gone"))
    }

    /// [`judge`](Self::judge) as a [`Job`], which has an answer only when it is done. It can pause
    /// after each action and each picture. An error is shared, so that the answer can be copied.
    ///
    /// # Errors
    /// If a parameter or an option is unusable.
    pub fn judge_as_job<Score: Fn(&S) -> f32 + Sync>(
        self,
        score: Score,
        threshold: f32,
    ) -> Result<impl Job<Output = Outcome> + use<'a, S, W, Score>, ViewError> {
        let mapper = self.mapper(threshold)?;
        let (judge, failure) = (Arc::new(self), Arc::new(OnceLock::new()));
        let (player, failed) = (Arc::clone(&judge), Arc::clone(&failure));
        let mapping = mapper.map_as_job(move |action| {
            // After a failure there will be no report, so nothing more is played.
            let play = || (player.play)(W::lean(player.game.fork()), action);
            let prediction = failed.get().copied().map_or_else(play, Err);
            let prediction = prediction.inspect_err(|&error| _ = failed.set(error));
            ready(prediction.map_or(f32::NAN, |prediction| score(prediction.end())))
        })?;
        Ok(Judging {
            judge,
            threshold,
            mapping,
            failure,
            outcome: None,
            undrawn: VecDeque::new(),
        })
    }

    fn report(&self, map: StrategyMap, threshold: f32) -> LevelReport {
        let mut parameters = self.parameters.clone();
        for (parameter, range) in parameters.iter_mut().zip(map.ranges()) {
            parameter.wraps = range.wraps();
        }
        LevelReport {
            name: self.name.clone(),
            parameters,
            threshold,
            samples: self.samples,
            seed: self.seed,
            map,
            level_goal: self.level_goal.clone(),
            turns: self.turns.clone(),
            pictures: Pictures::default(),
        }
    }

    fn subjects(&self, map: &StrategyMap) -> Result<VecDeque<Subject<W>>, ViewError> {
        let maps = maps::pairs(self.parameters.len()).map(Subject::Map);
        let forgiving = map.iter().map(|strategy| strategy.forgiving.clone());
        let actions = forgiving
            .take(MAX_PICTURES)
            .chain(map.best().filter(|_| map.is_empty()));
        let actions = actions.map(|action| Subject::Action(action.point));
        let turns = self.turn_scenes.clone()?.into_iter().take(MAX_PICTURES);
        Ok(maps
            .chain(actions)
            .chain(turns.map(|scene| Subject::Turn(Box::new(scene))))
            .collect())
    }

    fn draw(&self, subject: &Subject<W>, level: &mut LevelReport) -> Result<(), ViewError> {
        let draw = |scene| -> Result<Picture, _> { (self.style)(scene).draw_within(LARGEST_PLOT) };
        match subject {
            Subject::Map(pair) => {
                let picture = maps::draw(level, *pair)?;
                level.pictures.maps.push(picture);
            }
            Subject::Action(action) => {
                let scene = W::scene(&self.game, &(self.play)(self.game.fork(), action)?);
                level.pictures.actions.extend(scene.map(draw).transpose()?);
            }
            Subject::Turn(scene) => level.pictures.turns.push(draw(Scene::clone(scene))?),
        }
        Ok(())
    }
}

type Outcome = Result<LevelReport, Arc<ViewError>>;

/// What a picture shows.
enum Subject<W> {
    Map([usize; 2]),
    Action(Vec<f32>),
    Turn(Box<Scene<W>>),
}

struct Judging<'a, S, W: Judgeable<S>, Mapping> {
    judge: Arc<LevelJudge<'a, S, W>>,
    threshold: f32,
    mapping: Mapping,
    /// The first error from playing an action.
    failure: Arc<OnceLock<PredictError>>,
    /// From the end of the mapping on. The report lacks the pictures that are `undrawn`.
    outcome: Option<Outcome>,
    undrawn: VecDeque<Subject<W>>,
}

impl<'a, S, W, Mapping> Judging<'a, S, W, Mapping>
where
    S: Simulation + 'a,
    W: Judgeable<S> + 'a,
    Mapping: Job<Output = StrategyMap>,
{
    fn advance(&mut self, meter: &Meter) -> Result<(), ViewError> {
        if self.outcome.is_none() {
            self.mapping.resume(meter);
            if let Some(&error) = self.failure.get() {
                return Err(error.into());
            }
            let is_mapped = self.mapping.progress().is_done();
            if let Some(map) = is_mapped.then(|| self.mapping.answer()).flatten() {
                self.undrawn = self.judge.subjects(&map)?;
                self.outcome = Some(Ok(self.judge.report(map, self.threshold)));
            }
        }
        while let (Some(Ok(level)), Some(subject)) = (&mut self.outcome, self.undrawn.front())
            && meter.take_tick()
        {
            self.judge.draw(subject, level)?;
            self.undrawn.pop_front();
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.outcome.is_some() && self.undrawn.is_empty()
    }
}

impl<'a, S, W, Mapping> Job for Judging<'a, S, W, Mapping>
where
    S: Simulation + 'a,
    W: Judgeable<S> + 'a,
    Mapping: Job<Output = StrategyMap>,
{
    type Output = Outcome;

    fn resume(&mut self, meter: &Meter) {
        if let Err(error) = self.advance(meter) {
            self.outcome = Some(Err(Arc::new(error)));
            self.undrawn.clear();
        }
    }

    /// The pictures count as one more part after the mapping's.
    fn progress(&self) -> Progress {
        let mapping = self.mapping.progress();
        let total = mapping.total() + 1;
        Progress::new(
            if self.is_done() {
                total
            } else {
                mapping.done()
            },
            total,
        )
    }

    fn answer(&self) -> Option<Outcome> {
        self.outcome.as_ref().filter(|_| self.is_done()).cloned()
    }
}
