//! What a mapper refuses.

use crate::RangeError;
use crate::design::DesignError;
use crate::limits::{MAX_COORDINATES, MAX_PARAMETERS};

/// Why a [`StrategyMapper`](super::StrategyMapper) made no map.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapperError {
    /// There are this many parameters: none, or over [`MAX_PARAMETERS`].
    #[error("an action must have from 1 to {MAX_PARAMETERS} parameters, not {0}")]
    InvalidParameterCount(usize),
    /// This many samples were asked for: none, or too many for [`MAX_COORDINATES`].
    #[error(
        "samples times parameters must be from 1 to {MAX_COORDINATES}, but there are {0} samples"
    )]
    InvalidSamples(usize),
    /// A parameter's range is unusable.
    #[error(transparent)]
    Range(#[from] RangeError),
    /// The threshold, an aiming error or another option is unusable.
    #[error(transparent)]
    Design(#[from] DesignError),
}
