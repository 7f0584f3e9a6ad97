//! Drawing leaves by weight.
//!
//! Sums are brought up to date only before a draw, so a run of insertions climbs
//! the tree once.

use forerun_core::Rng;

use super::{Kind, ROOT, Tree};

/// The weight of a cut that waits to be summed.
const STALE: f64 = f64::NAN;

impl Tree {
    pub(in crate::heatmap::sampler) fn set_density(&mut self, index: usize, density: f64) {
        let Some(leaf) = self.leaves[index] else {
            return;
        };
        let mut node = leaf as usize;
        self.nodes[node].weight = density * self.volume(index);
        let known = self.stale.len();
        while node != ROOT {
            node = self.nodes[node].parent as usize;
            if self.nodes[node].weight.is_nan() {
                break;
            }
            self.nodes[node].weight = STALE;
            self.stale.push(node as u32);
        }
        self.stale[known..].reverse();
    }

    pub(in crate::heatmap::sampler) fn total_weight(&mut self) -> f64 {
        self.sum_weights();
        self.nodes.first().map_or(0.0, |root| root.weight)
    }

    /// A point, drawn by its leaf's weight. The tree must not be empty.
    pub(in crate::heatmap::sampler) fn draw(&mut self, rng: &mut Rng) -> usize {
        self.sum_weights();
        let mut node = ROOT;
        loop {
            match self.nodes[node].kind {
                Kind::Leaf { point } => return point as usize,
                Kind::Cut { below, .. } => {
                    let below = below as usize;
                    let ticket = f64::from(rng.unit()) * self.nodes[node].weight;
                    node = below + usize::from(ticket >= self.nodes[below].weight);
                }
            }
        }
    }

    /// That of a point's leaf.
    pub(super) fn volume(&self, index: usize) -> f64 {
        let widths = self.bounds(index).iter().map(|[start, end]| end - start);
        widths.map(f64::from).product()
    }

    pub(super) fn sum_weights(&mut self) {
        while let Some(node) = self.stale.pop() {
            if let Kind::Cut { below, .. } = self.nodes[node as usize].kind {
                // Summed anew, because adding differences would leave rounding errors behind.
                let [below, above] =
                    [below, below + 1].map(|side| self.nodes[side as usize].weight);
                self.nodes[node as usize].weight = below + above;
            }
        }
    }
}
