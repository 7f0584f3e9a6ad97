//! What a sampler refuses.

use crate::RangeError;

/// Why a sampler was not made, or a sample not taken. The sampler is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SamplerError {
    /// The ranges are unusable, or a point is not in them.
    #[error(transparent)]
    Range(#[from] RangeError),
    /// It already holds this many samples, all that
    /// [`MAX_COORDINATES`](crate::limits::MAX_COORDINATES) allows.
    #[error("the sampler is full at {0} samples: start a new one")]
    Full(usize),
}
