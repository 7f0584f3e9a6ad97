//! `Preview`, `Lookahead` and `Timeline`: the same results as the plain path, for less work.

mod background;
mod cost;
mod plans;
mod preview;
mod timeline;
