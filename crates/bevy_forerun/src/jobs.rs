//! Long work, a little on each frame.

use std::any::TypeId;
use std::fmt;

use bevy_app::prelude::*;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use forerun::job::{Budget, Job, Progress};

use crate::systems::ForerunSystems;

/// Works on each [`RunningJob`]. `ForerunPlugin` adds it, so add it yourself only without that.
#[derive(Clone, Copy, Debug, Default)]
pub struct JobPlugin;

impl Plugin for JobPlugin {
    fn build(&self, app: &mut App) {
        let after_ticks = RunFixedMainLoopSystems::AfterFixedMainLoop;
        app.init_resource::<Workers>()
            .configure_sets(
                RunFixedMainLoop,
                ForerunSystems::Predict.in_set(after_ticks),
            )
            .add_systems(
                RunFixedMainLoop,
                work_on_all.in_set(ForerunSystems::Predict),
            );
    }
}

/// A [`Job`] that gets its budget on every frame. When it is done the component is removed, and
/// [`JobDone`] is triggered on its entity. To cancel it, remove or replace the component.
///
/// For work on other threads, give it `job.spawn()`. A frame then only asks how far that has come.
#[derive(Component)]
#[component(on_add = enlist::<T>)]
pub struct RunningJob<T: Send + Sync + 'static> {
    job: Box<dyn Job<Output = T> + Send + Sync>,
    budget: Budget,
}

impl<T: Send + Sync + 'static> RunningJob<T> {
    /// `budget` is for each frame.
    pub fn new(job: impl Job<Output = T> + Send + Sync + 'static, budget: Budget) -> Self {
        let job = Box::new(job);
        Self { job, budget }
    }

    /// How far it has come.
    #[must_use]
    pub fn progress(&self) -> Progress {
        self.job.progress()
    }

    /// A copy of the best answer so far, if there is one yet.
    #[must_use]
    pub fn answer(&self) -> Option<T> {
        self.job.answer()
    }
}

impl<T: Send + Sync + 'static> fmt::Debug for RunningJob<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("RunningJob")
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}

/// The end of a [`RunningJob`], for an observer.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct JobDone<T: Send + Sync + 'static> {
    /// The entity that had the job.
    pub entity: Entity,
    /// Its final answer.
    pub answer: T,
}

/// A function for each type of answer that has been seen, so that none needs registering.
#[derive(Resource, Default)]
struct Workers(Vec<(TypeId, Worker)>);

type Worker = fn(&mut World);

fn enlist<T: Send + Sync + 'static>(mut world: DeferredWorld, context: HookContext) {
    let Some(mut workers) = world.get_resource_mut::<Workers>() else {
        let entity = context.entity;
        return log::warn!("the `RunningJob` of {entity} will never run: add `JobPlugin`");
    };
    let answer = TypeId::of::<T>();
    if workers.0.iter().all(|(known, _)| *known != answer) {
        workers.0.push((answer, |world| {
            world
                .run_system_cached(work::<T>)
                .expect("its parameters are always valid");
        }));
    }
}

fn work_on_all(world: &mut World) {
    for (_, worker) in world.resource::<Workers>().0.clone() {
        worker(world);
    }
}

fn work<T: Send + Sync + 'static>(
    mut jobs: Query<(Entity, &mut RunningJob<T>)>,
    mut commands: Commands,
) {
    let mut done = Vec::new();
    for (entity, mut running) in &mut jobs {
        let budget = running.budget;
        if running.job.work(budget).is_done()
            && let Some(answer) = running.answer()
        {
            commands.entity(entity).try_remove::<RunningJob<T>>();
            done.push(JobDone { entity, answer });
        }
    }
    // After every removal, so that an observer can start the next job on any entity.
    done.into_iter().for_each(|done| commands.trigger(done));
}
