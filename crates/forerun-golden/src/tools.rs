//! The tools that spread forks over threads.
//!
//! The cases without physics are cheap enough to run long, and in many dimensions.

use forerun::search::{Planner, Search, Task};
use forerun::{Heatmap, Sampler, Simulation, checksum, math};

use crate::{Case, Outcome, d2, d3};

pub(crate) const CASES: &[Case] = &[
    ("parallel/2d/heatmap", d2::shooting::heatmap),
    ("parallel/3d/heatmap", d3::shooting::heatmap),
    ("parallel/2d/search", d2::shooting::search),
    ("parallel/3d/search", d3::shooting::search),
    ("parallel/heatmap", heatmap),
    ("parallel/sampler", sampler),
    ("parallel/search", search),
    ("parallel/planner", planner),
];

const SEED: u64 = 13;

/// A score with many hills, in which neighbouring parameters interact.
fn ripples(point: &[f32]) -> f32 {
    let ripple = |pair: &[f32]| math::cos(5.0 * pair[0]) - math::hypot(pair[0] - pair[1], pair[1]);
    point.windows(2).map(ripple).sum()
}

fn heatmap() -> Outcome<u64> {
    let centre_of = |cell: u16| (f32::from(cell) + 0.5) / 4.0;
    let mut heatmap = Heatmap::new(-2.0..2.0, -1.0..3.0, SEED)?;
    heatmap.refine(600, |point| ripples(&point));
    let centre = |cell: u16| [-2.0 + centre_of(cell % 16), -1.0 + centre_of(cell / 16)];
    let values: Vec<_> = (0..256)
        .map(centre)
        .map(|at| (at, heatmap.value_at(at)))
        .collect();
    Ok(checksum(&(heatmap.samples().collect::<Vec<_>>(), values))?)
}

fn sampler() -> Outcome<u64> {
    let mut sampler = Sampler::new(vec![-2.0..2.0; 5], SEED)?;
    sampler.refine(600, ripples);
    Ok(checksum(&sampler.samples().collect::<Vec<_>>())?)
}

#[derive(Clone, Default)]
struct Pendulum {
    angle: f32,
    rate: f32,
}

impl Simulation for Pendulum {
    type Input = f32;

    fn advance(&mut self, torque: &f32) {
        const SECONDS: f32 = 0.05;
        self.rate += (torque - 9.81 * math::sin(self.angle)) * SECONDS;
        self.angle += self.rate * SECONDS;
    }
}

/// With over five parameters, past which nalgebra's matrix product would pick code by processor.
fn search() -> Outcome<u64> {
    let mut search = Search::builder(vec![-2.0..2.0; 9]).seed(SEED).build()?;
    let best = search.run(&Pendulum::default(), 600, |_, point| ripples(point))?;
    Ok(checksum(&(best.point, best.score))?)
}

struct SwingUp;

impl Task<Pendulum> for SwingUp {
    type Mark = ();

    fn input(&self, _: &Pendulum, controls: &[f32]) -> f32 {
        controls[0]
    }

    fn cost(&self, pendulum: &Pendulum, _: &[f32]) -> f32 {
        math::cos(pendulum.angle)
    }

    fn mark(&self, _: &Pendulum) {}
}

fn planner() -> Outcome<u64> {
    let mut pendulum = Pendulum::default();
    let mut planner = Planner::builder(Some(-5.0..5.0), 20).seed(SEED).build()?;
    let torques = [(); 30].map(|()| {
        let torque = planner.next_input(&pendulum, &SwingUp);
        pendulum.advance(&torque);
        torque
    });
    Ok(checksum(&torques)?)
}
