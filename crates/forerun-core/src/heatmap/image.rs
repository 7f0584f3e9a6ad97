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

impl Image {
    /// `scores` run row by row from the bottom.
    pub(super) fn of_scores(scores: &[f32], size: [usize; 2]) -> Self {
        let finite = || scores.iter().copied().filter(|score| score.is_finite());
        let lowest = finite().reduce(f32::min).unwrap_or(0.0);
        let highest = finite().reduce(f32::max).unwrap_or(0.0);
        let mut image = Self {
            size,
            scale: lowest..=highest,
            pixels: Vec::new(),
        };
        image.pixels = scores
            .rchunks(size[0])
            .flatten()
            .map(|&score| image.colour_of(score))
            .collect();
        image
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
