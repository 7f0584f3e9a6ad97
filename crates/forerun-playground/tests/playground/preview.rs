//! Predictions that do not fit one frame.

use std::time::Duration;

use forerun::d2::prelude::*;
use forerun_playground::shell::Preview;

const HORIZON: u32 = 20;

/// A ball that the input pushes, and whose every tick takes a millisecond.
#[derive(Clone)]
struct Slow {
    world: World,
    ball: RigidBodyHandle,
}

impl Slow {
    fn new() -> Self {
        let mut world = World::new();
        let body = RigidBodyBuilder::dynamic();
        let (ball, _) = world.insert(body, ColliderBuilder::ball(0.5)).unwrap();
        Self { world, ball }
    }
}

impl Simulation for Slow {
    type Input = i16;

    fn advance(&mut self, push: &i16) {
        std::thread::sleep(Duration::from_millis(1));
        self.world[self.ball].apply_impulse(Vector::X * f32::from(*push), true);
        self.world.step();
    }
}

impl Physical for Slow {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

#[test]
fn forecasts_keep_coming_and_equal_plain_forks_while_the_input_changes_on_every_frame() {
    let mut game = Slow::new();
    let mut preview = Preview::new(&game, |_| false);
    let (mut history, mut starts) = (Vec::new(), Vec::new());
    for push in 0..40 {
        history.push(game.clone());
        preview.update(&game, push, Some(HORIZON));
        assert!(
            preview.current().is_none(),
            "no frame waits for a whole forecast"
        );
        if let Some(future) = preview.future()
            && starts.last() != Some(&future.start_tick())
        {
            let start = future.start_tick();
            let plain = history[start as usize]
                .fork()
                .hold(start as i16)
                .run(HORIZON);
            assert_eq!(future.trajectories(), plain.unwrap().trajectories());
            starts.push(start);
        }
        game.advance(&push);
        preview.played(&push);
    }
    assert!(starts.len() >= 3, "{starts:?}");
}

#[test]
fn a_jump_in_time_hides_the_old_future_until_the_new_one_is_whole() {
    let mut game = Slow::new();
    let mut preview = Preview::new(&game, |_| false);
    (0..HORIZON).for_each(|_| preview.update(&game, 1, Some(HORIZON)));
    assert_eq!(preview.current().unwrap().start_tick(), 0);

    game.advance(&5);
    preview.forget();
    preview.update(&game, 1, Some(HORIZON));
    assert!(preview.future().is_none());
    (0..HORIZON).for_each(|_| preview.update(&game, 1, Some(HORIZON)));
    assert_eq!(preview.current().unwrap().start_tick(), 1);
}
