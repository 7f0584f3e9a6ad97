//! Reading bevy_rapier's world in place.

use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::{Entity, Local, Query, Res, With};
use bevy_ecs::system::SystemParam;
use bevy_transform::components::{GlobalTransform, Transform};

use super::bevy_rapier::prelude::{
    DefaultRapierContext, RapierConfiguration, RapierContextColliders, RapierContextJoints,
    RapierContextSimulation, RapierRigidBodySet, RigidBody as BodyComponent, SimulationMode,
    TimestepMode,
};
use super::physics::prelude::{Collider, IntegrationParameters, RigidBody, RigidBodyHandle, World};
use super::physics::{BorrowedWorld, Doubt, Probe, RapierSets};
use super::{RapierCopy, RapierError, fits_one_transform, placed, pose_of};
use crate::warning::Warning;

type Context = (
    &'static RapierConfiguration,
    &'static RapierContextSimulation,
    &'static RapierRigidBodySet,
    &'static RapierContextColliders,
    &'static RapierContextJoints,
);

/// A system parameter that predicts bevy_rapier's default context. It needs no plugin.
///
/// It sees the world as the last step left it, and not components that were changed since. Results
/// are exact under `TimestepMode::Fixed`, if the prediction is given every force and hook that your
/// game applies. A [`DriftCheck`](super::DriftCheck) finds one that is missing. Under any other
/// mode they are estimates, and a warning is logged once.
#[derive(SystemParam)]
pub struct RapierPredictor<'w, 's> {
    context: Query<'w, 's, Context, With<DefaultRapierContext>>,
    bodies: Query<'w, 's, (), With<BodyComponent>>,
    mode: Option<Res<'w, TimestepMode>>,
    varying_timestep: Local<'s, Warning>,
}

struct Timestep {
    seconds: f32,
    steps: u32,
    is_fixed: bool,
}

