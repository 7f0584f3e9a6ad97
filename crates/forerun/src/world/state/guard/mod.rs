//! Repairs, made just before a step, of edits that would crash rapier.
//!
//! `world[handle]` hands out rapier's own types, so such edits cannot be refused when made.

mod bodies;
mod colliders;
mod contacts;
mod joints;
mod multibodies;
mod overflow;
mod shapes;
mod soft;

use std::collections::BTreeSet;

use super::collector::Collector;
use super::hits::{self, Keys};
use super::rapier::prelude::*;
use super::{
    Change, Dispatcher, Event, JointEdit, Key, Pair, State, least_inertia, mirror, rapier,
    shape_pairs, unqueued_joint_mut, validate,
};
use overflow::HeldAxes;

/// What the guards changed for one step only.
#[derive(Default)]
pub(super) struct Held {
    renewed_pairs: BTreeSet<Keys>,
    joints: Vec<ImpulseJointHandle>,
    axes: Vec<HeldAxes>,
    has_renewed_ties: bool,
}

impl State {
    pub(super) fn guard_before_step(&mut self) -> Held {
        // The other guards look only at what was edited.
        if !self.edits.are_pending {
            self.set_dispatcher();
            return Held {
                axes: self.hold_axes_in_danger(),
                ..Held::default()
            };
        }
        let first_event = self.events.len();
        self.guard_colliders();
        self.set_dispatcher();
        self.guard_bodies();
        self.guard_soft_bodies();
        let has_renewed_ties = self.renew_ties_of_disabled_soft_bodies();
        self.guard_multibodies();
        self.guard_joints();
        let events = self.events[first_event..].iter();
        Held {
            renewed_pairs: events.filter_map(contacts::stopped_pair).collect(),
            joints: self.hold_joints_of_disabled_bodies(),
            axes: self.hold_axes_in_danger(),
            has_renewed_ties,
        }
    }

    /// The step's events, and those of its guards, are the ones from `first_event` on.
    pub(super) fn guard_after_step(&mut self, held: &Held, first_event: usize) {
        self.hide_renewals(&held.renewed_pairs, first_event);
        self.release_joints(&held.joints);
        self.release_axes(&held.axes);
        if held.has_renewed_ties {
            self.unlink_disabled_soft_bodies();
        }
        self.reset_dispatcher();
        self.report_unsupported_pairs();
    }
}
