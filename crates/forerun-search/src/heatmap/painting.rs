//! A heatmap's picture, a few pixels at a time.

use std::borrow::Borrow;

use forerun_core::internal::complete;
use forerun_core::job::{Job, Meter, Progress};

use super::adaptive::Heatmap;
use super::cells::Cells;
use super::image::{Image, Span};
use crate::trials::error::SearchError;
use crate::trials::series::Scan;

/// Colouring a pixel is far cheaper than estimating it.
const COLOURS_A_TICK: usize = 1024;

impl Heatmap {
    /// A picture of `[width, height]` pixels: x to the right and y upward.
    ///
    /// # Errors
    /// If it has no pixels, or over [`MAX_CELLS`](crate::limits::MAX_CELLS).
    pub fn image(&self, size: [usize; 2]) -> Result<Image, SearchError> {
        Ok(Painting::new(self, size)?.finish())
    }

    /// [`image`](Self::image) as a [`Job`], with its own copy of the map. In its answer so far, the
    /// pixels that are not painted yet are grey.
    ///
    /// # Errors
    /// As for `image`.
    pub fn image_as_job(
        &self,
        size: [usize; 2],
    ) -> Result<impl Job<Output = Image> + use<>, SearchError> {
        Painting::new(self.clone(), size)
    }
}

/// Estimates every pixel, which gives the scale, and then colours them.
struct Painting<Map> {
    map: Map,
    cells: Cells,
    scan: Scan,
    /// Row by row from the top, as the pixels are.
    values: Vec<f32>,
    span: Span,
    image: Image,
}

impl<Map: Borrow<Heatmap>> Painting<Map> {
    fn new(map: Map, size: [usize; 2]) -> Result<Self, SearchError> {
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
