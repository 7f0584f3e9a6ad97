//! Soft bodies. They fork and restore exactly, but rapier cannot save them.

use super::rapier::prelude::*;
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
        soft_body: SoftBodyBuilder,
    ) -> Result<SoftBodyHandle, WorldError> {
        self.state.whole_mut().insert_soft_body(soft_body)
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
        self.state
            .whole_mut()
            .insert_deformable(collider.into(), binding, parent)
    }

    /// A soft body to edit, or `None` for a stale handle.
    pub fn soft_body_mut(&mut self, handle: SoftBodyHandle) -> Option<&mut SoftBody> {
        self.state.whole_mut().soft_body_mut(handle)
    }

    /// Removes a soft body and returns it.
    pub fn remove_soft_body(&mut self, handle: SoftBodyHandle) -> Option<SoftBody> {
        self.state.whole_mut().remove_soft_body(handle)
    }

    /// Cuts a soft body with a blade: a segment in 2D, a triangle in 3D.
    pub fn cut_soft_body(
        &mut self,
        handle: SoftBodyHandle,
        blade: &[Vector; DIM],
    ) -> Option<SoftBodyTearEvent> {
        self.state.whole_mut().cut_soft_body(handle, blade)
    }

    /// Tears a soft body along the given edges and cells.
    pub fn tear_soft_body(
        &mut self,
        handle: SoftBodyHandle,
        edges: &[u32],
        cells: &[u32],
    ) -> Option<SoftBodyTearEvent> {
        self.state.whole_mut().tear_soft_body(handle, edges, cells)
    }

    /// Groups particles under a proxy body that joints can hold, and returns the cluster's index.
    pub fn add_soft_body_cluster(
        &mut self,
        handle: SoftBodyHandle,
        particles: &[u32],
    ) -> Option<u32> {
        self.state
            .whole_mut()
            .add_soft_body_cluster(handle, particles)
    }

    /// Removes a cluster and its proxy body.
    pub fn remove_soft_body_cluster(
        &mut self,
        handle: SoftBodyHandle,
        cluster: u32,
    ) -> Option<SoftClusterRemoval> {
        self.state
            .whole_mut()
            .remove_soft_body_cluster(handle, cluster)
    }
}
