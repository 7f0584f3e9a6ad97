//! One descent of CMA-ES, with Hansen's default rates.
//!
//! The covariance is factored by Cholesky, which needs only arithmetic and square roots. Only
//! nalgebra's vector kernels (`gemv`, `ger`, `axpy`) are used: its matrix product picks
//! CPU-specific code that rounds differently.

use forerun_core::Rng;
use libm::{exp, log};
use nalgebra::{DMatrix, DVector};

/// Below this deviation, in unit-cube lengths, steps are lost in the rounding to `f32`.
const MIN_DEVIATION: f64 = 1e-7;
/// The cube mirrors or wraps at its faces, so wider steps find nothing new.
const MAX_DEVIATION: f64 = 0.5;

/// A Gaussian that learns its centre, size and shape from ranked draws.
#[derive(Clone, Debug)]
pub(super) struct Cma {
    rates: Rates,
    mean: DVector<f64>,
    step_size: f64,
    covariance: DMatrix<f64>,
    /// Lower triangular. Times its transpose, it is the covariance.
    factor: DMatrix<f64>,
    step_path: DVector<f64>,
    shape_path: DVector<f64>,
    /// The variance that `step_path`, which starts at zero, has reached under random selection.
    step_path_variance: f64,
}

/// A standard normal vector, and the same shaped by the covariance.
#[derive(Clone, Debug)]
pub(super) struct Draw {
    normal: DVector<f64>,
    shaped: DVector<f64>,
}

#[derive(Clone, Debug)]
struct Rates {
    /// Of the better half of a generation, best first. They sum to one.
    weights: Vec<f64>,
    effective_parents: f64,
    step_path: f64,
    step_damping: f64,
    shape_path: f64,
    rank_one: f64,
    rank_many: f64,
    expected_length: f64,
}

impl Rates {
    fn new(dimensions: usize, population: usize) -> Self {
        let n = dimensions as f64;
        let mut weights: Vec<f64> = (1..=population / 2)
            .map(|rank| log((population as f64 + 1.0) / 2.0) - log(rank as f64))
            .collect();
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        let parents = 1.0 / weights.iter().map(|weight| weight * weight).sum::<f64>();
        let step_path = (parents + 2.0) / (n + parents + 5.0);
        let excess_parents = (((parents - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);
        let rank_one = 2.0 / ((n + 1.3) * (n + 1.3) + parents);
        let rank_many = 2.0 * (parents - 1.75 + 1.0 / parents) / ((n + 2.0) * (n + 2.0) + parents);
        Self {
            weights,
            effective_parents: parents,
            step_path,
            step_damping: 1.0 + 2.0 * excess_parents + step_path,
            shape_path: (4.0 + parents / n) / (n + 4.0 + 2.0 * parents / n),
            rank_one,
            rank_many: rank_many.min(1.0 - rank_one),
            expected_length: n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n)),
        }
    }
}

impl Cma {
    pub(super) fn default_population(dimensions: usize) -> usize {
        4 + (3.0 * log(dimensions as f64)) as usize
    }

    pub(super) fn new(mean: Vec<f64>, step_size: f64, population: usize) -> Self {
        let n = mean.len();
        Self {
            rates: Rates::new(n, population),
            mean: DVector::from_vec(mean),
            step_size,
            covariance: DMatrix::identity(n, n),
            factor: DMatrix::identity(n, n),
            step_path: DVector::zeros(n),
            shape_path: DVector::zeros(n),
            step_path_variance: 0.0,
        }
    }

    pub(super) fn draw(&self, rng: &mut Rng) -> Draw {
        let normal = DVector::from_fn(self.mean.len(), |_, _| rng.normal().into());
        let mut shaped = DVector::zeros(self.mean.len());
        shaped.gemv(1.0, &self.factor, &normal, 0.0);
        Draw { normal, shaped }
    }

    /// The draw's point, which is still to be folded into the unit cube.
    pub(super) fn point(&self, draw: &Draw) -> impl Iterator<Item = f64> {
        self.mean
            .iter()
            .zip(&draw.shaped)
            .map(|(mean, shaped)| mean + self.step_size * shaped)
    }

    /// The standard deviation along the widest axis.
    pub(super) fn deviation(&self) -> f64 {
        self.step_size * self.covariance.diagonal().max().sqrt()
    }

    /// Learns from a generation, best first. Returns false once the Gaussian has collapsed.
    pub(super) fn learn(&mut self, ranked: &[&Draw]) -> bool {
        let rates = &self.rates;
        let n = self.mean.len();
        let (mut normal, mut shaped) = (DVector::zeros(n), DVector::zeros(n));
        for (&weight, draw) in rates.weights.iter().zip(ranked) {
            normal.axpy(weight, &draw.normal, 1.0);
            shaped.axpy(weight, &draw.shaped, 1.0);
        }
        self.mean.axpy(self.step_size, &shaped, 1.0);

        let gain = |rate: f64| (rate * (2.0 - rate) * rates.effective_parents).sqrt();
        let kept = 1.0 - rates.step_path;
        self.step_path.axpy(gain(rates.step_path), &normal, kept);
        self.step_path_variance = 1.0 - kept * kept * (1.0 - self.step_path_variance);
        let length = self.step_path.dot(&self.step_path).sqrt() / rates.expected_length;

        // While the step size is still growing fast, the shape must not grow along with it.
        let is_settled = length / self.step_path_variance.sqrt() < 1.4 + 2.0 / (n as f64 + 1.0);
        let (shape_gain, lost_variance) = if is_settled {
            (gain(rates.shape_path), 0.0)
        } else {
            (0.0, rates.shape_path * (2.0 - rates.shape_path))
        };
        let path = &mut self.shape_path;
        path.axpy(shape_gain, &shaped, 1.0 - rates.shape_path);
        let kept = 1.0 - rates.rank_one * (1.0 - lost_variance) - rates.rank_many;
        self.covariance.ger(rates.rank_one, path, path, kept);
        for (weight, Draw { shaped, .. }) in rates.weights.iter().zip(ranked) {
            self.covariance
                .ger(rates.rank_many * weight, shaped, shaped, 1.0);
        }

        self.step_size *= exp(rates.step_path / rates.step_damping * (length - 1.0));
        self.step_size *= (MAX_DEVIATION / self.deviation()).min(1.0);
        let Some(cholesky) = self.covariance.clone().cholesky() else {
            return false;
        };
        self.factor = cholesky.unpack();
        self.deviation() > MIN_DEVIATION
    }
}
