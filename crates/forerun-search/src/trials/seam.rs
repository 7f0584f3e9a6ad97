//! What a few trials show of the place where the two ends of a full turn meet.

/// The seam is compared with a step of this fraction of the turn.
const STEP: f64 = 1e-3;
/// Each probe is this much further from the seam than the last, so that chaos gives it new scores.
const SHIFT: f64 = STEP / 256.0;
/// Scores that differ by less than this fraction are the same.
const SCORE_ROUNDING: f32 = 1e-5;

/// Sums of how the score changes in some probes.
#[derive(Default)]
pub(super) struct Seam {
    /// From one end to the other.
    across: f64,
    /// From each end to a step inside it.
    beside: f64,
    /// From a step inside one end to a step inside the other.
    through: f64,
}

impl Seam {
    /// The fractions of the turn that a probe tries: each end, and a step inside it.
    pub(super) fn probe(index: usize) -> [f64; 4] {
        let shift = SHIFT * index as f64;
        [shift + STEP, shift, 1.0 - shift, 1.0 - shift - STEP]
    }

    /// From the scores of whole probes.
    pub(super) fn of(scores: &[f32]) -> Self {
        let mut seam = Self::default();
        for &[after_start, start, end, before_end] in scores.as_chunks().0 {
            seam.across += change(start, end);
            seam.beside += change(start, after_start) + change(end, before_end);
            seam.through += change(after_start, before_end);
        }
        seam
    }

    /// Rounding makes the two ends differ a little, and a chaotic game magnifies that. So they play
    /// alike if the score changes no more across the seam than over a small step on each side.
    pub(super) fn ends_play_alike(&self) -> bool {
        self.across <= self.beside
    }

    /// Whether a slope goes on from one end into the other. None does if the value has no effect,
    /// or if the ends are mirror images, as full left and full right are with a target dead ahead.
    pub(super) fn has_a_slope(&self) -> bool {
        self.through - self.across > self.beside / 2.0
    }
}

/// How far apart two scores are. NaN is like itself, and as far as can be from any number.
fn change(from: f32, to: f32) -> f64 {
    let gap = (from - to).abs();
    let is_rounding = gap < SCORE_ROUNDING * from.abs().min(to.abs());
    if from == to || is_rounding || from.is_nan() && to.is_nan() {
        return 0.0;
    }
    f64::from(gap.min(f32::MAX))
}
