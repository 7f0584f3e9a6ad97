//! The shape of `report.json`. Programs read it, so fields may be added but never changed.

use forerun::Scored;
use forerun::design::Strategy;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Entry, LevelReport, Parameter, Turn};

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = EntryJson {
            file: self.file.as_deref(),
            error: self.outcome.as_ref().err(),
            level: self.outcome.as_ref().ok().map(LevelJson::of),
        };
        entry.serialize(serializer)
    }
}

#[derive(Serialize)]
struct EntryJson<'a> {
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a String>,
    #[serde(flatten)]
    level: Option<LevelJson<'a>>,
}

#[derive(Serialize)]
struct LevelJson<'a> {
    name: &'a str,
    verdict: String,
    solvable: bool,
    threshold: Score,
    samples: usize,
    seed: u64,
    parameters: &'a [Parameter],
    best: Option<Action<'a>>,
    strategies: Vec<StrategyJson<'a>>,
    level_goal: Option<&'a str>,
    solution_turns: Option<usize>,
    turns: Option<&'a [Turn]>,
}

impl<'a> LevelJson<'a> {
    fn of(level: &'a LevelReport) -> Self {
        let action = |action: &Scored<Vec<f32>>| Action(&level.parameters, action.clone());
        let strategy = |strategy: &Strategy<Vec<f32>>| StrategyJson {
            share: strategy.share,
            best: action(&strategy.best),
            forgiving: action(&strategy.forgiving),
            expected_score: strategy.expected_score,
            chance: strategy.chance.estimate(),
            chance_interval: strategy.chance.interval().into_inner().into(),
            runs: strategy.chance.runs(),
            stopped: strategy.stopped,
            safe: action(&strategy.safe),
            safe_chance: strategy.safe_chance.estimate(),
        };
        Self {
            name: &level.name,
            verdict: level.verdict_text(),
            solvable: level.is_solvable(),
            threshold: Score(level.threshold),
            samples: level.samples,
            seed: level.seed,
            parameters: &level.parameters,
            best: level.map.best().as_ref().map(action),
            strategies: level.map.iter().map(strategy).collect(),
            level_goal: level.level_goal.as_deref(),
            solution_turns: level.solution_turns(),
            turns: level.turns.as_ref().map(|turns| &turns.list[..]),
        }
    }
}

#[derive(Serialize)]
struct StrategyJson<'a> {
    share: f32,
    best: Action<'a>,
    forgiving: Action<'a>,
    expected_score: f32,
    chance: f32,
    /// At 95% confidence.
    chance_interval: [f32; 2],
    runs: u32,
    stopped: f32,
    safe: Action<'a>,
    safe_chance: f32,
}

/// Each value under its parameter's name, and the score.
struct Action<'a>(&'a [Parameter], Scored<Vec<f32>>);

impl Serialize for Action<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(parameters, action) = self;
        let mut map = serializer.serialize_map(Some(parameters.len() + 1))?;
        for (parameter, value) in parameters.iter().zip(&action.point) {
            map.serialize_entry(&parameter.name, value)?;
        }
        map.serialize_entry("score", &Score(action.score))?;
        map.end()
    }
}

/// A whole number is written with no decimal point, so that points can be read as integers.
struct Score(f32);

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 && self.0.abs() < i64::MAX as f32 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f32(self.0)
        }
    }
}
