//! Replays that hold no state, and are played from the viewer's own start.

mod format;
pub(crate) mod playback;
pub(crate) mod replay;
#[cfg(test)]
mod tests;
pub(crate) mod writer;
