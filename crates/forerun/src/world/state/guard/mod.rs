//! Repairs, made just before a step, of edits that would crash rapier.
//!
//! `world[handle]` hands out rapier's own types, so such edits cannot be refused when made.

mod bodies;
mod colliders;
mod joints;

use super::collector::Collector;
use super::rapier::prelude::*;
use super::{Change, Event, JointEdit, State, rapier, unqueued_joint_mut, validate};

impl State {
    /// Returns the joints to pass to [`release_joints`](Self::release_joints) after the step.
    pub(super) fn guard_before_step(&mut self) -> Vec<ImpulseJointHandle> {
        self.guard_colliders();
        self.guard_bodies();
        self.guard_joints();
        self.hold_joints_of_disabled_bodies()
    }
}
