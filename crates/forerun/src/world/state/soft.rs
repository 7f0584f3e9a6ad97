//! Adding, editing and removing soft bodies.

use super::rapier::prelude::*;
use super::validate;
use super::{Change, State, WorldError};

impl State {
    pub fn insert_soft_body(
        &mut self,
        mut soft_body: SoftBodyBuilder,
    ) -> Result<SoftBodyHandle, WorldError> {
        validate::new_soft_body(&soft_body)?;
        if let Some(template) = &mut soft_body.collider_template {
            template.active_events |= ActiveEvents::COLLISION_EVENTS;
        }
        self.record(Change::SoftBodies);
        let handle = self.physics.insert_soft_body(soft_body);
        self.record(Change::SoftTies(Some(handle)));
        Ok(handle)
    }

    pub fn insert_deformable(
        &mut self,
        collider: Collider,
        binding: SoftMeshBinding,
        parent: RigidBodyHandle,
    ) -> Result<ColliderHandle, WorldError> {
        let collider = self.admit_collider(collider)?;
        self.physics
            .insert_deformable(collider, binding, parent)
            .map_err(WorldError::SoftBinding)
    }

    pub fn soft_body_mut(&mut self, handle: SoftBodyHandle) -> Option<&mut SoftBody> {
        self.record(Change::SoftBody(handle));
        self.physics.soft_bodies.get_mut(handle)
    }

    pub fn attach_particle(
        &mut self,
        handle: SoftBodyHandle,
        particle: usize,
        body: RigidBodyHandle,
    ) -> Result<(), WorldError> {
        let soft_body = self.physics.soft_bodies.get(handle);
        let soft_body = soft_body.ok_or(WorldError::NoSuchSoftBody(handle))?;
        validate::require(
            particle < soft_body.num_particles(),
            "a particle's index",
            "below the soft body's number of particles",
        )?;
        validate::require(
            !self.existing_body(body)?.is_soft_frame(),
            "the body that a particle is attached to",
            "a rigid one, not a soft body's proxy",
        )?;
        self.record(Change::SoftBody(handle));
        let physics = &mut *self.physics;
        physics.soft_bodies[handle].attach_particle(particle, body, &physics.bodies);
        Ok(())
    }

    pub fn tears(&self) -> &[SoftBodyTearEvent] {
        &self.tears
    }

    pub fn remove_soft_body(&mut self, handle: SoftBodyHandle) -> Option<SoftBody> {
        self.physics_for_soft_edit(handle)?.remove_soft_body(handle)
    }

    pub fn cut_soft_body(
        &mut self,
        handle: SoftBodyHandle,
        blade: &[Vector; DIM],
    ) -> Option<SoftBodyTearEvent> {
        let physics = self.physics_for_soft_edit(handle)?;
        let tear = physics.cut_soft_body(handle, blade)?;
        self.record(Change::SoftTies(None));
        Some(tear)
    }

    pub fn tear_soft_body(
        &mut self,
        handle: SoftBodyHandle,
        edges: &[u32],
        cells: &[u32],
    ) -> Option<SoftBodyTearEvent> {
        let physics = self.physics_for_soft_edit(handle)?;
        let tear = physics.tear_soft_body(handle, edges, cells)?;
        self.record(Change::SoftTies(None));
        Some(tear)
    }

    pub fn add_soft_body_cluster(
        &mut self,
        handle: SoftBodyHandle,
        particles: &[u32],
    ) -> Option<u32> {
        let physics = self.physics_for_soft_edit(handle)?;
        let cluster = physics.add_soft_body_cluster(handle, particles)?;
        self.record(Change::SoftTies(Some(handle)));
        Some(cluster)
    }

    pub fn remove_soft_body_cluster(
        &mut self,
        handle: SoftBodyHandle,
        cluster: u32,
    ) -> Option<SoftClusterRemoval> {
        let physics = self.physics_for_soft_edit(handle)?;
        let removal = physics.remove_soft_body_cluster(handle, cluster)?;
        self.record(Change::SoftTies(None));
        Some(removal)
    }

    fn physics_for_soft_edit(&mut self, handle: SoftBodyHandle) -> Option<&mut PhysicsWorld> {
        self.physics.soft_bodies.get(handle)?;
        self.record(Change::SoftBody(handle));
        self.record(Change::SoftBodies);
        Some(&mut self.physics)
    }
}
