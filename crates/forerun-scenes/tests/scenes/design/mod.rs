//! The design tools, on the demo games.

mod levels;
mod timing;
