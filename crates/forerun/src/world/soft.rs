//! Soft bodies. They fork and restore exactly, but rapier cannot save them.

use super::rapier::prelude::*;
use super::validate::{self, Checked};
use super::{World, WorldError};

impl World {
    /// Adds a soft body, with its collision events on. The world cannot be saved as bytes while
    /// it has one.
    ///
    /// # Errors
    /// If it has no particles, a position is not finite, a mass is negative, or an element names a
    /// particle that does not exist.
    pub fn insert_soft_body(
        &mut self,
        mut soft_body: SoftBodyBuilder,
    ) -> Result<SoftBodyHandle, WorldError> {
        self.unprune();
        check_builder(&soft_body)?;
        if let Some(template) = &mut soft_body.collider_template {
            self.check_ball_with_voxels(&template.build())?;
            template.active_events |= ActiveEvents::COLLISION_EVENTS;
        }
        Ok(self.physics_for_soft_edit().insert_soft_body(soft_body))
    }

    /// Adds a mesh collider that deforms with the soft body whose cluster proxy is `parent`.
    ///
    /// # Errors
    /// As for [`insert_collider`](Self::insert_collider), or if rapier cannot bind the mesh.
    pub fn insert_deformable(
        &mut self,
        collider: impl Into<Collider>,
        binding: SoftMeshBinding,
        parent: RigidBodyHandle,
    ) -> Result<ColliderHandle, WorldError> {
        self.unprune();
        let collider = self.admit_collider(collider.into())?;
        self.physics
            .insert_deformable(collider, binding, parent)
            .map_err(WorldError::SoftBinding)
    }

    /// A soft body to edit, or `None` for a stale handle.
    pub fn soft_body_mut(&mut self, handle: SoftBodyHandle) -> Option<&mut SoftBody> {
        self.physics.soft_bodies.get_mut(handle)
    }

    /// Removes a soft body and returns it.
    pub fn remove_soft_body(&mut self, handle: SoftBodyHandle) -> Option<SoftBody> {
        self.physics.soft_bodies.get(handle)?;
        self.physics_for_soft_edit().remove_soft_body(handle)
    }

    /// Cuts a soft body with a blade: a segment in 2D, a triangle in 3D.
    pub fn cut_soft_body(
        &mut self,
        handle: SoftBodyHandle,
        blade: &[Vector; DIM],
    ) -> Option<SoftBodyTearEvent> {
        self.physics.soft_bodies.get(handle)?;
        self.physics_for_soft_edit().cut_soft_body(handle, blade)
    }

    /// Tears a soft body along the given edges and cells.
    pub fn tear_soft_body(
        &mut self,
        handle: SoftBodyHandle,
        edges: &[u32],
        cells: &[u32],
    ) -> Option<SoftBodyTearEvent> {
        self.physics.soft_bodies.get(handle)?;
        self.physics_for_soft_edit()
            .tear_soft_body(handle, edges, cells)
    }

    /// Groups particles under a proxy body that joints can hold, and returns the cluster's index.
    pub fn add_soft_body_cluster(
        &mut self,
        handle: SoftBodyHandle,
        particles: &[u32],
    ) -> Option<u32> {
        self.physics.soft_bodies.get(handle)?;
        self.physics_for_soft_edit()
            .add_soft_body_cluster(handle, particles)
    }

    /// Removes a cluster and its proxy body.
    pub fn remove_soft_body_cluster(
        &mut self,
        handle: SoftBodyHandle,
        cluster: u32,
    ) -> Option<SoftClusterRemoval> {
        self.physics.soft_bodies.get(handle)?;
        self.physics_for_soft_edit()
            .remove_soft_body_cluster(handle, cluster)
    }

    fn physics_for_soft_edit(&mut self) -> &mut PhysicsWorld {
        self.has_soft_state = true;
        self.edits.any_body = true;
        &mut self.physics
    }
}

fn check_builder(builder: &SoftBodyBuilder) -> Checked {
    let SoftBodyBuilder {
        positions,
        masses,
        edges,
        bend_edges,
        cells,
        surface,
        pinned,
        ..
    } = builder;
    validate::require(
        !positions.is_empty(),
        "a soft body's particles",
        "at least one",
    )?;
    validate::finite(
        positions.iter().all(|position| position.is_finite()),
        "a soft body's positions",
    )?;
    for &mass in masses.iter().chain([&builder.particle_mass]) {
        validate::not_negative(mass, "a particle's mass")?;
    }
    let elements = [
        edges.as_flattened(),
        bend_edges.as_flattened(),
        cells.as_flattened(),
        surface.as_flattened(),
        pinned,
    ];
    let in_range = elements
        .into_iter()
        .flatten()
        .all(|&particle| (particle as usize) < positions.len());
    validate::require(
        in_range,
        "a soft body's particle indices",
        "below its number of particles",
    )
}
