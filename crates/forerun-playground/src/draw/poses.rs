//! Smooth motion between ticks.

use std::collections::BTreeMap;

use forerun::{AnyWorld, BodyId};

/// Where the bodies were before the last tick. With nothing remembered, they are drawn where
/// they are.
#[derive(Debug)]
pub struct PastPoses<W: AnyWorld>(BTreeMap<BodyId, W::Pose>);

impl<W: AnyWorld> PastPoses<W> {
    /// Call this just before a tick.
    pub fn remember(&mut self, world: &W) {
        let entry = |body| Some((W::id(body), world.motion(body)?.0));
        self.0 = world.bodies().filter_map(entry).collect();
    }

    /// Call this after a jump in time, such as a restart.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// The pose of `body` at `blend` of the way through the last tick, if it exists.
    #[must_use]
    pub fn blended(&self, world: &W, body: W::Body, blend: f32) -> Option<W::Pose> {
        let (now, ..) = world.motion(body)?;
        let past = self.0.get(&W::id(body));
        Some(past.map_or(now, |past| W::interpolate(past, &now, blend)))
    }
}

impl<W: AnyWorld> Default for PastPoses<W> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}
