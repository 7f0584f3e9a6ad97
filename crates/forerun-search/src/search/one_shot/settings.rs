//! A search's settings, once they are checked.

use crate::trials::bounds::Bounds;

/// Checked settings, with lengths as fractions of the ranges.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) bounds: Bounds,
    pub(super) step_size: f64,
    pub(super) population: usize,
    pub(super) separation: Option<f64>,
    pub(super) is_chaotic: bool,
}
