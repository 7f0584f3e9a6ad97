//! Where bodies were on the last few ticks.
//!
//! It holds the newest poses, and for each earlier tick only those that differ from the next. So a
//! body at rest costs nothing a tick, and clones share all but the newest poses.

mod frame;
mod past;

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use forerun_core::internal::{Detail, observed_detail};
use forerun_core::limits::MAX_HISTORY;
use forerun_core::{AnyWorld, RollbackError};
use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;
use super::{World, corrections, queries, rapier};
use frame::{Frame, order};
pub use past::PastPoses;

/// The poses of chosen bodies over the last few ticks: for shots against what a player saw (lag
/// compensation), and for a kill-cam.
///
/// Keep it in your game's struct, and [`record`](Self::record) in `advance`, just after the step. It
/// is then cloned, saved and rolled back with the rest of the game, and `advance` may read it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PoseHistory {
    length: u32,
    ticks: Range<u64>,
    #[serde(skip_serializing_if = "is_quick_checksum")]
    latest: Vec<(RigidBodyHandle, Pose)>,
    /// Oldest first.
    #[serde(skip_serializing_if = "is_quick_checksum")]
    frames: VecDeque<Arc<Frame>>,
}

impl PoseHistory {
    /// An empty history, which will reach `ticks` ticks back from its newest.
    ///
    /// # Errors
    /// If `ticks` is zero or over [`MAX_HISTORY`].
    pub fn new(ticks: u32) -> Result<Self, RollbackError> {
        if !(1..=MAX_HISTORY).contains(&ticks) {
            return Err(RollbackError::InvalidHistory(ticks));
        }
        Ok(Self {
            length: ticks,
            ticks: 0..0,
            latest: Vec::new(),
            frames: VecDeque::new(),
        })
    }

    /// Notes where `bodies` are at the world's present tick. They may differ from call to call, and
    /// any that is missing or disabled is left out. If the world's count has gone back, as after a
    /// restart, the history starts again.
    pub fn record(&mut self, world: &World, bodies: impl IntoIterator<Item = RigidBodyHandle>) {
        let with_pose = |handle| {
            let body = world.body(handle)?;
            (body.is_enabled() && body.position().is_finite()).then(|| (handle, *body.position()))
        };
        let mut poses = Vec::with_capacity(self.latest.len());
        poses.extend(bodies.into_iter().filter_map(with_pose));
        poses.sort_unstable_by_key(|&(body, _)| order(body));
        poses.dedup_by_key(|&mut (body, _)| body);
        let (before, end) = (mem::replace(&mut self.latest, poses), world.tick() + 1);
        if self.ticks.is_empty() || end < self.ticks.end {
            self.frames.clear();
            self.ticks = world.tick()..end;
            return;
        }
        let previous = self.frames.back().map(Arc::as_ref);
        let frame = Frame::between(&before, &self.latest, previous, world.tick());
        // A paused game keeps its past.
        if end > self.ticks.end || !frame.is_empty() {
            self.frames.push_back(Arc::new(frame));
        }
        self.ticks.end = end;
        if self.frames.len() > self.length as usize
            && let Some(dropped) = self.frames.pop_front()
        {
            self.ticks.start = dropped.until;
        }
    }

    /// [Records](Self::record) every body of the world.
    pub fn record_all(&mut self, world: &World) {
        self.record(world, AnyWorld::bodies(world));
    }

    /// The ticks that it has, by the world's count.
    #[must_use]
    pub fn ticks(&self) -> Range<u64> {
        self.ticks.clone()
    }

    /// The bodies as they were at `tick`, or at the last recording before it.
    ///
    /// # Errors
    /// If `tick` is not one of its [`ticks`](Self::ticks).
    pub fn at(&self, tick: u64) -> Result<PastPoses<'_>, RollbackError> {
        let (oldest, now) = (self.ticks.start, self.ticks.end.saturating_sub(1));
        if tick < oldest {
            return Err(RollbackError::TooOld { tick, oldest });
        } else if tick >= self.ticks.end {
            return Err(RollbackError::NotPlayed { tick, now });
        }
        let first = self.frames.partition_point(|frame| frame.until <= tick);
        let since = self.frames.range(first..).map(Arc::as_ref);
        Ok(PastPoses::before(since, &self.latest, now))
    }
}

/// A quick checksum has covered each pose already, when it was the world's.
fn is_quick_checksum<T>(_: &T) -> bool {
    observed_detail() == Some(Detail::Quick)
}