impl RapierPredictor<'_, '_> {
    /// Asks what a dynamic body would do if it were spawned now. Nothing is copied. `body` and
    /// `collider` are rapier's types, such as `RigidBodyBuilder`, not bevy_rapier's components.
    ///
    /// In 2D the flight of a body that starts rotated is an estimate. [`probe_at`](Self::probe_at)
    /// makes it exact.
    ///
    /// # Errors
    /// If there is no world that moves its bodies, or its timestep is unusable.
    pub fn probe(
        &self,
        body: impl Into<RigidBody>,
        collider: impl Into<Collider>,
    ) -> Result<Probe<'_>, RapierError> {
        let body: RigidBody = body.into();
        let mut world = self.borrow()?;
        if !fits_one_transform(body.position()) {
            world = world.with_doubt(Doubt::UnknownTransform);
        }
        let transform = placed(Transform::IDENTITY, body.position());
        Ok(world.probe(as_spawned(body, transform), collider))
    }

    /// As [`probe`](Self::probe), for an entity that would be spawned with `transform` and no parent.
    /// That replaces the pose of `body`. Its scale is not applied to `collider`.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe).
    pub fn probe_at(
        &self,
        transform: Transform,
        body: impl Into<RigidBody>,
        collider: impl Into<Collider>,
    ) -> Result<Probe<'_>, RapierError> {
        Ok(self
            .borrow()?
            .probe(as_spawned(body.into(), transform), collider))
    }

    /// Asks what the body of `entity` would do after `launch`, which is given a copy of it.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe) and [`body`](Self::body).
    pub fn probe_launch<'a>(
        &'a self,
        entity: Entity,
        launch: impl FnOnce(&mut RigidBody) + 'a,
    ) -> Result<Probe<'a>, RapierError> {
        Ok(self.borrow()?.probe_launch(self.body(entity)?, launch))
    }

    /// Copies and checks the whole world, to predict every body. `forces` is called before each
    /// predicted tick, to do what the game's systems do. The game's physics hooks are not called.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe), or if the timestep is not fixed, or the world holds a value that
    /// forerun refuses.
    pub fn copy(
        &self,
        forces: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Result<RapierCopy, RapierError> {
        let (sets, timestep) = self.sets()?;
        if !timestep.is_fixed {
            return Err(RapierError::VaryingTimestep);
        }
        // Its own `dt` is that of the last frame, which may be zero.
        let integration_parameters = &IntegrationParameters {
            dt: timestep.seconds,
            ..*sets.integration_parameters
        };
        let mut world = World::copy_from_rapier(RapierSets {
            integration_parameters,
            ..sets
        })?;
        world.set_timestep(timestep.seconds, timestep.steps)?;
        let forces = Arc::new(forces);
        Ok(RapierCopy { world, forces })
    }

    /// The handle of an entity's body.
    ///
    /// # Errors
    /// If the entity has no `RigidBody`, or no step has run since it got one.
    pub fn body(&self, entity: Entity) -> Result<RigidBodyHandle, RapierError> {
        if !self.bodies.contains(entity) {
            return Err(RapierError::NoBody(entity));
        }
        let (_, _, bodies, ..) = self.context.single().or(Err(RapierError::NoContext))?;
        bodies
            .entity2body()
            .get(&entity)
            .copied()
            .ok_or(RapierError::NotSteppedYet(entity))
    }

    /// The entity of a body, such as one that a flight hits.
    pub fn entity(&self, body: RigidBodyHandle) -> Option<Entity> {
        let (_, _, bodies, ..) = self.context.single().ok()?;
        // `rigid_body_entity` panics on a body that the game put straight into the set.
        Entity::try_from_bits(bodies.bodies.get(body)?.user_data as u64)
    }

    fn borrow(&self) -> Result<BorrowedWorld<'_>, RapierError> {
        let (sets, timestep) = self.sets()?;
        let world = BorrowedWorld::new(sets, timestep.seconds, timestep.steps)?;
        Ok(if timestep.is_fixed {
            world
        } else {
            world.with_varying_ticks()
        })
    }

    fn sets(&self) -> Result<(RapierSets<'_>, Timestep), RapierError> {
        let (Ok((configuration, simulation, bodies, colliders, joints)), Some(mode)) =
            (self.context.single(), &self.mode)
        else {
            return Err(RapierError::NoContext);
        };
        if configuration.simulation_mode != SimulationMode::Full {
            return Err(RapierError::NoDynamics);
        }
        let sets = RapierSets {
            gravity: configuration.gravity,
            integration_parameters: &simulation.integration_parameters,
            islands: &simulation.islands,
            broad_phase: &simulation.broad_phase,
            narrow_phase: &simulation.narrow_phase,
            bodies: &bodies.bodies,
            colliders: &colliders.colliders,
            impulse_joints: &joints.impulse_joints,
            multibody_joints: &joints.multibody_joints,
            soft_bodies: &bodies.soft_bodies,
        };
        Ok((sets, self.timestep(**mode)))
    }

    fn timestep(&self, mode: TimestepMode) -> Timestep {
        let (seconds, steps, is_fixed) = match mode {
            TimestepMode::Fixed { dt, substeps } => (dt, substeps, true),
            TimestepMode::Variable {
                max_dt: dt,
                substeps,
                ..
            }
            | TimestepMode::Interpolated { dt, substeps, .. } => (dt, substeps, false),
        };
        if !is_fixed {
            self.varying_timestep.give(format_args!(
                "previews are only estimates under {mode:?}: insert `TimestepMode::Fixed`, and add \
                 `RapierPhysicsPlugin` with `in_fixed_schedule()`"
            ));
        }
        let steps = steps.try_into().unwrap_or(u32::MAX);
        Timestep {
            seconds,
            steps,
            is_fixed,
        }
    }
}

/// bevy_rapier reads a new body's pose from the matrix of its `GlobalTransform`, which changes the
/// last bits of a rotation.
fn as_spawned(mut body: RigidBody, transform: Transform) -> RigidBody {
    let read_back = GlobalTransform::from(transform).compute_transform();
    body.set_position(pose_of(&read_back), false);
    body
}

impl fmt::Debug for RapierPredictor<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("RapierPredictor")
            .finish_non_exhaustive()
    }
}
