//! The sampler and the adaptive heatmap.

mod adaptive;
mod sampler;
