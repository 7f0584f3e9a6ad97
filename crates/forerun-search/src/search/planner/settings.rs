//! A planner's settings, once they are checked. They are saved with it.

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use crate::trials::bounds::Bounds;

/// Checked settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Settings {
    pub(super) bounds: Bounds,
    pub(super) horizon: u32,
    pub(super) seed: u64,
    pub(super) first_plan: Plan,
    pub(super) candidates: usize,
    pub(super) step_size: f32,
    pub(super) replan_every: u32,
}
