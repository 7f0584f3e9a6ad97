//! A kD-tree over the unit box, with one point in each leaf and a weight to draw leaves by.

mod rebalance;
mod weights;

const ROOT: usize = 0;
const USUAL_DEPTH: usize = 32;

/// Indices are narrow, as a large tree's speed is that of the memory.
#[derive(Clone, Copy, Debug)]
enum Kind {
    Leaf {
        point: u32,
    },
    /// The nodes `below` and `below + 1` hold what is under `at`, and the rest.
    Cut {
        axis: u16,
        at: f32,
        below: u32,
    },
}

#[derive(Clone, Copy, Debug)]
struct Node {
    kind: Kind,
    parent: u32,
    /// Density times volume, summed over the leaves beneath.
    weight: f64,
}

/// A point keeps its number until the next [`tidy`](Self::tidy).
#[derive(Clone, Debug)]
pub(super) struct Tree {
    dimensions: usize,
    nodes: Vec<Node>,
    coordinates: Vec<f32>,
    scores: Vec<f32>,
    /// How many points came before each.
    arrivals: Vec<u32>,
    /// Tidying drops repeats, so this can be more than there are.
    inserted: u32,
    /// The start and end of each point's leaf, on each axis.
    bounds: Vec<[f32; 2]>,
    /// Each point's node. A repeat of an earlier point has none.
    leaves: Vec<Option<u32>>,
    /// The cuts whose weights are to be summed, each after its parent.
    stale: Vec<u32>,
}

impl Tree {
    pub(super) fn new(dimensions: usize) -> Self {
        Self {
            dimensions,
            nodes: Vec::new(),
            coordinates: Vec::new(),
            scores: Vec::new(),
            arrivals: Vec::new(),
            inserted: 0,
            bounds: Vec::new(),
            leaves: Vec::new(),
            stale: Vec::new(),
        }
    }

    /// The number that the next point will have.
    pub(super) fn len(&self) -> usize {
        self.leaves.len()
    }

    pub(super) fn score(&self, index: usize) -> f32 {
        self.scores[index]
    }

    pub(super) fn arrival(&self, index: usize) -> usize {
        self.arrivals[index] as usize
    }

    pub(super) fn point(&self, index: usize) -> &[f32] {
        &self.coordinates[index * self.dimensions..][..self.dimensions]
    }

    pub(super) fn bounds(&self, index: usize) -> &[[f32; 2]] {
        &self.bounds[index * self.dimensions..][..self.dimensions]
    }

