use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use forerun::d2::prelude::*;
use forerun::design::Odds;
use forerun::search::SearchError;
use forerun::{Batch, Fork, PredictError, Prediction, Rng};

use crate::support::jobs::assert_any_split_gives;
use crate::support::seeds::seeds;
use crate::support::threads::on_threads;

type Predicted = Result<Prediction<World>, PredictError>;

/// A ball that floats at x = 5.
fn floating() -> (World, RigidBodyHandle) {
    let mut world = World::new();
    let body = RigidBodyBuilder::dynamic()
        .translation(Vector::X * 5.0)
        .gravity_scale(0.0);
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.5)).unwrap();
    (world, ball)
}

fn odds(
    world: &World,
    runs: u32,
    predict: impl Fn(Fork<World>, &mut Rng) -> Predicted + Sync,
) -> Odds<World> {
    Batch::new(world).odds(runs, 3, predict, |_| true).unwrap()
}

#[test]
fn a_noisy_throw_spreads_in_proportion_to_time() {
    let (world, ball) = floating();
    let throw = |mut fork: Fork<World>, rng: &mut Rng| {
        fork[ball].set_linvel(Vector::new(6.0, 2.0 * rng.normal()), true);
        fork.stride(7).run(30)
    };
    let ends_high = |future: &Prediction<World>| future.end()[ball].translation().y > 1.0;
    let odds = Batch::new(&world).odds(600, 1, throw, ends_high).unwrap();
    assert!(
        odds.chance().interval().contains(&0.1587),
        "{}",
        odds.chance()
    );

    let scatters = odds.spread(ball).unwrap().scatters();
    assert_eq!(scatters.len(), 31);
    for (tick, scatter) in (0..).zip(scatters) {
        let seconds = tick as f32 / 60.0;
        assert_eq!((scatter.tick, scatter.runs), (tick, 600));
        assert!((scatter.mean[0] - 5.0 - 6.0 * seconds).abs() < 1e-3);
        assert_eq!(scatter.deviation_along(Vector::X), 0.0);
        assert!((scatter.radius() - 2.0 * seconds).abs() <= 0.2 * seconds);
    }
}

#[test]
fn spreads_match_a_plain_loop_when_runs_end_early_or_leave_the_body_alone() {
    let (world, ball) = floating();
    let throw = |mut fork: Fork<World>, rng: &mut Rng| {
        if rng.chance(0.7) {
            let speed = rng.range(1.0..9.0);
            fork[ball].set_linvel(Vector::new(speed, rng.normal() - speed), true);
        }
        fork.run(rng.below(12) as u32)
    };
    let found = on_threads(3, || odds(&world, 100, throw));
    assert_eq!(found, on_threads(1, || odds(&world, 100, throw)));

    let futures = Vec::from_iter(
        (0..100).map(|run| throw(world.fork(), &mut Rng::for_sample(3, run)).unwrap()),
    );
    let scatters = found.spread(ball).unwrap().scatters();
    assert_eq!(scatters.len(), 12);
    for scatter in scatters {
        let positions = futures.iter().map(|future| {
            let sample = future
                .trajectory(ball)
                .and_then(|path| path.at_tick(scatter.tick));
            sample.map_or(future.end()[ball].translation(), |sample| {
                sample.pose.translation
            })
        });
        let mean = positions.clone().sum::<Vector>() / 100.0;
        let covariance = positions
            .map(|at| (at - mean).element_product())
            .sum::<f32>()
            / 100.0;
        assert!(mean.distance(scatter.mean) < 1e-4 && scatter.runs == 100);
        assert!((covariance - scatter.covariance[0][1]).abs() < 1e-5);
    }
}

/// Removes its ball on a tick that the world's generator picks.
#[derive(Clone)]
struct Fuse(World, RigidBodyHandle);

impl Simulation for Fuse {
    type Input = ();

    fn advance(&mut self, (): &()) {
        if self.0.rng_mut().chance(0.5) {
            self.0.remove_body(self.1);
        }
        self.0.step();
    }
}

impl Physical for Fuse {
    type World = World;

    fn world(&self) -> &World {
        &self.0
    }
}

#[test]
fn reseeded_forks_differ_and_a_removed_body_stops_counting() {
    let (world, ball) = floating();
    let reseeded = |mut fork: Fork<Fuse>, rng: &mut Rng| {
        *fork.0.rng_mut() = rng.clone();
        fork.track([ball]).run(2)
    };
    let survives = |future: &Prediction<Fuse>| future.end().0.body(ball).is_some();
    let odds = Batch::new(&Fuse(world, ball))
        .odds(400, 0, reseeded, survives)
        .unwrap();
    let scatters = odds.spreads()[0].scatters();
    assert!(odds.chance().interval().contains(&0.25));
    assert_eq!(
        (scatters[0].runs, scatters[2].runs),
        (400, odds.chance().successes())
    );
}

