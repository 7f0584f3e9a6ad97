//! The two runner games.

mod picture;
mod timeline;
mod tracks;
mod turn_based;

use forerun_scenes::runner::{Outcome, Runner};

use crate::text::decimal;
pub use timeline::TimelineTab;
pub use turn_based::TurnBasedTab;

fn is_fall(outcome: Option<Outcome>) -> bool {
    matches!(outcome, Some(Outcome::Fell { .. }))
}

fn metres(distance: f32) -> String {
    format!("{} m", decimal(distance, 2))
}

fn describe(runner: &Runner) -> String {
    let distance = metres(runner.distance());
    match runner.outcome() {
        Some(Outcome::Won { .. }) => format!("{distance}, finished"),
        Some(Outcome::Fell { .. }) => format!("{distance}, fallen"),
        None => distance,
    }
}
