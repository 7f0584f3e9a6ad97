//! The joint edits that no step has consumed yet.
//!
//! Rapier queues these for its islands in private fields that serde skips, so a plain save made
//! between an edit and the next step continues differently. Loading rebuilds the queues by making
//! the same calls on the joint sets as they were before.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Key;
use super::rapier::prelude::*;

/// A call on the joint sets, without the joint's settings.
#[derive(Clone, Copy)]
pub(super) enum JointEdit {
    TouchImpulse(ImpulseJointHandle),
    InsertImpulse {
        body1: RigidBodyHandle,
        body2: RigidBodyHandle,
        enabled: bool,
    },
    RemoveImpulse(ImpulseJointHandle),
    InsertMultibody(RigidBodyHandle, RigidBodyHandle),
    RemoveMultibody(MultibodyJointHandle),
    DissolveMultibody(RigidBodyHandle),
    RemoveBody(RigidBodyHandle),
}

pub(super) type JointSets = (ImpulseJointSet, MultibodyJointSet);

#[derive(Clone, Default)]
pub(super) struct Journal {
    /// The sets before the first edit that added or removed a joint. Driving motors, which games
    /// do on every tick, needs no copy.
    pub(super) base: Option<Arc<JointSets>>,
    pub(super) edits: Vec<JointEdit>,
    /// The impulse joints that `edits` has a touch of.
    touched: BTreeSet<Key>,
    /// The sets were edited by calls that are not here, so a save would not be exact.
    has_gaps: bool,
}

impl Journal {
    pub(super) fn new(base: Option<Arc<JointSets>>, edits: Vec<JointEdit>) -> Self {
        let touched = edits.iter().filter_map(JointEdit::touched_joint);
        Self {
            touched: touched.map(ImpulseJointHandle::into_raw_parts).collect(),
            base,
            edits,
            has_gaps: false,
        }
    }

    /// Call this just before making the edit.
    pub(super) fn note(&mut self, edit: JointEdit, physics: &PhysicsWorld) {
        let (impulse, multibody) = (&physics.impulse_joints, &physics.multibody_joints);
        if self.base.is_none() {
            match edit {
                JointEdit::TouchImpulse(_) => {}
                JointEdit::RemoveBody(body)
                    if impulse.attached_joints(body).next().is_none()
                        && multibody.rigid_body_link(body).is_none() =>
                {
                    return;
                }
                _ => self.base = Some(Arc::new((impulse.clone(), multibody.clone()))),
            }
        }
        if let Some(joint) = edit.touched_joint() {
            self.touched.insert(joint.into_raw_parts());
        }
        self.edits.push(edit);
    }

    pub(super) fn clear(&mut self) {
        self.base = None;
        self.edits.clear();
        self.touched.clear();
        self.has_gaps = false;
    }

    pub(super) fn note_unknown_edits(&mut self) {
        self.has_gaps = true;
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.has_gaps
    }

    pub(super) fn has_touched(&self, joint: ImpulseJointHandle) -> bool {
        self.touched.contains(&joint.into_raw_parts())
    }

    pub(super) fn has_changed_structure(&self) -> bool {
        self.base.is_some() || self.has_gaps
    }

    /// The impulse joints that may have been edited, removed ones included.
    pub(super) fn touched_joints(
        &self,
        joints: &ImpulseJointSet,
    ) -> impl Iterator<Item = ImpulseJointHandle> {
        let unknown = self
            .has_gaps
            .then(|| joints.iter().map(|(handle, _)| handle));
        let known = self.edits.iter().filter_map(JointEdit::touched_joint);
        known.chain(unknown.into_iter().flatten())
    }

    /// A body of each impulse joint that may have been added or edited. One that many joints share
    /// comes once.
    pub(super) fn jointed_bodies(
        &self,
        joints: &ImpulseJointSet,
    ) -> impl Iterator<Item = RigidBodyHandle> {
        let unknown = self
            .has_gaps
            .then(|| joints.iter().map(|(_, joint)| joint.body2()));
        let known = self.edits.iter().filter_map(|&edit| match edit {
            JointEdit::TouchImpulse(handle) => joints.get(handle).map(ImpulseJoint::body2),
            JointEdit::InsertImpulse { body2, .. } => Some(body2),
            _ => None,
        });
        let mut seen = BTreeSet::new();
        known
            .chain(unknown.into_iter().flatten())
            .filter(move |body| seen.insert(body.into_raw_parts()))
    }

    /// Gives freshly decoded joint sets their queues back.
    pub(super) fn replay(&self, physics: &mut PhysicsWorld) {
        let PhysicsWorld {
            impulse_joints,
            multibody_joints,
            ..
        } = physics;
        let Some(base) = &self.base else {
            self.edits
                .iter()
                .for_each(|edit| edit.apply(impulse_joints, multibody_joints));
            return;
        };
        let saved_impulse = std::mem::replace(impulse_joints, base.0.clone());
        let saved_multibody = std::mem::replace(multibody_joints, base.1.clone());
        self.edits
            .iter()
            .for_each(|edit| edit.apply(impulse_joints, multibody_joints));

        // The structure now matches the saved sets. Their contents go in by ways that queue nothing.
        for (handle, saved) in saved_impulse.iter() {
            if let Some(joint) = unqueued_joint_mut(impulse_joints, handle) {
                joint.clone_from(saved);
            }
        }
        for saved in saved_multibody.multibodies() {
            if let Some(root) = saved_multibody.rigid_body_link(saved.root().rigid_body_handle())
                && let Some(multibody) = multibody_joints.get_multibody_mut(root.multibody)
            {
                multibody.clone_from(saved);
            }
        }
    }
}

/// A joint to edit in place. Unlike `get_mut`, this adds nothing to rapier's queues.
pub(super) fn unqueued_joint_mut(
    joints: &mut ImpulseJointSet,
    handle: ImpulseJointHandle,
) -> Option<&mut ImpulseJoint> {
    let joint = joints.get(handle)?;
    // Given the bodies that it already has, rapier only hands the joint out.
    joints.set_bodies(handle, joint.body1(), joint.body2(), false)
}

impl JointEdit {
    fn touched_joint(&self) -> Option<ImpulseJointHandle> {
        match *self {
            Self::TouchImpulse(handle) => Some(handle),
            _ => None,
        }
    }

    fn apply(self, impulse: &mut ImpulseJointSet, multibody: &mut MultibodyJointSet) {
        let mut stand_in = GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES);
        match self {
            Self::TouchImpulse(handle) => _ = impulse.get_mut(handle, true),
            Self::InsertImpulse {
                body1,
                body2,
                enabled,
            } => {
                stand_in.set_enabled(enabled);
                impulse.insert(body1, body2, stand_in, true);
            }
            Self::RemoveImpulse(handle) => _ = impulse.remove(handle, true),
            Self::InsertMultibody(body1, body2) => {
                _ = multibody.insert(body1, body2, stand_in, true)
            }
            Self::RemoveMultibody(handle) => multibody.remove(handle, true),
            Self::DissolveMultibody(body) => multibody.remove_multibody_articulations(body, true),
            Self::RemoveBody(body) => {
                impulse.remove_joints_attached_to_rigid_body(body);
                multibody.remove_joints_attached_to_rigid_body(body);
            }
        }
    }
}
