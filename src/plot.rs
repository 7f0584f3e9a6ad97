//! A pair of labelled axes on part of a canvas.

use std::ops::Range;

use forerun::Image;

use crate::palette::{FAINT, GREY, INK, WHITE};
use crate::{Anchor, Canvas, Colour};

const LABEL_PIXELS: f32 = 16.0;
const TITLE_PIXELS: f32 = 20.0;

/// Maps two ranges of values to a rectangle of pixels. Leave 70 pixels free to its left, 55 below
/// and 45 above for the labels.
#[derive(Clone, Debug)]
pub struct Plot {
    /// The rectangle's top left corner.
    pub corner: [f32; 2],
    /// The rectangle's width and height.
    pub size: [f32; 2],
    /// The values along x, and along y from the bottom.
    pub ranges: [Range<f32>; 2],
}

impl Plot {
    /// The pixel at these values.
    #[must_use]
    pub fn pixel(&self, values: [f32; 2]) -> [f32; 2] {
        let [x, y] = [0, 1].map(|axis| {
            let range = &self.ranges[axis];
            (values[axis] - range.start) / (range.end - range.start)
        });
        [
            self.corner[0] + x * self.size[0],
            self.corner[1] + (1.0 - y) * self.size[1],
        ]
    }

    /// Draws the frame, grid lines, numbers, title and the axes' labels. Call it first.
    pub fn axes(&self, canvas: &mut Canvas, title: &str, [x_label, y_label]: [&str; 2]) {
        let ([left, top], [width, height]) = (self.corner, self.size);
        let (right, bottom) = (left + width, top + height);
        for (value, number) in ticks(&self.ranges[0], width / 90.0) {
            let [x, _] = self.pixel([value, 0.0]);
            canvas.line([[x, top], [x, bottom]], 1.0, FAINT);
            canvas.line([[x, bottom], [x, bottom + 5.0]], 1.0, GREY);
            canvas.text(
                &number,
                [x, bottom + 16.0],
                LABEL_PIXELS,
                Anchor::Middle,
                INK,
            );
        }
        for (value, number) in ticks(&self.ranges[1], height / 60.0) {
            let [_, y] = self.pixel([0.0, value]);
            canvas.line([[left, y], [right, y]], 1.0, FAINT);
            canvas.line([[left - 5.0, y], [left, y]], 1.0, GREY);
            canvas.text(&number, [left - 9.0, y], LABEL_PIXELS, Anchor::End, INK);
        }
        canvas.line(
            [
                [left, top],
                [right, top],
                [right, bottom],
                [left, bottom],
                [left, top],
            ],
            1.0,
            GREY,
        );
        canvas.text(title, [left, top - 22.0], TITLE_PIXELS, Anchor::Start, INK);
        canvas.text(
            x_label,
            [left + width / 2.0, bottom + 40.0],
            LABEL_PIXELS,
            Anchor::Middle,
            INK,
        );
        canvas.text(
            y_label,
            [left - 54.0, top + height / 2.0],
            LABEL_PIXELS,
            Anchor::Upright,
            INK,
        );
    }

    /// Joins the values with a line, leaving out those beyond the axes.
    pub fn curve(
        &self,
        canvas: &mut Canvas,
        values: impl IntoIterator<Item = [f32; 2]>,
        colour: Colour,
    ) {
        let values: Vec<[f32; 2]> = values.into_iter().collect();
        for stretch in values.split(|&values| !self.shows(values)) {
            canvas.line(
                stretch.iter().map(|&values| self.pixel(values)),
                2.0,
                colour,
            );
        }
    }

    /// Whether the values are within both ranges, ends included.
    #[must_use]
    pub fn shows(&self, values: [f32; 2]) -> bool {
        self.ranges
            .iter()
            .zip(values)
            .all(|(range, value)| (range.start..=range.end).contains(&value))
    }

    /// Names colours in a row above the top right corner.
    pub fn legend(&self, canvas: &mut Canvas, entries: &[(&str, Colour)]) {
        let (mut x, y) = (self.corner[0] + self.size[0], self.corner[1] - 20.0);
        for &(name, colour) in entries.iter().rev() {
            x -= name.chars().count() as f32 * LABEL_PIXELS * 0.45;
            canvas.text(name, [x, y], LABEL_PIXELS, Anchor::Start, INK);
            canvas.line([[x - 26.0, y], [x - 8.0, y]], 3.0, colour);
            x -= 42.0;
        }
    }

    /// Fills the plot with a heatmap, and draws its scale in the 100 pixels to the right.
    pub fn heatmap(&self, canvas: &mut Canvas, image: &Image) {
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        let [columns, rows] = image.size();
        let corner_of = |column: usize, row: usize| {
            let shares = [column as f32 / columns as f32, row as f32 / rows as f32];
            [0, 1].map(|axis| self.corner[axis] + self.size[axis] * shares[axis])
        };
        for (index, &pixel) in image.pixels().iter().enumerate() {
            let (column, row) = (index % columns, index / columns);
            canvas.block(
                corner_of(column, row),
                corner_of(column + 1, row + 1),
                opaque(pixel),
            );
        }

        let (lowest, highest) = image.scale().into_inner();
        let (left, top, height) = (
            self.corner[0] + self.size[0] + 18.0,
            self.corner[1],
            self.size[1],
        );
        for row in 0..height as usize {
            let (y, score) = (
                top + row as f32,
                highest - (highest - lowest) * row as f32 / height,
            );
            canvas.block(
                [left, y],
                [left + 16.0, y + 1.0],
                opaque(image.colour_of(score)),
            );
        }
        for (score, number) in ticks(&(lowest..highest), height / 70.0) {
            let y = top + height * (highest - score) / (highest - lowest);
            canvas.text(&number, [left + 22.0, y], LABEL_PIXELS, Anchor::Start, INK);
        }
        canvas.text(
            "score",
            [left + 68.0, top + height / 2.0],
            LABEL_PIXELS,
            Anchor::Upright,
            INK,
        );
    }

    /// Marks a point with a dot that shows on any background.
    pub fn mark(&self, canvas: &mut Canvas, values: [f32; 2], colour: Colour) {
        canvas.disc(self.pixel(values), 6.0, WHITE);
        canvas.disc(self.pixel(values), 4.0, colour);
    }
}

/// About `count` round values in `range`, each with its text.
fn ticks(range: &Range<f32>, count: f32) -> Vec<(f32, String)> {
    let rough = (range.end - range.start) / count.max(2.0);
    let decade = 10_f32.powf(rough.log10().floor());
    let Some(step) = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|&step| step * 1.4 > rough)
    else {
        return Vec::new();
    };
    let decimals = (-step.log10() - 0.01).ceil().max(0.0) as usize;
    let multiples = (range.start / step).ceil() as i64..=(range.end / step).floor() as i64;
    multiples
        .map(|multiple| multiple as f32 * step)
        .map(|value| (value, format!("{value:.decimals$}")))
        .collect()
}
