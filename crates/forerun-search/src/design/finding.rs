//! The job of a [`StrategyFinder`](super::StrategyFinder): a survey, and then each region in turn.

use std::borrow::Borrow;
use std::ops::ControlFlow::Break;

use forerun_core::job::{Job, Meter, Progress};

use super::criteria::Criteria;
use super::region::Region;
use super::strategy::{Strategies, Strategy};
use super::survey::Survey;
use crate::heatmap::adaptive::Heatmap;

/// `Map` is the heatmap or a reference to it.
pub(super) struct Finding<Map, Start, Trial> {
    criteria: Criteria,
    map: Map,
    trial: Start,
    survey: Survey,
    /// The cells of each region, once the survey is done.
    regions: Option<Vec<Vec<usize>>>,
    tried: usize,
    /// The region after those that were tried.
    in_hand: Option<Region<Trial>>,
    /// With the index of each one's region.
    found: Vec<(Strategy, usize)>,
}

impl<Map: Borrow<Heatmap>, Start, Trial> Finding<Map, Start, Trial> {
    pub(super) fn new(criteria: &Criteria, map: Map, trial: Start) -> Self {
        Self {
            survey: Survey::new(criteria, map.borrow()),
            criteria: criteria.clone(),
            map,
            trial,
            regions: None,
            tried: 0,
            in_hand: None,
            found: Vec::new(),
        }
    }
}

impl<Map, Start, Trial> Job for Finding<Map, Start, Trial>
where
    Map: Borrow<Heatmap>,
    Start: Fn([f32; 2]) -> Trial + Sync,
    Trial: Job<Output = f32> + Send,
{
    type Output = Strategies;

    fn resume(&mut self, meter: &Meter) {
        if self.regions.is_none() {
            self.regions = self.survey.resume(self.map.borrow(), meter);
        }
        for cells in self.regions.iter().flatten().skip(self.tried) {
            if self.in_hand.is_none() {
                if !meter.take_tick() {
                    return;
                }
                self.in_hand = Region::new(&self.criteria, &self.survey, cells);
            }
            if let Some(region) = &mut self.in_hand {
                let Break(strategy) =
                    region.resume(&self.criteria, &self.survey, &self.trial, meter)
                else {
                    return;
                };
                self.found
                    .extend(strategy.map(|strategy| (strategy, self.tried)));
            }
            (self.tried, self.in_hand) = (self.tried + 1, None);
        }
    }

    /// The survey counts as one part, and each region as another.
    fn progress(&self) -> Progress {
        match &self.regions {
            None => Progress::new(0, 1),
            Some(regions) => Progress::new(1 + self.tried as u64, 1 + regions.len() as u64),
        }
    }

    fn answer(&self) -> Option<Strategies> {
        // With none found yet, the verdict would say that there are none.
        let has_answer = self.progress().is_done() || !self.found.is_empty();
        let cells_by_region = self.regions.as_ref().filter(|_| has_answer)?;
        let mut found = self.found.clone();
        found.sort_by(|(a, _), (b, _)| b.share.total_cmp(&a.share));
        let mut regions = vec![None; self.survey.cells.count()];
        for (rank, &(_, region)) in found.iter().enumerate() {
            cells_by_region[region]
                .iter()
                .for_each(|&cell| regions[cell] = Some(rank));
        }
        Some(Strategies {
            list: found.into_iter().map(|(strategy, _)| strategy).collect(),
            has_a_win: !self.survey.winners().is_empty(),
            cells: self.survey.cells.clone(),
            regions,
        })
    }
}
