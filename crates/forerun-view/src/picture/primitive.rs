//! What a picture is made of, in pixels with y downward. SVG and PNG are both written from it.

use glam::Vec2;

use crate::colour::Colour;
use crate::geometry::{Bounds, circle};

/// Farther points are drawn here, as renderers lose precision or give up on huge numbers.
const FARTHEST_PIXELS: f32 = 1e6;

#[derive(Clone, Debug)]
pub(crate) enum Primitive {
    Path(Path),
    Text(Text),
    /// Square pixels, row by row from the top left, stretched over the area.
    Pixels {
        area: Bounds,
        size: [usize; 2],
        pixels: Vec<[u8; 3]>,
    },
    /// Its primitives count from the area's corner, and are cut off at its edge.
    Group {
        area: Bounds,
        primitives: Vec<Primitive>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub lines: Vec<Vec<Vec2>>,
    pub is_closed: bool,
    /// With its opacity.
    pub fill: Option<(Colour, f32)>,
    /// With its width.
    pub stroke: Option<(Colour, f32)>,
}

impl Path {
    /// Open lines, broken where a point is not finite.
    pub fn lines(lines: impl IntoIterator<Item = Vec<Vec2>>) -> Self {
        let mut unbroken = Vec::new();
        for line in lines {
            let stretches = line.split(|point| !point.is_finite());
            unbroken.extend(
                stretches
                    .filter(|stretch| stretch.len() > 1)
                    .map(|stretch| {
                        let reach = Vec2::splat(FARTHEST_PIXELS);
                        Vec::from_iter(stretch.iter().map(|point| point.clamp(-reach, reach)))
                    }),
            );
        }
        Self {
            lines: unbroken,
            is_closed: false,
            fill: None,
            stroke: None,
        }
    }

    /// Polygons, filled as one. Where two of opposite turn overlap there is a hole.
    pub fn rings(rings: impl IntoIterator<Item = Vec<Vec2>>) -> Self {
        let finite = |ring: &Vec<Vec2>| ring.iter().all(|point| point.is_finite());
        Self {
            is_closed: true,
            ..Self::lines(rings.into_iter().filter(finite))
        }
    }

    /// Dots with a white rim, which show on any background.
    pub fn dots(centres: impl IntoIterator<Item = Vec2>, radius: f32, colour: Colour) -> Self {
        Self::rings(centres.into_iter().map(|centre| circle(centre, radius)))
            .fill(colour, 1.0)
            .stroke(Colour::WHITE, radius / 4.0)
    }

    pub fn fill(mut self, colour: Colour, opacity: f32) -> Self {
        self.fill = Some((colour, opacity));
        self
    }

    pub fn stroke(mut self, colour: Colour, width: f32) -> Self {
        self.stroke = Some((colour, width));
        self
    }
}

impl From<Path> for Primitive {
    fn from(path: Path) -> Self {
        Self::Path(path)
    }
}

/// One line of text.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub text: String,
    /// Halfway up the letters.
    pub at: Vec2,
    pub size: f32,
    pub anchor: Anchor,
    pub colour: Colour,
}

/// Where text lies relative to its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and read from bottom to top.
    Upright,
}

impl Text {
    pub const LABEL_PIXELS: f32 = 13.0;
    /// How far the baseline is below the position, as a share of the size.
    pub const BASELINE: f32 = 0.35;

    pub fn label(text: &str, at: Vec2, anchor: Anchor) -> Self {
        // XML has no way to write most control characters, nor the last two of the first plane.
        let is_unwritable =
            |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        Self {
            text: text.replace(is_unwritable, " "),
            at,
            size: Self::LABEL_PIXELS,
            anchor,
            colour: Colour::BLACK,
        }
    }
}

impl From<Text> for Primitive {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}
