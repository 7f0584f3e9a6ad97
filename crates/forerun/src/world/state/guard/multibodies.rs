//! Multibodies that were edited, or whose bodies were.

use std::collections::BTreeSet;

use super::rapier::prelude::*;
use super::{Event, State, validate};

impl State {
    pub(super) fn guard_multibodies(&mut self) {
        let mut seen = BTreeSet::new();
        for body in self.edits.bodies().collect::<Vec<_>>() {
            let Some(multibody) = self.multibody_of(body) else {
                continue;
            };
            let root = multibody.root().rigid_body_handle();
            if !seen.insert(root.into_raw_parts()) {
                continue;
            }
            if let Err(fault) = validate::multibody(multibody, self[root].is_dynamic()) {
                self.disable_body(fault.link.unwrap_or(body));
            } else if has_inner_constraints(multibody) {
                self.undo_kinematic_joints(root);
            }
        }
    }

    fn multibody_of(&self, body: RigidBodyHandle) -> Option<&Multibody> {
        let joints = &self.physics.multibody_joints;
        joints.get_multibody(joints.rigid_body_link(body)?.multibody)
    }

    fn undo_kinematic_joints(&mut self, root: RigidBodyHandle) {
        let joints = &mut self.physics.multibody_joints;
        let Some((multibody, _)) = joints.get_mut(MultibodyJointHandle(root.0)) else {
            return;
        };
        for link in multibody.links_mut() {
            if link.joint.kinematic && link.joint.ndofs() > 0 {
                link.joint.kinematic = false;
                self.events
                    .push(Event::LinkEditUndone(link.rigid_body_handle()));
            }
        }
    }
}

/// Rapier solves these with a mass matrix that is too small if any joint is kinematic, and panics.
fn has_inner_constraints(multibody: &Multibody) -> bool {
    !multibody.couplings().is_empty()
        || multibody.frictions().iter().any(|&friction| friction > 0.0)
        || multibody
            .links()
            .any(|link| link.joint.num_velocity_constraints() > 0)
}
