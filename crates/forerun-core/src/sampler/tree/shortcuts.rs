//! Finds a point's leaf in few steps, however deep the tree is.
//!
//! The tree itself cannot be balanced, as its shape decides what is drawn. So this is a second tree
//! over the same cuts, in which a point is below a cut, above it, or outside its box altogether.
//! Among any connected cuts, one leaves at most half of the others on each of those sides.

use std::iter::successors;
use std::ops::Range;

use super::ROOT;

/// Sides 0 and 1 are below and above.
const OUTSIDE: usize = 2;
/// A branch is rebuilt when a side lacks fewer than one in this many of its cuts.
const LOPSIDED: u32 = 8;

/// Cuts are numbered as they were made: cut `n` made the nodes `2n + 1` and `2n + 2`.
#[derive(Clone, Debug)]
pub(super) struct Shortcuts {
    dimensions: usize,
    top: Option<u32>,
    branches: Vec<Branch>,
    /// Where each cut's box starts and ends, on each axis. The outer walls are infinitely far.
    starts: Vec<f32>,
    ends: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
struct Branch {
    /// The node that was cut.
    node: u32,
    axis: u16,
    at: f32,
    sides: [Option<u32>; 3],
    /// How many cuts the branch holds, its own included.
    size: u32,
}

impl Shortcuts {
    pub(super) fn new(dimensions: usize) -> Self {
        Self {
            dimensions,
            top: None,
            branches: Vec::new(),
            starts: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// How many cuts it knows.
    pub(super) fn len(&self) -> usize {
        self.branches.len()
    }

    /// The leaf node that holds `target`.
    pub(super) fn leaf_at(&self, target: &[f32]) -> usize {
        let around = self.way_to(target).filter(|&(_, side)| side != OUTSIDE);
        around.last().map_or(ROOT, |(cut, side)| 2 * cut + 1 + side)
    }

    /// Takes in the next cut.
    pub(super) fn add(&mut self, node: u32, axis: u16, at: f32) {
        self.add_box(node);
        let way: Vec<(usize, usize)> = self.way_to(self.corner(self.len())).collect();
        let new = self.len() as u32;
        self.branches.push(Branch {
            node,
            axis,
            at,
            sides: [None; 3],
            size: 1,
        });
        *self.end_of(&way) = Some(new);
        way.iter()
            .for_each(|&(cut, _)| self.branches[cut].size += 1);

        let size = |(cut, _): (usize, usize)| self.branches[cut].size;
        let is_lopsided = |pair: &[_]| LOPSIDED * (size(pair[0]) - size(pair[1])) < size(pair[0]);
        if let Some(depth) = way.windows(2).position(is_lopsided) {
            let cuts = self.cuts_under(way[depth].0);
            *self.end_of(&way[..depth]) = self.balance(&cuts);
        }
    }

    /// Each cut that a search for `target` meets, and the side that it takes.
    fn way_to(&self, target: &[f32]) -> impl Iterator<Item = (usize, usize)> {
        let step = move |cut: u32| (cut as usize, self.side_of(cut as usize, target));
        successors(self.top.map(step), move |&(cut, side)| {
            self.branches[cut].sides[side].map(step)
        })
    }

    fn side_of(&self, cut: usize, target: &[f32]) -> usize {
        let Branch { axis, at, .. } = self.branches[cut];
        let mut axes = self.axes(cut).zip(target);
        if axes.all(|(wall, value)| (self.starts[wall]..self.ends[wall]).contains(value)) {
            usize::from(target[usize::from(axis)] >= at)
        } else {
            OUTSIDE
        }
    }

    /// The link that `way` leads to.
    fn end_of(&mut self, way: &[(usize, usize)]) -> &mut Option<u32> {
        match way.last() {
            Some(&(cut, side)) => &mut self.branches[cut].sides[side],
            None => &mut self.top,
        }
    }

    fn add_box(&mut self, node: u32) {
        let Some((parent, side)) = made_by(node) else {
            self.starts = vec![f32::NEG_INFINITY; self.dimensions];
            self.ends = vec![f32::INFINITY; self.dimensions];
            return;
        };
        let Branch { axis, at, .. } = self.branches[parent];
        let wall = self.starts.len() + usize::from(axis);
        self.starts.extend_from_within(self.axes(parent));
        self.ends.extend_from_within(self.axes(parent));
        [&mut self.ends, &mut self.starts][side][wall] = at;
    }

    /// A point in the box of `cut`.
    fn corner(&self, cut: usize) -> &[f32] {
        &self.starts[self.axes(cut)]
    }

    fn axes(&self, cut: usize) -> Range<usize> {
        cut * self.dimensions..(cut + 1) * self.dimensions
    }

    /// The cuts of a branch, each after the one that made its node.
    fn cuts_under(&self, top: usize) -> Vec<u32> {
        let mut cuts = vec![top as u32];
        for index in 0..self.branches[top].size as usize {
            cuts.extend(self.branches[cuts[index] as usize].sides.iter().flatten());
        }
        cuts.sort_unstable();
        cuts
    }

    /// Makes a balanced branch of connected, sorted `cuts`, and returns its top.
    fn balance(&mut self, cuts: &[u32]) -> Option<u32> {
        let (&first, rest) = cuts.split_first()?;
        // For now, a size counts the cuts that lie within the box.
        cuts.iter()
            .for_each(|&cut| self.branches[cut as usize].size = 1);
        let mut middle = first;
        for &cut in rest.iter().rev() {
            let Branch { node, size, .. } = self.branches[cut as usize];
            if 2 * size as usize > cuts.len() {
                middle = cut;
                break;
            }
            self.branches[made_by(node)?.0].size += size;
        }

        let mut sides = [const { Vec::new() }; 3];
        for &cut in cuts.iter().filter(|&&cut| cut != middle) {
            // An earlier cut may share a corner with the middle one, but is never within it.
            let corner = self.corner(cut as usize);
            let side = if cut < middle {
                OUTSIDE
            } else {
                self.side_of(middle as usize, corner)
            };
            sides[side].push(cut);
        }
        let sides = sides.map(|cuts| self.balance(&cuts));
        let branch = &mut self.branches[middle as usize];
        (branch.sides, branch.size) = (sides, cuts.len() as u32);
        Some(middle)
    }
}

/// The cut that made `node`, and the side of it. The root has none.
fn made_by(node: u32) -> Option<(usize, usize)> {
    let index = (node as usize).checked_sub(1)?;
    Some((index / 2, index % 2))
}

#[cfg(test)]
mod tests {
    use super::super::{ROOT, Tree};

    /// Orders that make the tree about as deep as it has points, or as a grid has rows.
    const SWEEPS: [fn(f32, usize) -> [f32; 2]; 5] = [
        |along, _| [along, 1.0],
        |along, _| [1.0 - along, 1.0 - along],
        |along, index| [(along + (index % 3) as f32) / 3.0, 0.0],
        |along, index| [[along / 2.0, 1.0 - along / 2.0][index % 2], 0.5],
        |along, index| [(index % 5) as f32 / 4.0, (along * 300.0).round() / 300.0],
    ];

    #[test]
    fn shortcuts_reach_the_same_leaf_as_a_descent_in_few_steps() {
        const POINTS: usize = 2000;
        for sweep in SWEEPS {
            let points = (0..POINTS).map(|index| sweep(index as f32 / POINTS as f32, index));
            let mut tree = Tree::new(2);
            for point in points.clone() {
                assert_eq!(tree.leaf_at(&point), tree.descend(ROOT, &point, usize::MAX));
                tree.insert(&point, 0.0);
            }
            assert!(
                points
                    .clone()
                    .any(|point| tree.descend(ROOT, &point, 200).is_none())
            );
            tree.update_shortcuts();
            for point in points.chain([[0.0; 2], [1.0; 2]]) {
                let (leaf, _) = tree.descend(ROOT, &point, usize::MAX).unwrap();
                assert_eq!(tree.shortcuts.leaf_at(&point), leaf);
                assert!(tree.shortcuts.way_to(&point).count() < 60);
            }
        }
    }
}
