//! A heatmap's picture, a few pixels at a time.

use std::borrow::Borrow;

use super::image::Span;
use super::{Cells, Heatmap, HeatmapError, Image};
use crate::job::{Job, Meter, Progress, Scan, complete};

/// Colouring a pixel is far cheaper than estimating it.
const COLOURS_A_TICK: usize = 1024;

/// Estimates every pixel, which gives the scale, and then colours them.
pub(super) struct Painting<Map> {
    map: Map,
    cells: Cells,
    scan: Scan,
    /// Row by row from the top, as the pixels are.
    values: Vec<f32>,
    span: Span,
    image: Image,
}

impl<Map: Borrow<Heatmap>> Painting<Map> {
    pub(super) fn new(map: Map, size: [usize; 2]) -> Result<Self, HeatmapError> {
        let cells = Cells::new(map.borrow().ranges(), size)?;
        Ok(Self {
            map,
            scan: Scan::default(),
            values: Vec::with_capacity(cells.count()),
            span: Span::default(),
            image: Image::blank(size),
            cells,
        })
    }
}

impl<Map: Borrow<Heatmap>> Job for Painting<Map> {
    type Output = Image;

    fn resume(&mut self, meter: &Meter) {
        let (map, cells) = (self.map.borrow(), &self.cells);
        let [width, height] = cells.size;
        let estimate = |pixel: usize| {
            let row = height - 1 - pixel / width;
            map.value_at(cells.centre(row * width + pixel % width))
        };
        let take = |values: Vec<f32>| {
            self.span = values.iter().copied().fold(self.span, Span::with);
            self.values.extend(values);
        };
        if self.scan.run(cells.count(), meter, estimate, take) {
            let uncoloured = &self.values[self.image.pixels().len()..];
            for values in uncoloured
                .chunks(COLOURS_A_TICK)
                .take_while(|_| meter.take_tick())
            {
                self.image.paint(self.span, values);
            }
        }
    }

    fn progress(&self) -> Progress {
        let done = self.values.len() + self.image.pixels().len();
        Progress::new(done as u64, 2 * self.cells.count() as u64)
    }

    fn answer(&self) -> Option<Image> {
        if self.progress().is_done() {
            return Some(self.image.clone());
        }
        let mut draft = Image::blank(self.cells.size);
        draft.paint(self.span, &self.values);
        draft.paint(
            self.span,
            &vec![f32::NAN; self.cells.count() - self.values.len()],
        );
        Some(draft)
    }

    fn finish(mut self) -> Image {
        complete(&mut self);
        self.image
    }
}
