//! The frame around a plot: numbers, labels, a title, a legend and notes.

use glam::Vec2;

use crate::colour::Colour;
use crate::geometry::Bounds;
use crate::picture::{Anchor, Path, Picture, Primitive, Text, text_width};

const TITLE_PIXELS: f32 = 17.0;
const LINE_PIXELS: f32 = 20.0;
/// The free space around everything.
const MARGIN: f32 = 16.0;
/// The least room for the numbers on the left, so that stacked plots line up.
const NUMBERS_WIDTH: f32 = 32.0;
/// The room for a colour scale on the right.
const SCALE_WIDTH: f32 = 84.0;
const SCALE_STEPS: usize = 128;

/// Maps values, with y upward, to the pixels of a plot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plot {
    pub shown: Bounds,
    pub size: Vec2,
}

impl Plot {
    pub fn pixel(&self, values: Vec2) -> Vec2 {
        let shares = (values - self.shown.min) / self.shown.size();
        Vec2::new(shares.x, 1.0 - shares.y) * self.size
    }

    /// Round values along an axis, each with its pixel and its text.
    fn ticks(&self, axis: usize) -> Vec<(f32, String)> {
        let range = [self.shown.min[axis], self.shown.max[axis]];
        let ticks = round_values(range, self.size[axis] / [90.0, 60.0][axis]).into_iter();
        // In the middle of a pixel, where a thin line is sharp.
        let pixel = |value| {
            self.pixel(Vec2::splat(value))[axis]
                .min(self.size[axis] - 1.0)
                .floor()
                + 0.5
        };
        ticks.map(|(value, text)| (pixel(value), text)).collect()
    }

    pub fn grid(&self) -> Primitive {
        let upright = self
            .ticks(0)
            .into_iter()
            .map(|(x, _)| vec![Vec2::X * x, self.size.with_x(x)]);
        let level = self
            .ticks(1)
            .into_iter()
            .map(|(y, _)| vec![Vec2::Y * y, self.size.with_y(y)]);
        Path::lines(upright.chain(level))
            .stroke(Colour::FAINT, 1.0)
            .into()
    }
}

/// How a legend shows a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Swatch {
    Line,
    Dot,
    /// With its opacity.
    Area(f32),
}

/// The words around a plot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Axes {
    pub title: String,
    pub labels: [String; 2],
    pub legend: Vec<(String, Colour, Swatch)>,
    /// The scores at the dark and the bright end of a heatmap's colours.
    pub scale: Option<[f32; 2]>,
    /// A score to mark on that scale.
    pub threshold: Option<f32>,
    pub notes: Vec<String>,
}

impl Axes {
    /// Adds an entry to the legend, unless it has no name or is there already.
    pub fn explain(&mut self, name: &str, colour: Colour, swatch: Swatch) {
        let entry = (name.to_owned(), colour, swatch);
        if !name.is_empty() && !self.legend.contains(&entry) {
            self.legend.push(entry);
        }
    }

    /// `primitives` are in the plot's pixels.
    pub fn around(mut self, plot: &Plot, primitives: Vec<Primitive>) -> Picture {
        if let Some(([lowest, highest], threshold)) = self.scale.zip(self.threshold) {
            let place = if threshold > highest {
                " (above the scale)"
            } else if threshold < lowest {
                " (below the scale)"
            } else {
                ""
            };
            self.explain(
                &format!("threshold {threshold}{place}"),
                Colour::RED,
                Swatch::Line,
            );
        }
        let width_of = |(_, text): &(f32, String)| text_width(text, Text::LABEL_PIXELS);
        let numbers_width = plot
            .ticks(1)
            .iter()
            .map(width_of)
            .fold(NUMBERS_WIDTH, f32::max);
        let left = MARGIN + LINE_PIXELS + numbers_width.ceil() + 8.0;
        let top = MARGIN + if self.title.is_empty() { 0.0 } else { 28.0 };
        let corner = Vec2::new(left, top);
        let area = Bounds {
            min: corner,
            max: corner + plot.size,
        };
        let width = area.max.x + MARGIN + self.scale.map_or(8.0, |_| SCALE_WIDTH);

        let title = Text {
            size: TITLE_PIXELS
                * ((width - left - MARGIN) / text_width(&self.title, TITLE_PIXELS)).clamp(0.6, 1.0),
            ..Text::label(&self.title, Vec2::new(left, top - 20.0), Anchor::Start)
        };
        let mut primitives = vec![Primitive::Group { area, primitives }, title.into()];
        self.draw_frame(plot, area, &mut primitives);
        primitives.extend(
            self.scale
                .into_iter()
                .flat_map(|scale| draw_scale(scale, self.threshold, area)),
        );
        let mut y = self.draw_legend(area, &mut primitives);
        for note in &self.notes {
            y += LINE_PIXELS;
            let text = Text::label(note, Vec2::new(left, y), Anchor::Start);
            primitives.push(
                Text {
                    colour: Colour::GREY.towards(Colour::BLACK, 0.4),
                    ..text
                }
                .into(),
            );
        }
        Picture::new(Vec2::new(width, y + MARGIN + 4.0), primitives, self.notes)
    }

