//! Shapes and text in pixels, with y downward.

use std::path::Path;

use ab_glyph::{Font, FontRef, ScaleFont};
use anyhow::{Context, Result};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

/// The colours of the examples' pictures.
#[allow(missing_docs, reason = "the names say it all")]
pub mod palette {
    use super::Colour;

    pub const WHITE: Colour = [255, 255, 255, 255];
    pub const INK: Colour = [30, 34, 40, 255];
    pub const GREY: Colour = [140, 146, 154, 255];
    pub const FAINT: Colour = [230, 232, 236, 255];
    pub const BLUE: Colour = [36, 108, 214, 255];
    pub const GREEN: Colour = [40, 160, 84, 255];
    pub const ORANGE: Colour = [236, 140, 24, 255];
    pub const RED: Colour = [220, 52, 52, 255];
    pub const PURPLE: Colour = [140, 80, 200, 255];
}

/// Where text lies relative to its position, which is always halfway up the letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// It starts there.
    Start,
    /// It is centred there.
    Middle,
    /// It ends there.
    End,
    /// It is centred there and reads from bottom to top.
    Upright,
}

/// A picture being drawn.
#[derive(Debug)]
pub struct Canvas {
    pixmap: Pixmap,
    font: FontRef<'static>,
}

impl Canvas {
    /// A white picture.
    ///
    /// # Errors
    /// If a side is zero.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let mut pixmap = Pixmap::new(width, height).context("a picture needs a size")?;
        pixmap.fill(tiny_skia::Color::WHITE);
        Ok(Self {
            pixmap,
            font: FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)?,
        })
    }

    /// Joins the points with a line.
    pub fn line(&mut self, points: impl IntoIterator<Item = [f32; 2]>, width: f32, colour: Colour) {
        if let Some(path) = trace(points).finish() {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.pixmap
                .stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    /// Fills the polygon with these corners.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = [f32; 2]>, colour: Colour) {
        self.fill(trace(corners).finish(), colour);
    }

    /// Fills a circle.
    pub fn disc(&mut self, [x, y]: [f32; 2], radius: f32, colour: Colour) {
        self.fill(PathBuilder::from_circle(x, y, radius), colour);
    }

    /// Fills a rectangle up to the nearest pixel edges, so that neighbours leave no seam.
    pub fn block(&mut self, top_left: [f32; 2], bottom_right: [f32; 2], colour: Colour) {
        let ([left, top], [right, bottom]) =
            (top_left.map(f32::round), bottom_right.map(f32::round));
        if let Some(rect) = Rect::from_ltrb(left, top, right, bottom) {
            let paint = Paint {
                anti_alias: false,
                ..paint(colour)
            };
            self.pixmap
                .fill_rect(rect, &paint, Transform::identity(), None);
        }
    }

    /// Writes one line of text, `size` pixels high.
    pub fn text(
        &mut self,
        text: &str,
        [x, y]: [f32; 2],
        size: f32,
        anchor: Anchor,
        colour: Colour,
    ) {
        let font = self.font.clone().into_scaled(size);
        let width: f32 = text
            .chars()
            .map(|letter| font.h_advance(font.glyph_id(letter)))
            .sum();
        let mut along = match anchor {
            Anchor::Start => 0.0,
            Anchor::Middle | Anchor::Upright => -width / 2.0,
            Anchor::End => -width,
        };
        for letter in text.chars() {
            let glyph = font
                .glyph_id(letter)
                .with_scale_and_position(size, (along, (size * 0.3).round()));
            along += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            outline.draw(|column, row, coverage| {
                let (right, down) = (corner.x + column as f32, corner.y + row as f32);
                let [x, y] = if anchor == Anchor::Upright {
                    [x + down, y - right]
                } else {
                    [x + right, y + down]
                };
                // The root thickens a light typeface.
                let opacity = (coverage.sqrt() * f32::from(colour[3])) as u8;
                self.block(
                    [x, y],
                    [x + 1.0, y + 1.0],
                    [colour[0], colour[1], colour[2], opacity],
                );
            });
        }
    }

    /// The picture as the bytes of a PNG file.
    ///
    /// # Errors
    /// If the encoder fails.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        Ok(self.pixmap.encode_png()?)
    }

    /// Writes the picture as a PNG file.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<()> {
        std::fs::write(path, self.to_png()?)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn fill(&mut self, path: Option<tiny_skia::Path>, colour: Colour) {
        if let Some(path) = path {
            self.pixmap.fill_path(
                &path,
                &paint(colour),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }
}

fn trace(points: impl IntoIterator<Item = [f32; 2]>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for [x, y] in points {
        if path.is_empty() {
            path.move_to(x, y)
        } else {
            path.line_to(x, y)
        }
    }
    path
}

fn paint([red, green, blue, opacity]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
