//! The options of a fork, and what a prediction holds.

use forerun::limits::MAX_HORIZON;
use forerun::{PredictError, Stop, Trajectory};

use super::*;

fn ticks_of(trajectory: &Trajectory<World>) -> Vec<u64> {
    trajectory.iter().map(|sample| sample.tick).collect()
}

/// Two sleeping boxes, and a ball that will land on the edge of one.
fn ball_over_box() -> (World, RigidBodyHandle, RigidBodyHandle) {
    let mut world = floor();
    let target = add_box(&mut world, 0.0, 0.5);
    add_box(&mut world, 30.0, 0.5);
    step(&mut world, 100);
    let ball = add_ball(&mut world, 0.7, 4.0);
    (world, ball, target)
}

#[test]
fn by_default_each_body_that_moves_is_tracked_from_the_present() {
    let (mut world, ball, target) = ball_over_box();
    let future = world.fork().run(60).unwrap();
    assert_eq!(world.tick(), 100);
    assert_eq!(
        (future.start_tick(), future.end_tick(), future.stop()),
        (100, 160, Stop::Horizon)
    );
    for body in [ball, target] {
        assert_eq!(
            ticks_of(future.trajectory(body).unwrap()),
            (100..=160).collect::<Vec<_>>()
        );
    }
    assert_eq!(
        future.trajectories().len(),
        2,
        "the floor and the far box stay still"
    );
    assert_comes_true(&future, &mut world);
}

#[test]
fn chosen_bodies_are_tracked_even_if_still_and_no_others() {
    let (world, _, target) = ball_over_box();
    let future = world
        .fork()
        .track([target, target, RigidBodyHandle::invalid()])
        .run(5)
        .unwrap();
    assert_eq!(
        future
            .trajectories()
            .iter()
            .map(Trajectory::body)
            .collect::<Vec<_>>(),
        [target]
    );
    assert_eq!(future.trajectory(target).unwrap().samples().len(), 6);
}

#[test]
fn a_stride_thins_samples_but_keeps_the_last_and_every_event() {
    let (mut world, ball, target) = ball_over_box();
    let future = world.fork().stride(25).run(60).unwrap();
    for body in [ball, target] {
        assert_eq!(
            ticks_of(future.trajectory(body).unwrap()),
            [100, 125, 150, 160]
        );
    }
    assert_comes_true(&future, &mut world);
}

#[test]
fn a_prediction_stops_on_a_condition_or_at_rest() {
    let mut world = floor();
    let body = add_box(&mut world, 0.0, 3.0);
    let low = world
        .fork()
        .until(|world| world[body].translation().y < 2.0)
        .run(600)
        .unwrap();
    let [.., before, after] = low.trajectory(body).unwrap().samples() else {
        panic!("too short")
    };
    assert_eq!(low.stop(), Stop::Condition);
    assert!(before.pose.translation.y >= 2.0 && after.pose.translation.y < 2.0);

    let rest = world.fork().until_rest().run(600).unwrap();
    assert_eq!(rest.stop(), Stop::Rest);
    step(&mut world, rest.end_tick() as u32 - 1);
    assert!(!world[body].is_sleeping() && rest.end()[body].is_sleeping());
}

#[test]
fn poses_are_interpolated_by_time_and_points_ride_on_the_body() {
    let mut world = World::new();
    world.set_gravity(Vector::ZERO).unwrap();
    let body = dynamic_at(0.0, 0.0)
        .linvel(at(3.0, 0.0))
        .angvel(spin(std::f32::consts::FRAC_PI_4));
    let (body, _) = world.insert(body, ColliderBuilder::ball(0.5)).unwrap();
    step(&mut world, 60);
    let future = world.fork().stride(10).run_seconds(2.0).unwrap();
    let trajectory = future.trajectory(body).unwrap();
    assert_eq!(future.end_tick(), 180);
    assert_eq!(trajectory.pose_at(0.0), Some(*world[body].position()));
    assert_eq!(
        trajectory.pose_at(2.0),
        Some(*future.end()[body].position())
    );
    assert!(
        trajectory
            .pose_at(0.31)
            .unwrap()
            .translation
            .distance(at(3.93, 0.0))
            < 1e-3
    );
    assert_eq!(
        [-0.1, 2.1, f32::NAN].map(|seconds| trajectory.pose_at(seconds)),
        [None; 3]
    );

    let head = trajectory.path_of(Vector::Y).nth(6).unwrap();
    assert!(head.distance(at(5.0, 0.0)) < 1e-2, "{head}");
}