    fn draw_frame(&self, plot: &Plot, area: Bounds, primitives: &mut Vec<Primitive>) {
        let frame = area.grown(Vec2::splat(0.5));
        primitives.push(
            Path::rings([frame.corners()])
                .stroke(Colour::GREY, 1.0)
                .into(),
        );
        let mut notch = |from: Vec2, way: Vec2, text: &str, gap: f32, anchor| {
            primitives.push(
                Path::lines([vec![from, from + way * 4.0]])
                    .stroke(Colour::GREY, 1.0)
                    .into(),
            );
            primitives.push(Text::label(text, from + way * gap, anchor).into());
        };
        for (x, text) in plot.ticks(0) {
            notch(
                frame.max.with_x(area.min.x + x),
                Vec2::Y,
                &text,
                15.0,
                Anchor::Middle,
            );
        }
        for (y, text) in plot.ticks(1) {
            notch(
                frame.min.with_y(area.min.y + y),
                Vec2::NEG_X,
                &text,
                8.0,
                Anchor::End,
            );
        }
        let [across, up] = &self.labels;
        primitives.push(
            Text::label(
                across,
                area.centre().with_y(area.max.y + 36.0),
                Anchor::Middle,
            )
            .into(),
        );
        primitives
            .push(Text::label(up, area.centre().with_x(MARGIN + 4.0), Anchor::Upright).into());
    }

    /// In rows under the plot. Returns the height of the last line of text.
    fn draw_legend(&self, area: Bounds, primitives: &mut Vec<Primitive>) -> f32 {
        let mut at = Vec2::new(f32::INFINITY, area.max.y + 38.0);
        for (name, colour, swatch) in &self.legend {
            let width = 24.0 + text_width(name, Text::LABEL_PIXELS);
            if at.x + width > area.max.x {
                at = Vec2::new(area.min.x, at.y + LINE_PIXELS);
            }
            let centre = at + Vec2::X * 9.0;
            primitives.push(Primitive::from(match *swatch {
                Swatch::Line => Path::lines([vec![at, at + Vec2::X * 17.0]]).stroke(*colour, 2.5),
                Swatch::Dot => Path::dots([centre], 4.0, *colour),
                Swatch::Area(opacity) => {
                    Path::rings([Bounds::at(centre).grown(Vec2::splat(5.5)).corners()])
                        .fill(*colour, opacity)
                        .stroke(colour.towards(Colour::WHITE, 0.3), 1.0)
                }
            }));
            primitives.push(Text::label(name, at + Vec2::X * 24.0, Anchor::Start).into());
            at.x += width + 20.0;
        }
        at.y
    }
}

fn draw_scale([lowest, highest]: [f32; 2], threshold: Option<f32>, plot: Bounds) -> Vec<Primitive> {
    let area = Bounds {
        min: plot.min.with_x(plot.max.x + 14.0),
        max: plot.max + Vec2::X * 28.0,
    };
    let colour = |step| {
        colorous::VIRIDIS
            .eval_rational(step, SCALE_STEPS)
            .into_array()
    };
    let pixels = (0..SCALE_STEPS).rev().map(colour).collect();
    let label = Text::label("score", area.centre() + Vec2::X * 66.0, Anchor::Upright);
    let mut primitives = vec![
        Primitive::Pixels {
            area,
            size: [1, SCALE_STEPS],
            pixels,
        },
        label.into(),
    ];
    let height_of = |score: f32| {
        let span = (f64::from(highest) - f64::from(lowest)).max(f64::MIN_POSITIVE);
        area.max.y - ((f64::from(score) - f64::from(lowest)) / span) as f32 * area.size().y
    };
    // The top is always numbered, and the round values keep clear of it.
    let mut numbers = round_values([lowest, highest], area.size().y / 70.0);
    numbers.retain(|&(score, _)| height_of(score) - height_of(highest) > LINE_PIXELS);
    numbers.push((highest, briefly(highest)));
    for (score, text) in numbers {
        let at = Vec2::new(area.max.x + 5.0, height_of(score));
        primitives.push(Text::label(&text, at, Anchor::Start).into());
    }
    if let Some(threshold) = threshold.filter(|score| (lowest..=highest).contains(score)) {
        let ends = [area.min.x - 5.0, area.max.x + 2.0].map(|x| Vec2::new(x, height_of(threshold)));
        primitives.push(Path::lines([ends.to_vec()]).stroke(Colour::RED, 2.5).into());
    }
    primitives
}

/// With at most four significant digits, so that it fits beside a scale.
fn briefly(value: f32) -> String {
    let rounded: f32 = format!("{value:.3e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 | 1e-2..1e6 => rounded.to_string(),
        _ => format!("{value:.1e}"),
    }
}

/// About `count` round values in a range, each with its text.
fn round_values(range: [f32; 2], count: f32) -> Vec<(f32, String)> {
    let [start, end] = range.map(f64::from);
    let rough = (end - start) / f64::from(count.max(2.0));
    let decade = 10_f64.powf(rough.log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * decade);
    let Some(step) = steps.into_iter().find(|&step| step * 1.4 > rough) else {
        return Vec::new();
    };
    let decimals = (-step.log10() - 0.01).ceil().max(0.0) as usize;
    let text = |value: f64| match value.abs() {
        0.0 => "0".to_owned(),
        1e-5..1e7 => format!("{value:.decimals$}"),
        _ => format!("{:e}", value as f32),
    };
    // An `f32` end such as 1.2 can lie just short of its tick.
    let multiples = (start / step - 1e-4).ceil() as i64..=(end / step + 1e-4).floor() as i64;
    let values = multiples.map(|multiple| multiple as f64 * step);
    values.map(|value| (value as f32, text(value))).collect()
}
