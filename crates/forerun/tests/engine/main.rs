//! Worlds, and the tools that run on them, through the public API.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

mod batches;
mod cloth;
mod drawing_online;
mod lookahead;
mod memory;
mod netplay;
mod preview;
mod robot;
mod saves;
mod spread;
mod timeline;
mod two_bounces;

use forerun_test_support as support;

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
