//! `Preview`, `Lookahead` and `Timeline`: the same results as the plain path, for less work.

mod background;
mod batches;
mod cost;
mod meter;
mod preview;
mod timeline;
