//! A level's ways to win, as a page and as JSON.

mod json;
mod judge;
mod judgeable;
mod judging;
mod maps;
mod page;

use std::fmt::Display;
use std::path::Path;

use forerun::design::{StrategyMap, Verdict};
pub use judge::LevelJudge;
pub use judgeable::Judgeable;
use serde::Serialize;

use crate::error::{ViewError, write};
use crate::picture::Picture;

/// One value of an action.
#[derive(Clone, Debug, Serialize)]
struct Parameter {
    name: String,
    unit: String,
    range: std::ops::Range<f32>,
    wraps: bool,
    error: f32,
}

/// What a solver for turns found.
#[derive(Clone, Debug)]
struct Turns {
    is_won: bool,
    list: Vec<Turn>,
}

#[derive(Clone, Debug, Serialize)]
struct Turn {
    /// As `Debug` prints it, if the actions have a list.
    choice: Option<String>,
    values: Vec<f32>,
    score: f32,
}

/// What a [`LevelJudge`] found out about one level. Put it in a [`Report`] to write it.
#[derive(Clone, Debug)]
pub struct LevelReport {
    name: String,
    parameters: Vec<Parameter>,
    threshold: f32,
    samples: usize,
    seed: u64,
    map: StrategyMap,
    level_goal: Option<String>,
    turns: Option<Turns>,
    pictures: Pictures,
}

/// A game with no world has only the maps.
#[derive(Clone, Debug, Default)]
struct Pictures {
    maps: Vec<Picture>,
    /// Of the first strategies, or of the best action if there is none.
    actions: Vec<Picture>,
    turns: Vec<Picture>,
}

impl LevelReport {
    /// The ways to win with one action, and the verdict on them.
    #[must_use]
    pub fn strategy_map(&self) -> &StrategyMap {
        &self.map
    }

    /// The number of turns in the solution that the judge was given, if it wins. A shorter win may exist.
    #[must_use]
    pub fn solution_turns(&self) -> Option<usize> {
        self.turns
            .as_ref()
            .filter(|turns| turns.is_won)
            .map(|turns| turns.list.len())
    }

    /// The verdict is on one action, so it must not call a level of several turns unsolvable.
    fn verdict_text(&self) -> String {
        match self.map.verdict() {
            Verdict::Unsolvable if self.is_solvable() => "no sampled action wins".to_owned(),
            verdict => verdict.to_string(),
        }
    }

    /// Use this to fail a CI build. It says whether the solution wins or, if the judge was given
    /// none, whether any action does. `false` is evidence that the level cannot be won, not proof.
    #[must_use]
    pub fn is_solvable(&self) -> bool {
        self.turns
            .as_ref()
            .map_or(self.map.verdict() != Verdict::Unsolvable, |turns| {
                turns.is_won
            })
    }
}

/// Any number of levels, as one HTML page that needs no other file, and the same figures as JSON.
///
/// It serialises as that JSON, so it can be part of a larger one.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    levels: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    file: Option<String>,
    outcome: Result<LevelReport, String>,
}

impl Report {
    /// A report with no levels.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the level that is in `file`, or the reason why it could not be judged.
    pub fn add(&mut self, file: &str, outcome: Result<LevelReport, impl Display>) {
        self.levels.push(Entry {
            file: Some(file.to_owned()),
            outcome: outcome.map_err(|error| format!("{error:#}")),
        });
    }

    /// The page.
    #[must_use]
    pub fn to_html(&self) -> String {
        page::render(self)
    }

    /// The figures. A score that is not finite is `null`.
    #[must_use]
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string")
    }

    /// Writes `report.html` and `report.json` into a folder, and makes it if there is none.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), ViewError> {
        write(&folder.as_ref().join("report.html"), self.to_html())?;
        write(&folder.as_ref().join("report.json"), self.to_json())
    }
}

impl From<LevelReport> for Report {
    fn from(level: LevelReport) -> Self {
        Self {
            levels: vec![Entry {
                file: None,
                outcome: Ok(level),
            }],
        }
    }
}
