//! What a sampler refuses.

use super::Sampler;

/// Why a sampler was not made, or a sample not taken. The sampler is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SamplerError {
    /// There are this many ranges: none, or over [`Sampler::MAX_DIMENSIONS`].
    #[error("a sampler needs from 1 to {max} ranges, not {0}", max = Sampler::MAX_DIMENSIONS)]
    InvalidDimensions(usize),
    /// A range is empty, inverted or not finite.
    #[error("range {axis} is {start}..{end}, but must be finite, with its start below its end")]
    InvalidRange {
        /// The range's index.
        axis: usize,
        /// The range's start.
        start: f32,
        /// The range's end.
        end: f32,
    },
    /// A point does not have one coordinate for each range.
    #[error("the point has {found} coordinates, but the sampler has {expected} ranges")]
    WrongLength {
        /// The number of ranges.
        expected: usize,
        /// The number of coordinates.
        found: usize,
    },
    /// A coordinate is NaN or outside its range.
    #[error("coordinate {axis} is {value}, which is outside its range")]
    OutOfRange {
        /// The coordinate's index.
        axis: usize,
        /// The coordinate.
        value: f32,
    },
    /// The sampler already holds this many samples, its [`capacity`](Sampler::capacity).
    #[error("the sampler is full at {0} samples")]
    Full(usize),
}
