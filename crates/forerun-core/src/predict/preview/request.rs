//! What a preview is asked to predict.

use std::collections::VecDeque;
use std::sync::Arc;

use derive_where::derive_where;

use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;
use crate::predict::tracking::Tracking;

/// The inputs to come, from the live tick on: a list, and then one that is held.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plan<Input> {
    pub(super) listed: VecDeque<Input>,
    pub(super) held: Option<Input>,
}

impl<Input> Plan<Input> {
    /// The input `ticks` ticks from now.
    pub(super) fn get(&self, ticks: usize) -> Option<&Input> {
        self.listed.get(ticks).or(self.held.as_ref())
    }
}

type Condition<S> = Arc<dyn Fn(&S) -> bool + Send + Sync>;

/// All that a forecast depends on, besides the live state.
#[derive_where(Clone; S::Input)]
pub(super) struct Request<S: Simulation, W: AnyWorld> {
    pub(super) plan: Plan<S::Input>,
    pub(super) horizon: u32,
    pub(super) tracking: Tracking,
    pub(super) conditions: Vec<Condition<S>>,
    pub(super) world: fn(&S) -> &W,
}
