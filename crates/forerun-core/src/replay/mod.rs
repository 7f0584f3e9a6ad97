//! Recordings of a game: its start, its inputs, and checksums and keyframes along the way.

mod error;
mod inputs_only;
mod outbox;
mod parts;
mod playback;
mod writer;

pub use error::ReplayError;
pub use inputs_only::{InputReplay, InputReplayWriter, Playback};
pub use playback::Replay;
pub use writer::ReplayWriter;
