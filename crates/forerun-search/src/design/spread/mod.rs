//! Where bodies go over many runs.

pub(crate) mod scatter;

use std::array::from_fn;
use std::collections::BTreeMap;

use derive_where::derive_where;
use forerun_core::generic::BodyId;
use forerun_core::{AnyWorld, Physical, Prediction};

use crate::limits::MAX_SCATTERS;
use crate::trials::error::SearchError;
use scatter::{Moments, Scatter};

/// How one body's position varies between runs, on each tick. It is drawn as a cone, where a
/// [`Trajectory`](forerun_core::Trajectory) is a line.
#[derive_where(Clone, Debug, PartialEq)]
pub struct Spread<W: AnyWorld> {
    body: W::Body,
    scatters: Vec<Scatter<W>>,
}

impl<W: AnyWorld> Spread<W> {
    /// The body.
    #[must_use]
    pub fn body(&self) -> W::Body {
        self.body
    }

    /// One scatter for each tick on which the body exists in some run, up to the longest run's end.
    #[must_use]
    pub fn scatters(&self) -> &[Scatter<W>] {
        &self.scatters
    }
}

/// What spreads need of one prediction, so that its world can be dropped.
pub(super) struct Paths<W: AnyWorld> {
    end_tick: u64,
    paths: Vec<Path<W>>,
}

struct Path<W: AnyWorld> {
    body: W::Body,
    positions: Vec<(u64, [f32; 3])>,
    vanishes: bool,
}

impl<W: AnyWorld> Paths<W> {
    pub(super) fn of<S: Physical<World = W>>(prediction: &Prediction<S>) -> Self {
        let paths = prediction.trajectories().iter().map(|trajectory| Path {
            body: trajectory.body(),
            positions: trajectory
                .iter()
                .zip(trajectory.path())
                .map(|(sample, position)| (sample.tick, W::to_xyz(position)))
                .collect(),
            vanishes: trajectory.vanished_at().is_some(),
        });
        Self {
            end_tick: prediction.end_tick(),
            paths: paths.collect(),
        }
    }

    /// How many scatters this run alone makes, up to just over the limit.
    pub(super) fn scatters(&self, start_tick: u64) -> usize {
        let ticks = age(start_tick, self.end_tick) + 1;
        self.paths.len().saturating_mul(ticks).min(MAX_SCATTERS + 1)
    }
}

/// Sums paths one run at a time, so that memory does not grow with the runs.
pub(super) struct Spreads<W: AnyWorld> {
    start_tick: u64,
    runs: u32,
    /// The ticks in the longest run, its start included.
    ticks: usize,
    tallies: BTreeMap<BodyId, Tally<W>>,
}

struct Tally<W: AnyWorld> {
    body: W::Body,
    /// How many runs have a path for the body.
    runs: u32,
    /// By ticks since the start.
    passing: Vec<Moments>,
    /// Where runs leave the body, by the tick of their end.
    staying: BTreeMap<usize, Moments>,
}

impl<W: AnyWorld> Spreads<W> {
    pub(super) fn new(start: &W) -> Self {
        Self {
            start_tick: start.tick(),
            runs: 0,
            ticks: 0,
            tallies: BTreeMap::new(),
        }
    }

    pub(super) fn start_tick(&self) -> u64 {
        self.start_tick
    }

    pub(super) fn add(&mut self, run: Paths<W>) -> Result<(), SearchError> {
        let start_tick = self.start_tick;
        let age = |tick: u64| age(start_tick, tick);
        self.runs += 1;
        self.ticks = self.ticks.max(age(run.end_tick) + 1);
        for path in &run.paths {
            self.tallies.entry(W::id(path.body)).or_insert(Tally {
                body: path.body,
                runs: 0,
                passing: Vec::new(),
                staying: BTreeMap::new(),
            });
        }
        if self.tallies.len().saturating_mul(self.ticks) > MAX_SCATTERS {
            return Err(SearchError::TooManyScatters);
        }
        // A body that a restart brings back has several paths in one run.
        for paths in run
            .paths
            .chunk_by(|first, second| first.body == second.body)
        {
            if let Some(tally) = self.tallies.get_mut(&W::id(paths[0].body)) {
                tally.runs += 1;
                tally.passing.resize(self.ticks, Moments::NONE);
                paths.iter().for_each(|path| tally.add(path, age));
            }
        }
        Ok(())
    }

    /// The spreads of the runs so far, which all began at `start`.
    pub(super) fn so_far(&self, start: &W) -> Vec<Spread<W>> {
        let spread = |tally: &Tally<W>| {
            let mut staying = Moments::NONE;
            if let Some((pose, ..)) = start.motion(tally.body) {
                let position = W::to_xyz(W::transform_point(&pose, W::from_xyz([0.0; 3])));
                staying.merge(&Moments::at(position, self.runs - tally.runs));
            }
            let scatters = (0..self.ticks).filter_map(|age| {
                staying.merge(tally.staying.get(&age).unwrap_or(&Moments::NONE));
                let mut moments = staying;
                moments.merge(tally.passing.get(age).unwrap_or(&Moments::NONE));
                moments.scatter(self.start_tick + age as u64)
            });
            Spread {
                body: tally.body,
                scatters: scatters.collect(),
            }
        };
        self.tallies.values().map(spread).collect()
    }
}

impl<W: AnyWorld> Tally<W> {
    fn add(&mut self, path: &Path<W>, age: impl Fn(u64) -> usize) {
        for pair in path.positions.windows(2) {
            let ((from_tick, from), (to_tick, to)) = (pair[0], pair[1]);
            let ages = age(from_tick)..age(to_tick);
            for (step, moments) in self.passing[ages.clone()].iter_mut().enumerate() {
                let fraction = step as f32 / ages.len() as f32;
                let position = from_fn(|axis| from[axis] + (to[axis] - from[axis]) * fraction);
                moments.merge(&Moments::at(position, 1));
            }
        }
        if let Some(&(tick, position)) = path.positions.last() {
            let last = if path.vanishes {
                &mut self.passing[age(tick)]
            } else {
                self.staying.entry(age(tick)).or_insert(Moments::NONE)
            };
            last.merge(&Moments::at(position, 1));
        }
    }
}

fn age(start_tick: u64, tick: u64) -> usize {
    // A longer age is over the limit anyway, and this one fits any `usize`.
    tick.saturating_sub(start_tick).min(MAX_SCATTERS as u64) as usize
}
