//! Comparing a preview with what then happens.

use std::collections::VecDeque;

use bevy_app::prelude::*;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::world::DeferredWorld;
use forerun::{Sample, Trajectory};

use super::bevy_rapier::prelude::{
    PhysicsSet, RapierConfiguration, RapierContextEntityLink, RapierRigidBodyHandle,
    RapierRigidBodySet,
};
use super::physics::prelude::Pose;
use super::physics::{self, Flight};

/// Runs each [`DriftCheck`].
#[derive(Clone, Debug)]
pub struct DriftCheckPlugin(InternedScheduleLabel);

impl DriftCheckPlugin {
    /// `schedule` is the one that bevy_rapier steps in: `FixedUpdate` after `in_fixed_schedule()`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self(schedule.intern())
    }
}

impl Plugin for DriftCheckPlugin {
    fn build(&self, app: &mut App) {
        // In the set, so that a run condition which pauses the physics pauses this too.
        let compare = compare
            .in_set(PhysicsSet::Writeback)
            .after(PhysicsSet::StepSimulation);
        app.add_message::<Drift>().add_systems(self.0, compare);
    }
}

/// Compares its entity's body with a preview after each step. Insert it in the system that launches
/// the body, before the next physics step.
///
/// At the first difference it logs a warning that names the entity, and sends a [`Drift`]. It is
/// removed then, or when the preview ends.
#[derive(Component, Clone, Debug)]
#[component(on_add = warn_if_never_run)]
pub struct DriftCheck {
    /// Those still to come, each with its number of ticks since the preview.
    poses: VecDeque<(u64, Pose)>,
    ticks: u32,
}

impl DriftCheck {
    /// Checks the exact part of a probe's flight.
    #[must_use]
    pub fn of_flight(flight: &Flight) -> Self {
        Self::of(&flight.trajectory().samples()[..=flight.exact_ticks() as usize])
    }

    /// Checks a body's trajectory in the prediction of a [`RapierCopy`](super::RapierCopy), on the
    /// ticks that it has a sample for.
    #[must_use]
    pub fn of_trajectory(trajectory: &Trajectory<physics::World>) -> Self {
        Self::of(trajectory.samples())
    }

    fn of(samples: &[Sample<physics::World>]) -> Self {
        let poses = samples[1..]
            .iter()
            .map(|sample| (sample.tick - samples[0].tick, sample.pose))
            .collect();
        Self { poses, ticks: 0 }
    }
}

/// A body has left its preview.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drift {
    /// The body's entity.
    pub entity: Entity,
    /// On which tick after the preview, counting from 1.
    pub ticks_ahead: u32,
    /// How far it was from its predicted position. Zero if only its rotation differs.
    pub distance: f32,
}

fn warn_if_never_run(world: DeferredWorld, context: HookContext) {
    if !world.contains_resource::<Messages<Drift>>() {
        let entity = context.entity;
        log::warn!("the `DriftCheck` of {entity} will never run: add `DriftCheckPlugin`");
    }
}

fn compare(
    mut checks: Query<(Entity, Option<&Name>, &mut DriftCheck)>,
    links: Query<(&RapierRigidBodyHandle, &RapierContextEntityLink)>,
    contexts: Query<(&RapierRigidBodySet, &RapierConfiguration)>,
    mut drifts: MessageWriter<Drift>,
    mut commands: Commands,
) {
    let body_of = |entity| {
        let (handle, link) = links.get(entity).ok()?;
        let (set, configuration) = contexts.get(link.0).ok()?;
        Some((
            *set.bodies.get(handle.0)?.position(),
            configuration.physics_pipeline_active,
        ))
    };
    for (entity, name, mut check) in &mut checks {
        let label = || name.map_or(entity.to_string(), |name| format!("{name} ({entity})"));
        match (body_of(entity), check.poses.front().copied()) {
            (Some((_, false)), _) => continue,
            (Some(_), Some((due, _))) if due > u64::from(check.ticks) + 1 => {
                check.ticks += 1;
                continue;
            }
            (Some((real, _)), Some((_, predicted))) if real == predicted => {
                check.poses.pop_front();
                check.ticks += 1;
                continue;
            }
            (Some((real, _)), Some((_, predicted))) => {
                let (tick, distance) = (
                    check.ticks + 1,
                    real.translation.distance(predicted.translation),
                );
                log::warn!(
                    "{} left its preview on tick {tick}, by {distance}: a system, hook, controller or \
                     other body acted on it, and the preview did not know",
                    label()
                );
                drifts.write(Drift {
                    entity,
                    ticks_ahead: tick,
                    distance,
                });
            }
            (None, _) => log::warn!("{} has a `DriftCheck` but no body", label()),
            (_, None) => {}
        }
        commands.entity(entity).try_remove::<DriftCheck>();
    }
}
