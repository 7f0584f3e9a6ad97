//! An [`Explorer`] as the method of a chaotic search: one generation at a time.

use std::collections::VecDeque;

use forerun_core::Rng;

use super::settings::Settings;
use crate::search::explorer::{Explorer, Lead, Proposal, SEPARATION};
use crate::trials::scored::Scored;

/// The most distinct solutions that are kept.
const MOST_SOLUTIONS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Chaotic {
    explorer: Explorer<()>,
    rng: Rng,
    population: usize,
    most_solutions: usize,
    /// What has no score yet of the present generation. It is never empty.
    waiting: VecDeque<Proposal<()>>,
}

impl Chaotic {
    pub(super) fn new(settings: Settings, start: Option<Vec<f32>>, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let most_solutions = settings.separation.map_or(1, |_| MOST_SOLUTIONS);
        let separation = settings.separation.unwrap_or(SEPARATION);
        let mut chaotic = Self {
            explorer: Explorer::new(settings.bounds, most_solutions, &mut rng)
                .with_lengths(settings.step_size, separation),
            rng,
            population: settings.population,
            most_solutions,
            waiting: VecDeque::from_iter(start.map(|point| Proposal::new((), point))),
        };
        chaotic.fill_generation();
        chaotic
    }

    pub(super) fn waiting(&self, index: usize) -> Option<&[f32]> {
        Some(&self.waiting.get(index)?.values)
    }

    /// Takes the score of the first waiting point.
    pub(super) fn record(&mut self, score: f32) {
        let proposal = self.waiting.pop_front().expect("a point is always waiting");
        self.explorer.record(&proposal, score);
        if self.waiting.is_empty() {
            self.fill_generation();
        }
    }

    pub(super) fn solutions(&self) -> Vec<Scored<Vec<f32>>> {
        let scored = |lead: &Lead<()>| Scored {
            point: lead.values.clone(),
            score: lead.score(),
        };
        let leads = self.explorer.leads().iter();
        leads.take(self.most_solutions).map(scored).collect()
    }

    fn fill_generation(&mut self) {
        let propose = || self.explorer.propose(&mut self.rng, |_| ());
        self.waiting.resize_with(self.population, propose);
    }
}
