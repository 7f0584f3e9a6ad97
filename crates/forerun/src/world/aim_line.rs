//! A body's path with the corners of its bounces.

use forerun_core::{AnyWorld, TimedEvent, Trajectory};

use super::rapier::prelude::*;
use super::{Event, World};

/// The points of `trajectory`, and between them the points at which the body bounces. A line
/// through the samples alone cuts across each bounce's corner.
///
/// `events` are those of the prediction or the flight that the trajectory is from.
#[must_use]
pub fn aim_line(trajectory: &Trajectory<World>, events: &[TimedEvent<Event>]) -> Vec<Vector> {
    let corner = |timed: &TimedEvent<Event>| {
        let (_, point) = World::bounce_of(&timed.event, trajectory.body())?;
        Some((timed.tick, point))
    };
    let mut corners = events.iter().filter_map(corner).peekable();
    let mut line = Vec::new();
    for sample in trajectory.iter() {
        while let Some((_, point)) = corners.next_if(|&(tick, _)| tick <= sample.tick) {
            line.push(point);
        }
        line.push(sample.pose.translation);
    }
    line
}
