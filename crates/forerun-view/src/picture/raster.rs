//! Primitives as PNG.

use glam::Vec2;
use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke,
    Transform,
};

use super::font::{letters, text_width};
use super::{Anchor, Path, Primitive, Text};
use crate::colour::Colour;

pub(super) fn png(size: Vec2, primitives: &[Primitive]) -> Vec<u8> {
    encode(&painted(size, primitives))
}

/// One pixel of PNG for each of `pixels`.
pub(super) fn png_of_pixels(size: [usize; 2], pixels: &[[u8; 3]]) -> Vec<u8> {
    encode(&pixmap_of(size, pixels))
}

fn encode(pixmap: &Pixmap) -> Vec<u8> {
    pixmap
        .encode_png()
        .expect("a pixmap has a size that PNG allows")
}

fn blank([width, height]: [u32; 2]) -> Pixmap {
    Pixmap::new(width, height).expect("sizes were checked when the picture was drawn")
}

fn pixmap_of(size: [usize; 2], pixels: &[[u8; 3]]) -> Pixmap {
    let mut pixmap = blank(size.map(|side| side as u32));
    for (pixel, &[red, green, blue]) in pixmap.pixels_mut().iter_mut().zip(pixels) {
        *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
    }
    pixmap
}

fn painted(size: Vec2, primitives: &[Primitive]) -> Pixmap {
    let mut pixmap = blank(size.to_array().map(|side| side as u32));
    for primitive in primitives {
        let (area, inner) = match primitive {
            Primitive::Path(path) => {
                draw_path(&mut pixmap, path);
                continue;
            }
            Primitive::Text(text) => {
                draw_text(&mut pixmap, text);
                continue;
            }
            Primitive::Pixels { area, size, pixels } => (area, pixmap_of(*size, pixels)),
            Primitive::Group { area, primitives } => (area, painted(area.size(), primitives)),
        };
        let scale = area.size() / Vec2::new(inner.width() as f32, inner.height() as f32);
        let onto_area = Transform::from_row(scale.x, 0.0, 0.0, scale.y, area.min.x, area.min.y);
        pixmap.draw_pixmap(
            0,
            0,
            inner.as_ref(),
            &PixmapPaint::default(),
            onto_area,
            None,
        );
    }
    pixmap
}

fn draw_path(pixmap: &mut Pixmap, path: &Path) {
    let mut builder = PathBuilder::new();
    for line in &path.lines {
        builder.move_to(line[0].x, line[0].y);
        line[1..]
            .iter()
            .for_each(|point| builder.line_to(point.x, point.y));
        if path.is_closed {
            builder.close();
        }
    }
    let Some(traced) = builder.finish() else {
        return;
    };
    let unmoved = Transform::identity();
    if let Some((colour, opacity)) = path.fill {
        pixmap.fill_path(
            &traced,
            &paint(colour, opacity),
            FillRule::Winding,
            unmoved,
            None,
        );
    }
    if let Some((colour, width)) = path.stroke {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        pixmap.stroke_path(&traced, &paint(colour, 1.0), &stroke, unmoved, None);
    }
}

fn draw_text(pixmap: &mut Pixmap, text: &Text) {
    let Some(letters) = letters(&text.text, text.size) else {
        return;
    };
    let (share_before, degrees) = match text.anchor {
        Anchor::Start => (0.0, 0.0),
        Anchor::Middle => (0.5, 0.0),
        Anchor::End => (1.0, 0.0),
        Anchor::Upright => (0.5, -90.0),
    };
    // On whole pixels, which keeps the baseline sharp.
    let start = -share_before * text_width(&text.text, text.size);
    let transform = Transform::from_translate(start.round(), (Text::BASELINE * text.size).round())
        .post_rotate(degrees)
        .post_translate(text.at.x.round(), text.at.y.round());
    pixmap.fill_path(
        &letters,
        &paint(text.colour, 1.0),
        FillRule::Winding,
        transform,
        None,
    );
}

fn paint(Colour(red, green, blue): Colour, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0).round() as u8);
    paint
}
