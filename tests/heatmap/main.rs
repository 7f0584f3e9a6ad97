//! The sampler and the adaptive heatmap.

#[path = "../support/threads.rs"]
mod threads;

mod adaptive;
mod sampler;
