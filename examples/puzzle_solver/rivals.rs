//! Other ways to spend the solver's ticks. Each returns the most pegs that it broke.
//!
//! Like the solver they stop at a win. Unlike it, they may finish the trial that spends the last tick.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use forerun::Rng;
use forerun::search::{Search, SearchBuilder};
use forerun::turns::Action;
use forerun_scenes::pegs::{ANGLES, ClearThePegs, PEG_COUNT, POWERS, Pegs, WAITS};

/// A board, and what may be spent on it.
#[derive(Clone)]
pub struct Puzzle {
    pub start: Pegs,
    pub shots: u32,
    pub ticks: u32,
    pub seed: u64,
}

impl Puzzle {
    /// Random shots from the start, again and again.
    pub fn random_play(&self) -> usize {
        let (mut rng, mut spent, mut best) = (Rng::new(self.seed), 0, 0);
        while spent < self.ticks && best < PEG_COUNT {
            let mut game = self.start.clone();
            spent += play(&mut game, &random_values(self.shots, &mut rng));
            best = best.max(game.score());
        }
        best
    }

    /// One `Search` over the values of all the shots.
    pub fn flat_search(&self, settings: fn(SearchBuilder) -> SearchBuilder) -> Result<usize> {
        let mut search = settings(Search::builder(ranges(self.shots)).seed(self.seed)).build()?;
        let (spent, mut best) = (AtomicU32::new(0), 0);
        while spent.load(Relaxed) < self.ticks && best < PEG_COUNT {
            let found = search.run(&self.start, 1, |fork, values| {
                let mut game = fork.into_inner();
                spent.fetch_add(play(&mut game, values), Relaxed);
                game.score() as f32
            })?;
            best = found.score as usize;
        }
        Ok(best)
    }

    /// For each shot, random ones from each kept state in turn, of which the best `width` are kept.
    pub fn plain_beam(&self, width: usize) -> usize {
        let (mut rng, mut spent) = (Rng::new(self.seed), 0);
        let mut kept = vec![self.start.clone()];
        for shot in 1..=self.shots {
            let mut next: Vec<Pegs> = Vec::new();
            for parent in kept.iter().cycle() {
                let mut game = parent.clone();
                spent += play(&mut game, &random_values(1, &mut rng));
                next.push(game);
                next.sort_by_key(|game| Reverse(game.score()));
                next.truncate(width);
                if next[0].is_won() || spent >= self.ticks / self.shots * shot {
                    break;
                }
            }
            kept = next;
            if kept[0].is_won() {
                break;
            }
        }
        kept[0].score()
    }
}

fn ranges(shots: u32) -> impl Iterator<Item = Range<f32>> {
    (0..shots).flat_map(|_| [ANGLES, POWERS, WAITS])
}

fn random_values(shots: u32, rng: &mut Rng) -> Vec<f32> {
    ranges(shots).map(|range| rng.range(range)).collect()
}

/// Plays a shot for each three values, and returns the ticks.
fn play(game: &mut Pegs, values: &[f32]) -> u32 {
    let shoot = |values: &[f32]| {
        let values = values.to_vec();
        Action { choice: (), values }.play(&ClearThePegs, game)
    };
    values.chunks(3).map(shoot).sum()
}
