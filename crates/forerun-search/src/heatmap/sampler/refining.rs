//! Drawing, scoring and keeping samples, a little at a time.

use std::collections::VecDeque;

use forerun_core::internal::complete;
use forerun_core::job::{Budget, Job, Meter, Progress, ready};

use super::Sampler;
use crate::trials::parallel::Trials;

/// How many points are drawn before any of them is scored. It is fixed, so that the samples do not
/// depend on the number of threads.
const BATCH: usize = 32;

impl Sampler {
    /// Scores `samples` new points in parallel, or as many as
    /// [`MAX_COORDINATES`](crate::limits::MAX_COORDINATES) allows.
    pub fn refine(&mut self, samples: usize, score: impl Fn(&[f32]) -> f32 + Sync) {
        let trial = |point: &[f32]| ready(score(point));
        Refinement::new(self, samples).resume(self, &trial, &Budget::UNLIMITED.start());
    }

    /// [`refine`](Self::refine) as a [`Job`]. Its answer is the sampler with its samples so far.
    pub fn refine_as_job<Trial: Job<Output = f32> + Send>(
        self,
        samples: usize,
        trial: impl Fn(&[f32]) -> Trial + Sync,
    ) -> impl Job<Output = Self> {
        Refining {
            refinement: Refinement::new(&self, samples),
            sampler: self,
            trial,
        }
    }
}

/// What is under way. The points stay in the sampler until they are kept, so a panic loses none.
struct Refinement<Trial> {
    first: usize,
    goal: usize,
    trials: Trials<Trial, f32>,
    /// Those of the sampler's first unscored points.
    scores: VecDeque<f32>,
}

impl<Trial: Job<Output = f32> + Send> Refinement<Trial> {
    fn new(sampler: &Sampler, samples: usize) -> Self {
        Self {
            first: sampler.len(),
            goal: sampler
                .len()
                .saturating_add(samples)
                .min(sampler.capacity()),
            trials: Trials::default(),
            scores: VecDeque::new(),
        }
    }

    fn resume(
        &mut self,
        sampler: &mut Sampler,
        trial: &(impl Fn(&[f32]) -> Trial + Sync),
        meter: &Meter,
    ) {
        while sampler.len() < self.goal
            && sampler.draw_batch(|| meter.take_tick())
            && self.keep_scored(sampler, meter)
            && self.score(sampler, trial, meter)
            && self.keep_scored(sampler, meter)
        {}
    }

    /// Tries as much of the batch as the goal needs.
    fn score(
        &mut self,
        sampler: &Sampler,
        trial: &(impl Fn(&[f32]) -> Trial + Sync),
        meter: &Meter,
    ) -> bool {
        let done = self.trials.done();
        let count = done + sampler.unscored.len().min(self.goal - sampler.len());
        let start = |index: usize| trial(&sampler.unscored[index - done]);
        self.trials
            .run(count, meter, start, |score| self.scores.push_back(score))
    }

    fn keep_scored(&mut self, sampler: &mut Sampler, meter: &Meter) -> bool {
        while let Some(score) = self.scores.pop_front_if(|_| meter.take_tick()) {
            sampler.keep(score);
        }
        self.scores.is_empty()
    }
}

impl Sampler {
    /// Draws the next batch if the last is used up, and returns whether all of it is drawn.
    pub(crate) fn draw_batch(&mut self, mut may_draw: impl FnMut() -> bool) -> bool {
        if self.unscored.is_empty() {
            self.undrawn = BATCH;
        }
        while self.undrawn > 0 && may_draw() {
            let point = self.propose();
            self.unscored.push(point);
            self.undrawn -= 1;
        }
        self.undrawn == 0
    }

    /// What is left of the batch.
    pub(crate) fn unscored(&self) -> &[Vec<f32>] {
        &self.unscored
    }

    /// Takes the score of the first unscored point.
    pub(crate) fn keep(&mut self, score: f32) {
        let point = self.unscored.remove(0);
        self.push(&point, score);
        if self.bounds.untested().next().is_some() {
            self.seam_scores.push(score);
            if self.unscored.is_empty() {
                self.bounds.settle_seams(&self.seam_scores);
            }
        }
    }
}

struct Refining<Start, Trial> {
    sampler: Sampler,
    refinement: Refinement<Trial>,
    trial: Start,
}

impl<Start, Trial> Job for Refining<Start, Trial>
where
    Start: Fn(&[f32]) -> Trial + Sync,
    Trial: Job<Output = f32> + Send,
{
    type Output = Sampler;

    fn resume(&mut self, meter: &Meter) {
        self.refinement
            .resume(&mut self.sampler, &self.trial, meter);
    }

    fn progress(&self) -> Progress {
        let Refinement { first, goal, .. } = self.refinement;
        Progress::new((self.sampler.len() - first) as u64, (goal - first) as u64)
    }

    fn answer(&self) -> Option<Sampler> {
        Some(self.sampler.clone())
    }

    fn finish(mut self) -> Sampler {
        complete(&mut self);
        self.sampler
    }
}
