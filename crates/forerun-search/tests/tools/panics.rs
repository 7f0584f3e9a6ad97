//! After a panic in the game's code, each tool goes on as if there had been none.

use forerun::search::{Planner, Search, Task};
use forerun::{Heatmap, Sampler};

use crate::support::fuse::{Fuse, Game, Push, assert_no_panic_matters, retried};

#[test]
fn a_heatmap_keeps_its_samples() {
    assert_no_panic_matters(|fuse| {
        let mut map = Heatmap::new(0.0..1.0, 0.0..1.0, 0).unwrap();
        let score = |[x, _]: [f32; 2]| {
            fuse.burn();
            x
        };
        for goal in [10, 40] {
            retried(|| map.refine(goal - map.len(), score));
        }
        Vec::from_iter(map.samples())
    });
}

#[test]
fn a_sampler_keeps_its_samples() {
    assert_no_panic_matters(|fuse| {
        let mut sampler = Sampler::new(vec![0.0..1.0; 3], 0).unwrap().uniform_first(8);
        let score = |point: &[f32]| {
            fuse.burn();
            point[0]
        };
        retried(|| sampler.refine(70 - sampler.len(), score));
        Vec::from_iter(sampler.samples().map(|sample| sample.point.to_vec()))
    });
}

#[test]
fn a_search_finds_the_same_point() {
    assert_no_panic_matters(|fuse| {
        let (game, mut search) = (
            fuse.game(),
            Search::builder(vec![0.0..1.0; 2]).build().unwrap(),
        );
        let score = |_, point: &[f32]| {
            fuse.burn();
            -(point[0] - 0.3).abs()
        };
        retried(|| search.run(&game, 50 - search.trials() as usize, score)).unwrap()
    });
}

struct Reach<'a>(&'a Fuse);

impl Task<Game> for Reach<'_> {
    type Mark = ();

    fn input(&self, _: &Game, controls: &[f32]) -> Push {
        self.0.burn();
        self.0.push(controls[0] as i32)
    }

    fn cost(&self, game: &Game, _: &[f32]) -> f32 {
        self.0.burn();
        (game.total as f32 - 500.0).abs()
    }

    fn mark(&self, _: &Game) {
        self.0.burn();
    }
}

#[test]
fn a_planner_gives_the_same_inputs() {
    assert_no_panic_matters(|fuse| {
        let builder = Planner::builder([0.0..1000.0], 4)
            .candidates(3)
            .replan_every(2);
        let (game, mut planner) = (fuse.game(), builder.build().unwrap());
        let forces = [(); 4].map(|()| retried(|| planner.next_input(&game, &Reach(fuse)).force));
        (forces, forerun::save(&planner).unwrap())
    });
}
