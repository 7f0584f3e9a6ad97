//! Heatmaps and curves on labelled axes.

use std::ops::Range;

use forerun::Image;
use forerun::design::Strategies;
use glam::Vec2;

use crate::axes::{Axes, Plot, Swatch};
use crate::colour::Colour;
use crate::error::{ViewError, check_size};
use crate::geometry::{Bounds, circle};
use crate::picture::{Anchor, Path, Picture, Primitive, Text};

const BADGE_RADIUS_PIXELS: f32 = 10.0;
/// The default ranges stop here, so that their lengths are finite. A loss may score `f32::MIN`.
const FARTHEST: Vec2 = Vec2::splat(f32::MAX / 4.0);

/// A heatmap, curves and dots on labelled axes.
///
/// ```
/// use forerun::Heatmap;
/// use forerun_view::{Chart, Colour};
///
/// let mut map = Heatmap::new(0.0..90.0, 5.0..20.0, 0)?;
/// map.refine(500, |[angle, speed]| speed * speed * (2.0 * angle.to_radians()).sin());
/// let picture = Chart::new("Range", ["angle (°)", "speed (m/s)"])
///     .heatmap(&map.image([90, 60])?, map.ranges())
///     .dots("best", Colour::RED, map.best().map(|best| best.point))
///     .draw()?;
/// assert!(picture.to_svg().contains("speed (m/s)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a chart does nothing until it is drawn"]
pub struct Chart {
    axes: Axes,
    size: [u32; 2],
    shown: Option<Bounds>,
    layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
enum Layer {
    Pixels(Bounds, [usize; 2], Vec<[u8; 3]>),
    /// With their width.
    Lines(Vec<Vec<Vec2>>, Colour, f32),
    Dots(Vec<Vec2>, Colour),
    Marks(Vec<Vec2>, Colour),
    /// A number beside a point.
    Badge(Vec2, usize),
}

impl Chart {
    /// An empty chart, with the labels of its x and y axes.
    pub fn new(title: &str, labels: [&str; 2]) -> Self {
        Self {
            axes: Axes {
                title: title.to_owned(),
                labels: labels.map(str::to_owned),
                ..Axes::default()
            },
            size: [768, 512],
            shown: None,
            layers: Vec::new(),
        }
    }

    /// The width and height of the plot in pixels, without its labels. The default is 768 by 512.
    pub fn size(mut self, pixels: [u32; 2]) -> Self {
        self.size = pixels;
        self
    }

    /// The values to show along x and y. The default is the heatmap's, or else all the points.
    pub fn ranges(mut self, ranges: [Range<f32>; 2]) -> Self {
        self.shown = Some(bounds_of(ranges));
        self
    }

    /// Adds the image of a `Heatmap` or a `Grid` over its `ranges`, with a scale of its colours.
    pub fn heatmap(self, image: &Image, ranges: [Range<f32>; 2]) -> Self {
        self.pixels(
            ranges,
            image.size(),
            image.pixels().to_vec(),
            image.scale().into_inner().into(),
        )
    }

    /// Outlines each strategy's region, and numbers its most forgiving action from 1.
    pub fn strategies(mut self, strategies: &Strategies) -> Self {
        let borders = (0..strategies.len()).flat_map(|index| strategies.outline(index));
        let borders = borders.map(|ends| ends.map(Vec2::from).to_vec()).collect();
        self.layers.push(Layer::Lines(borders, Colour::WHITE, 1.5));
        self.numbered(strategies.iter().map(|strategy| strategy.forgiving.point))
    }

    /// Joins `points` with a line, which breaks where one is not finite. An empty `name` stays out
    /// of the legend.
    pub fn line(
        mut self,
        name: &str,
        colour: Colour,
        points: impl IntoIterator<Item = [f32; 2]>,
    ) -> Self {
        self.axes.explain(name, colour, Swatch::Line);
        let line = points.into_iter().map(Vec2::from).collect();
        self.layers.push(Layer::Lines(vec![line], colour, 2.0));
        self
    }

    /// Marks each finite point with a dot. An empty `name` stays out of the legend.
    pub fn dots(
        mut self,
        name: &str,
        colour: Colour,
        points: impl IntoIterator<Item = [f32; 2]>,
    ) -> Self {
        self.axes.explain(name, colour, Swatch::Dot);
        self.layers.push(Layer::Dots(
            points.into_iter().map(Vec2::from).collect(),
            colour,
        ));
        self
    }

    /// Draws all that was added, in that order.
    ///
    /// # Errors
    /// If a range is empty or not finite, or the size is outside the [limits](crate::limits).
    pub fn draw(self) -> Result<Picture, ViewError> {
        let shown = self.shown.unwrap_or_else(|| self.around_points());
        if !shown.is_usable() {
            return Err(ViewError::InvalidRange);
        }
        let plot = Plot {
            shown,
            size: check_size(self.size)?,
        };
        let mut primitives = vec![plot.grid()];
        for layer in self.layers {
            layer.draw(&plot, &mut primitives)?;
        }
        Ok(self.axes.around(&plot, primitives))
    }

