//! An aim that improves by shooting at itself.

use forerun_core::Rng;

use super::player::{Player, Shot};

/// The share of each full step that a first climb takes. Shorter steps average the noise out.
const STRIDES: [f32; 3] = [1.0, 0.7, 0.4];
/// What the shots before a step count for after it.
const MEMORY: f64 = 0.5;

/// What a climber climbs.
#[derive(Clone, Copy)]
pub(super) enum Merit {
    Chance,
    MeanScore,
}

#[derive(Clone)]
pub(super) struct Climber {
    pub(super) aim: Vec<f32>,
    /// The winning action that it started from.
    pub(super) foothold: Shot,
    /// Sums over its shots, in which the latest count most.
    shots: f64,
    wins: f64,
    scores: f64,
}

impl Climber {
    pub(super) fn at(foothold: Shot) -> Self {
        Self {
            aim: foothold.point.clone(),
            foothold,
            shots: 0.0,
            wins: 0.0,
            scores: 0.0,
        }
    }

    /// An estimate from its few shots. It must have taken a step.
    pub(super) fn merit(&self, merit: Merit) -> f64 {
        match merit {
            Merit::Chance => self.wins / self.shots,
            Merit::MeanScore => self.scores / self.shots,
        }
    }

    pub(super) fn chance(&self) -> f32 {
        self.merit(Merit::Chance) as f32
    }

    /// Takes a few steps towards a higher chance, each of this many shots.
    pub(super) async fn climb(mut self, player: &Player<'_>, shots: usize, mut rng: Rng) -> Self {
        for stride in STRIDES {
            self = self
                .step(player, Merit::Chance, shots, stride, rng.next_u64())
                .await;
            if self.wins == 0.0 || self.wins == self.shots {
                break;
            }
        }
        self
    }

    /// Shoots at its aim, and moves that uphill. Climbers with one `seed` meet the same misses.
    pub(super) async fn step(
        mut self,
        player: &Player<'_>,
        merit: Merit,
        shots: usize,
        stride: f32,
        seed: u64,
    ) -> Self {
        let mut rng = Rng::new(seed);
        let misses = Vec::from_iter((0..shots).map(|_| player.draw_miss(&mut rng)));
        let actions = Vec::from_iter(misses.iter().map(|miss| player.missed(&self.aim, miss)));
        let shots = player.play(actions).await;
        let wins = Vec::from_iter(shots.iter().map(|shot| f64::from(player.wins(shot))));
        let finite = |shot: &Shot| f64::from(player.span.make_finite(shot.score));
        let scores = Vec::from_iter(shots.iter().map(finite));
        self.shots = MEMORY * self.shots + shots.len() as f64;
        self.wins = MEMORY * self.wins + wins.iter().sum::<f64>();
        self.scores = MEMORY * self.scores + scores.iter().sum::<f64>();
        let values = match merit {
            Merit::Chance => wins,
            Merit::MeanScore => scores,
        };
        let step = Vec::from_iter(uphill(&misses, &values).map(|step| stride * step));
        self.aim = player.moved(&self.aim, &step);
        self
    }
}

/// A step in errors, from the values that these misses gave.
///
/// It is the correlation of the values with each parameter's miss. That leads nearly to the middle
/// of a band of one to three errors, and on into a wider one. Where good shots are rare, it is
/// instead the mean of those, which is further.
fn uphill(misses: &[Vec<f32>], values: &[f64]) -> impl Iterator<Item = f32> {
    let count = values.len() as f64;
    let lowest = values.iter().copied().fold(f64::INFINITY, f64::min);
    let mean_gain = values.iter().map(|value| value - lowest).sum::<f64>() / count;
    let offsets = Vec::from_iter(values.iter().map(|value| value - lowest - mean_gain));
    let deviation = (offsets.iter().map(|offset| offset * offset).sum::<f64>() / count).sqrt();
    let scale = deviation.min(mean_gain).max(f64::MIN_POSITIVE);
    (0..misses[0].len()).map(move |axis| {
        let products = misses.iter().zip(&offsets);
        let sum: f64 = products
            .map(|(miss, offset)| f64::from(miss[axis]) * offset)
            .sum();
        (sum / count / scale) as f32
    })
}
