//! `Lookahead` and `Timeline`: the same results as the plain path, for less work.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

#[path = "../support/mod.rs"]
mod support;

mod background;
mod batches;
mod lookahead;
mod meter;
mod timeline;

#[path = "."]
mod d2 {
    use crate::support::d2 as dimension;
    #[path = "random_play.rs"]
    mod random_play;
}

#[path = "."]
mod d3 {
    use crate::support::d3 as dimension;
    #[path = "random_play.rs"]
    mod random_play;
}
