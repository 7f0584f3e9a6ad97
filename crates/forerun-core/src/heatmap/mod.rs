//! Maps of a score over a two-dimensional space of actions.

mod adaptive;
mod cells;
mod grid;
mod image;

pub use adaptive::Heatmap;
pub(crate) use cells::Cells;
pub use grid::Grid;
pub use image::Image;

use crate::Cancelled;

/// The most cells in a grid or pixels in an image: 4096 by 4096.
pub const MAX_CELLS: usize = 4096 * 4096;

/// Why a heatmap was not made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HeatmapError {
    /// A range is empty, inverted or not finite.
    #[error("the {axis} range {start}..{end} must be finite, with its start below its end")]
    InvalidRange {
        /// `'x'` or `'y'`.
        axis: char,
        /// The range's start.
        start: f32,
        /// The range's end.
        end: f32,
    },
    /// These `[columns, rows]` make no cells, or over [`MAX_CELLS`].
    #[error("a grid of {} by {} must have from 1 to {MAX_CELLS} cells", .0[0], .0[1])]
    InvalidSize([usize; 2]),
    /// The batch was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
