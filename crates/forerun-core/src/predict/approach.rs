//! How near a body comes to a place or to another body.

use std::array::from_fn;

use super::prediction::Prediction;
use crate::game::any_world::{AnyWorld, position_of};
use crate::game::simulation::Physical;

/// A point of a path, which is straight from each to the next.
#[derive(Clone, Copy)]
struct Waypoint {
    /// In ticks since the prediction's start.
    time: f64,
    place: [f32; 3],
}

impl<S: Physical<World = W>, W: AnyWorld> Prediction<S, W> {
    /// The least distance between the origin of `body` and `point`, at any moment: between samples
    /// and at a ball's bounces too. Its negative is a score that rises as a miss gets closer.
    ///
    /// It is infinite if the body never exists, or [`track`](crate::Fork::track) left it out.
    pub fn closest_to_point(&self, body: W::Body, point: W::Vector) -> f32 {
        let point = W::to_xyz(point);
        let path = self.waypoints(body);
        least_length(path.iter().map(|waypoint| minus(waypoint.place, point)))
    }

    /// The least distance between the origins of two bodies at the same moment, as in
    /// [`closest_to_point`](Self::closest_to_point). It is infinite if they never exist together.
    pub fn closest_to_body(&self, body: W::Body, other: W::Body) -> f32 {
        let paths = [body, other].map(|body| self.waypoints(body));
        let mut times: Vec<f64> = paths.iter().flatten().map(|point| point.time).collect();
        times.sort_by(f64::total_cmp);
        let gap = |time| {
            Some(minus(
                place_at(&paths[0], time)?,
                place_at(&paths[1], time)?,
            ))
        };
        least_length(times.into_iter().filter_map(gap))
    }

    fn waypoints(&self, body: W::Body) -> Vec<Waypoint> {
        let time = |tick: u64| (tick - self.start_tick()) as f64;
        let origin = |pose: &W::Pose| W::to_xyz(position_of::<W>(pose));
        let Some(trajectory) = self.trajectory(body) else {
            let motion = self.end().world().motion(body);
            let Some((pose, ..)) = motion.filter(|_| self.recorder.admits(body)) else {
                return Vec::new();
            };
            let place = origin(&pose);
            return Vec::from([0.0, time(self.end_tick())].map(|time| Waypoint { time, place }));
        };
        let samples = trajectory.iter().map(|sample| Waypoint {
            time: time(sample.tick),
            place: origin(&sample.pose),
        });
        let bounces = self.events().iter().filter_map(|timed| {
            let (fraction, place) = W::bounce_of(&timed.event, body)?;
            Some(Waypoint {
                time: time(timed.tick) - 1.0 + f64::from(fraction),
                place: W::to_xyz(place),
            })
        });
        let mut path: Vec<Waypoint> = samples.chain(bounces).collect();
        path.sort_by(|left, right| left.time.total_cmp(&right.time));
        path
    }
}

fn place_at(path: &[Waypoint], time: f64) -> Option<[f32; 3]> {
    let (earlier, later) = path.split_at(path.partition_point(|point| point.time <= time));
    let from = earlier.last()?;
    if from.time == time {
        return Some(from.place);
    }
    let to = later.first()?;
    let fraction = (time - from.time) / (to.time - from.time);
    Some(between(from.place, to.place, fraction as f32))
}

/// How near the line through `points` comes to zero.
fn least_length(mut points: impl Iterator<Item = [f32; 3]>) -> f32 {
    let Some(mut from) = points.next() else {
        return f32::INFINITY;
    };
    let mut least_square = dot(from, from);
    for to in points {
        let step = minus(to, from);
        // A step of no length gives NaN, which `min` ignores.
        let fraction = (-dot(from, step) / dot(step, step)).clamp(0.0, 1.0);
        let nearest = between(from, to, fraction);
        least_square = least_square.min(dot(nearest, nearest));
        from = to;
    }
    least_square.sqrt()
}

fn between(from: [f32; 3], to: [f32; 3], fraction: f32) -> [f32; 3] {
    from_fn(|axis| from[axis] + fraction * (to[axis] - from[axis]))
}

fn minus(left: [f32; 3], right: [f32; 3]) -> [f32; 3] {
    from_fn(|axis| left[axis] - right[axis])
}

fn dot(left: [f32; 3], right: [f32; 3]) -> f32 {
    left[0] * right[0] + left[1] * right[1] + left[2] * right[2]
}
