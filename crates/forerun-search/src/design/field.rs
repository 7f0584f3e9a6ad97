//! What aiming error does to a square grid of values.

use forerun_core::job::Meter;
use forerun_core::math;

/// The cells along each side of the grid on which regions are found.
pub(super) const SIDE: usize = 256;
/// A Gaussian is cut off at this many standard deviations.
const REACH: f32 = 3.0;

/// The mean value around each cell, under Gaussian errors measured in cells. An aim beyond an edge
/// counts as on it.
///
/// It blurs a row a tick, and writes it as a column. So a second pass does the other axis, and
/// turns the grid back.
pub(super) struct Blur {
    weights: [Vec<f32>; 2],
    /// What each pass has written.
    passes: [Vec<f32>; 2],
    /// Over both passes.
    rows_done: usize,
}

impl Blur {
    pub(super) fn new(deviations: [f32; 2]) -> Self {
        Self {
            weights: deviations.map(bell_curve),
            passes: [(); 2].map(|()| vec![0.0; SIDE * SIDE]),
            rows_done: 0,
        }
    }

    /// The blurred `values`, once they are done.
    pub(super) fn resume(&mut self, values: &[f32], meter: &Meter) -> Option<&[f32]> {
        let [turned, blurred] = &mut self.passes;
        while self.rows_done < 2 * SIDE {
            meter.take_tick().then_some(())?;
            match self.rows_done.checked_sub(SIDE) {
                None => blur_row(values, self.rows_done, &self.weights[0], turned),
                Some(row) => blur_row(turned, row, &self.weights[1], blurred),
            }
            self.rows_done += 1;
        }
        Some(blurred)
    }

    /// What [`resume`](Self::resume) gave.
    pub(super) fn blurred(&self) -> &[f32] {
        &self.passes[1]
    }
}

fn bell_curve(deviation: f32) -> Vec<f32> {
    let reach = ((REACH * deviation) as usize).min(SIDE);
    let bell = |step: usize| {
        let deviations = step.abs_diff(reach) as f32 / deviation.max(f32::MIN_POSITIVE);
        math::exp(-0.5 * deviations * deviations)
    };
    let total: f32 = (0..=2 * reach).map(bell).sum();
    (0..=2 * reach).map(|step| bell(step) / total).collect()
}

fn blur_row(values: &[f32], row: usize, weights: &[f32], turned: &mut [f32]) {
    let reach = weights.len() / 2;
    let padded: Vec<f32> = (0..SIDE + 2 * reach)
        .map(|column| values[row * SIDE + column.saturating_sub(reach).min(SIDE - 1)])
        .collect();
    for (column, around) in padded.windows(weights.len()).enumerate() {
        let weighted = around
            .iter()
            .zip(weights)
            .map(|(value, weight)| value * weight);
        turned[column * SIDE + row] = weighted.sum();
    }
}

/// The cells that share a side or a corner with `cell`.
pub(super) fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let around = |middle: usize| middle.saturating_sub(1)..(middle + 2).min(SIDE);
    around(cell / SIDE)
        .flat_map(move |row| around(cell % SIDE).map(move |column| row * SIDE + column))
        .filter(move |&other| other != cell)
}
