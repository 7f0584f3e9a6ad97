//! What the tests of several crates share.
//!
//! With the feature `worlds`, `d2` and `d3` each hold a dimension's prelude and the same helpers.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]
#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "only the workspace's tests call these"
)]

#[cfg(feature = "worlds")]
pub mod d2;
#[cfg(feature = "worlds")]
pub mod d3;
pub mod fuse;
pub mod jobs;
pub mod metered;
pub mod seeds;
pub mod threads;
