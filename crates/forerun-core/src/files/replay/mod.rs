//! Recordings of a game: its start, its inputs, and checksums and keyframes along the way.

mod checkpoint;
pub(crate) mod error;
mod input_log;
pub(crate) mod inputs_only;
mod outbox;
mod parts;
pub(crate) mod playback;
pub(crate) mod writer;
