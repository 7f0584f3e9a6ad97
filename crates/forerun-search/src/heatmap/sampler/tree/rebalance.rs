//! Keeps the tree shallow when its points come in order, as a scapegoat tree does.
//!
//! An insertion that goes too deep finds the lowest branch above it that is too tall for its
//! number of leaves, and rebuilds that branch with cuts at medians.

use super::{Kind, Node, ROOT, Tree, cut_between};

/// Only points that come in some order make a tree deeper than this for each axis.
const MOST_LEVELS_PER_AXIS: usize = 64;
/// A tree has under 2 to this power leaves, so one that is too deep is too tall at its root.
const MOST_DOUBLINGS: usize = crate::limits::MAX_COORDINATES.ilog2() as usize + 1;

/// A leaf that waits for its place.
#[derive(Clone, Copy)]
struct Leaf {
    point: usize,
    density: f64,
}

/// The parts of a branch.
#[derive(Default)]
struct Branch {
    leaves: Vec<Leaf>,
    /// The first of each pair of nodes under its top.
    pairs: Vec<u32>,
}

impl Tree {
    /// Call it when `node`, at `depth`, has just been cut in two leaves.
    pub(super) fn rebalance_if_deep(&mut self, mut node: usize, depth: usize) {
        let most_levels = MOST_LEVELS_PER_AXIS * self.dimensions;
        if depth < most_levels {
            return;
        }
        self.sum_weights();
        let mut branch = Branch::default();
        self.gather(node, &mut branch);
        let mut height = 1;
        while node != ROOT
            && height * MOST_DOUBLINGS <= most_levels * branch.leaves.len().ilog2() as usize
        {
            // Each pair of nodes starts at an odd index.
            let first = node - (node + 1) % 2;
            self.gather(2 * first + 1 - node, &mut branch);
            branch.pairs.push(first as u32);
            (node, height) = (self.nodes[node].parent as usize, height + 1);
        }
        self.rebuild(node, branch);
    }

    fn gather(&self, top: usize, branch: &mut Branch) {
        let mut to_visit = vec![top];
        while let Some(node) = to_visit.pop() {
            match self.nodes[node].kind {
                Kind::Leaf { point } => {
                    let point = point as usize;
                    let volume = self.volume(point);
                    let density = if volume > 0.0 {
                        self.nodes[node].weight / volume
                    } else {
                        0.0
                    };
                    branch.leaves.push(Leaf { point, density });
                }
                Kind::Cut { below, .. } => {
                    branch.pairs.push(below);
                    to_visit.extend([below as usize, below as usize + 1]);
                }
            }
        }
    }

    /// Each leaf keeps its density, though its box changes.
    fn rebuild(
        &mut self,
        top: usize,
        Branch {
            mut leaves,
            mut pairs,
        }: Branch,
    ) {
        let mut whole = vec![[f32::MAX, f32::MIN]; self.dimensions];
        for leaf in &leaves {
            for (whole, [start, end]) in whole.iter_mut().zip(self.bounds(leaf.point)) {
                *whole = [whole[0].min(*start), whole[1].max(*end)];
            }
        }
        let mut to_build = vec![(top, &mut leaves[..], whole)];
        while let Some((node, leaves, bounds)) = to_build.pop() {
            if let [Leaf { point, density }] = *leaves {
                self.nodes[node].kind = Kind::Leaf {
                    point: point as u32,
                };
                self.leaves[point] = Some(node as u32);
                self.bounds[point * self.dimensions..][..self.dimensions].copy_from_slice(&bounds);
                self.set_density(point, density);
                continue;
            }
            let axis = self.axis_to_cut(leaves, &bounds);
            let split = self.sort_and_split(leaves, axis);
            let [from, to] = [split - 1, split].map(|index| self.point(leaves[index].point)[axis]);
            let at = cut_between(from, to);
            let below = pairs
                .pop()
                .expect("a branch has a pair for each leaf but one");
            self.nodes[node].kind = Kind::Cut {
                axis: axis as u16,
                at,
                below,
            };

            let (lower, upper) = leaves.split_at_mut(split);
            for (side, leaves) in [lower, upper].into_iter().enumerate() {
                let child = below as usize + side;
                self.nodes[child] = Node {
                    parent: node as u32,
                    weight: 0.0,
                    ..self.nodes[child]
                };
                let mut bounds = bounds.clone();
                bounds[axis][1 - side] = at;
                to_build.push((child, leaves, bounds));
            }
        }
    }

    /// The widest axis that leaves a third of the points on each side, or else the most even one.
    fn axis_to_cut(&self, leaves: &mut [Leaf], bounds: &[[f32; 2]]) -> usize {
        let count = leaves.len();
        let merit = |axis: usize| {
            let split = self.sort_and_split(leaves, axis);
            let evenness = split.min(count - split).min(count.div_ceil(3));
            (evenness, bounds[axis][1] - bounds[axis][0], axis)
        };
        let best = (0..self.dimensions)
            .map(merit)
            .max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map_or(0, |(_, _, axis)| axis)
    }

    /// The index nearest the middle at which the sorted points rise along `axis`, or 0 if they
    /// never do.
    fn sort_and_split(&self, leaves: &mut [Leaf], axis: usize) -> usize {
        let value = |leaf: &Leaf| self.point(leaf.point)[axis];
        leaves.sort_by(|a, b| value(a).total_cmp(&value(b)));
        (1..leaves.len())
            .filter(|&index| value(&leaves[index - 1]) < value(&leaves[index]))
            .min_by_key(|&index| (2 * index).abs_diff(leaves.len()))
            .unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Orders that would make the tree about as deep as it has points, or as a grid has rows.
    const SWEEPS: [fn(f32, usize) -> [f32; 2]; 5] = [
        |along, _| [along, 1.0],
        |along, _| [1.0 - along, 1.0 - along],
        |along, index| [(along + (index % 3) as f32) / 3.0, 0.0],
        |along, index| [[along / 2.0, 1.0 - along / 2.0][index % 2], 0.5],
        |along, index| [(index % 5) as f32 / 4.0, (along * 3000.0).round() / 3000.0],
    ];

    #[test]
    fn sorted_points_make_a_shallow_tree_that_finds_each_and_keeps_its_density() {
        const POINTS: usize = 20_000;
        for sweep in SWEEPS {
            let points = (0..POINTS).map(|index| sweep(index as f32 / POINTS as f32, index));
            let mut tree = Tree::new(2);
            for (new, point) in points.clone().enumerate() {
                for index in tree.insert(&point, 0.0).into_iter().chain([new]) {
                    tree.set_density(index, 3.0);
                }
            }
            for point in points {
                let (_, found, depth) = tree.leaf_at(&point).unwrap();
                assert_eq!(tree.point(found), point);
                assert_eq!(tree.nearest(&point, 1), [(found, 0.0)]);
                assert!(depth <= 2 * MOST_LEVELS_PER_AXIS + 1, "{depth}");
            }
            assert!((tree.total_weight() - 3.0).abs() < 1e-5);
        }
    }
}
