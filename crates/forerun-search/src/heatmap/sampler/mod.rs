//! Importance sampling with a kD-tree, after Hämäläinen et al. 2014.

mod edges;
mod peaks;
mod refining;
mod tree;

use std::ops::Range;

use crate::trials::error::SearchError;
use forerun_core::Rng;

use crate::limits::MAX_COORDINATES;
use crate::trials::bounds::Bounds;
use crate::trials::range::ActionRange;
use crate::trials::scored::{self, Scored};
use tree::Tree;

const DEFAULT_UNIFORM_SAMPLES: usize = 256;

#[derive(Clone, Copy, Debug)]
enum Focus {
    Peaks,
    Edges,
}

/// Draws points from a box of any dimension, most densely where they score highest.
///
/// The score is used as a probability density, so make it zero for what is worthless: `exp(-cost)`,
/// say. Negative and NaN scores are kept, and attract no more samples than zero does. The samples
/// depend only on the seed and the scores: not on the number of threads, nor on how calls divide
/// them.
///
/// ```
/// use forerun::{Sampler, math};
///
/// let score = |point: &[f32]| math::exp(-50.0 * point.iter().map(|x| x * x).sum::<f32>());
/// let mut sampler = Sampler::new(vec![-1.0..1.0; 4], 7)?;
/// let guess = [0.2; 4];
/// sampler.insert(&guess, score(&guess))?;
/// sampler.refine(2000, score);
/// assert!(sampler.best().is_some_and(|best| best.score > 0.8));
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sampler {
    bounds: Bounds,
    /// The bounds before their seams were tested.
    given_bounds: Bounds,
    /// The seam trials are the first batch. These are their scores so far.
    seam_scores: Vec<f32>,
    focus: Focus,
    uniform_samples: usize,
    rng: Rng,
    tree: Tree,
    /// As they were scored. The tree's copies are scaled, and so rounded.
    coordinates: Vec<f32>,
    scores: Vec<f32>,
    /// The lowest and highest finite score. It starts inverted.
    score_span: [f32; 2],
    /// What is left of the batch.
    unscored: Vec<Vec<f32>>,
    /// How many more points belong to the batch, if a budget ended while it was drawn.
    undrawn: usize,
}

impl Sampler {
    /// A sampler with no samples, over one range for each axis.
    ///
    /// # Errors
    /// If a range is empty or not finite, or there are none or over
    /// [`MAX_RANGES`](crate::limits::MAX_RANGES).
    pub fn new(
        ranges: impl IntoIterator<Item: Into<ActionRange>>,
        seed: u64,
    ) -> Result<Self, SearchError> {
        Ok(Self::within(Bounds::new(ranges)?, seed))
    }

    pub(crate) fn within(bounds: Bounds, seed: u64) -> Self {
        Self {
            tree: Tree::new(bounds.len()),
            unscored: bounds.seam_trials(),
            seam_scores: Vec::new(),
            given_bounds: bounds.clone(),
            bounds,
            focus: Focus::Peaks,
            uniform_samples: DEFAULT_UNIFORM_SAMPLES,
            rng: Rng::new(seed),
            coordinates: Vec::new(),
            scores: Vec::new(),
            score_span: [f32::MAX, f32::MIN],
            undrawn: 0,
        }
    }

    /// Draws uniformly until there are `samples` samples, inserted ones included. The default is 256.
    #[must_use]
    pub fn uniform_first(mut self, samples: usize) -> Self {
        self.uniform_samples = samples;
        self
    }

    /// Draws where scores differ, instead of where they are high.
    pub(crate) fn at_edges(mut self) -> Self {
        self.focus = Focus::Edges;
        self
    }

    /// Draws a point for you to score and [`insert`](Self::insert).
    pub fn propose(&mut self) -> Vec<f32> {
        let fractions = match self.focus {
            Focus::Peaks => self.draw_at_peaks(),
            Focus::Edges => self.draw_at_edges(),
        };
        let scale = |(fraction, range): (f32, &Range<f32>)| {
            (range.start + (range.end - range.start) * fraction).min(range.end.next_down())
        };
        fractions
            .into_iter()
            .zip(self.bounds.iter())
            .map(scale)
            .collect()
    }

    /// Takes a sample that is already scored, such as a guess or the last frame's best plan.
    ///
    /// # Errors
    /// If the point is outside the ranges, whose ends count as inside, or the sampler is full.
    pub fn insert(&mut self, point: &[f32], score: f32) -> Result<(), SearchError> {
        let point = &self.bounds.admit(point)?;
        if self.len() == self.capacity() {
            return Err(SearchError::SamplerFull(self.len()));
        }
        self.push(point, score);
        Ok(())
    }

    /// The number of samples.
    #[must_use]
    pub fn len(&self) -> usize {
        self.scores.len()
    }

    /// Whether there are no samples yet.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.scores.is_empty()
    }

    /// Each point and its score, oldest first.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = Scored<&[f32]>> {
        self.coordinates
            .chunks_exact(self.bounds.len())
            .zip(&self.scores)
            .map(|(point, &score)| Scored { point, score })
    }

    /// The first sample with the top score. `None` if there is none, or every score is NaN.
    #[must_use]
    pub fn best(&self) -> Option<Scored<&[f32]>> {
        scored::best(self.samples())
    }

    pub(crate) fn sample(&self, index: usize) -> Scored<&[f32]> {
        Scored {
            point: &self.coordinates[index * self.bounds.len()..][..self.bounds.len()],
            score: self.scores[index],
        }
    }

    pub(crate) fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    pub(crate) fn given_bounds(&self) -> &Bounds {
        &self.given_bounds
    }

    /// Takes the scores of seam trials of the given bounds.
    pub(crate) fn settle_seams(&mut self, scores: &[f32]) {
        self.bounds.clone_from(&self.given_bounds);
        self.bounds.settle_seams(scores);
    }

    pub(crate) fn capacity(&self) -> usize {
        MAX_COORDINATES / self.bounds.len()
    }

    /// `point` must be in range, and there must be room.
    pub(crate) fn push(&mut self, point: &[f32], score: f32) {
        self.coordinates.extend_from_slice(point);
        self.scores.push(score);
        if score.is_finite() {
            let [lowest, highest] = self.score_span;
            self.score_span = [lowest.min(score), highest.max(score)];
        }
        let new = self.tree.len();
        let cut = self.tree.insert(&self.in_unit_box(point), score);
        match self.focus {
            Focus::Peaks => self.weigh_by_score(new, cut),
            Focus::Edges => {
                self.weigh_by_contrast(new, cut);
                self.tidy_if_due();
            }
        }
    }

    fn in_unit_box(&self, point: &[f32]) -> Vec<f32> {
        let fraction = |(axis, range): (usize, &Range<f32>)| {
            let value = self.bounds.wrap(axis, point[axis]);
            // Unlike `clamp`, this lets no NaN through.
            (value.max(range.start).min(range.end) - range.start) / (range.end - range.start)
        };
        self.bounds.iter().enumerate().map(fraction).collect()
    }
}
