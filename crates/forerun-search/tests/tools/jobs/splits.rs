//! Any split of the budget gives the blocking call's result, bit for bit.

use std::collections::VecDeque;

use forerun::design::{StrategyFinder, StrategyMap, StrategyMapper, WinningRun};
use forerun::job::Job;
use forerun::prelude::*;
use forerun::search::{Planner, Task};
use forerun::{Batch, Fork, Heatmap, Rng, Sampler};

use super::{Cart, roll};
use crate::support::jobs::assert_any_split_gives;
use crate::support::seeds::seeds;

/// Two bands that score 1 or more, of which one has a thin jackpot at its side, and a strip of NaN.
fn landscape([x, y]: [f32; 2]) -> impl Job<Output = f32> {
    roll(Cart::default().fork(), 8.0 + 20.0 * y).map(move |place| match x {
        0.1..0.25 => 1.0 + place / 100.0,
        0.55..0.7 => 1.0,
        0.73..0.745 => 100.0,
        0.95.. => f32::NAN,
        _ => 0.0,
    })
}

fn map_of_landscape(seed: u64, samples: usize) -> Heatmap {
    let mut map = Heatmap::new(0.0..1.0, 0.0..1.0, seed).unwrap();
    map.refine(samples, |point| landscape(point).finish());
    map
}

#[test]
fn a_prediction() {
    for seed in seeds(12) {
        let rng = &mut Rng::new(seed);
        let (push, ticks) = (rng.unit(), rng.below(40) as u32);
        let fork = || {
            let steered = Cart::default()
                .fork()
                .policy(move |cart| push - 0.1 * cart.speed);
            steered.until(|cart| cart.place > 40.0)
        };
        let summary = |future: forerun::Prediction<Cart, _>| (future.stop(), future.end().place);
        let blocking = fork().run(ticks).map(summary);
        let job = fork().run_as_job(ticks).map(|future| future.map(summary));
        assert_any_split_gives(rng, job, &blocking);
    }
}

#[test]
fn a_batch() {
    for seed in seeds(12) {
        let (cart, rng) = (Cart::default(), &mut Rng::new(seed));
        let pushes = Vec::from_iter((0..rng.below(40)).map(|_| rng.unit()));
        let serial = Vec::from_iter(pushes.iter().map(|&push| roll(cart.fork(), push).finish()));
        let batch = Batch::new(&cart);
        let blocking = batch.evaluate(&pushes, |fork, &push| roll(fork, push).finish());
        assert_eq!(blocking.unwrap(), serial);
        let job = batch.evaluate_as_job(pushes, |fork, &push| roll(fork, push));
        assert_any_split_gives(rng, job, &serial);
    }
}

#[test]
fn a_grid() {
    for seed in seeds(12) {
        let (cart, rng) = (Cart::default(), &mut Rng::new(seed));
        let (batch, size) = (Batch::new(&cart), [(); 2].map(|()| 1 + rng.below(7)));
        let trial = |fork, [x, y]: [f32; 2]| roll(fork, x * y);
        let blocking = batch.grid(0.0..1.0, 1.0..2.0, size, |fork, at| {
            trial(fork, at).finish()
        });
        let job = batch.grid_as_job(0.0..1.0, 1.0..2.0, size, trial).unwrap();
        assert_any_split_gives(rng, job, &blocking.unwrap());
    }
}

#[test]
fn a_chance() {
    for seed in seeds(12) {
        let (cart, rng) = (Cart::default(), &mut Rng::new(seed));
        let (batch, runs) = (Batch::new(&cart), 1 + rng.below(100) as u32);
        let trial = |fork: Fork<Cart>, rng: &mut Rng| roll(fork, rng.unit()).map(|end| end > 42.0);
        let blocking = batch.chance(runs, seed, |fork, rng| trial(fork, rng).finish());
        let job = batch.chance_as_job(runs, seed, trial).unwrap();
        assert_any_split_gives(rng, job, &blocking.unwrap());
    }
}

#[test]
fn a_sampler() {
    for seed in seeds(8) {
        let rng = &mut Rng::new(seed);
        let trial = |point: &[f32]| roll(Cart::default().fork(), point.iter().product());
        let sampler = Sampler::new(vec![0.0..1.0; 1 + rng.below(4)], seed).unwrap();
        let mut blocking = sampler.uniform_first(rng.below(50));
        blocking.refine(rng.below(50), |point| trial(point).finish());
        let samples = rng.below(150);
        let job = blocking.clone().refine_as_job(samples, trial);
        blocking.refine(samples, |point| trial(point).finish());
        assert_any_split_gives(rng, job, &blocking);
    }
}

