//! Primitives as SVG.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use glam::Vec2;
use svg::Node;
use svg::node::element::{self, Element, SVG};

use super::font::FAMILIES;
use super::raster::png_of_pixels;
use super::{Anchor, Path, Primitive, Text};
use crate::colour::Colour;
use crate::geometry::Bounds;

pub(super) fn svg(size: Vec2, primitives: &[Primitive]) -> String {
    let document = SVG::new()
        .set("viewBox", (0.0, 0.0, size.x, size.y))
        .set("width", size.x)
        .set("height", size.y)
        .set("font-family", FAMILIES)
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round");
    primitives
        .iter()
        .map(node)
        .fold(document, SVG::add)
        .to_string()
}

fn node(primitive: &Primitive) -> Element {
    match primitive {
        Primitive::Path(path) => path_node(path),
        Primitive::Text(text) => text_node(text),
        Primitive::Pixels { area, size, pixels } => {
            let mut image = placed("image", area);
            image.assign("preserveAspectRatio", "none");
            image.assign("style", "image-rendering:pixelated");
            image.assign("href", png_address(&png_of_pixels(*size, pixels)));
            image
        }
        Primitive::Group { area, primitives } => {
            // An inner `svg` cuts off what it holds, with no id that could clash in a page.
            let mut group = placed("svg", area);
            primitives
                .iter()
                .for_each(|primitive| group.append(node(primitive)));
            group
        }
    }
}

fn placed(name: &str, area: &Bounds) -> Element {
    let mut element = Element::new(name);
    element.assign("x", area.min.x);
    element.assign("y", area.min.y);
    element.assign("width", area.size().x);
    element.assign("height", area.size().y);
    element
}

fn path_node(path: &Path) -> Element {
    let end = if path.is_closed { "Z" } else { "" };
    let line = |points: &Vec<Vec2>| {
        let points = Vec::from_iter(
            points
                .iter()
                .map(|point| format!("{:.1},{:.1}", point.x, point.y)),
        );
        format!("M{}{end}", points.join(" "))
    };
    let mut node = element::Path::new()
        .set("d", path.lines.iter().map(line).collect::<String>())
        .set(
            "fill",
            path.fill
                .map_or("none".to_owned(), |(colour, _)| hex(colour)),
        );
    if let Some((_, opacity)) = path.fill.filter(|&(_, opacity)| opacity < 1.0) {
        node.assign("fill-opacity", opacity);
    }
    if let Some((colour, width)) = path.stroke {
        node = node.set("stroke", hex(colour)).set("stroke-width", width);
    }
    node.into()
}

fn text_node(text: &Text) -> Element {
    let (anchor, degrees) = match text.anchor {
        Anchor::Start => ("start", 0),
        Anchor::Middle => ("middle", 0),
        Anchor::End => ("end", 0),
        Anchor::Upright => ("middle", -90),
    };
    let Vec2 { x, y } = text.at.round();
    element::Text::new(&text.text)
        .set("transform", format!("translate({x} {y}) rotate({degrees})"))
        .set("y", (Text::BASELINE * text.size).round())
        .set("font-size", text.size)
        .set("text-anchor", anchor)
        .set("fill", hex(text.colour))
        .into()
}

fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A `data:` URL.
pub(super) fn png_address(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}
