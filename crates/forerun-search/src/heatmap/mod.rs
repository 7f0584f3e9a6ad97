//! Maps of a score over a two-dimensional space of actions.

pub(crate) mod adaptive;
pub(crate) mod cells;
pub(crate) mod grid;
pub(crate) mod image;
mod painting;
pub(crate) mod sampler;
