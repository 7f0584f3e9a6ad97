//! Traits that only forerun implements.

/// Keeps a public trait from being implemented elsewhere, so that it can grow.
pub trait Sealed {}
