//! Maps of a score over a two-dimensional space of actions.

mod adaptive;
mod cells;
mod grid;
mod image;
mod painting;

pub use adaptive::Heatmap;
pub(crate) use cells::Cells;
pub use grid::Grid;
pub use image::Image;
pub(crate) use image::Span;

use crate::limits::MAX_CELLS;
use crate::{Cancelled, RangeError};

/// Why a heatmap was not made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HeatmapError {
    /// A range is empty, inverted or not finite.
    #[error(transparent)]
    Range(#[from] RangeError),
    /// These `[columns, rows]` make no cells, or over [`MAX_CELLS`].
    #[error("a grid of {} by {} must have from 1 to {MAX_CELLS} cells", .0[0], .0[1])]
    InvalidSize([usize; 2]),
    /// The batch was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
