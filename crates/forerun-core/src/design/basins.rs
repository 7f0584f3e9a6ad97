//! Divides a map of the chance of winning into hills, one for each way to win.
//!
//! Connected components will not do: chaos both breaks a region up and joins it to others.

use super::field::neighbours;

/// Two hills are one if the pass between them is at least this share of the lower one's height.
const MERGING_PASS: f32 = 0.4;
/// A hill ends where it falls under this share of the least height.
const FOOT: f32 = 0.4;

/// The cells of each hill that reaches `least_height`.
pub(super) fn hills(heights: &[f32], least_height: f32) -> Vec<Vec<usize>> {
    let mut cells: Vec<usize> = (0..heights.len())
        .filter(|&cell| heights[cell] >= FOOT * least_height)
        .collect();
    cells.sort_by(|&a, &b| heights[b].total_cmp(&heights[a]));

    // The water sinks. Each cell that it uncovers points toward the summit of its hill.
    let mut uphill: Vec<Option<usize>> = vec![None; heights.len()];
    for &cell in &cells {
        let dry = || neighbours(cell).filter(|&other| uphill[other].is_some());
        let steepest = dry().max_by(|&a, &b| heights[a].total_cmp(&heights[b]));
        let touching: Vec<usize> = dry().collect();
        uphill[cell] = Some(steepest.unwrap_or(cell));
        for other in touching {
            let mut summits = [cell, other].map(|cell| summit(&mut uphill, cell));
            summits.sort_by(|&a, &b| heights[a].total_cmp(&heights[b]));
            let [lower, higher] = summits;
            if heights[lower] < least_height || heights[cell] >= MERGING_PASS * heights[lower] {
                uphill[lower] = Some(higher);
            }
        }
    }

    let mut by_summit: Vec<(usize, usize)> = cells
        .into_iter()
        .map(|cell| (summit(&mut uphill, cell), cell))
        .filter(|&(summit, _)| heights[summit] >= least_height)
        .collect();
    by_summit.sort_unstable();
    by_summit
        .chunk_by(|a, b| a.0 == b.0)
        .map(|hill| hill.iter().map(|&(_, cell)| cell).collect())
        .collect()
}

fn summit(uphill: &mut [Option<usize>], mut cell: usize) -> usize {
    while let Some(next) = uphill[cell].filter(|&next| next != cell) {
        // Skipping a step shortens the way for the next search.
        uphill[cell] = uphill[next];
        cell = next;
    }
    cell
}
