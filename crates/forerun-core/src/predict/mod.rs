//! Running a copy of a game ahead, once or from frame to frame.

mod approach;
pub(crate) mod error;
mod fades;
pub(crate) mod fork;
pub(crate) mod interpolator;
pub(crate) mod lookahead;
mod ongoing;
mod options;
pub(crate) mod policy;
pub(crate) mod prediction;
pub(crate) mod preview;
mod recorder;
pub(crate) mod running;
pub(crate) mod stop;
pub(crate) mod timeline;
mod tracking;
pub(crate) mod trajectory;
pub(crate) mod window;
