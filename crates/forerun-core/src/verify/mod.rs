//! Telling whether two states, levels or builds are the same, and where they differ.

pub(crate) mod check;
pub(crate) mod checksum;
pub(crate) mod difference;
pub(crate) mod field_match;
pub(crate) mod field_sums;
pub(crate) mod fingerprint;
pub(crate) mod observe;
mod trace;
