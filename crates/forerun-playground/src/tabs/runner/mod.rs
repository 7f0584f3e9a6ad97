//! The two runner games.

mod picture;
mod timeline;
mod tracks;
mod turn_based;

use forerun_scenes::runner::{Outcome, Runner};

pub use timeline::TimelineTab;
pub use turn_based::TurnBasedTab;

fn is_fall(outcome: Option<Outcome>) -> bool {
    matches!(outcome, Some(Outcome::Fell { .. }))
}

fn describe(runner: &Runner) -> String {
    let distance = runner.distance();
    match runner.outcome() {
        Some(Outcome::Won { .. }) => format!("{distance:.2} m, finished"),
        Some(Outcome::Fell { .. }) => format!("{distance:.2} m, fallen"),
        None => format!("{distance:.2} m"),
    }
}
