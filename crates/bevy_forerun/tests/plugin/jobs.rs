//! Jobs get a budget on each frame.

use std::sync::{Arc, Barrier};

use bevy::prelude::*;
use bevy_forerun::d2::prelude::*;

use crate::support::*;

/// Counts its ticks. With a gate, the first waits there.
#[derive(Clone, Default)]
struct Counter {
    count: u32,
    gate: Option<Arc<Barrier>>,
}

impl Simulation for Counter {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.gate.take().map(|gate| gate.wait());
        self.count += 1;
    }
}

fn counting(counter: Counter) -> impl forerun::job::Job<Output = u32> + Send + Sync {
    counter
        .fork()
        .run_as_job(100)
        .map(|prediction| prediction.unwrap().end().count)
}

fn budget() -> Budget {
    Budget::ticks(30).unwrap()
}

fn app() -> App {
    let mut app = headless_app();
    app.add_plugins(JobPlugin)
        .insert_resource(Seen::<(Entity, u32)>(Vec::new()))
        .add_observer(
            |done: On<JobDone<u32>>, mut seen: ResMut<Seen<(Entity, u32)>>| {
                seen.0.push((done.entity, done.answer));
            },
        );
    app
}

#[test]
fn a_job_does_its_budget_a_frame_and_then_reports_once() {
    let mut app = app();
    let [entity, cancelled] = [(); 2].map(|()| {
        app.world_mut()
            .spawn(RunningJob::new(counting(Counter::default()), budget()))
            .id()
    });
    app.world_mut().despawn(cancelled);
    for done in [30, 60, 90] {
        app.update();
        let job = app.world().get::<RunningJob<u32>>(entity).unwrap();
        assert_eq!(
            (job.progress().done(), job.answer()),
            (done.into(), Some(done))
        );
    }
    ticks(&mut app, 3);
    assert_eq!(seen::<(Entity, u32)>(&app), [(entity, 100)]);
    assert!(app.world().get::<RunningJob<u32>>(entity).is_none());
}

#[test]
fn an_observer_can_give_a_new_job_to_an_entity_whose_own_ends_on_that_frame() {
    let mut app = app();
    let job = || RunningJob::new(counting(Counter::default()), Budget::UNLIMITED);
    let both = [(); 2].map(|()| app.world_mut().spawn(job()).id());
    app.add_observer(
        move |_: On<JobDone<u32>>, mut has_restarted: Local<bool>, mut commands: Commands| {
            if !std::mem::replace(&mut *has_restarted, true) {
                commands.insert_batch(both.map(|entity| (entity, job())));
            }
        },
    );
    ticks(&mut app, 3);
    assert_eq!(seen::<(Entity, u32)>(&app).len(), 4);
}

#[test]
fn frames_go_on_while_a_spawned_job_is_stuck() {
    let (mut app, gate) = (app(), Arc::new(Barrier::new(2)));
    let counter = Counter {
        count: 0,
        gate: Some(Arc::clone(&gate)),
    };
    let entity = app
        .world_mut()
        .spawn(RunningJob::new(counting(counter).spawn(), budget()))
        .id();
    ticks(&mut app, 10);
    assert_eq!(seen::<(Entity, u32)>(&app), []);
    gate.wait();
    while seen::<(Entity, u32)>(&app).is_empty() {
        app.update();
    }
    assert_eq!(seen::<(Entity, u32)>(&app), [(entity, 100)]);
}

#[test]
fn a_job_with_no_plugin_is_reported() {
    headless_app()
        .world_mut()
        .spawn(RunningJob::new(counting(Counter::default()), budget()));
    assert_warned(&["JobPlugin"]);
}
