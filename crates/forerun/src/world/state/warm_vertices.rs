//! Whether a soft body's vertices may hold impulses that a save would lose.
//!
//! A vertex near a convex collider gets a contact of its own, unless a manifold's point already
//! holds it. That contact starts from the impulse of the last step, which nothing can read. Trying a
//! step with and without it proves nothing, as it shows only in how sums are rounded.

use std::collections::BTreeSet;

use super::State;
use super::mirror::fields;
use super::mirror::soft::Marks;
use super::rapier::prelude::*;

impl State {
    pub(super) fn may_have_warm_vertices(&self, soft: &SoftBody, marks: &Marks) -> bool {
        let is_edited = marks.positions_modified || !soft.is_enabled();
        let speed = soft
            .particle_velocities()
            .map(Vector::length)
            .fold(0.0, f32::max);
        let meshes = soft.meshes().map(|mesh| mesh.collider());
        let mut pairs = meshes.flat_map(|mesh| self.physics.contact_pairs_with(mesh));
        pairs.any(|pair| {
            let both = [pair.collider1, pair.collider2];
            let is_convex = |one| {
                self.collider(one)
                    .is_some_and(|one| one.shape().is_convex())
            };
            let is_near = pair
                .manifolds()
                .iter()
                .any(|patch| !patch.points.is_empty());
            // After an edit, nothing shows where they were in that step.
            is_near
                && both.into_iter().any(is_convex)
                && (is_edited
                    || both.into_iter().any(|one| self.is_displaced(one))
                    || has_loose_vertex(pair, speed, &self.physics))
        })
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

/// Whether a vertex that no point held is near enough to have been pushed. None is faster than `speed`.
fn has_loose_vertex(pair: &ContactPair, speed: f32, physics: &PhysicsWorld) -> bool {
    let [Some(first), Some(second)] =
        [pair.collider1, pair.collider2].map(|one| physics.colliders.get(one))
    else {
        return false;
    };
    let side = usize::from(first.shape().is_convex());
    let (mesh, solid) = ([first, second][side], [second, first][side]);
    let (positions, corners, indices) = match mesh.shape().as_typed_shape() {
        TypedShape::TriMesh(mesh) => (mesh.vertices(), 3, mesh.indices().as_flattened()),
        TypedShape::Polyline(line) => (line.vertices(), 2, line.indices().as_flattened()),
        _ => return true,
    };
    let [mut near, mut over_a_face, mut held] = [(); 3].map(|()| BTreeSet::<u32>::new());
    for patch in pair
        .manifolds()
        .iter()
        .filter(|patch| !patch.points.is_empty())
    {
        let index = [patch.subshape1, patch.subshape2][side];
        let Some(element) = indices.chunks(corners).nth(index as usize) else {
            return true;
        };
        let vertex_at =
            |point: &TrackedContact<ContactData>| match [point.fid1, point.fid2][side].unpack() {
                // In 2D a segment ends at corner 2. Rapier may drop a ball's point.
                FeatureId::Vertex(id) if solid.shape().as_ball().is_none() => {
                    element.get((id as usize).min(corners - 1))
                }
                _ => None,
            };
        let solved = patch.data.solver_contacts.iter();
        let solved =
            solved.filter_map(|contact| patch.points.get(contact.contact_indices()[0] as usize));
        near.extend(element);
        over_a_face.extend(patch.points.iter().filter_map(vertex_at));
        held.extend(solved.filter_map(vertex_at));
    }

    let parameters = &physics.integration_parameters;
    let body = solid.parent().and_then(|body| physics.bodies.get(body));
    near.difference(&held).any(|&vertex| {
        let point = mesh.position() * positions[vertex as usize];
        let solid_speed = body.map_or(0.0, |body| body.velocity_at_point(point).length());
        let travel = (speed + solid_speed) * parameters.dt;
        // It was pushed only if the last substep could have closed the gap, or it has slid off an edge.
        let reach = if over_a_face.contains(&vertex) {
            travel / parameters.num_solver_iterations as f32
        } else {
            travel
        };
        let distance = solid
            .shape()
            .distance_to_point(solid.position(), point, true);
        let gap = distance - mesh.contact_skin() - solid.contact_skin();
        gap < reach.max(0.5 * parameters.prediction_distance())
    })
}
