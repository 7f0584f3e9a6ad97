//! Saves and replays.

pub(crate) mod replay;
pub(crate) mod save;