    /// Adds `point`, and returns the point whose leaf was cut for it. Both need a new density.
    pub(super) fn insert(&mut self, point: &[f32], score: f32) -> Option<usize> {
        let (new, leaf) = (self.len(), self.leaf_at(point));
        self.coordinates.extend_from_slice(point);
        self.scores.push(score);
        self.arrivals.push(self.inserted);
        self.inserted += 1;
        self.leaves.push(None);
        let Some((node, old, depth)) = leaf else {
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
        let at = cut_between(from, to);

        self.bounds[lower * dimensions + axis][1] = at;
        self.bounds[upper * dimensions + axis][0] = at;
        let (axis, below) = (axis as u16, self.nodes.len() as u32);
        self.nodes[node].kind = Kind::Cut { axis, at, below };
        self.push_leaf(lower, node);
        self.push_leaf(upper, node);
        self.rebalance_if_deep(node, depth);
        Some(old)
    }

    /// Up to `count` points with their squared distances from `target`, nearest first.
    pub(super) fn nearest(&self, target: &[f32], count: usize) -> Vec<(usize, f32)> {
        let mut found: Vec<(usize, f32)> = Vec::with_capacity(count);
        let mut reach = f32::INFINITY;
        // Each with its squared distance along some even axis and some odd one. Its points are no
        // nearer than their sum.
        let mut to_visit = Vec::with_capacity(USUAL_DEPTH);
        to_visit.extend(self.nodes.first().map(|_| (ROOT, [0.0_f32; 2])));
        while let Some((mut node, gaps)) = to_visit.pop() {
            if gaps[0] + gaps[1] >= reach {
                continue;
            }
            let point = loop {
                match self.nodes[node].kind {
                    Kind::Leaf { point } => break point as usize,
                    Kind::Cut { axis, at, below } => {
                        let offset = target[usize::from(axis)] - at;
                        let side = usize::from(offset >= 0.0);
                        let far_gaps = match axis % 2 {
                            0 => [offset * offset, gaps[1]],
                            _ => [gaps[0], offset * offset],
                        };
                        if far_gaps[0] + far_gaps[1] < reach {
                            to_visit.push((below as usize + 1 - side, far_gaps));
                        }
                        node = below as usize + side;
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

    /// Numbers nodes and points anew, so that those that are near in space are near in memory. The
    /// tree keeps its shape.
    pub(super) fn tidy(&mut self) {
        self.sum_weights();
        let old = std::mem::replace(self, Self::new(self.dimensions));
        self.inserted = old.inserted;
        self.nodes.extend(old.nodes.first());
        // These still hold the old numbers of their children or their point.
        let mut to_visit = Vec::from_iter(old.nodes.first().map(|_| ROOT as u32));
        while let Some(node) = to_visit.pop() {
            let (next_point, next_node) = (self.len() as u32, self.nodes.len() as u32);
            match &mut self.nodes[node as usize].kind {
                Kind::Leaf { point } => {
                    let point = std::mem::replace(point, next_point) as usize;
                    self.coordinates.extend_from_slice(old.point(point));
                    self.scores.push(old.score(point));
                    self.arrivals.push(old.arrivals[point]);
                    self.bounds.extend_from_slice(old.bounds(point));
                    self.leaves.push(Some(node));
                }
                Kind::Cut { below, .. } => {
                    let below = std::mem::replace(below, next_node) as usize;
                    let children = old.nodes[below..][..2].iter();
                    self.nodes.extend(children.map(|&child| Node {
                        parent: node,
                        ..child
                    }));
                    to_visit.extend([next_node + 1, next_node]);
                }
            }
        }
    }

    /// The node, the point and the depth of the leaf that holds `target`.
    fn leaf_at(&self, target: &[f32]) -> Option<(usize, usize, usize)> {
        let (mut node, mut depth) = (ROOT, 0);
        loop {
            match self.nodes.get(node)?.kind {
                Kind::Leaf { point } => return Some((node, point as usize, depth)),
                Kind::Cut { axis, at, below } => {
                    node = below as usize + usize::from(target[usize::from(axis)] >= at);
                    depth += 1;
                }
            }
        }
    }

    fn push_leaf(&mut self, point: usize, parent: usize) {
        self.leaves[point] = Some(self.nodes.len() as u32);
        self.nodes.push(Node {
            kind: Kind::Leaf {
                point: point as u32,
            },
            parent: parent as u32,
            weight: 0.0,
        });
    }
}

/// Over `from`, and at most `to`.
fn cut_between(from: f32, to: f32) -> f32 {
    // The middle of two adjacent floats can round to the lower one.
    from.midpoint(to).max(from.next_up())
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
    use forerun_core::Rng;

    /// Coarse coordinates make many ties and repeats.
    fn random_tree(dimensions: usize, rng: &mut Rng) -> Tree {
        let mut tree = Tree::new(dimensions);
        for new in 0..300 {
            let point = Vec::from_iter((0..dimensions).map(|_| rng.below(17) as f32 / 16.0));
            for index in tree.insert(&point, new as f32).into_iter().chain([new]) {
                tree.set_density(index, 1.0);
            }
        }
        tree
    }

    #[test]
    fn leaves_fill_the_box_and_searches_match_a_scan() {
        let mut rng = Rng::new(1);
        for dimensions in [1, 2, 5] {
            let mut tree = random_tree(dimensions, &mut rng);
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

    #[test]
    fn tidying_changes_no_search_and_no_draw() {
        let mut rng = Rng::new(2);
        for dimensions in [1, 2, 5] {
            let plain = random_tree(dimensions, &mut rng);
            let mut tidied = plain.clone();
            tidied.tidy();
            let answers = [plain, tidied].map(|mut tree| {
                let mut rng = rng.clone();
                Vec::from_iter((0..100).map(|_| {
                    let target =
                        Vec::from_iter((0..dimensions).map(|_| rng.below(33) as f32 / 32.0));
                    let new = tree.len();
                    for index in tree.insert(&target, rng.unit()).into_iter().chain([new]) {
                        tree.set_density(index, tree.score(index).into());
                    }
                    let drawn = tree.draw(&mut rng);
                    let near = tree.nearest(&target, 5).into_iter();
                    let scores = Vec::from_iter(near.map(|(index, _)| tree.score(index)));
                    (
                        scores,
                        tree.point(drawn).to_vec(),
                        tree.bounds(drawn).to_vec(),
                    )
                }))
            });
            assert_eq!(answers[0], answers[1]);
        }
    }
}
