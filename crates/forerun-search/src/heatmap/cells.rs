//! The geometry of a grid over two ranges.

use std::ops::Range;

use crate::limits::MAX_CELLS;
use crate::trials::bounds::Bounds;
use crate::trials::error::SearchError;
use crate::trials::range::ActionRange;

/// Equal cells, numbered row by row from the start of both ranges.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cells {
    pub(crate) bounds: Bounds,
    pub(crate) size: [usize; 2],
}

impl Cells {
    pub(crate) fn new(
        ranges: [impl Into<ActionRange>; 2],
        size: [usize; 2],
    ) -> Result<Self, SearchError> {
        let bounds = Bounds::new(ranges)?;
        if !(1..=MAX_CELLS).contains(&size[0].saturating_mul(size[1])) {
            return Err(SearchError::InvalidSize(size));
        }
        Ok(Self { bounds, size })
    }

    pub(crate) fn count(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub(crate) fn centre(&self, index: usize) -> [f32; 2] {
        let cell = [index % self.size[0], index / self.size[0]];
        self.point(cell.map(|index| index as f32 + 0.5))
    }

    /// The corner nearest the start of both ranges of the cell at `[column, row]`.
    pub(crate) fn corner(&self, cell: [usize; 2]) -> [f32; 2] {
        self.point(cell.map(|index| index as f32))
    }

    /// The place that is this many cells from the start of both ranges.
    pub(crate) fn point(&self, cells: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| {
            let Range { start, end } = self.bounds[axis];
            start + (end - start) * (cells[axis] / self.size[axis] as f32)
        })
    }

    /// The cell that holds `point`, or the nearest one.
    pub(crate) fn index_of(&self, point: [f32; 2]) -> usize {
        let [column, row] = [0, 1].map(|axis| {
            let Range { start, end } = self.bounds[axis];
            let cell = (self.bounds.wrap(axis, point[axis]) - start) / (end - start)
                * self.size[axis] as f32;
            (cell as usize).min(self.size[axis] - 1)
        });
        row * self.size[0] + column
    }
}