#[test]
fn a_heatmap_and_its_picture() {
    for seed in seeds(6) {
        let rng = &mut Rng::new(seed);
        let (before, samples) = (700 + rng.below(100), rng.below(400));
        let blocking = map_of_landscape(seed, before + samples);
        let job = map_of_landscape(seed, before).refine_as_job(samples, landscape);
        assert_any_split_gives(rng, job, &blocking);

        let size = [(); 2].map(|()| 1 + rng.below(60));
        let job = blocking.image_as_job(size).unwrap();
        assert_any_split_gives(rng, job, &blocking.image(size).unwrap());
    }
}

#[test]
fn strategies() {
    for seed in seeds(4) {
        let (map, rng) = (map_of_landscape(seed, 1500), &mut Rng::new(seed));
        let finder = StrategyFinder::new(1.0, [0.02; 2]).seed(seed);
        let finder = finder.runs(20 + rng.below(30) as u32);
        let blocking = finder
            .find(&map, |point| landscape(point).finish())
            .unwrap();
        assert!(blocking.len() >= 2, "{blocking:?}");
        // `Debug` leaves the regions out, and `==` does not.
        let job = finder.find_as_job(&map, landscape).unwrap();
        let job = job.map(|found| (found == blocking, found));
        assert_any_split_gives(rng, job, &(true, blocking.clone()));
    }
}

#[test]
fn timing_windows_and_the_chance_under_delay() {
    for seed in seeds(12) {
        let rng = &mut Rng::new(seed);
        let mut pushes = Vec::new();
        for push in [1.0, 0.0, 2.0, 0.0, 0.5, 3.0, 0.0] {
            pushes.extend(vec![push; 1 + rng.below(4)]);
        }
        let end = Cart::default()
            .fork()
            .follow(&pushes)
            .run(99)
            .unwrap()
            .into_end();
        let has_won = move |cart: &Cart| {
            (cart.place - end.place).abs() < 2.0 && (cart.speed - end.speed).abs() < 0.5
        };
        let (cart, reach) = (Cart::default(), rng.below(6) as u32);
        let run = WinningRun::new(&cart, &pushes, has_won).unwrap().grace(8);
        let job = run.windows_as_job(reach).unwrap();
        assert_any_split_gives(rng, job, &run.windows(reach).unwrap());

        let line = |rng: &mut Rng| {
            let mut queue = VecDeque::from(vec![0.0; rng.below(16)]);
            move |push| {
                queue.push_back(push);
                queue.pop_front().unwrap()
            }
        };
        let job = run.chance_as_job(20, seed, line).unwrap();
        assert_any_split_gives(rng, job, &run.chance(20, seed, line).unwrap());
    }
}

struct ParkBeforeTheWall;

impl Task<Cart> for ParkBeforeTheWall {
    type Mark = f32;

    fn input(&self, _: &Cart, controls: &[f32]) -> f32 {
        controls[0] - controls[1]
    }

    fn cost(&self, cart: &Cart, _: &[f32]) -> f32 {
        (cart.place - 3.0).abs()
    }

    fn mark(&self, cart: &Cart) -> f32 {
        cart.place
    }

    fn is_over(&self, cart: &Cart) -> bool {
        cart.place > 4.0
    }
}

#[test]
fn a_planners_round() {
    for seed in seeds(12) {
        let (mut cart, rng) = (Cart::default(), &mut Rng::new(seed));
        let builder = Planner::builder([0.0..1.0, 0.0..1.0], 12).seed(seed);
        let mut blocking = builder.candidates(2 + rng.below(12)).build().unwrap();
        for _ in 0..rng.below(4) {
            cart.advance(&blocking.next_input(&cart, &ParkBeforeTheWall));
        }
        let job = blocking.clone().improve_as_job(&cart, ParkBeforeTheWall);
        blocking.improve(&cart, &ParkBeforeTheWall);
        assert_any_split_gives(rng, job, &blocking);
    }
}

#[test]
fn a_strategy_map() {
    for seed in seeds(2) {
        let mapper = StrategyMapper::new(1.0).seed(seed).samples(300).runs(30);
        let mapper = mapper.parameter(0.0..1.0, 0.02).parameter(0.0..1.0, 0.05);
        let mapper = mapper.parameter(0.0..360.0, 20.0);
        let trial = |action: &[f32]| landscape([action[0], action[1]]);
        let summary = |map: StrategyMap| {
            (
                map.to_vec(),
                Vec::from_iter(map.wins_of(1)),
                Vec::from_iter(map.ranges()),
            )
        };
        let blocking = summary(mapper.map(|action| trial(action).finish()).unwrap());
        assert!(blocking.0.len() >= 2, "{blocking:?}");
        let job = mapper.map_as_job(trial).unwrap().map(summary);
        assert_any_split_gives(&mut Rng::new(seed), job, &blocking);
    }
}
