//! The report as HTML: the words that `templates/report.html` puts together.

use askama::Template;
use forerun::Scored;
use forerun::design::Verdict;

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
        let verdict = match level.map.verdict() {
            Verdict::Unsolvable if level.is_solvable() => ("plain", level.verdict_text()),
            Verdict::Unsolvable => ("bad", level.verdict_text()),
            Verdict::PixelPerfect => ("hard", level.verdict_text()),
            Verdict::OneSolution => ("good", level.verdict_text()),
            Verdict::Several => ("good", "several solutions".to_owned()),
        };
        let turns = level.turns.as_ref().map(|_| match level.solution_turns() {
            Some(1) => ("good", "won in 1 turn".to_owned()),
            Some(turns) => ("good", format!("won in {turns} turns")),
            None => ("bad", "no winning turns found".to_owned()),
        });
        [verdict].into_iter().chain(turns).collect()
    }
}

impl LevelReport {
    fn meaning(&self) -> &'static str {
        match self.map.verdict() {
            Verdict::Unsolvable => "No single action that was tried wins.",
            Verdict::PixelPerfect => {
                "Some actions win, but the aiming error spoils most tries at them."
            }
            Verdict::OneSolution | Verdict::Several => {
                "Each strategy has its number beside its most forgiving action."
            }
        }
    }

    fn best_chance(&self) -> String {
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
