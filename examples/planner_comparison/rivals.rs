//! Other ways to choose the next plan. They share the planner's knots, horizon and warm start.

use forerun::prelude::*;
use forerun::search::Task;
use forerun::{Rng, Sampler, math};
use forerun_scenes::bike::{Bike, Controls, RideSlalom};
use rayon::prelude::*;

pub const HORIZON: u32 = 24;
pub const KNOTS: usize = 3;
pub const TICKS_PER_ROUND: u32 = 2;
const TICKS_PER_KNOT: u32 = HORIZON / (KNOTS as u32 - 1);
/// The same as in the planner.
const KNOT_CORRELATION: f32 = 0.7;
/// The standard deviation of MPPI's noise, and the least of the cross-entropy method's.
const NOISE: f32 = 0.15;
/// As a share of the gap between the best and the median cost.
const MPPI_TEMPERATURE: f32 = 0.1;
/// The kD-tree's density is the cost to the power of minus this.
const KD_SHARPNESS: f32 = 3.0;

/// Steering from -1 to 1 at each knot, with one more beyond the horizon.
type Plan = [f32; KNOTS + 1];

#[derive(Clone, Copy)]
pub enum Method {
    /// Follows the mean of all candidates, weighted by the exponential of their cost.
    Mppi,
    /// Follows the mean of the best quarter, and takes its next noise from their spread.
    CrossEntropy,
    /// Keeps the best quarter, draws the rest from a kD-tree over them, and follows the best.
    KdTree,
}

pub struct Rival {
    method: Method,
    candidates: usize,
    rng: Rng,
    /// The plans kept for the next round. The first is followed.
    kept: Vec<Plan>,
    noise: Plan,
}

impl Rival {
    pub fn new(method: Method, candidates: usize, seed: u64) -> Self {
        Self {
            method,
            candidates,
            rng: Rng::new(seed),
            kept: vec![Plan::default()],
            noise: [NOISE; KNOTS + 1],
        }
    }

    pub fn controls(&mut self, bike: &Bike) -> Controls {
        let phase = (bike.world().tick() % u64::from(TICKS_PER_KNOT)) as u32;
        if phase == 0 {
            self.kept
                .iter_mut()
                .for_each(|plan| plan.copy_within(1.., 0));
        }
        if phase.is_multiple_of(TICKS_PER_ROUND) {
            let cost = |plan: &Plan| cost(bike, plan, phase);
            self.kept = match self.method {
                Method::Mppi => vec![softmax_mean(&self.try_variations(cost))],
                Method::CrossEntropy => vec![self.cross_entropy_round(cost)],
                Method::KdTree => self.kd_tree_round(cost),
            };
        }
        RideSlalom.input(bike, &[steering(&self.kept[0], phase)])
    }

    /// The followed plan and its variations, cheapest first.
    fn try_variations(&mut self, cost: impl Fn(&Plan) -> f32 + Sync) -> Vec<(f32, Plan)> {
        let mut plans = vec![self.kept[0]; self.candidates];
        let fresh_share = (1.0 - KNOT_CORRELATION * KNOT_CORRELATION).sqrt();
        for plan in &mut plans[1..] {
            let mut change = self.rng.normal();
            for (value, noise) in plan.iter_mut().zip(self.noise) {
                *value = (*value + noise * change).clamp(-1.0, 1.0);
                change = KNOT_CORRELATION * change + fresh_share * self.rng.normal();
            }
        }
        let mut tried: Vec<_> = plans.par_iter().map(|plan| (cost(plan), *plan)).collect();
        tried.sort_by(|left, right| left.0.total_cmp(&right.0));
        tried
    }

    fn cross_entropy_round(&mut self, cost: impl Fn(&Plan) -> f32 + Sync) -> Plan {
        let tried = self.try_variations(cost);
        let elite = &tried[..self.candidates / 4];
        let mean = |of: &dyn Fn(&Plan) -> f32| {
            elite.iter().map(|(_, plan)| of(plan)).sum::<f32>() / elite.len() as f32
        };
        self.noise = std::array::from_fn(|knot| {
            let change = |plan: &Plan| plan[knot] - self.kept[0][knot];
            mean(&|plan| change(plan) * change(plan)).sqrt().max(NOISE)
        });
        std::array::from_fn(|knot| mean(&|plan| plan[knot]))
    }

    fn kd_tree_round(&mut self, cost: impl Fn(&Plan) -> f32) -> Vec<Plan> {
        let sampler = Sampler::new(vec![-1.0..1.0; KNOTS + 1], self.rng.next_u64());
        let mut sampler = sampler.expect("the ranges are valid").uniform_first(0);
        let mut tried = Vec::new();
        for index in 0..self.candidates {
            let plan = self.kept.get(index).copied().unwrap_or_else(|| {
                sampler
                    .propose()
                    .try_into()
                    .expect("there is a range for each knot")
            });
            let cost = cost(&plan);
            let density = math::powf(cost + f32::EPSILON, -KD_SHARPNESS);
            sampler.insert(&plan, density).expect("plans stay in range");
            tried.push((cost, plan));
        }
        tried.sort_by(|left, right| left.0.total_cmp(&right.0));
        tried[..self.candidates / 4]
            .iter()
            .map(|&(_, plan)| plan)
            .collect()
    }
}

fn softmax_mean(tried: &[(f32, Plan)]) -> Plan {
    let (best, median) = (tried[0].0, tried[tried.len() / 2].0);
    let temperature = MPPI_TEMPERATURE * (median - best) + f32::MIN_POSITIVE;
    let weight = |cost: f32| math::exp((best - cost) / temperature);
    let total: f32 = tried.iter().map(|&(cost, _)| weight(cost)).sum();
    std::array::from_fn(|knot| {
        let shares = tried.iter().map(|&(cost, plan)| weight(cost) * plan[knot]);
        shares.sum::<f32>() / total
    })
}

/// At `tick` ticks after the plan's first knot.
fn steering(plan: &Plan, tick: u32) -> f32 {
    let knot = (tick / TICKS_PER_KNOT) as usize;
    let blend = (tick % TICKS_PER_KNOT) as f32 / TICKS_PER_KNOT as f32;
    plan[knot] + blend * (plan[knot + 1] - plan[knot])
}

fn cost(start: &Bike, plan: &Plan, phase: u32) -> f32 {
    let mut bike = start.clone();
    let tick_cost = |tick| {
        let controls = [steering(plan, tick)];
        bike.advance(&RideSlalom.input(&bike, &controls));
        RideSlalom.cost(&bike, &controls)
    };
    (phase..phase + HORIZON).map(tick_cost).sum()
}
