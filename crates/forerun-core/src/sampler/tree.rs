//! A kD-tree over the unit box, with one point in each leaf and a weight to draw leaves by.

use crate::Rng;

const ROOT: usize = 0;
const USUAL_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Leaf {
        point: usize,
    },
    /// The nodes `below` and `below + 1` hold what is under `at`, and the rest.
    Cut {
        axis: usize,
        at: f32,
        below: usize,
    },
}

#[derive(Clone, Copy, Debug)]
struct Node {
    kind: Kind,
    parent: usize,
    /// Density times volume, summed over the leaves beneath.
    weight: f64,
}

/// Points are numbered in order of insertion. Nothing recurses: sorted points make a deep tree.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    dimensions: usize,
    nodes: Vec<Node>,
    coordinates: Vec<f32>,
    /// The start and end of each point's leaf, on each axis.
    bounds: Vec<[f32; 2]>,
    /// Each point's node. A repeat of an earlier point has none.
    leaves: Vec<Option<usize>>,
}

impl Tree {
    pub(super) fn new(dimensions: usize) -> Self {
        Self {
            dimensions,
            nodes: Vec::new(),
            coordinates: Vec::new(),
            bounds: Vec::new(),
            leaves: Vec::new(),
        }
    }

    pub(super) fn point(&self, index: usize) -> &[f32] {
        &self.coordinates[index * self.dimensions..][..self.dimensions]
    }

    pub(super) fn bounds(&self, index: usize) -> &[[f32; 2]] {
        &self.bounds[index * self.dimensions..][..self.dimensions]
    }

    pub(super) fn total_weight(&self) -> f64 {
        self.nodes.first().map_or(0.0, |root| root.weight)
    }

    /// Adds `point`, and returns the point whose leaf was cut for it. Both need a new density.
    pub(super) fn insert(&mut self, point: &[f32]) -> Option<usize> {
        let new = self.leaves.len();
        self.coordinates.extend_from_slice(point);
        self.leaves.push(None);
        let Some((node, old)) = self.leaf_at(point) else {
            self.bounds.resize(self.dimensions, [0.0, 1.0]);
            self.push_leaf(new, ROOT);
            return None;
        };
        let dimensions = self.dimensions;
        self.bounds
            .extend_from_within(old * dimensions..(old + 1) * dimensions);

        let width = |axis: usize| self.bounds(old)[axis][1] - self.bounds(old)[axis][0];
        let axis = (0..dimensions)
            .filter(|&axis| point[axis] != self.point(old)[axis])
            .max_by(|&a, &b| width(a).total_cmp(&width(b)))?;
        let is_below = point[axis] < self.point(old)[axis];
        let [lower, upper] = if is_below { [new, old] } else { [old, new] };
        let [from, to] = [lower, upper].map(|index| self.point(index)[axis]);
        // The middle of two adjacent floats can round to the lower one.
        let at = from.midpoint(to).max(from.next_up());

        self.bounds[lower * dimensions + axis][1] = at;
        self.bounds[upper * dimensions + axis][0] = at;
        let below = self.nodes.len();
        self.nodes[node].kind = Kind::Cut { axis, at, below };
        self.push_leaf(lower, node);
        self.push_leaf(upper, node);
        Some(old)
    }

    pub(super) fn set_density(&mut self, index: usize, density: f64) {
        let Some(mut node) = self.leaves[index] else {
            return;
        };
        let widths = self.bounds(index).iter().map(|[start, end]| end - start);
        self.nodes[node].weight = density * widths.map(f64::from).product::<f64>();
        while node != ROOT {
            node = self.nodes[node].parent;
            if let Kind::Cut { below, .. } = self.nodes[node].kind {
                // Summed anew, because adding differences would leave rounding errors behind.
                self.nodes[node].weight = self.nodes[below].weight + self.nodes[below + 1].weight;
            }
        }
    }

