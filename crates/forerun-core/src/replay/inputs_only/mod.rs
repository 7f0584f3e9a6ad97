//! Replays that hold no state, and are played from the viewer's own start.

mod format;
mod playback;
mod replay;
#[cfg(test)]
mod tests;
mod writer;

pub use playback::Playback;
pub use replay::InputReplay;
pub use writer::InputReplayWriter;
