//! The area that a spread of trajectories sweeps.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};

use super::camera::Camera;
use crate::colour::Colour;
use crate::geometry::silhouette;

/// How many standard deviations a cone reaches.
const DEVIATIONS: f32 = 2.0;
const ELLIPSE_CORNERS: u8 = 16;
/// A longer cone is drawn from every so many ticks.
const MOST_SECTIONS: usize = 600;

#[derive(Clone, Debug)]
pub(super) struct Cone {
    /// The mean and the covariance on each tick.
    pub scatters: Vec<(Vec3, Mat3)>,
    pub colour: Colour,
}

impl Cone {
    /// Polygons of one turn, each of which joins a tick's ellipse to the next one's.
    pub fn sections(&self, camera: &Camera) -> Vec<Vec<Vec2>> {
        let stride = self.scatters.len().div_ceil(MOST_SECTIONS).max(1);
        let kept = self
            .scatters
            .iter()
            .step_by(stride)
            .chain(self.scatters.last());
        let ellipses =
            Vec::from_iter(kept.map(|(mean, covariance)| ellipse(*mean, covariance, camera)));
        ellipses
            .windows(2)
            .map(|pair| silhouette(pair.concat(), 0.0))
            .collect()
    }
}

fn ellipse(mean: Vec3, covariance: &Mat3, camera: &Camera) -> Vec<Vec2> {
    let between = |a: Vec3, b: Vec3| a.dot(*covariance * b);
    // Cholesky's factor of the covariance as it is seen.
    let across = between(camera.right, camera.right)
        .max(f32::MIN_POSITIVE)
        .sqrt();
    let skew = between(camera.right, camera.up) / across;
    let up = (between(camera.up, camera.up) - skew * skew)
        .max(0.0)
        .sqrt();
    let corners = (0..ELLIPSE_CORNERS).map(|corner| {
        let Vec2 { x, y } = Vec2::from_angle(TAU * f32::from(corner) / f32::from(ELLIPSE_CORNERS));
        camera.flat(mean) + Vec2::new(across * x, skew * x + up * y) * DEVIATIONS
    });
    corners.filter(|corner| corner.is_finite()).collect()
}
