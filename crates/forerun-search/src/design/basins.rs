//! Divides a map of the chance of winning into hills, one for each way to win.
//!
//! Connected components will not do: chaos both breaks a region up and joins it to others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::mem;
use std::ops::Range;

use forerun_core::job::Meter;

use super::field::{SIDE, neighbours};

/// Two hills are one if the pass between them is at least this share of the lower one's height.
const MERGING_PASS: f32 = 0.4;
/// A hill ends where it falls under this share of the least height.
const FOOT: f32 = 0.4;

/// Water sinks over the map, a row's worth of cells a tick. Each cell that it uncovers points
/// toward the summit of its hill.
pub(super) struct Basins {
    least_height: f32,
    unlisted_rows: Range<usize>,
    /// The highest cell first. No height is negative, so its bits sort as it does.
    under_water: BinaryHeap<(u32, Reverse<u32>)>,
    uphill: Vec<Option<u32>>,
    ungathered_rows: Range<usize>,
    by_summit: BTreeMap<usize, Vec<usize>>,
}

impl Basins {
    pub(super) fn new(least_height: f32) -> Self {
        Self {
            least_height,
            unlisted_rows: 0..SIDE,
            under_water: BinaryHeap::new(),
            uphill: vec![None; SIDE * SIDE],
            ungathered_rows: 0..SIDE,
            by_summit: BTreeMap::new(),
        }
    }

    /// The sorted cells of each hill that reaches the least height. They are given once.
    pub(super) fn resume(&mut self, heights: &[f32], meter: &Meter) -> Option<Vec<Vec<usize>>> {
        while meter.take_tick() {
            if let Some(row) = self.unlisted_rows.next() {
                let high = cells_of(row).filter(|&cell| heights[cell] >= FOOT * self.least_height);
                self.under_water
                    .extend(high.map(|cell| (heights[cell].to_bits(), Reverse(cell as u32))));
            } else if !self.under_water.is_empty() {
                (0..SIDE).for_each(|_| self.uncover_one(heights));
            } else if let Some(row) = self.ungathered_rows.next() {
                cells_of(row).for_each(|cell| self.gather(cell, heights));
            } else {
                return Some(mem::take(&mut self.by_summit).into_values().collect());
            }
        }
        None
    }

    fn uncover_one(&mut self, heights: &[f32]) {
        let Some((_, Reverse(cell))) = self.under_water.pop() else {
            return;
        };
        let cell = cell as usize;
        let dry = neighbours(cell).filter(|&other| self.uphill[other].is_some());
        let steepest = dry.max_by(|&a, &b| heights[a].total_cmp(&heights[b]));
        self.uphill[cell] = Some(steepest.unwrap_or(cell) as u32);
        for other in neighbours(cell) {
            if self.uphill[other].is_none() {
                continue;
            }
            let mut summits = [cell, other].map(|cell| self.summit(cell));
            summits.sort_by(|&a, &b| heights[a].total_cmp(&heights[b]));
            let [lower, higher] = summits;
            if heights[lower] < self.least_height || heights[cell] >= MERGING_PASS * heights[lower]
            {
                self.uphill[lower] = Some(higher as u32);
            }
        }
    }

    fn gather(&mut self, cell: usize, heights: &[f32]) {
        let summit = self.summit(cell);
        if heights[summit] >= self.least_height {
            self.by_summit.entry(summit).or_default().push(cell);
        }
    }

    /// A cell under water is its own summit, and too low to count.
    fn summit(&mut self, mut cell: usize) -> usize {
        while let Some(next) = self.uphill[cell].filter(|&next| next as usize != cell) {
            // Skipping a step shortens the way for the next search.
            self.uphill[cell] = self.uphill[next as usize];
            cell = next as usize;
        }
        cell
    }
}

fn cells_of(row: usize) -> Range<usize> {
    row * SIDE..(row + 1) * SIDE
}
