//! Predictions and timelines take memory in proportion to what is asked of them.

use forerun::{PredictError, Timeline, TimelineError};

use crate::support::d2::*;

/// Replaces its bullet on every tick.
#[derive(Clone, Default)]
struct Gun {
    world: World,
    bullet: Option<RigidBodyHandle>,
}

impl Simulation for Gun {
    type Input = ();

    fn advance(&mut self, (): &()) {
        if let Some(bullet) = self.bullet {
            self.world.remove_body(bullet);
        }
        self.bullet = self.world.insert_body(RigidBodyBuilder::dynamic()).ok();
        self.world.step();
    }
}

impl Physical for Gun {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

/// Bodies that move for ever, and never meet.
fn drifting(bodies: usize) -> World {
    let mut world = World::new();
    let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X);
    (0..bodies).for_each(|_| _ = world.insert_body(body.clone()).unwrap());
    world
}

/// The heap that the result of `make` holds.
fn bytes_held<T>(make: impl FnOnce() -> T) -> (T, i64) {
    let mut made = None;
    let heap = allocation_counter::measure(|| made = Some(make()));
    (made.unwrap(), heap.bytes_current)
}

#[test]
fn short_lived_bodies_take_little_room() {
    const TICKS: u32 = 4000;
    let (future, bytes) = bytes_held(|| Gun::default().fork().run(TICKS).unwrap());
    assert!(bytes < 600 * i64::from(TICKS), "{bytes} bytes");
    assert_eq!(future.trajectories().len(), TICKS as usize);
    for path in future.trajectories() {
        let tick = path.appeared_at().unwrap();
        assert_eq!(path.samples().len(), 1);
        assert_eq!(
            path.vanished_at(),
            (tick < TICKS.into()).then_some(tick + 1)
        );
    }
}

#[test]
fn many_bodies_take_little_room_in_a_prediction_that_stops_early() {
    const BODIES: usize = 4000;
    let world = drifting(BODIES);
    let stops_at_once = || world.fork().until(|_| true);
    let (_, untracked) = bytes_held(|| stops_at_once().track([]).run(1000));
    let (future, tracked) = bytes_held(|| stops_at_once().run(1000).unwrap());
    assert_eq!(future.trajectories().len(), BODIES);
    assert!(tracked - untracked < 600 * BODIES as i64, "{tracked} bytes");
}

#[test]
fn a_far_seek_holds_no_more_memory_than_a_near_one() {
    let seek = |tick| {
        let timeline = Timeline::new(drifting(1000), vec![(); 1500]).unwrap();
        let mut timeline = timeline.max_keyframes(0);
        assert_eq!(timeline.seek(tick).unwrap().tick(), u64::from(tick));
        timeline
    };
    let (_, near) = bytes_held(|| seek(600));
    let (_, far) = bytes_held(|| seek(1500));
    assert!(far < near + near / 10, "{near} bytes, then {far}");
}

#[test]
fn a_path_that_is_too_large_to_predict_can_be_sought_and_forgets_nothing() {
    let world = drifting(20);
    let bodies = Vec::from_iter(world.rigid_bodies().map(|(handle, _)| handle));
    let timeline = Timeline::new(world.clone(), vec![(); 1_000_000]).unwrap();
    let mut timeline = timeline.track(bodies);
    assert_same(
        timeline.seek(100).unwrap(),
        world.fork().run(100).unwrap().end(),
    );
    assert_eq!(
        timeline.predict().unwrap_err(),
        PredictError::TooManySamples
    );
    assert_eq!(timeline.simulated_ticks(), 100);
}

#[test]
fn a_seek_that_records_nothing_still_refuses_two_steps_in_a_tick() {
    #[derive(Clone, Debug)]
    struct Hasty(World);
    impl Simulation for Hasty {
        type Input = u32;
        fn advance(&mut self, &steps: &u32) {
            step(&mut self.0, steps);
        }
    }
    impl Physical for Hasty {
        type World = World;
        fn world(&self) -> &World {
            &self.0
        }
    }
    let inputs = [vec![1; 20], vec![2]].concat();
    let mut timeline = Timeline::new(Hasty(World::new()), inputs).unwrap();
    // The first refusal drops the path, so the second seek starts from a keyframe.
    for _ in 0..2 {
        let skipped = TimelineError::from(PredictError::SkippedTicks(2));
        assert_eq!(timeline.seek(21).unwrap_err(), skipped);
        assert_eq!(timeline.simulated_ticks(), 20);
    }
}
