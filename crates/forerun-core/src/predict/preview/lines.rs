//! The lines that a game draws from a preview.

use std::array::from_fn;

use super::Preview;
use super::forecast::Forecast;
use crate::game::any_world::{AnyWorld, position_of};
use crate::game::simulation::Physical;
use crate::predict::trajectory::Sample;

impl<S: Physical<World = W>, W: AnyWorld> Preview<S, W> {
    /// The samples of `body` in the [`latest`](Self::latest) prediction, without those of ticks
    /// that have been played since: the line to draw. It is empty if the body has no trajectory.
    pub fn samples_ahead(&self, body: W::Body) -> &[Sample<W>] {
        self.latest_forecast()
            .map_or(&[], |forecast| self.samples_from(forecast, body, 0))
    }

    /// The line to draw for `body` when predictions cannot keep up, as when a rollback corrects `game`
    /// on every frame: its position now, and at each tick to come.
    ///
    /// It goes as the prediction in progress does, and from the end of that as the last complete one
    /// does. Each part is shifted to join the one before, so the line is an estimate unless the
    /// preview [is up to date](Self::is_up_to_date).
    pub fn path_ahead(&self, game: &S, body: W::Body) -> Vec<W::Vector> {
        let position = |sample: &Sample<W>| position_of::<W>(&sample.pose);
        let Some((pose, ..)) = (self.request.world)(game).motion(body) else {
            return self.samples_ahead(body).iter().map(position).collect();
        };
        let mut path = vec![position_of::<W>(&pose)];
        for forecast in [&self.forecast, &self.outdated].into_iter().flatten() {
            let last = path.len() - 1;
            if let [joint, rest @ ..] = self.samples_from(forecast, body, last as u64) {
                let [from, to] = [position(joint), path[last]].map(W::to_xyz);
                path.extend(rest.iter().map(|sample| {
                    let point = W::to_xyz(position(sample));
                    W::from_xyz(from_fn(|axis| point[axis] + (to[axis] - from[axis])))
                }));
            }
        }
        path
    }

    /// The samples from `ticks` after the present on.
    fn samples_from<'a>(
        &self,
        forecast: &'a Forecast<S, W>,
        body: W::Body,
        ticks: u64,
    ) -> &'a [Sample<W>] {
        let (prediction, origin) = (forecast.prediction(), forecast.origin);
        let now = if origin.edits == self.now.edits {
            prediction.start_tick() + (self.now.ticks - origin.ticks)
        } else {
            self.last_seen.world_tick
        };
        let trajectory = prediction.trajectory(body);
        let samples = trajectory.map_or(&[][..], |trajectory| trajectory.samples());
        &samples[samples.partition_point(|sample| sample.tick < now + ticks)..]
    }
}
