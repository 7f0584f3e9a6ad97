//! The report as one HTML page that needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use forerun::design::Verdict;

use super::options::Method;
use super::report::{Entry, LevelReport, Outcome, Report, ScoredShot, StrategyReport};

const STYLE: &str = include_str!("page.css");

pub fn render(report: &Report) -> String {
    let Method {
        samples,
        angle_error,
        speed_error,
        seed,
    } = report.method;
    let numbered = || (1..).zip(&report.levels);
    let rows: String = numbered()
        .map(|(number, entry)| row(number, entry))
        .collect();
    let sections: String = numbered()
        .map(|(number, entry)| section(number, entry))
        .collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Level report</title>
<style>{STYLE}</style>
<h1>Level report</h1>
<p>Each map has {samples} simulated shots, from seed {seed}. The player's aim is off by
{angle_error}° and {speed_error} m/s (standard deviations). Brackets hold 95% confidence intervals.</p>
<table><tr><th>Level<th>Verdict<th>Strategies<th>Best chance</tr>
{rows}</table>
{sections}</html>
"#
    )
}

fn row(number: u32, entry: &Entry) -> String {
    let (count, chance) = match &entry.outcome {
        Outcome::Judged(level) => {
            let chances = level.strategies.iter().map(|strategy| strategy.safe_chance);
            (level.strategies.len().to_string(), chances.reduce(f32::max))
        }
        Outcome::Failed { .. } => (String::new(), None),
    };
    let chance = chance
        .map(|chance| format!("{:.0}%", 100.0 * chance))
        .unwrap_or_default();
    let (title, badge) = (title(entry), badge(&entry.outcome));
    format!(
        "<tr><td><a href=\"#level-{number}\">{title}</a><td>{badge}<td>{count}<td>{chance}</tr>\n"
    )
}

fn section(number: u32, entry: &Entry) -> String {
    let (title, badge, file) = (title(entry), badge(&entry.outcome), escape(&entry.file));
    let body = match &entry.outcome {
        Outcome::Judged(level) => findings(level),
        Outcome::Failed { error } => format!("<pre>{}</pre>", escape(error)),
    };
    format!(
        r#"<section id="level-{number}"><h2>{title} {badge}</h2>
<p><code>{file}</code></p>
{body}</section>
"#
    )
}

fn findings(level: &LevelReport) -> String {
    let meaning = match level.verdict {
        Verdict::Unsolvable => "No shot that was tried wins.",
        Verdict::PixelPerfect => "Some shots win, but the aiming error spoils most tries at them.",
        Verdict::OneSolution | Verdict::Several => {
            "Each strategy is outlined, with its number beside its most forgiving shot."
        }
    };
    let mut cards: String = (1..)
        .zip(&level.strategies)
        .map(|(number, strategy)| card(number, strategy))
        .collect();
    if let Some(png) = &level.best_shot_png {
        cards += &image(png, "The paths of the best shot");
    }
    format!(
        r#"<p>{threshold} points win. {meaning} The best shot found: {best}.</p>
{heatmap}
<div class="cards">{cards}</div>"#,
        threshold = level.threshold,
        best = shot(&level.best),
        heatmap = image(&level.heatmap_png, "The score of each angle and speed"),
    )
}

fn card(number: u32, strategy: &StrategyReport) -> String {
    let [low, high] = strategy.chance_interval.map(|bound| 100.0 * bound);
    let safe = if strategy.safe.shot == strategy.forgiving.shot {
        String::new()
    } else {
        let (shot, chance) = (shot(&strategy.safe), 100.0 * strategy.safe_chance);
        format!("<tr><th>Safe shot<td>{shot}, and wins <b>{chance:.0}%</b> of tries</tr>\n")
    };
    format!(
        r#"<div><h3>Strategy {number}</h3>{picture}<table>
<tr><th>Chance to win<td><b>{chance:.0}%</b> ({low:.0}% to {high:.0}%) in {runs} tries</tr>
<tr><th>Mean score<td>{mean:.0}</tr>
<tr><th>Most forgiving shot<td>{forgiving}</tr>
{safe}<tr><th>Best shot<td>{best}</tr>
<tr><th>Share of all shots<td>{share:.1}%</tr>
</table></div>
"#,
        picture = image(&strategy.png, "The paths of the most forgiving shot"),
        chance = 100.0 * strategy.chance,
        runs = strategy.runs,
        mean = strategy.expected_score,
        forgiving = shot(&strategy.forgiving),
        best = shot(&strategy.best),
        share = 100.0 * strategy.share,
    )
}

fn title(entry: &Entry) -> String {
    match &entry.outcome {
        Outcome::Judged(level) if !level.name.trim().is_empty() => escape(&level.name),
        _ => escape(&entry.file),
    }
}

fn badge(outcome: &Outcome) -> String {
    let Outcome::Judged(LevelReport { verdict, .. }) = outcome else {
        return r#"<span class="verdict bad">bad file</span>"#.to_owned();
    };
    let class = match verdict {
        Verdict::Unsolvable => "bad",
        Verdict::PixelPerfect => "hard",
        Verdict::OneSolution | Verdict::Several => "good",
    };
    format!(r#"<span class="verdict {class}">{verdict}</span>"#)
}

/// With every digit, as a rounded shot can score something else.
fn shot(ScoredShot { shot, score }: &ScoredShot) -> String {
    format!("{}° at {} m/s scores {score}", shot.angle, shot.speed)
}

fn image(png: &[u8], description: &'static str) -> String {
    format!(
        r#"<img alt="{description}" src="data:image/png;base64,{}">"#,
        BASE64_STANDARD.encode(png)
    )
}

/// For the text of an element. Nothing from a user goes into an attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_safe_shot_has_a_row_if_it_is_not_the_most_forgiving() {
        let at = |angle: f32| ScoredShot {
            shot: [angle, 9.0].into(),
            score: 100,
        };
        let card_with = |safe| {
            let strategy = StrategyReport {
                share: 0.1,
                best: at(30.0),
                forgiving: at(30.0),
                expected_score: 50.0,
                chance: 0.3,
                chance_interval: [0.2, 0.4],
                runs: 200,
                safe,
                safe_chance: 0.9,
                png: Vec::new(),
            };
            card(1, &strategy)
        };
        assert!(card_with(at(20.0)).contains("20° at 9 m/s scores 100, and wins <b>90%</b>"));
        assert!(!card_with(at(30.0)).contains("Safe shot"));
    }
}
