//! What aiming error does to a square grid of values.

use crate::math;

/// The cells along each side of the grid on which regions are found.
pub(super) const SIDE: usize = 256;
/// A Gaussian is cut off at this many standard deviations.
const REACH: f32 = 3.0;

/// The mean value around each cell, under Gaussian errors measured in cells. An aim beyond an edge
/// counts as on it.
pub(super) fn blur(values: &[f32], deviations: [f32; 2]) -> Vec<f32> {
    let [x, y] = deviations;
    blur_rows_and_transpose(&blur_rows_and_transpose(values, x), y)
}

fn blur_rows_and_transpose(values: &[f32], deviation: f32) -> Vec<f32> {
    let reach = ((REACH * deviation) as usize).min(SIDE);
    let bell = |step: usize| {
        let deviations = step.abs_diff(reach) as f32 / deviation.max(f32::MIN_POSITIVE);
        math::exp(-0.5 * deviations * deviations)
    };
    let total: f32 = (0..=2 * reach).map(bell).sum();
    let weights: Vec<f32> = (0..=2 * reach).map(|step| bell(step) / total).collect();

    let mut blurred = vec![0.0; values.len()];
    for (row, values) in values.chunks(SIDE).enumerate() {
        let padded: Vec<f32> = (0..SIDE + 2 * reach)
            .map(|column| values[column.saturating_sub(reach).min(SIDE - 1)])
            .collect();
        for (column, around) in padded.windows(weights.len()).enumerate() {
            let weighted = around
                .iter()
                .zip(&weights)
                .map(|(value, weight)| value * weight);
            blurred[column * SIDE + row] = weighted.sum();
        }
    }
    blurred
}

/// The cells that share a side or a corner with `cell`.
pub(super) fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let around = |middle: usize| middle.saturating_sub(1)..(middle + 2).min(SIDE);
    around(cell / SIDE)
        .flat_map(move |row| around(cell % SIDE).map(move |column| row * SIDE + column))
        .filter(move |&other| other != cell)
}
