//! A score for every cell.

use std::ops::Range;

use super::cells::Cells;
use super::{HeatmapError, Image};

/// An exhaustive heatmap, made by [`Batch::grid`](crate::Batch::grid).
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    cells: Cells,
    scores: Vec<f32>,
}

impl Grid {
    pub(crate) fn build(
        x_range: Range<f32>,
        y_range: Range<f32>,
        size: [usize; 2],
        score_all: impl FnOnce(&Cells) -> Result<Vec<f32>, HeatmapError>,
    ) -> Result<Self, HeatmapError> {
        let cells = Cells::new([x_range, y_range], size)?;
        let scores = score_all(&cells)?;
        Ok(Self { cells, scores })
    }

    /// The x range and the y range.
    #[must_use]
    pub fn ranges(&self) -> [Range<f32>; 2] {
        self.cells.ranges.clone()
    }

    /// The number of columns and of rows.
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        self.cells.size
    }

    /// Each cell's centre and score, row by row from the start of both ranges.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = ([f32; 2], f32)> {
        self.scores
            .iter()
            .enumerate()
            .map(|(index, &score)| (self.cells.centre(index), score))
    }

    /// The score of the cell that holds `point`, or of the nearest cell.
    #[must_use]
    pub fn value_at(&self, point: [f32; 2]) -> f32 {
        self.scores[self.cells.index_of(point)]
    }

    /// The centre and score of the first cell with the top score. `None` if every score is NaN.
    #[must_use]
    pub fn best(&self) -> Option<([f32; 2], f32)> {
        self.samples()
            .filter(|(_, score)| !score.is_nan())
            .reduce(|best, sample| if sample.1 > best.1 { sample } else { best })
    }

    /// A picture with one pixel a cell: x to the right and y upward.
    #[must_use]
    pub fn image(&self) -> Image {
        Image::of_scores(&self.scores, self.cells.size)
    }
}
