//! What is found out about a level. These types are also the shape of the JSON.

use std::path::Path;

use anyhow::{Context, Result};
use forerun::Heatmap;
use forerun::design::{Strategy, StrategyFinder, Verdict};
use forerun_scenes::ball_shooting::{BallShooting, Level, Shot};
use serde::{Serialize, Serializer};

use super::options::Method;
use super::pictures::{regions_png, shot_png};

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub method: Method,
    pub levels: Vec<Entry>,
}

#[derive(Serialize)]
pub struct Entry {
    pub file: String,
    #[serde(flatten)]
    pub outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Judged(LevelReport),
    Failed { error: String },
}

#[derive(Serialize)]
pub struct LevelReport {
    pub name: String,
    #[serde(serialize_with = "as_text")]
    pub verdict: Verdict,
    pub threshold: i32,
    pub best: ScoredShot,
    pub strategies: Vec<StrategyReport>,
    #[serde(skip)]
    pub heatmap_png: Vec<u8>,
    /// Only for a level with no strategy to show.
    #[serde(skip)]
    pub best_shot_png: Option<Vec<u8>>,
}

#[derive(Serialize)]
pub struct StrategyReport {
    pub share: f32,
    pub best: ScoredShot,
    pub forgiving: ScoredShot,
    pub expected_score: f32,
    pub chance: f32,
    /// At 95% confidence.
    pub chance_interval: [f32; 2],
    pub runs: u32,
    /// It is `forgiving`, unless that is a gamble on a high score.
    pub safe: ScoredShot,
    pub safe_chance: f32,
    #[serde(skip)]
    pub png: Vec<u8>,
}

#[derive(Serialize)]
pub struct ScoredShot {
    #[serde(flatten)]
    pub shot: Shot,
    pub score: i32,
}

pub fn judge(path: &Path, threshold: Option<i32>, method: Method) -> Result<LevelReport> {
    let level = Level::read(path)?;
    let game = BallShooting::new(level.clone())?;
    let threshold = threshold.unwrap_or_else(|| level.default_goal());
    let score = |point: [f32; 2]| game.score_of(point.into()) as f32;

    let mut map = Heatmap::new(level.angles(), level.speeds(), method.seed)?;
    map.refine(method.samples, score);
    let strategies =
        StrategyFinder::new(threshold as f32, [method.angle_error, method.speed_error])
            .seed(method.seed)
            .find(&map, score)?;

    let best = map.best().context("no shot has a score")?;
    let best = scored(best.point, best.score);
    let best_shot_png = strategies
        .is_empty()
        .then(|| shot_png(&game, best.shot, "The best shot"));
    Ok(LevelReport {
        verdict: strategies.verdict(),
        threshold,
        strategies: strategies
            .iter()
            .map(|strategy| describe(&game, strategy))
            .collect::<Result<_>>()?,
        heatmap_png: regions_png(&level, &map, &strategies, best.shot)?,
        best_shot_png: best_shot_png.transpose()?,
        best,
        name: level.name,
    })
}

fn describe(game: &BallShooting, strategy: &Strategy) -> Result<StrategyReport> {
    let Strategy {
        best,
        forgiving,
        chance,
        ..
    } = strategy;
    Ok(StrategyReport {
        share: strategy.share,
        best: scored(best.point, best.score),
        forgiving: scored(forgiving.point, forgiving.score),
        expected_score: strategy.expected_score,
        chance: chance.estimate(),
        chance_interval: chance.interval().into_inner().into(),
        runs: chance.runs(),
        safe: scored(strategy.safe.point, strategy.safe.score),
        safe_chance: strategy.safe_chance.estimate(),
        png: shot_png(game, forgiving.point.into(), "The most forgiving shot")?,
    })
}

fn scored(point: [f32; 2], score: f32) -> ScoredShot {
    ScoredShot {
        shot: point.into(),
        score: score as i32,
    }
}

fn as_text<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(verdict)
}