    /// `scale` has the scores at the dark and the bright end of viridis.
    pub(crate) fn pixels(
        mut self,
        ranges: [Range<f32>; 2],
        size: [usize; 2],
        pixels: Vec<[u8; 3]>,
        scale: [f32; 2],
    ) -> Self {
        let area = bounds_of(ranges);
        self.shown.get_or_insert(area);
        self.axes.scale = Some(scale);
        self.layers.push(Layer::Pixels(area, size, pixels));
        self
    }

    /// Marks a score on the scale of colours.
    pub(crate) fn threshold(mut self, score: f32) -> Self {
        self.axes.threshold = Some(score);
        self
    }

    /// Adds short lines that are in no order.
    pub(crate) fn borders(mut self, name: &str, colour: Colour, lines: Vec<[Vec2; 2]>) -> Self {
        self.axes.explain(name, colour, Swatch::Line);
        self.layers.push(Layer::Lines(
            lines.into_iter().map(Vec::from).collect(),
            colour,
            2.0,
        ));
        self
    }

    /// Adds a small upright mark at each point, so that close ones make a bar.
    pub(crate) fn marks(
        mut self,
        name: &str,
        colour: Colour,
        points: impl Iterator<Item = [f32; 2]>,
    ) -> Self {
        self.axes.explain(name, colour, Swatch::Line);
        self.layers
            .push(Layer::Marks(points.map(Vec2::from).collect(), colour));
        self
    }

    /// Numbers the strategies at `points` from 1.
    pub(crate) fn numbered(mut self, points: impl Iterator<Item = [f32; 2]>) -> Self {
        for (number, point) in (1..).zip(points) {
            self = self.dots("most forgiving", Colour::BLACK, [point]);
            self.layers.push(Layer::Badge(point.into(), number));
        }
        self
    }

    fn around_points(&self) -> Bounds {
        let points = self.layers.iter().flat_map(|layer| match layer {
            Layer::Lines(lines, ..) => lines.concat(),
            Layer::Dots(points, _) | Layer::Marks(points, _) => points.clone(),
            Layer::Pixels(..) | Layer::Badge(..) => Vec::new(),
        });
        let Bounds { min, max } = Bounds::around(points).unwrap_or(Bounds::at(Vec2::ZERO));
        let [min, max] = [min, max].map(|corner| corner.clamp(-FARTHEST, FARTHEST));
        let bounds = Bounds { min, max };
        let is_level = bounds.size().cmpeq(Vec2::ZERO);
        bounds.grown(Vec2::select(is_level, bounds.max.abs().max(Vec2::ONE), bounds.size()) * 0.04)
    }
}

impl Layer {
    fn draw(self, plot: &Plot, primitives: &mut Vec<Primitive>) -> Result<(), ViewError> {
        let in_pixels =
            |points: Vec<Vec2>| Vec::from_iter(points.into_iter().map(|point| plot.pixel(point)));
        match self {
            Self::Pixels(area, size, pixels) => {
                let area = Bounds::around(in_pixels(area.corners())).filter(|_| area.is_usable());
                primitives.push(Primitive::Pixels {
                    area: area.ok_or(ViewError::InvalidRange)?,
                    size,
                    pixels,
                });
            }
            Self::Lines(lines, colour, width) => {
                primitives.push(
                    Path::lines(lines.into_iter().map(in_pixels))
                        .stroke(colour, width)
                        .into(),
                );
            }
            Self::Dots(points, colour) => {
                let radius = if points.len() > 20 { 2.5 } else { 5.0 };
                primitives.push(Path::dots(in_pixels(points), radius, colour).into());
            }
            Self::Marks(points, colour) => {
                let mark = |pixel: Vec2| vec![pixel - 4.0 * Vec2::Y, pixel + 4.0 * Vec2::Y];
                let marks = Path::lines(in_pixels(points).into_iter().map(mark));
                primitives.push(marks.stroke(colour, 2.0).into());
            }
            Self::Badge(point, number) => {
                // On the side where there is room.
                let (pixel, room) = (plot.pixel(point), Vec2::splat(BADGE_RADIUS_PIXELS + 1.0));
                let side = (plot.size.x / 2.0 - pixel.x).signum();
                let centre = (pixel + Vec2::X * side * 1.8 * BADGE_RADIUS_PIXELS)
                    .max(room)
                    .min(plot.size - room);
                let disc =
                    Path::rings([circle(centre, BADGE_RADIUS_PIXELS)]).fill(Colour::WHITE, 1.0);
                primitives.push(disc.stroke(Colour::BLACK, 1.2).into());
                primitives.push(Text::label(&number.to_string(), centre, Anchor::Middle).into());
            }
        }
        Ok(())
    }
}

fn bounds_of([x, y]: [Range<f32>; 2]) -> Bounds {
    Bounds {
        min: Vec2::new(x.start, y.start),
        max: Vec2::new(x.end, y.end),
    }
}
