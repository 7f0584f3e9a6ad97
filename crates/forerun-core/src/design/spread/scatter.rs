//! The mean and covariance of a body's positions on one tick.

use std::array::from_fn;

/// Where a body's origin is on one tick, over all the runs in which it exists.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scatter<const N: usize> {
    /// The world's tick count at that moment.
    pub tick: u64,
    /// In how many runs the body exists.
    pub runs: u32,
    /// The mean position.
    pub mean: [f32; N],
    /// The covariance of the positions.
    pub covariance: [[f32; N]; N],
}

impl<const N: usize> Scatter<N> {
    /// The root mean square of the distance from the mean.
    #[must_use]
    pub fn radius(&self) -> f32 {
        let variances = (0..N).map(|axis| self.covariance[axis][axis]);
        variances.sum::<f32>().sqrt()
    }

    /// The standard deviation along a unit vector. Across the path, it gives a cone's width.
    #[must_use]
    pub fn deviation_along(&self, direction: impl Into<[f32; N]>) -> f32 {
        let direction = direction.into();
        let dot = |row: [f32; N]| (0..N).map(|axis| row[axis] * direction[axis]).sum::<f32>();
        dot(self.covariance.map(dot)).max(0.0).sqrt()
    }
}

/// A running [`Scatter`]. Products are taken about the mean, so equal positions give exactly zero.
#[derive(Clone, Copy)]
pub(super) struct Moments<const N: usize> {
    count: u32,
    mean: [f64; N],
    products: [[f64; N]; N],
}

impl<const N: usize> Moments<N> {
    pub(super) const NONE: Self = Self {
        count: 0,
        mean: [0.0; N],
        products: [[0.0; N]; N],
    };

    /// `count` runs at one position.
    pub(super) fn at(position: [f32; N], count: u32) -> Self {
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
        let offset: [f64; N] = from_fn(|axis| other.mean[axis] - self.mean[axis]);
        for row in 0..N {
            self.mean[row] += share * offset[row];
            for column in 0..N {
                self.products[row][column] +=
                    other.products[row][column] + weight * (offset[row] * offset[column]);
            }
        }
        self.count += other.count;
    }

    pub(super) fn scatter(&self, tick: u64) -> Option<Scatter<N>> {
        let average = |sum: f64| (sum / f64::from(self.count)) as f32;
        (self.count > 0).then(|| Scatter {
            tick,
            runs: self.count,
            mean: self.mean.map(|mean| mean as f32),
            covariance: self.products.map(|row| row.map(average)),
        })
    }
}
