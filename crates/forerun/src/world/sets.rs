//! Rapier's sets, borrowed together.

use std::fmt;

use super::rapier::prelude::*;

/// The loose sets of a rapier game, borrowed for
/// [`World::copy_from_rapier`](super::World::copy_from_rapier). A `&PhysicsWorld` converts to this.
///
/// Give all that you pass to `PhysicsPipeline::step`. The islands and both phases hold contacts and
/// sleep, so new ones will do only for sets that have never been stepped.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the fields are those of `PhysicsWorld`")]
pub struct RapierSets<'a> {
    pub gravity: Vector,
    pub integration_parameters: &'a IntegrationParameters,
    pub islands: &'a IslandManager,
    pub broad_phase: &'a BroadPhaseBvh,
    pub narrow_phase: &'a NarrowPhase,
    pub bodies: &'a RigidBodySet,
    pub colliders: &'a ColliderSet,
    pub impulse_joints: &'a ImpulseJointSet,
    pub multibody_joints: &'a MultibodyJointSet,
    pub soft_bodies: &'a SoftBodySet,
}

// Some of rapier's sets have no `Debug`.
impl fmt::Debug for RapierSets<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("RapierSets")
            .field("bodies", &self.bodies.len())
            .field("colliders", &self.colliders.len())
            .finish_non_exhaustive()
    }
}

/// The sets that a robot's controls take, from [`World::sets_mut`](super::World::sets_mut).
#[derive(Debug)]
#[non_exhaustive]
pub struct RapierSetsMut<'a> {
    /// Every body.
    pub bodies: &'a mut RigidBodySet,
    /// Every impulse joint.
    pub impulse_joints: &'a mut ImpulseJointSet,
    /// Every multibody.
    pub multibody_joints: &'a mut MultibodyJointSet,
}

impl<'a> From<&'a PhysicsWorld> for RapierSets<'a> {
    fn from(physics: &'a PhysicsWorld) -> Self {
        Self {
            gravity: physics.gravity,
            integration_parameters: &physics.integration_parameters,
            islands: &physics.islands,
            broad_phase: &physics.broad_phase,
            narrow_phase: &physics.narrow_phase,
            bodies: &physics.bodies,
            colliders: &physics.colliders,
            impulse_joints: &physics.impulse_joints,
            multibody_joints: &physics.multibody_joints,
            soft_bodies: &physics.soft_bodies,
        }
    }
}

impl RapierSets<'_> {
    pub(super) fn to_physics(self) -> PhysicsWorld {
        self.to_physics_with(
            self.bodies.clone(),
            self.broad_phase.clone(),
            self.narrow_phase.clone(),
        )
    }

    /// The same, given copies of three of the sets.
    pub(super) fn to_physics_with(
        self,
        bodies: RigidBodySet,
        broad_phase: BroadPhaseBvh,
        narrow_phase: NarrowPhase,
    ) -> PhysicsWorld {
        PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: *self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase,
            narrow_phase,
            bodies,
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            multibody_joints: self.multibody_joints.clone(),
            soft_bodies: self.soft_bodies.clone(),
            // Documented as scratch space, these cache joint constraints and CCD targets. Kept
            // across a restore they would replay a future that did not happen, so `clone_from`
            // must not reuse them either.
            physics_pipeline: PhysicsPipeline::new(),
            collision_pipeline: CollisionPipeline::new(),
            ccd_solver: CCDSolver::new(),
        }
    }
}
