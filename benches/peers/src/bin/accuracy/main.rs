//! The same cuts, near misses, bank shots and pinballs on forerun, plain rapier, Box2D and Jolt. Prints
//! the manual's table of their errors and times.

mod contender;
mod on_box2d;
mod on_forerun;
mod on_jolt;
mod scene;
mod trials;

use contender::Contender;
use forerun_peers::timing::median;
use on_forerun::{d2, d3};
use scene::Build;
use trials::Trial;

const ROUNDS: usize = 3;
const FEW_STEPS: u32 = 4;
const MANY_STEPS: u32 = 64;

/// One contender's play of every trial.
struct Round {
    cuts: Trial<Option<f64>>,
    near_misses: Trial<bool>,
    banks: Trial<f64>,
    flippers: Trial<bool>,
}

impl Round {
    fn play(contender: &Contender) -> Self {
        Self {
            cuts: trials::cuts(contender),
            near_misses: trials::near_misses(contender),
            banks: trials::banks(contender),
            flippers: trials::flippers(contender),
        }
    }
}

fn main() {
    let contenders = [
        in_metres("forerun, 2D", d2::corrected),
        in_metres("Plain rapier, 2D", d2::plain),
        in_metres("Box2D", on_box2d::build),
        scaled("Box2D, scaled", on_box2d::build, 1),
        scaled("Box2D, scaled", on_box2d::build, FEW_STEPS),
        scaled("Box2D, scaled", on_box2d::build, MANY_STEPS),
        in_metres("forerun, 3D", d3::corrected),
        in_metres("Plain rapier, 3D", d3::plain),
        in_metres("Jolt", on_jolt::build),
        scaled("Jolt, scaled", on_jolt::build, 1),
        scaled("Jolt, scaled", on_jolt::build, FEW_STEPS),
        scaled("Jolt, scaled", on_jolt::build, MANY_STEPS),
    ];
    // In turns, so that a drift in the machine's speed reaches them all.
    let mut rounds = contenders.each_ref().map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (contender, rounds) in contenders.iter().zip(&mut rounds) {
            rounds.push(Round::play(contender));
        }
    }
    print_header(&rounds[0][0]);
    for (contender, rounds) in contenders.iter().zip(&rounds) {
        print_row(contender, rounds);
    }
}

fn in_metres(name: &'static str, build: Build) -> Contender {
    Contender {
        name,
        build,
        steps_per_tick: 1,
        is_scaled: false,
    }
}

fn scaled(name: &'static str, build: Build, steps_per_tick: u32) -> Contender {
    Contender {
        name,
        build,
        steps_per_tick,
        is_scaled: true,
    }
}

fn print_header(round: &Round) {
    let titles = [
        "Engine".to_owned(),
        "Steps a tick".to_owned(),
        "Cut error: median, worst".to_owned(),
        format!("Cuts missed, of {}", round.cuts.outcomes.len()),
        format!("False hits, of {}", round.near_misses.outcomes.len()),
        "Bank error: median, worst".to_owned(),
        format!("Through the flipper, of {}", round.flippers.outcomes.len()),
        "µs a tick: cut, bank, flipper".to_owned(),
    ];
    println!("| {} |", titles.join(" | "));
    println!("|{}", "---|".repeat(titles.len()));
}

fn print_row(contender: &Contender, rounds: &[Round]) {
    // Every engine is deterministic, so the rounds differ only in time.
    let round = &rounds[0];
    let cut_errors: Vec<f64> = round.cuts.outcomes.iter().flatten().copied().collect();
    let count = |trial: &Trial<bool>| trial.outcomes.iter().filter(|&&is_wrong| is_wrong).count();
    let time = |of: fn(&Round) -> f64| rounded(median(rounds.iter().map(of)));
    let times = [
        time(|round| round.cuts.microseconds_per_tick()),
        time(|round| round.banks.microseconds_per_tick()),
        time(|round| round.flippers.microseconds_per_tick()),
    ];
    let cells = [
        contender.name.to_owned(),
        contender.steps_per_tick.to_string(),
        median_and_worst(&cut_errors, "°"),
        (round.cuts.outcomes.len() - cut_errors.len()).to_string(),
        count(&round.near_misses).to_string(),
        median_and_worst(&round.banks.outcomes, " mm"),
        count(&round.flippers).to_string(),
        times.join(", "),
    ];
    println!("| {} |", cells.join(" | "));
}

fn median_and_worst(errors: &[f64], unit: &str) -> String {
    let Some(worst) = errors.iter().copied().max_by(f64::total_cmp) else {
        return "No hits".to_owned();
    };
    let median = median(errors.iter().copied());
    format!("{}{unit}, {}{unit}", rounded(median), rounded(worst))
}

/// To two significant figures, but to no fewer than whole units and no more than thousandths.
fn rounded(value: f64) -> String {
    let decimals = (1.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}
