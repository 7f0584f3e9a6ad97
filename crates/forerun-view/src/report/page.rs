//! The report as HTML: the words that `templates/report.html` puts together.
//!
//! A level can have two goals, and each has its own verb. One action *reaches* the threshold, and
//! the solver's turns *win* the level.

use askama::Template;
use forerun::Scored;
use forerun::design::{Strategy, Verdict};

use super::{Entry, LevelReport, Parameter, Report, Turn};
use crate::limits::MAX_PICTURES;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    title: &'a str,
    levels: &'a [Entry],
}

impl Page<'_> {
    const STYLE: &'static str = include_str!("style.css");

    fn has_turns(&self) -> bool {
        let mut levels = self.levels.iter().flat_map(|entry| &entry.outcome);
        levels.any(|level| level.turns.is_some())
    }
}

pub(super) fn render(report: &Report) -> String {
    Page {
        title: "Level report",
        levels: &report.levels,
    }
    .to_string()
}

impl Entry {
    fn title(&self) -> &str {
        match &self.outcome {
            Ok(level) if !level.name.trim().is_empty() => &level.name,
            _ => self.file.as_deref().unwrap_or("Level"),
        }
    }

    /// Each one's class and text.
    fn badges(&self) -> Vec<(&'static str, String)> {
        let Ok(level) = &self.outcome else {
            return vec![("bad", "bad file".to_owned())];
        };
        [level.action_badge()]
            .into_iter()
            .chain(level.turns_badge())
            .collect()
    }
}

impl LevelReport {
    fn action_badge(&self) -> (&'static str, String) {
        let (class, verdict) = match self.map.verdict() {
            Verdict::Unsolvable if self.is_solvable() => ("plain", "not reached".to_owned()),
            Verdict::Unsolvable => ("bad", "not reached".to_owned()),
            Verdict::PixelPerfect => ("hard", "pixel-perfect".to_owned()),
            Verdict::OneSolution => ("good", "1 strategy".to_owned()),
            Verdict::Several => ("good", format!("{} strategies", self.map.len())),
        };
        (
            class,
            format!("score {} in one action: {verdict}", self.threshold),
        )
    }

    fn turns_badge(&self) -> Option<(&'static str, String)> {
        self.turns.as_ref().map(|_| match self.solution_turns() {
            Some(1) => ("good", "level won in 1 turn".to_owned()),
            Some(turns) => ("good", format!("level won in {turns} turns")),
            None => ("bad", "no win found".to_owned()),
        })
    }

    fn meaning(&self) -> &'static str {
        match self.map.verdict() {
            Verdict::Unsolvable => "No sampled action reaches it.",
            Verdict::PixelPerfect => {
                "Some actions reach it, but the aiming error spoils most tries at them."
            }
            Verdict::OneSolution => "There is one strategy for that.",
            Verdict::Several => "There are several strategies for that.",
        }
    }

    /// The names of the parameters that wrap.
    fn wrapping(&self) -> String {
        let wrapping = self.parameters.iter().filter(|parameter| parameter.wraps);
        Vec::from_iter(wrapping.map(|parameter| parameter.name.as_str())).join(", ")
    }

    fn highest_chance(&self) -> String {
        let chances = self
            .map
            .iter()
            .map(|strategy| strategy.safe_chance.estimate());
        let best = chances.reduce(f32::max);
        best.map(|chance| format!("{:.0}%", 100.0 * chance))
            .unwrap_or_default()
    }

    fn lacks_pictures(&self) -> bool {
        self.map
            .len()
            .max(self.turns.as_ref().map_or(0, |turns| turns.list.len()))
            > MAX_PICTURES
    }

    fn share(&self, strategy: &Strategy<Vec<f32>>) -> String {
        match 100.0 * strategy.share {
            ..0.05 => "under 0.1%".to_owned(),
            percent => format!("{percent:.1}%"),
        }
    }

    fn errors(&self) -> String {
        self.named(&Vec::from_iter(
            self.parameters.iter().map(|parameter| parameter.error),
        ))
    }

    fn describe(&self, action: &Scored<Vec<f32>>) -> String {
        format!("{} scores {}", self.named(&action.point), action.score)
    }

    /// A solver's ranges are taken to be the parameters, if there are as many.
    fn describe_turn(&self, Turn { choice, values, .. }: &Turn) -> String {
        let values = match values.len() {
            0 => None,
            count if count == self.parameters.len() => Some(self.named(values)),
            _ => Some(format!("{values:?}")),
        };
        Vec::from_iter(choice.iter().cloned().chain(values)).join(", ")
    }

    fn named(&self, values: &[f32]) -> String {
        let named =
            self.parameters
                .iter()
                .zip(values)
                .map(|(Parameter { name, unit, .. }, value)| {
                    let space = if unit.starts_with(char::is_alphabetic) {
                        " "
                    } else {
                        ""
                    };
                    format!("{name} {value}{space}{unit}")
                });
        Vec::from_iter(named).join(", ")
    }
}