/// Swaps one body for another, in the same slot, on the tenth tick.
#[derive(Clone, Serialize)]
struct Swap(RigidBodyHandle);

impl Play for Swap {
    fn play(&mut self, world: &mut World) {
        world.step();
        if world.tick() == 10 {
            world.remove_body(self.0);
            self.0 = add_ball(world, 5.0, 5.0);
        }
    }
}

#[test]
fn bodies_that_vanish_or_appear_have_trajectories_for_their_lifetimes() {
    for old in [dynamic_at(0.0, 5.0), fixed_at(0.0, 5.0)] {
        let mut world = floor();
        let old = world.insert(old, slab(0.5, 0.5)).unwrap().0;
        let mut game = Game {
            world,
            rules: Swap(old),
        };
        let future = game.fork().stride(4).run(15).unwrap();
        let [old, new] = [old, future.end().rules.0].map(|body| future.trajectory(body).unwrap());
        assert_eq!(
            (ticks_of(old), old.vanished_at()),
            (vec![0, 4, 8, 9], Some(10))
        );
        assert_eq!((ticks_of(new), new.vanished_at()), (vec![10, 12, 15], None));
        assert_eq!((old.appeared_at(), new.appeared_at()), (None, Some(10)));
        assert_comes_true(&future, &mut game);
    }
}

/// Steps only until the first event.
#[derive(Clone)]
struct PauseOnEvent;

impl Play for PauseOnEvent {
    fn play(&mut self, world: &mut World) {
        if world.events().is_empty() {
            world.step();
        }
    }
}

#[test]
fn a_paused_game_does_not_repeat_its_last_events() {
    let mut world = floor();
    add_ball(&mut world, 0.0, 1.0);
    let future = Game {
        world,
        rules: PauseOnEvent,
    }
    .fork()
    .run(90)
    .unwrap();
    let events = future.events().iter().map(|timed| timed.event);
    assert_eq!(Vec::from_iter(events), future.end().world.events());
    assert!(!future.events().is_empty());
}

#[derive(Clone)]
struct StepTwice;

impl Play for StepTwice {
    fn play(&mut self, world: &mut World) {
        step(world, 2);
    }
}

#[test]
fn a_game_that_steps_twice_in_a_tick_is_refused_rather_than_losing_events() {
    let (world, rules) = (floor(), StepTwice);
    let refusal = Game { world, rules }.fork().run(9).err();
    assert_eq!(refusal, Some(PredictError::SkippedTicks(2)));
}

#[test]
fn horizons_and_strides_out_of_range_are_refused() {
    let world = floor();
    assert_eq!(world.fork().run(0).unwrap().end_tick(), 0);
    assert_eq!(
        world.fork().run(MAX_HORIZON + 1).unwrap_err(),
        PredictError::HorizonTooLong(1_000_001)
    );
    assert_eq!(
        world.fork().stride(0).run(1).unwrap_err(),
        PredictError::ZeroStride
    );
    assert!(matches!(
        world.fork().run_seconds(1e30),
        Err(PredictError::HorizonTooLong(_))
    ));
    for seconds in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(
            world.fork().run_seconds(seconds),
            Err(PredictError::InvalidSeconds(_))
        ));
    }
}

#[test]
fn tracking_that_cannot_fit_is_refused_before_it_runs() {
    let mut world = World::new();
    let bodies: Vec<_> = (0..20)
        .map(|_| world.insert_body(fixed_at(0.0, 0.0)).unwrap())
        .collect();
    let fork = world
        .fork()
        .track(bodies)
        .policy(|_| panic!("a tick was played"));
    assert_eq!(
        fork.run(MAX_HORIZON).unwrap_err(),
        PredictError::TooManySamples
    );
}
