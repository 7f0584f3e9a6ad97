//! What the `forerun` crate needs of this one. It is no part of the API, and may change in any
//! release: `forerun` depends on one exact version.

pub use crate::observe::is_observing;

/// Keeps a public trait from being implemented elsewhere, so that it can grow.
pub trait Sealed {}