    /// A point, drawn by its leaf's weight. The tree must not be empty.
    pub(super) fn draw(&self, rng: &mut Rng) -> usize {
        let mut node = ROOT;
        loop {
            match self.nodes[node].kind {
                Kind::Leaf { point } => return point,
                Kind::Cut { below, .. } => {
                    let ticket = f64::from(rng.unit()) * self.nodes[node].weight;
                    node = below + usize::from(ticket >= self.nodes[below].weight);
                }
            }
        }
    }

    /// Up to `count` points with their squared distances from `target`, nearest first.
    pub(super) fn nearest(&self, target: &[f32], count: usize) -> Vec<(usize, f32)> {
        let mut found: Vec<(usize, f32)> = Vec::with_capacity(count);
        let mut reach = f32::INFINITY;
        // Each with a squared distance that its points are no nearer than.
        let mut to_visit = Vec::with_capacity(USUAL_DEPTH);
        to_visit.extend(self.nodes.first().map(|_| (ROOT, 0.0_f32)));
        while let Some((mut node, gap)) = to_visit.pop() {
            if gap >= reach {
                continue;
            }
            let point = loop {
                match self.nodes[node].kind {
                    Kind::Leaf { point } => break point,
                    Kind::Cut { axis, at, below } => {
                        let offset = target[axis] - at;
                        let side = usize::from(offset >= 0.0);
                        if offset * offset < reach {
                            to_visit.push((below + 1 - side, gap.max(offset * offset)));
                        }
                        node = below + side;
                    }
                }
            };
            let distance = squared_distance(self.point(point), target);
            if distance < reach {
                found.truncate(count - 1);
                let farther = found.iter().position(|&(_, other)| other > distance);
                found.insert(farther.unwrap_or(found.len()), (point, distance));
                if found.len() == count {
                    reach = found[count - 1].1;
                }
            }
        }
        found
    }

    /// The node and the point of the leaf that holds `target`.
    fn leaf_at(&self, target: &[f32]) -> Option<(usize, usize)> {
        let mut node = ROOT;
        loop {
            match self.nodes.get(node)?.kind {
                Kind::Leaf { point } => return Some((node, point)),
                Kind::Cut { axis, at, below } => node = below + usize::from(target[axis] >= at),
            }
        }
    }

    fn push_leaf(&mut self, point: usize, parent: usize) {
        self.leaves[point] = Some(self.nodes.len());
        self.nodes.push(Node {
            kind: Kind::Leaf { point },
            parent,
            weight: 0.0,
        });
    }
}

pub(super) fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    let mut sum = 0.0;
    for (a, b) in a.iter().zip(b) {
        sum += (a - b) * (a - b);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Coarse coordinates make many ties and repeats.
    fn random_tree(dimensions: usize, rng: &mut Rng) -> Tree {
        let mut tree = Tree::new(dimensions);
        for new in 0..300 {
            let point = Vec::from_iter((0..dimensions).map(|_| rng.below(17) as f32 / 16.0));
            for index in tree.insert(&point).into_iter().chain([new]) {
                tree.set_density(index, 1.0);
            }
        }
        tree
    }

    #[test]
    fn leaves_fill_the_box_and_searches_match_a_scan() {
        let mut rng = Rng::new(1);
        for dimensions in [1, 2, 5] {
            let tree = random_tree(dimensions, &mut rng);
            assert_eq!(tree.total_weight(), 1.0);
            for count in (1..=9).chain([400]) {
                let target = Vec::from_iter((0..dimensions).map(|_| rng.unit()));
                let distinct = (0..300).filter(|&index| tree.leaves[index].is_some());
                let mut all = Vec::from_iter(
                    distinct.map(|index| squared_distance(tree.point(index), &target)),
                );
                all.sort_by(f32::total_cmp);
                all.truncate(count);
                let found = tree.nearest(&target, count).into_iter();
                assert_eq!(Vec::from_iter(found.map(|(_, distance)| distance)), all);
            }
        }
    }
}
