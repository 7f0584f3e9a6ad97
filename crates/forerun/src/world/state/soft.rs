//! Soft bodies. They fork and restore exactly, but rapier cannot save them.

use super::rapier::prelude::*;
use super::validate::{self, Checked};
use super::{Change, State, WorldError};

impl State {
    pub fn insert_soft_body(
        &mut self,
        mut soft_body: SoftBodyBuilder,
    ) -> Result<SoftBodyHandle, WorldError> {
        check_builder(&soft_body)?;
        if let Some(template) = &mut soft_body.collider_template {
            self.check_ball_with_voxels(&template.build())?;
            template.active_events |= ActiveEvents::COLLISION_EVENTS;
        }
        Ok(self.physics_for_soft_edit().insert_soft_body(soft_body))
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
        self.physics.soft_bodies.get_mut(handle)
    }

    pub fn remove_soft_body(&mut self, handle: SoftBodyHandle) -> Option<SoftBody> {
        self.physics.soft_bodies.get(handle)?;
        self.physics_for_soft_edit().remove_soft_body(handle)
    }

    pub fn cut_soft_body(
        &mut self,
        handle: SoftBodyHandle,
        blade: &[Vector; DIM],
    ) -> Option<SoftBodyTearEvent> {
        self.physics.soft_bodies.get(handle)?;
        self.physics_for_soft_edit().cut_soft_body(handle, blade)
    }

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

    pub fn add_soft_body_cluster(
        &mut self,
        handle: SoftBodyHandle,
        particles: &[u32],
    ) -> Option<u32> {
        self.physics.soft_bodies.get(handle)?;
        self.physics_for_soft_edit()
            .add_soft_body_cluster(handle, particles)
    }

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
        self.record(Change::SoftBodies);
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
