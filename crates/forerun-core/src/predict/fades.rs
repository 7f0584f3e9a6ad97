//! Hiding the jumps of corrections, by drawing a body off its true pose for a few ticks.

use std::collections::BTreeMap;
use std::iter::zip;

use derive_where::derive_where;

use crate::game::any_world::{AnyWorld, BodyId, position_of};
use crate::rollback::changes::Jump;

#[derive_where(Clone, Debug)]
pub(super) struct Fades<W: AnyWorld> {
    pub(super) ticks: u32,
    /// A body that would be drawn further than this from its true pose is not faded.
    pub(super) snap_distance: f32,
    by_body: BTreeMap<BodyId, Fade<W>>,
}

/// As the last tick began, a body was drawn as far from its true pose as `drawn` is from `real`.
#[derive_where(Clone, Debug)]
struct Fade<W: AnyWorld> {
    body: W::Body,
    real: W::Pose,
    drawn: W::Pose,
    ticks_left: u32,
}

impl<W: AnyWorld> Default for Fades<W> {
    fn default() -> Self {
        Self {
            ticks: 8,
            snap_distance: 2.0,
            by_body: BTreeMap::new(),
        }
    }
}

impl<W: AnyWorld> Fades<W> {
    /// Adds a jump to what is left of the body's earlier ones.
    pub(super) fn add(&mut self, &Jump { body, from, to }: &Jump<W>) {
        let earlier = self.by_body.remove(&W::id(body));
        let drawn = earlier.map_or(from, |fade| W::displace(&from, &fade.real, &fade.drawn));
        let [start, end] = [&drawn, &to].map(|pose| W::to_xyz(position_of::<W>(pose)));
        let squared_distance: f32 = zip(start, end).map(|(a, b)| (a - b) * (a - b)).sum();
        if self.ticks > 0 && squared_distance.sqrt() <= self.snap_distance {
            let fade = Fade {
                body,
                real: to,
                drawn,
                ticks_left: self.ticks,
            };
            self.by_body.insert(W::id(body), fade);
        }
    }

    pub(super) fn pass_tick(&mut self) {
        self.by_body.retain(|_, fade| {
            fade.drawn = fade.drawn_after(1.0);
            fade.ticks_left -= 1;
            fade.ticks_left > 0
        });
    }

    /// Where to draw `body`, which is truly at `pose`, at `fraction` of the way through the last tick.
    pub(super) fn apply(&self, body: W::Body, pose: W::Pose, fraction: f32) -> W::Pose {
        match self.by_body.get(&W::id(body)) {
            Some(fade) => W::displace(&pose, &fade.real, &fade.drawn_after(fraction)),
            None => pose,
        }
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = W::Body> {
        self.by_body.values().map(|fade| fade.body)
    }

    pub(super) fn remove(&mut self, body: W::Body) {
        self.by_body.remove(&W::id(body));
    }

    pub(super) fn clear(&mut self) {
        self.by_body.clear();
    }
}

impl<W: AnyWorld> Fade<W> {
    fn drawn_after(&self, fraction: f32) -> W::Pose {
        W::interpolate(&self.drawn, &self.real, fraction / self.ticks_left as f32)
    }
}
