//! The typeface, which is in the program so that no system font is needed.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, OutlineCurve};
use tiny_skia::PathBuilder;

/// For an SVG: the same typeface, or others that are about as wide.
pub(super) const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";
const UNITS_PER_EM: f32 = 2048.0;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is valid")
});

/// In pixels.
pub(crate) fn text_width(text: &str, size: f32) -> f32 {
    text.chars().map(advance).sum::<f32>() * size
}

fn advance(letter: char) -> f32 {
    FONT.h_advance_unscaled(FONT.glyph_id(letter)) / UNITS_PER_EM
}

/// The letters' shapes in pixels, starting on the baseline at the origin.
pub(super) fn letters(text: &str, size: f32) -> Option<tiny_skia::Path> {
    let (mut path, mut left, scale) = (PathBuilder::new(), 0.0, size / UNITS_PER_EM);
    for letter in text.chars() {
        let pixel = |point: ab_glyph::Point| [left + point.x * scale, -point.y * scale];
        let outline = FONT.outline(FONT.glyph_id(letter));
        let mut pen = None;
        for curve in outline.into_iter().flat_map(|outline| outline.curves) {
            // A line is a cubic whose controls are its ends.
            let points = match curve {
                OutlineCurve::Line(from, to) => vec![from, from, to, to],
                OutlineCurve::Quad(from, control, to) => vec![from, control, to],
                OutlineCurve::Cubic(from, first, second, to) => vec![from, first, second, to],
            };
            let points = Vec::from_iter(points.into_iter().map(pixel));
            if pen != Some(points[0]) {
                path.move_to(points[0][0], points[0][1]);
            }
            match points[1..] {
                [[a, b], [x, y]] => path.quad_to(a, b, x, y),
                [[a, b], [c, d], [x, y]] => path.cubic_to(a, b, c, d, x, y),
                _ => {}
            }
            pen = points.last().copied();
        }
        left += advance(letter) * size;
    }
    path.finish()
}
