//! Whether a soft body's vertices hold impulses that a save would lose.
//!
//! A vertex near a convex collider has a contact of its own, which starts from the impulse of the
//! last step. Nothing can read that, so a step is tried with and without it. Rapier solves such a
//! contact only if no other holds the vertex, which the game's next edits and hooks can change. So
//! the trial frees every vertex.

use std::iter::zip;

use super::State;
use super::mirror::soft::Skipped;
use super::mirror::{encode, fields};
use super::rapier::prelude::*;

/// How many times the usual distance the trial looks, for a vertex that has just moved off.
const REACH: f32 = 10.0;

impl State {
    /// `skipped` has an item for each soft body.
    pub(super) fn may_have_warm_vertices(&self, skipped: &[Skipped]) -> bool {
        let physics = &*self.physics;
        let mut meshes = Vec::new();
        for ((_, soft), skipped) in zip(physics.soft_bodies.iter(), skipped) {
            for own in soft.meshes().map(|mesh| mesh.collider()) {
                for pair in physics
                    .contact_pairs_with(own)
                    .filter(|pair| self.has_vertex_contacts(pair))
                {
                    // An edit could hide them from the trial, and be undone before the next step.
                    if skipped.marks.positions_modified
                        || !soft.is_enabled()
                        || self.is_displaced(pair.collider1)
                        || self.is_displaced(pair.collider2)
                    {
                        return true;
                    }
                    meshes.push(own);
                }
            }
        }
        if meshes.is_empty() {
            return false;
        }
        let mut with = self.clone();
        with.physics
            .integration_parameters
            .normalized_prediction_distance *= REACH;
        for mesh in meshes {
            with[mesh].set_active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        }
        let mut without = with.clone();
        without.drop_skipped_contacts();
        let [with, without] = [with, without].map(|mut state| {
            state.step(&FreeVertices);
            encode(&(&state.physics.soft_bodies, &state.physics.bodies))
        });
        with != without
    }

    fn has_vertex_contacts(&self, pair: &ContactPair) -> bool {
        let mut both = [pair.collider1, pair.collider2]
            .into_iter()
            .filter_map(|one| self.collider(one));
        both.any(|one| one.shape().is_convex())
            && pair
                .manifolds()
                .iter()
                .any(|patch| !patch.points.is_empty())
    }

    fn is_displaced(&self, collider: ColliderHandle) -> bool {
        let moves = RigidBodyChanges::POSITION | RigidBodyChanges::ENABLED_OR_DISABLED;
        let parent = self.collider(collider).and_then(Collider::parent);
        self.edits.colliders.contains(&collider.into_raw_parts())
            || parent.is_some_and(|body| {
                self.edits.bodies.contains(&body.into_raw_parts())
                    && fields::changes_of(&self[body]).intersects(moves)
            })
    }
}

/// Moves each contact of a mesh to the middle of its element, where it holds no vertex.
struct FreeVertices;

impl PhysicsHooks for FreeVertices {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let colliders = context.colliders;
        let both = [context.collider1, context.collider2].map(|one| &colliders[one]);
        let side = both
            .iter()
            .position(|one| one.deformable_mesh_ref().is_some());
        let (Some(side), Some(rigid)) = (side, context.rigid_mut()) else {
            return;
        };
        let element = [rigid.manifold.subshape1, rigid.manifold.subshape2][side];
        let pose = both[side].position();
        let middle = match both[side].shape().as_typed_shape() {
            TypedShape::TriMesh(mesh) => mesh.triangle(element).center(),
            TypedShape::Polyline(line) => {
                let Segment { a, b } = line.segment(element);
                // With a normal across it, rapier would hold both its ends.
                *rigid.normal = pose.rotation * (b - a).normalize_or(Vector::Y);
                a.midpoint(b)
            }
            _ => return,
        };
        for contact in rigid.solver_contacts.iter_mut() {
            [contact.anchor1, contact.anchor2] = [pose * middle; 2];
            contact.dist = contact.dist.max(0.0);
        }
    }
}
