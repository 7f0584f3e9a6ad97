//! One body's way through a prediction.

use derive_where::derive_where;

use super::window::Window;
use crate::game::any_world::AnyWorld;

/// A body's state after a tick.
#[derive_where(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<W: AnyWorld> {
    /// The world's tick count at that moment.
    pub tick: u64,
    /// Position and orientation.
    pub pose: W::Pose,
    /// Linear velocity.
    pub linvel: W::Vector,
    /// Angular velocity.
    pub angvel: W::Spin,
}

impl<W: AnyWorld> Sample<W> {
    pub(crate) fn of(world: &W, body: W::Body, tick: u64) -> Option<Self> {
        let (pose, linvel, angvel) = world.motion(body)?;
        Some(Self {
            tick,
            pose,
            linvel,
            angvel,
        })
    }
}

/// One body's samples in order of time. It is never empty.
///
/// It starts with the present state, or on the tick when the body appears, and ends where the
/// prediction does, or on the last tick before the body vanishes.
#[derive_where(Clone, Debug, PartialEq)]
pub struct Trajectory<W: AnyWorld> {
    pub(super) body: W::Body,
    pub(super) samples: Window<Sample<W>>,
    pub(super) vanished_at: Option<u64>,
    /// The prediction's first tick, from which seconds count.
    pub(super) start_tick: u64,
    pub(super) tick_seconds: f32,
    /// For a body that was spawned, which may be in neither the first state nor the last.
    #[derive_where(skip(Debug, EqHashOrd))]
    pub(super) spawned_as: Option<W::Likeness>,
}

/// What a body that was spawned during the prediction was like on its first tick.
pub fn spawned_as<W: AnyWorld>(trajectory: &Trajectory<W>) -> Option<&W::Likeness> {
    trajectory.spawned_as.as_ref()
}

/// A trajectory that starts at its first sample, which it must have.
pub fn trajectory_of<W: AnyWorld>(
    body: W::Body,
    samples: Vec<Sample<W>>,
    tick_seconds: f32,
) -> Trajectory<W> {
    Trajectory {
        body,
        start_tick: samples[0].tick,
        samples: samples.into(),
        vanished_at: None,
        tick_seconds,
        spawned_as: None,
    }
}

impl<W: AnyWorld> Trajectory<W> {
    /// The body. If it was spawned during the prediction, its handle is valid only in the predicted
    /// world.
    #[must_use]
    pub fn body(&self) -> W::Body {
        self.body
    }

    /// The samples.
    #[must_use]
    pub fn samples(&self) -> &[Sample<W>] {
        &self.samples
    }

    /// Iterates over the samples.
    pub fn iter(&self) -> std::slice::Iter<'_, Sample<W>> {
        self.samples().iter()
    }

    /// The sample at exactly `tick`, if one was kept.
    #[must_use]
    pub fn at_tick(&self, tick: u64) -> Option<&Sample<W>> {
        let samples = self.samples();
        samples
            .binary_search_by_key(&tick, |sample| sample.tick)
            .ok()
            .map(|at| &samples[at])
    }

    /// The pose `seconds` after the prediction's start, interpolated between samples, or `None`
    /// outside the trajectory.
    #[must_use]
    pub fn pose_at(&self, seconds: f32) -> Option<W::Pose> {
        let ticks = seconds / self.tick_seconds;
        // 2.0 s is 119.99999 ticks of 1/60 s, and must still give the sample of tick 120.
        let is_whole = (ticks - ticks.round()).abs() <= 4.0 * f32::EPSILON * ticks;
        let ticks = if is_whole { ticks.round() } else { ticks };
        let age = |sample: &Sample<W>| (sample.tick - self.start_tick) as f32;

        let samples = self.samples();
        let (earlier, later) =
            samples.split_at(samples.partition_point(|sample| age(sample) <= ticks));
        let from = earlier.last()?;
        if age(from) == ticks {
            return Some(from.pose);
        }
        let to = later.first()?;
        Some(W::interpolate(
            &from.pose,
            &to.pose,
            (ticks - age(from)) / (age(to) - age(from)),
        ))
    }

    /// Where the body's origin is at each sample: the line to draw.
    pub fn path(&self) -> impl ExactSizeIterator<Item = W::Vector> {
        self.path_of(W::from_xyz([0.0; 3]))
    }

    /// Where a point on the body, such as a head, is at each sample. It is given in the body's frame.
    pub fn path_of(&self, local_point: W::Vector) -> impl ExactSizeIterator<Item = W::Vector> {
        self.iter()
            .map(move |sample| W::transform_point(&sample.pose, local_point))
    }

    /// The first tick after which the body exists, if it is spawned during the prediction.
    #[must_use]
    pub fn appeared_at(&self) -> Option<u64> {
        Some(self.samples[0].tick).filter(|&tick| tick > self.start_tick)
    }

    /// The first tick after which the body no longer exists, if it is removed during the
    /// prediction.
    #[must_use]
    pub fn vanished_at(&self) -> Option<u64> {
        self.vanished_at
    }
}

impl<'a, W: AnyWorld> IntoIterator for &'a Trajectory<W> {
    type Item = &'a Sample<W>;
    type IntoIter = std::slice::Iter<'a, Sample<W>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