#[test]
fn spreads_work_in_three_dimensions() {
    use forerun::d3::prelude::*;
    let mut world = World::new();
    let (ball, _) = world
        .insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5))
        .unwrap();
    let throw = |mut fork: Fork<World>, rng: &mut Rng| {
        fork[ball].set_linvel(Vector::Z * 6.0 * rng.normal(), true);
        fork.run(10)
    };
    let odds = Batch::new(&world).odds(200, 0, throw, |_| true).unwrap();
    let last = odds.spread(ball).unwrap().scatters()[10];
    assert!((last.deviation_along(Vector::Z) - 1.0).abs() < 0.15 && last.mean[1] < 0.0);
}

#[test]
fn progress_counts_every_run_and_a_refused_run_is_reported() {
    let ((world, _), done) = (floating(), AtomicUsize::new(0));
    let batch = Batch::new(&world)
        .on_progress(|count| assert_eq!(done.swap(count, Ordering::Relaxed) + 1, count));
    batch.odds(150, 0, |fork, _| fork.run(1), |_| true).unwrap();
    assert_eq!(done.load(Ordering::Relaxed), 150);

    let refused = Batch::new(&world).odds(5, 0, |fork, _| fork.stride(0).run(1), |_| true);
    assert_eq!(refused, Err(PredictError::ZeroStride.into()));
}

#[test]
fn too_many_bodies_times_ticks_are_refused() {
    let mut world = World::new();
    let posts =
        Vec::from_iter((0..2000).map(|_| world.insert_body(RigidBodyBuilder::fixed()).unwrap()));
    let predict = |fork: Fork<World>, _: &mut Rng| fork.track(posts.clone()).stride(1000).run(1000);
    assert_eq!(
        Batch::new(&world).odds(1, 0, predict, |_| true),
        Err(SearchError::TooManyScatters)
    );
}

#[test]
fn odds_that_will_be_refused_start_no_more_runs() {
    let mut world = World::new();
    let posts =
        Vec::from_iter((0..2000).map(|_| world.insert_body(RigidBodyBuilder::fixed()).unwrap()));
    for (stride, error) in [
        (1000, SearchError::TooManyScatters),
        (0, PredictError::ZeroStride.into()),
    ] {
        let started = AtomicUsize::new(0);
        let predict = |fork: Fork<World>, _: &mut Rng| {
            started.fetch_add(1, Ordering::Relaxed);
            fork.track(posts.clone()).stride(stride).run(1000)
        };
        let odds = on_threads(2, || Batch::new(&world).odds(100, 0, predict, |_| true));
        assert_eq!(odds.unwrap_err(), error);
        assert!(started.into_inner() <= 2);
    }
}

#[test]
fn any_split_of_the_budget_gives_the_same_odds_or_the_same_error() {
    let (world, ball) = floating();
    for seed in seeds(8) {
        let rng = &mut Rng::new(seed);
        let (runs, failures) = (1 + rng.below(150) as u32, [0.0, 0.02][seed as usize % 2]);
        let throw = |mut fork: Fork<World>, rng: &mut Rng| {
            fork[ball].set_linvel(Vector::new(rng.normal(), rng.normal()), true);
            let stride = if rng.chance(failures) { 0 } else { 3 };
            fork.stride(stride).run_as_job(rng.below(12) as u32)
        };
        let ends_high = |future: &Prediction<World>| future.end()[ball].translation().y > 0.0;
        let batch = Batch::new(&world);
        let blocking = batch.odds(runs, seed, |fork, rng| throw(fork, rng).finish(), ends_high);
        let job = batch.odds_as_job(runs, seed, throw, ends_high).unwrap();
        assert_any_split_gives(rng, job, &blocking);
    }
}

#[test]
fn odds_go_on_in_parallel_after_one_slow_run_has_held_up_the_rest() {
    let ((world, _), started) = (floating(), AtomicUsize::new(0));
    let wait_for = |runs: usize| {
        let began = Instant::now();
        while started.load(Ordering::Relaxed) < runs {
            assert!(began.elapsed().as_secs() < 30, "no other thread is at work");
            thread::sleep(Duration::from_millis(5));
        }
    };
    let predict = |fork: Fork<World>, _: &mut Rng| {
        match started.fetch_add(1, Ordering::Relaxed) {
            0 => wait_for(64),
            100 => wait_for(102),
            _ => {}
        }
        fork.run(1)
    };
    assert_eq!(
        on_threads(2, || odds(&world, 150, predict)).chance().runs(),
        150
    );
}

#[test]
fn odds_can_be_cancelled() {
    let ((world, _), stop) = (floating(), AtomicBool::new(false));
    let predict = |fork: Fork<World>, _: &mut Rng| {
        stop.store(true, Ordering::Relaxed);
        fork.run(1)
    };
    let batch = Batch::new(&world).cancel_on(&stop);
    let odds = on_threads(2, || batch.odds(100, 0, predict, |_| true));
    assert_eq!(odds, Err(SearchError::Cancelled));
}
