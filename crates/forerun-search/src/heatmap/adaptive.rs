//! A heatmap that sharpens as it is sampled.

use std::ops::Range;

use forerun_core::job::Job;

use super::sampler::Sampler;
use crate::trials::bounds::Bounds;
use crate::trials::error::SearchError;
use crate::trials::range::ActionRange;
use crate::trials::scored::{self, Scored};

/// Spread evenly first, so that a region of a few thousandths of the map is seldom missed.
const UNIFORM_SAMPLES: usize = 768;

/// A map of a score over two ranges of action, which spends its samples where the score changes.
///
/// Refine it a little each frame, and read it at any time. The map depends only on the seed, the
/// scores and the number of samples: not on the number of threads, nor on how calls divide them.
///
/// ```
/// use forerun::Heatmap;
///
/// let hits_target = |[x, y]: [f32; 2]| f32::from((x - 3.0).abs() < 1.0 && y > 0.5);
/// let mut map = Heatmap::new(0.0..10.0, 0.0..1.0, 7)?;
/// for _frame in 0..60 {
///     map.refine(32, hits_target);
/// }
/// assert_eq!((map.value_at([3.0, 0.8]), map.value_at([7.0, 0.8])), (1.0, 0.0));
/// assert_eq!(map.image([64, 64])?.pixels().len(), 64 * 64);
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Heatmap {
    pub(crate) sampler: Sampler,
}

impl Heatmap {
    /// A map with no samples.
    ///
    /// # Errors
    /// If a range is empty or not finite.
    pub fn new(
        x_range: impl Into<ActionRange>,
        y_range: impl Into<ActionRange>,
        seed: u64,
    ) -> Result<Self, SearchError> {
        Ok(Self::within(
            Bounds::new([x_range.into(), y_range.into()])?,
            seed,
        ))
    }

    /// `bounds` must have two ranges.
    pub(crate) fn within(bounds: Bounds, seed: u64) -> Self {
        let sampler = Sampler::within(bounds, seed)
            .at_edges()
            .uniform_first(UNIFORM_SAMPLES);
        Self { sampler }
    }

    /// Scores `samples` more points in parallel, up to half of
    /// [`MAX_COORDINATES`](crate::limits::MAX_COORDINATES) in all.
    ///
    /// Give every call the same `score`. When the game's state changes, start a new map.
    /// Points are drawn 32 at a time, so a call uses at most 32 threads.
    pub fn refine(&mut self, samples: usize, score: impl Fn([f32; 2]) -> f32 + Sync) {
        self.sampler
            .refine(samples, |point| score([point[0], point[1]]));
    }

    /// [`refine`](Self::refine) as a [`Job`]. Its answer is the map with its samples so far.
    pub fn refine_as_job<Trial: Job<Output = f32> + Send>(
        self,
        samples: usize,
        trial: impl Fn([f32; 2]) -> Trial + Sync,
    ) -> impl Job<Output = Self> {
        self.sampler
            .refine_as_job(samples, move |point| trial([point[0], point[1]]))
            .map(|sampler| Self { sampler })
    }

    /// A median of the samples around `point`, or 0 if there are none yet. A sampled point reads as
    /// its own score, and a point outside the ranges reads as the nearest one inside, or wraps.
    #[must_use]
    pub fn value_at(&self, point: [f32; 2]) -> f32 {
        self.sampler.estimate(&point).unwrap_or(0.0)
    }

    /// The x range and the y range.
    #[must_use]
    pub fn ranges(&self) -> [Range<f32>; 2] {
        [0, 1].map(|axis| self.sampler.bounds()[axis].clone())
    }

    /// The number of samples.
    #[must_use]
    pub fn len(&self) -> usize {
        self.sampler.len()
    }

    /// Whether there are no samples yet.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.sampler.is_empty()
    }

    /// Each point that was scored, and its score, oldest first.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = Scored> {
        self.sampler
            .samples()
            .map(|Scored { point, score }| Scored {
                point: [point[0], point[1]],
                score,
            })
    }

    /// The first sample with the top score. `None` if there is none, or every score is NaN.
    #[must_use]
    pub fn best(&self) -> Option<Scored> {
        scored::best(self.samples())
    }

    /// Up to `count` samples from the top score down, without those that scored NaN.
    #[must_use]
    pub fn top(&self, count: usize) -> Vec<Scored> {
        let mut samples: Vec<_> = self
            .samples()
            .filter(|sample| !sample.score.is_nan())
            .collect();
        // Adding zero makes the two zeros tie.
        samples.sort_by(|a, b| (b.score + 0.0).total_cmp(&(a.score + 0.0)));
        samples.truncate(count);
        samples
    }
}
