//! A finished picture, and its two formats.

mod font;
mod primitive;
mod raster;
mod vector;

use std::fmt;

pub(crate) use font::text_width;
use glam::Vec2;
pub(crate) use primitive::{Anchor, Path, Primitive, Text};

use crate::colour::Colour;
use crate::error::{ViewError, write};
use crate::geometry::Bounds;

/// A picture, to be written as SVG or PNG. A [`Scene`](crate::Scene) or a [`Chart`](crate::Chart)
/// draws one.
#[derive(Clone)]
pub struct Picture {
    size: Vec2,
    primitives: Vec<Primitive>,
    notes: Vec<String>,
}

impl Picture {
    /// This picture with another one under it.
    #[must_use]
    pub fn above(self, lower: Self) -> Self {
        let (top, size) = (
            self.size.y,
            self.size.max(lower.size).with_y(self.size.y + lower.size.y),
        );
        let area = Bounds {
            min: Vec2::Y * top,
            max: lower.size + Vec2::Y * top,
        };
        let mut primitives = self.primitives;
        primitives.push(Primitive::Group {
            area,
            primitives: lower.primitives,
        });
        Self::new(size, primitives, [self.notes, lower.notes].concat())
    }

    /// What was thinned out or left out. The picture says the same at its foot.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The text of an SVG file.
    #[must_use]
    pub fn to_svg(&self) -> String {
        vector::svg(self.size, &self.primitives)
    }

    /// The bytes of a PNG file.
    #[must_use]
    pub fn to_png(&self) -> Vec<u8> {
        raster::png(self.size, &self.primitives)
    }

    /// Writes a `.png` or `.svg` file, and makes its folder if there is none.
    ///
    /// # Errors
    /// If the path has another ending, or cannot be written.
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), ViewError> {
        let path = path.as_ref();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("png") => write(path, self.to_png()),
            Some("svg") => write(path, self.to_svg()),
            _ => Err(ViewError::UnknownFormat(path.to_owned())),
        }
    }

    pub(crate) fn to_png_address(&self) -> String {
        vector::png_address(&self.to_png())
    }

    /// Puts white paper under the primitives.
    pub(crate) fn new(size: Vec2, mut primitives: Vec<Primitive>, notes: Vec<String>) -> Self {
        let paper = Bounds {
            min: Vec2::ZERO,
            max: size,
        };
        primitives.insert(
            0,
            Path::rings([paper.corners()])
                .fill(Colour::WHITE, 1.0)
                .into(),
        );
        Self {
            size,
            primitives,
            notes,
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Picture")
            .field("size", &self.size.to_array())
            .field("notes", &self.notes)
            .finish_non_exhaustive()
    }
}
