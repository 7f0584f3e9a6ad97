//! The mean and covariance of a body's positions on one tick.

use std::array::from_fn;

use derive_where::derive_where;
use forerun_core::AnyWorld;

/// In 2D the third is zero.
const AXES: usize = 3;

/// Where a body's origin is on one tick, over all the runs in which it exists.
#[derive_where(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scatter<W: AnyWorld> {
    /// The world's tick count at that moment.
    pub tick: u64,
    /// In how many runs the body exists.
    pub runs: u32,
    /// The mean position.
    pub mean: W::Vector,
    /// The covariance of the positions, by x, y and z. In 2D all that has z in it is zero.
    pub covariance: [[f32; 3]; 3],
}

impl<W: AnyWorld> Scatter<W> {
    /// The root mean square of the distance from the mean.
    #[must_use]
    pub fn radius(&self) -> f32 {
        let variances = (0..AXES).map(|axis| self.covariance[axis][axis]);
        variances.sum::<f32>().sqrt()
    }

    /// The standard deviation along a unit vector. Across the path, it gives a cone's width.
    #[must_use]
    pub fn deviation_along(&self, direction: W::Vector) -> f32 {
        let direction = W::to_xyz(direction);
        let dot = |row: [f32; AXES]| {
            (0..AXES)
                .map(|axis| row[axis] * direction[axis])
                .sum::<f32>()
        };
        dot(self.covariance.map(dot)).max(0.0).sqrt()
    }
}

/// A running [`Scatter`]. Products are taken about the mean, so equal positions give exactly zero.
#[derive(Clone, Copy)]
pub(super) struct Moments {
    count: u32,
    mean: [f64; AXES],
    products: [[f64; AXES]; AXES],
}

impl Moments {
    pub(super) const NONE: Self = Self {
        count: 0,
        mean: [0.0; AXES],
        products: [[0.0; AXES]; AXES],
    };

    /// `count` runs at one position.
    pub(super) fn at(position: [f32; AXES], count: u32) -> Self {
        Self {
            count,
            mean: position.map(f64::from),
            ..Self::NONE
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        if other.count == 0 {
            return;
        }
        let share = f64::from(other.count) / f64::from(self.count + other.count);
        let weight = share * f64::from(self.count);
        let offset: [f64; AXES] = from_fn(|axis| other.mean[axis] - self.mean[axis]);
        for row in 0..AXES {
            self.mean[row] += share * offset[row];
            for column in 0..AXES {
                self.products[row][column] +=
                    other.products[row][column] + weight * (offset[row] * offset[column]);
            }
        }
        self.count += other.count;
    }

    pub(super) fn scatter<W: AnyWorld>(&self, tick: u64) -> Option<Scatter<W>> {
        let average = |sum: f64| (sum / f64::from(self.count)) as f32;
        (self.count > 0).then(|| Scatter {
            tick,
            runs: self.count,
            mean: W::from_xyz(self.mean.map(|mean| mean as f32)),
            covariance: self.products.map(|row| row.map(average)),
        })
    }
}
