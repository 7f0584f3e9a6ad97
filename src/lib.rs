//! Drawing shared by the examples: labelled plots written as PNG, with no display or system font.

mod canvas;
mod plot;

pub use canvas::{Anchor, Canvas, Colour, palette};
pub use plot::Plot;
