//! Pictures, pages and reports, through the public API.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

mod charts;
mod comings_and_goings;
mod fields;
mod pages;
mod replays;
mod reports;
mod scenes;
mod support;

#[path = "."]
mod d2 {
    use forerun_test_support::d2 as dimension;
    mod shapes;
}

#[path = "."]
mod d3 {
    use forerun_test_support::d3 as dimension;
    mod shapes;
}
