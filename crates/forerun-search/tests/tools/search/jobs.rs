//! A search as a job.

use forerun::job::Job;
use forerun::search::Search;
use forerun::{Fork, Rng, prelude::*};

use super::Cart;
use crate::support::jobs::assert_any_split_gives;
use crate::support::seeds::seeds;

fn park(fork: Fork<Cart>, point: &[f32]) -> impl Job<Output = f32> + use<> {
    let rolling = fork
        .hold(point[0] - point[1])
        .until(|cart| cart.position > 0.3);
    rolling
        .run_as_job(10)
        .map(|future| -(future.unwrap().end().position - 0.2).abs())
}

#[test]
fn any_split_gives_the_same_search() {
    for seed in seeds(16) {
        let (cart, rng) = (Cart::default(), &mut Rng::new(seed));
        let mut builder = Search::builder([0.0..2.0, 0.0..1.0]).seed(seed);
        if rng.chance(0.5) {
            builder = builder.chaotic();
        }
        if rng.chance(0.5) {
            builder = builder.distinct(0.1);
        }
        if rng.chance(0.5) {
            builder = builder.start_from(&[1.0, 1.0]);
        }
        let trials = [(); 2].map(|()| 1 + rng.below(150));
        let score = |fork, point: &[f32]| park(fork, point).finish();
        let mut blocking = builder.clone().build().unwrap();
        blocking.run(&cart, trials[0] + trials[1], score).unwrap();

        let mut begun = builder.build().unwrap();
        begun.run(&cart, trials[0], score).unwrap();
        let job = begun.run_as_job(&cart, trials[1], park).unwrap();
        assert_any_split_gives(rng, job, &blocking);
    }
}
