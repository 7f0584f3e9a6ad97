//! Drawing shared by the examples: labelled plots written as PNG, with no display or system font.

mod canvas;
mod plot;
mod shot_picture;

pub use canvas::{Anchor, Canvas, Colour, palette};
pub use plot::Plot;
pub use shot_picture::{heatmap_picture, shot_picture};
