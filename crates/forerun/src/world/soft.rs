//! Soft bodies.

use super::rapier::prelude::*;
use super::{World, WorldError};

impl World {
    /// Adds a soft body, with its collision events on.
    ///
    /// # Errors
    /// If it has no particles, an element names a particle that does not exist, or a number is out of
    /// range. The error names it.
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

    /// A soft body to edit, or `None` for a stale handle. A value that insertion would refuse gets it
    /// [disabled](super::Event::SoftBodyDisabled).
    pub fn soft_body_mut(&mut self, handle: SoftBodyHandle) -> Option<&mut SoftBody> {
        self.state.whole_mut().soft_body_mut(handle)
    }

    /// Ties a particle to the point of `body` where it now is. [`SoftBody::detach_particle`] frees it.
    ///
    /// # Errors
    /// If a handle is stale, the soft body has no such particle, or `body` is a soft body's proxy.
    pub fn attach_particle(
        &mut self,
        handle: SoftBodyHandle,
        particle: usize,
        body: RigidBodyHandle,
    ) -> Result<(), WorldError> {
        self.state
            .whole_mut()
            .attach_particle(handle, particle, body)
    }

    /// What tore during the last tick, and into which pieces: one for each
    /// [`SoftBodyTorn`](super::Event::SoftBodyTorn) event, in the same order.
    #[must_use]
    pub fn tears(&self) -> &[SoftBodyTearEvent] {
        self.state.tears()
    }

    /// Drops the state of soft bodies that rapier cannot save, so that a save before the next change
    /// is not refused for it. Only some states need this, such as a body that is tangled or has just
    /// torn. It empties [`tears`](Self::tears).
    ///
    /// It is an edit, which can change the motion slightly. With peers or a replay, call it in
    /// `advance`, so that all do so on the same tick.
    pub fn prepare_to_save(&mut self) {
        self.state.whole_mut().prepare_to_save();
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
