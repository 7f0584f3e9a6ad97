//! The one place where a change is noted for all who need to know of it.
//!
//! | Note | Who reads it |
//! |---|---|
//! | `edits` | The guards before a step, trajectories, queries and the sum of a mass |
//! | `journal` | Saves, and the guard of joints |
//! | `voxels` | The rule that keeps balls and voxels apart in a plain world |
//! | `known_shapes` | Insertion, which validates a shared shape once |
//! | `stamps` | Clones, which reuse a spent copy |
//! | `leaks` | The sweep of the broad phase |
//! | `unsupported_pairs` | The report of shapes that cannot collide |
//! | `has_soft_state`, `soft_notes` | Saves and pruning |

use super::rapier::prelude::*;
use super::{JointEdit, Leaks, Resistance, State, UnsupportedPairs};

/// What a mutator is about to do. Only an insertion is recorded afterwards, for its handle.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// A body is inserted, or handed out to edit.
    Body(RigidBodyHandle),
    EveryBody,
    RemoveBody(RigidBodyHandle),
    NewCollider(ColliderHandle),
    /// A collider is handed out to edit.
    Collider(ColliderHandle),
    EveryCollider,
    /// An edited collider has passed its guard.
    CheckedCollider(ColliderHandle),
    /// A collider is about to leave its body, or to get one.
    Parent(ColliderHandle),
    RemoveCollider(ColliderHandle),
    Joint(JointEdit),
    /// Both sets of joints are handed out, so the journal cannot know what is done to them.
    EveryJoint,
    /// A soft body is handed out to edit, or is about to lose some of its proxy bodies.
    SoftBody(SoftBodyHandle),
    /// Soft bodies are added, removed or split, and with them bodies and colliders.
    SoftBodies,
    /// Rapier has queued a soft body to have its ties renewed, or some that are not known.
    SoftTies(Option<SoftBodyHandle>),
    /// Rapier's controllers get the sets of bodies and colliders, which no guard then looks at.
    Unchecked,
    /// Plain rapier built the world, and anything may be waiting for its next step.
    Adoption,
    /// Rapier takes in all the changes so far.
    Step,
}

impl State {
    pub(super) fn record(&mut self, change: Change) {
        self.expire_shortcuts(change);
        let physics = &*self.physics;
        let colliders = &physics.colliders;
        self.edits.are_pending = true;
        match change {
            Change::Body(body) => self.edits.note_body(body),
            Change::EveryBody => {
                for (body, _) in physics.bodies.iter() {
                    self.edits.note_body(body);
                }
            }
            Change::RemoveBody(body) => {
                self.edits.note_body(body);
                // A soft body's proxy can take other bodies with it.
                if let Some(soft_body) = physics.bodies[body].soft_body() {
                    self.soft_notes.has_unknown_relinks = true;
                    self.edits.any_body = true;
                    self.edits.note_proxies(physics.soft_bodies.get(soft_body));
                }
                self.journal.note(JointEdit::RemoveBody(body), physics);
                for collider in physics.bodies[body].colliders().to_vec() {
                    self.record(Change::RemoveCollider(collider));
                }
            }
            Change::NewCollider(collider) => {
                self.voxels.note_checked(collider, colliders);
                if !self
                    .known_shapes
                    .has_shape_of(&colliders[collider], colliders)
                {
                    self.unsupported_pairs = self
                        .unsupported_pairs
                        .max(UnsupportedPairs::of(colliders[collider].shape()));
                }
                self.known_shapes.note(collider, &colliders[collider]);
                self.leaks.note_insertion();
            }
            Change::Collider(collider) => {
                self.edits.note_collider(collider, &colliders[collider]);
                self.voxels.note_edit(collider);
                self.known_shapes.forget(collider, &colliders[collider]);
            }
            Change::EveryCollider => {
                let all: Vec<_> = colliders.iter().map(|(collider, _)| collider).collect();
                for collider in all {
                    self.record(Change::Collider(collider));
                }
            }
            Change::CheckedCollider(collider) => {
                self.voxels.note_checked(collider, colliders);
                self.unsupported_pairs = self
                    .unsupported_pairs
                    .max(UnsupportedPairs::of(colliders[collider].shape()));
            }
            Change::Parent(collider) => self.edits.note_parent(&colliders[collider]),
            Change::RemoveCollider(collider) => {
                self.edits.note_parent(&colliders[collider]);
                self.voxels.note_removal(collider);
                self.known_shapes.forget(collider, &colliders[collider]);
                self.leaks.note_removal();
                self.resistances.set(collider, Resistance::default());
            }
            Change::Joint(edit) => self.journal.note(edit, physics),
            Change::EveryJoint => self.journal.note_unknown_edits(),
            Change::SoftBody(soft_body) => {
                self.edits.note_proxies(physics.soft_bodies.get(soft_body));
            }
            Change::SoftBodies => {
                self.edits.any_body = true;
                self.voxels.forget_search();
                self.has_soft_state = true;
            }
            Change::SoftTies(Some(soft_body)) => self.soft_notes.relinks.push(soft_body),
            Change::SoftTies(None) => self.soft_notes.has_unknown_relinks = true,
            Change::Unchecked => {
                self.edits.any_body = true;
                self.voxels.forget_search();
                self.leaks.note_insertion();
            }
            Change::Adoption => {
                self.leaks = Leaks::Possible;
                if !physics.soft_bodies.is_empty() {
                    self.soft_notes.has_sleeping_contacts = true;
                    self.record(Change::SoftBodies);
                }
                self.record(Change::EveryBody);
                self.record(Change::EveryJoint);
            }
            Change::Step => {
                self.edits.consume();
                self.journal.clear();
                self.soft_notes.relinks.clear();
                self.soft_notes.has_unknown_relinks = false;
                self.leaks.note_step();
                // Soft bodies add and remove colliders of their own, even in mid-step.
                if self.has_soft_state {
                    self.leaks = Leaks::Possible;
                    self.voxels.forget_search();
                }
                self.has_soft_state = !physics.soft_bodies.is_empty();
            }
        }
    }

    /// Updates the notes that spare clones, queries and sums of mass some of their work.
    fn expire_shortcuts(&mut self, change: Change) {
        if let (Some(stamps), Change::RemoveBody(_) | Change::SoftBodies) =
            (&mut self.stamps, change)
        {
            stamps.note_removal();
        }
        let edits = &mut self.edits;
        edits.moves.note_change();
        match change {
            Change::Body(body) => edits.moves.note_body(body, &self.physics.bodies),
            Change::NewCollider(_) | Change::Collider(_) | Change::RemoveCollider(_) => {
                edits.known_mass = None;
            }
            Change::EveryBody | Change::Parent(_) | Change::SoftBodies | Change::Unchecked => {
                edits.moves.are_incomplete = true;
                edits.known_mass = None;
            }
            _ => {}
        }
    }
}
