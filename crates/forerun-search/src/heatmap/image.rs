//! Scores as colours.

use std::ops::RangeInclusive;

const NAN_COLOUR: [u8; 3] = [128, 128, 128];

/// A heatmap as RGB pixels: viridis from the lowest score (dark) to the highest (bright), and grey
/// for NaN.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    size: [usize; 2],
    scale: RangeInclusive<f32>,
    pixels: Vec<[u8; 3]>,
}

/// The lowest and highest of some finite scores, if there are any.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span(Option<[f32; 2]>);

impl Span {
    pub(crate) fn of(scores: impl Iterator<Item = f32>) -> Self {
        scores.fold(Self::default(), Self::with)
    }

    pub(super) fn with(self, score: f32) -> Self {
        if !score.is_finite() {
            return self;
        }
        let [lowest, highest] = self.0.unwrap_or([score; 2]);
        Self(Some([lowest.min(score), highest.max(score)]))
    }

    /// The lowest score for a NaN, and the nearest for an infinite one.
    pub(crate) fn make_finite(self, score: f32) -> f32 {
        let [lowest, highest] = self.0.unwrap_or_default();
        if score.is_finite() {
            score
        } else {
            score.max(lowest).min(highest)
        }
    }
}

impl Image {
    /// `scores` run row by row from the bottom.
    pub(super) fn of_scores(scores: &[f32], size: [usize; 2]) -> Self {
        let (mut image, span) = (Self::blank(size), Span::of(scores.iter().copied()));
        scores
            .rchunks(size[0])
            .for_each(|row| image.paint(span, row));
        image
    }

    /// An image whose pixels are still to be painted.
    pub(super) fn blank(size: [usize; 2]) -> Self {
        Self {
            size,
            scale: 0.0..=0.0,
            pixels: Vec::with_capacity(size[0] * size[1]),
        }
    }

    /// Adds the next pixels. `span` is that of the whole picture.
    pub(super) fn paint(&mut self, span: Span, scores: &[f32]) {
        let [lowest, highest] = span.0.unwrap_or_default();
        self.scale = lowest..=highest;
        for &score in scores {
            self.pixels.push(self.colour_of(score));
        }
    }

    /// The width and the height.
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The pixels, row by row from the top left.
    #[must_use]
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// The scores at the dark and the bright end of the colours.
    #[must_use]
    pub fn scale(&self) -> RangeInclusive<f32> {
        self.scale.clone()
    }

    /// The colour that stands for `score`, for drawing a legend.
    #[must_use]
    pub fn colour_of(&self, score: f32) -> [u8; 3] {
        if score.is_nan() {
            return NAN_COLOUR;
        }
        let (lowest, highest) = (f64::from(*self.scale.start()), f64::from(*self.scale.end()));
        let brightness = (f64::from(score) - lowest) / (highest - lowest).max(f64::MIN_POSITIVE);
        colorous::VIRIDIS
            .eval_continuous(brightness.clamp(0.0, 1.0))
            .into_array()
    }

    /// Writes the picture as a PNG.
    ///
    /// # Errors
    /// If `writer` fails.
    #[cfg(feature = "png")]
    pub fn write_png(&self, writer: impl std::io::Write) -> std::io::Result<()> {
        let mut encoder = png::Encoder::new(writer, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}
