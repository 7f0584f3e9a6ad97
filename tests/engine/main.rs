//! Worlds, saves and predictions, through the public API.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

#[path = "../support/mod.rs"]
mod support;

mod batches;
mod inputs;
mod saves;

#[path = "."]
mod d2 {
    use crate::support::d2 as dimension;
    #[path = "world/mod.rs"]
    mod world;
}

#[path = "."]
mod d3 {
    use crate::support::d3 as dimension;
    #[path = "world/mod.rs"]
    mod world;
}
