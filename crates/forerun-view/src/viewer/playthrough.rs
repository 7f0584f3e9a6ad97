//! One prediction or replay in an animation. Its ticks count from the animation's start.

use std::collections::BTreeMap;

use forerun::generic::BodyId;
use glam::Vec3;
use serde::Serialize;

use super::field_log::FieldLog;
use super::keys::BodyKey;
use crate::world::Party;

#[derive(Debug, Default, Serialize)]
pub(super) struct Playthrough {
    pub action: Vec<f32>,
    pub ticks: u32,
    /// A body with no track stays as it starts.
    pub tracks: BTreeMap<BodyKey, Track>,
    /// The tick on which a prop that is not there at the start appears, by its index.
    pub shown: BTreeMap<usize, u32>,
    /// The tick on which a prop is gone.
    pub hidden: BTreeMap<usize, u32>,
    pub events: Vec<Moment>,
    /// Each tick whose input is not that of the tick before, and its text.
    pub inputs: Vec<(u32, String)>,
    /// `None` if the game's fields were not read.
    pub fields: Option<FieldLog>,
}

impl Playthrough {
    pub fn track(&mut self, body: BodyId) -> &mut Track {
        self.tracks.entry(BodyKey(body)).or_default()
    }
}

/// A body's samples. Each holds until the next, so a body at rest needs none.
#[derive(Debug, Default, Serialize)]
pub(super) struct Track {
    pub ticks: Vec<u32>,
    /// The values of each sample in turn.
    pub values: Vec<f32>,
    /// Each tick on which the body is removed. A restarted round brings it back, with a new sample.
    pub gone: Vec<u32>,
}

impl Track {
    /// Keeps the first sample and the last in each `stride` ticks, so that the state on each
    /// multiple of the stride is exact. Returns whether the track grew.
    pub fn push(&mut self, tick: u32, values: &[f32], stride: u32) -> bool {
        let replaces = matches!(self.ticks[..], [_, .., last] if last.div_ceil(stride) == tick.div_ceil(stride));
        if replaces {
            self.ticks.pop();
            self.values.truncate(self.ticks.len() * values.len());
        }
        self.ticks.push(tick);
        self.values.extend(values);
        !replaces
    }

    pub fn samples(&self) -> impl Iterator<Item = (u32, &[f32])> {
        let width = self.values.len().checked_div(self.ticks.len()).unwrap_or(1);
        self.ticks.iter().copied().zip(self.values.chunks(width))
    }

    pub fn thinned(&self, stride: u32) -> Self {
        let mut thinned = Self {
            gone: self.gone.clone(),
            ..Self::default()
        };
        for (tick, values) in self.samples() {
            thinned.push(tick, values, stride);
        }
        thinned
    }
}

/// An event.
#[derive(Debug, Serialize)]
pub(super) struct Moment {
    /// Decides whether it is kept when there are too many. It is a hash of what happened and when,
    /// so that thinning never makes two peers seem to differ.
    #[serde(skip)]
    pub lot: u64,
    pub tick: u32,
    pub name: &'static str,
    pub parties: Vec<Party>,
    /// A hit's point and impulse.
    pub hit: Option<(Vec3, f32)>,
}
