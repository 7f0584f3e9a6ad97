//! A score for every cell.

use std::ops::Range;

use super::cells::Cells;
use super::image::Image;
use crate::trials::scored::{self, Scored};

/// An exhaustive heatmap, made by [`Batch::grid`](crate::Batch::grid).
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    cells: Cells,
    scores: Vec<f32>,
}

impl Grid {
    pub(crate) fn new(cells: Cells, scores: Vec<f32>) -> Self {
        Self { cells, scores }
    }

    /// The x range and the y range.
    #[must_use]
    pub fn ranges(&self) -> [Range<f32>; 2] {
        [0, 1].map(|axis| self.cells.bounds[axis].clone())
    }

    /// The number of columns and of rows.
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        self.cells.size
    }

    /// Each cell's centre and score, row by row from the start of both ranges.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = Scored> {
        self.scores
            .iter()
            .enumerate()
            .map(|(index, &score)| Scored {
                point: self.cells.centre(index),
                score,
            })
    }

    /// The score of the cell that holds `point`, or of the nearest cell.
    #[must_use]
    pub fn value_at(&self, point: [f32; 2]) -> f32 {
        self.scores[self.cells.index_of(point)]
    }

    /// The centre and score of the first cell with the top score. `None` if every score is NaN.
    #[must_use]
    pub fn best(&self) -> Option<Scored> {
        scored::best(self.samples())
    }

    /// A picture with one pixel a cell: x to the right and y upward.
    #[must_use]
    pub fn image(&self) -> Image {
        Image::of_scores(&self.scores, self.cells.size)
    }
}
