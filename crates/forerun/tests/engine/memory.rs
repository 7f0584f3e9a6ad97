//! Predictions and timelines take memory in proportion to what is asked of them.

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
