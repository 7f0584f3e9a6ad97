//! Why a probe was refused.

use forerun_core::PredictError;

use super::WorldError;

/// Why a [`Probe`](super::Probe) was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ProbeError {
    /// The world would refuse the body, as it was given or as an edit left it; or its handle is
    /// stale.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The flight would be too long.
    #[error(transparent)]
    Predict(#[from] PredictError),
    /// The body is fixed, kinematic, disabled, or part of a multibody or a soft body.
    #[error(
        "a probe's body must be dynamic and enabled, and no part of a multibody or a soft body"
    )]
    UnsupportedBody,
    /// `until_hit` was given 0.
    #[error("hits count from 1, so `until_hit(0)` would never stop")]
    ZeroHits,
}
