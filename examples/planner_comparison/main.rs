//! Rides the bike with forerun's planner and with three other sampling methods, on equal budgets.

mod rivals;

use anyhow::Result;
use clap::Parser;
use forerun::prelude::*;
use forerun::search::{Planner, Task};
use forerun_scenes::bike::{Bike, Controls, Ground, RideSlalom, Shoves, TICK_RATE};
use rivals::{HORIZON, KNOTS, Method, Rival, TICKS_PER_ROUND};

const SPEEDS: [f32; 3] = [2.0, 3.0, 8.0];
const PLANNER_SPREAD: f32 = 0.35;

/// Compares sampling planners on the bike's slalom, under shoves, at 2, 3 and 8 m/s.
#[derive(Parser)]
struct Options {
    /// Plans tried in a round
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(8..=1024))]
    candidates: u16,
    /// Rides at each speed
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// The length of a ride
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
}

#[derive(Default)]
struct Tally {
    rides: u32,
    falls: u32,
    gates_passed: u32,
    gates_missed: u32,
    /// Over the ticks on which the bike was up.
    cost: f64,
    ticks: u32,
}

impl Tally {
    fn ride(
        &mut self,
        mut bike: Bike,
        seed: u64,
        seconds: u32,
        mut rider: impl FnMut(&Bike) -> Controls,
    ) {
        self.rides += 1;
        for tick in 0..seconds * TICK_RATE {
            let shove = Shoves::new(seed).at(tick.into());
            bike.advance(&Controls {
                shove,
                ..rider(&bike)
            });
            if bike.fell_at().is_some() {
                self.falls += 1;
                break;
            }
            self.cost += f64::from(RideSlalom.cost(&bike, &[]));
            self.ticks += 1;
        }
        self.gates_passed += bike.gates_passed();
        self.gates_missed += bike.gates_missed();
    }
}

fn main() -> Result<()> {
    let Options {
        candidates,
        seeds,
        seconds,
    } = Options::parse();
    println!(
        "| Method | Falls | Gates passed | Gates missed | Mean cost × 1000 |\n|---|---|---|---|---|"
    );
    for (name, method) in [
        ("Predictive sampling (`Planner`)", None),
        ("MPPI", Some(Method::Mppi)),
        ("Cross-entropy", Some(Method::CrossEntropy)),
        ("kD-tree", Some(Method::KdTree)),
    ] {
        let mut tally = Tally::default();
        for (speed, seed) in (0..seeds).flat_map(|seed| SPEEDS.map(|speed| (speed, seed))) {
            let bike = Bike::new(speed, Ground::Flat)?;
            if let Some(method) = method {
                let mut rival = Rival::new(method, candidates.into(), seed);
                tally.ride(bike, seed, seconds, |bike| rival.controls(bike));
            } else {
                let mut planner = Planner::builder(std::iter::once(-1.0..1.0), HORIZON)
                    .knots(KNOTS)
                    .candidates(candidates.into())
                    .replan_every(TICKS_PER_ROUND)
                    .step_size(PLANNER_SPREAD)
                    .seed(seed)
                    .build()?;
                tally.ride(bike, seed, seconds, |bike| {
                    planner.next_input(bike, &RideSlalom)
                });
            }
        }
        let Tally {
            rides,
            falls,
            gates_passed,
            gates_missed,
            cost,
            ticks,
        } = tally;
        let cost = 1000.0 * cost / f64::from(ticks);
        println!("| {name} | {falls} of {rides} | {gates_passed} | {gates_missed} | {cost:.2} |");
    }
    Ok(())
}
