//! Reading bevy_rapier's world in place.

use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::{Entity, Local, Query, Res, With};
use bevy_ecs::system::SystemParam;

use super::RapierCopy;
use super::bevy_rapier::prelude::{
    DefaultRapierContext, RapierConfiguration, RapierContextColliders, RapierContextJoints,
    RapierContextSimulation, RapierRigidBodySet, RigidBody as BodyComponent, SimulationMode,
    TimestepMode,
};
use super::physics::prelude::{
    Collider, IntegrationParameters, RigidBody, RigidBodyHandle, World, WorldError,
};
use super::physics::{BorrowedWorld, Probe, RapierSets};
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
/// are exact under `TimestepMode::Fixed`, while no system, hook or controller acts unannounced; a
/// [`DriftCheck`](super::DriftCheck) finds one that does. Where a method gives `None` for a mistake,
/// it logs a warning, once.
#[derive(SystemParam)]
pub struct RapierPreview<'w, 's> {
    context: Query<'w, 's, Context, With<DefaultRapierContext>>,
    bodies: Query<'w, 's, (), With<BodyComponent>>,
    mode: Option<Res<'w, TimestepMode>>,
    warnings: Local<'s, Warnings>,
}

#[derive(Debug, Default)]
pub struct Warnings {
    no_context: Warning,
    no_dynamics: Warning,
    varying_timestep: Warning,
    no_body: Warning,
    refused: Warning,
}

struct Timestep {
    seconds: f32,
    steps: u32,
    is_fixed: bool,
}

impl RapierPreview<'_, '_> {
    /// Asks what a dynamic body would do if it were spawned now. Nothing is copied.
    pub fn probe(
        &self,
        body: impl Into<RigidBody>,
        collider: impl Into<Collider>,
    ) -> Option<Probe<'_>> {
        Some(self.borrow()?.probe(body, collider))
    }

    /// Asks what the body of `entity` would do after `launch`, which is given a copy of it.
    pub fn probe_launch<'a>(
        &'a self,
        entity: Entity,
        launch: impl FnOnce(&mut RigidBody) + 'a,
    ) -> Option<Probe<'a>> {
        Some(self.borrow()?.probe_launch(self.body(entity)?, launch))
    }

    /// Copies and checks the whole world, to predict every body. `forces` is called before each
    /// predicted tick, to do what the game's systems do. The game's physics hooks are not called.
    pub fn copy(&self, forces: impl Fn(&mut World) + Send + Sync + 'static) -> Option<RapierCopy> {
        let (sets, timestep) = self.sets()?;
        // Its own `dt` is that of the last frame, which may be zero.
        let integration_parameters = &IntegrationParameters {
            dt: timestep.seconds,
            ..*sets.integration_parameters
        };
        let mut world = self.accept(World::copy_from_rapier(RapierSets {
            integration_parameters,
            ..sets
        }))?;
        self.accept(world.set_timestep(timestep.seconds, timestep.steps))?;
        let forces = Arc::new(forces);
        Some(RapierCopy { world, forces })
    }

    /// The handle of an entity's body. A new entity has none until the next step.
    pub fn body(&self, entity: Entity) -> Option<RigidBodyHandle> {
        if !self.bodies.contains(entity) {
            self.warnings.no_body.give(format_args!(
                "{entity} cannot be predicted: it is gone, or has no `RigidBody`"
            ));
            return None;
        }
        let (_, _, bodies, ..) = self.context.single().ok()?;
        bodies.entity2body().get(&entity).copied()
    }

    /// The entity of a body, such as one that a flight hits.
    pub fn entity(&self, body: RigidBodyHandle) -> Option<Entity> {
        let (_, _, bodies, ..) = self.context.single().ok()?;
        // `rigid_body_entity` panics on a body that the game put straight into the set.
        Entity::try_from_bits(bodies.bodies.get(body)?.user_data as u64)
    }

    fn borrow(&self) -> Option<BorrowedWorld<'_>> {
        let (sets, timestep) = self.sets()?;
        let world = self.accept(BorrowedWorld::new(sets, timestep.seconds, timestep.steps))?;
        Some(if timestep.is_fixed {
            world
        } else {
            world.with_varying_ticks()
        })
    }

    fn sets(&self) -> Option<(RapierSets<'_>, Timestep)> {
        let (Ok((configuration, simulation, bodies, colliders, joints)), Some(mode)) =
            (self.context.single(), &self.mode)
        else {
            self.warnings.no_context.give(format_args!(
                "there is nothing to predict: add `RapierPhysicsPlugin`, with one `DefaultRapierContext`"
            ));
            return None;
        };
        if configuration.simulation_mode != SimulationMode::Full {
            self.warnings.no_dynamics.give(format_args!(
                "there is nothing to predict: bodies move only under `SimulationMode::Full`"
            ));
            return None;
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
        Some((sets, self.timestep(**mode)))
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
            self.warnings.varying_timestep.give(format_args!(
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

    fn accept<T>(&self, result: Result<T, WorldError>) -> Option<T> {
        let warn = |error: &WorldError| {
            (self.warnings.refused).give(format_args!(
                "bevy_rapier's world cannot be predicted: {error}"
            ));
        };
        result.inspect_err(warn).ok()
    }
}

impl fmt::Debug for RapierPreview<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("RapierPreview")
            .finish_non_exhaustive()
    }
}
