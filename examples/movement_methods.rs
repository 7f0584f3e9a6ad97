//! Races three movement methods over a fixed distance, and prints how soon each reacts and arrives.
//!
//! `cargo run --example movement_methods`

use anyhow::Result;
use forerun_feel::{Envelope, Keys, Movement, Mover};

const TICK_SECONDS: f32 = 1.0 / 60.0;
const FLAG_PIXELS: f32 = 100.0;
const PIXELS_PER_SECOND: f32 = 100.0;
/// The key goes down on each of this many ticks in turn, as a slow frame may be about to end or not.
const TRIALS: u32 = 12;

fn main() -> Result<()> {
    let ramped = |ms| Movement::Ramped(Envelope::linear(ms, ms));
    let delta_time = |frames_per_second| Movement::DeltaTime { frames_per_second };
    println!(
        "{FLAG_PIXELS} pixels at {PIXELS_PER_SECOND} a second, 60 ticks a second, mean of {TRIALS} starts"
    );
    println!(
        "{:<22}{:>10}{:>16}{:>20}",
        "method", "seconds", "ticks to react", "ticks spent still"
    );
    for (name, movement) in [
        ("Response of Speed", Movement::Immediate),
        ("ramped, 100 ms", ramped(100.0)),
        ("ramped, 800 ms", ramped(800.0)),
        ("delta time, 60 fps", delta_time(60.0)),
        ("delta time, 15 fps", delta_time(15.0)),
    ] {
        let races = (0..TRIALS)
            .map(|wait| race(movement, wait))
            .collect::<Result<Vec<_>>>()?;
        let mean = |count: fn(&Vec<f32>) -> usize| {
            races.iter().map(count).sum::<usize>() as f32 / TRIALS as f32
        };
        let seconds = mean(Vec::len) * TICK_SECONDS;
        let to_react = mean(|steps| 1 + steps.iter().take_while(|&&step| step == 0.0).count());
        let still = mean(|steps| steps.iter().filter(|&&step| step == 0.0).count());
        println!("{name:<22}{seconds:>10.3}{to_react:>16.1}{still:>20.1}");
    }
    Ok(())
}

/// The pixels covered on each tick from the key going down to the flag.
fn race(movement: Movement, wait: u32) -> Result<Vec<f32>> {
    /// Keeps rounding from costing a whole tick.
    const NEAR_PIXELS: f32 = 0.01;
    let mut mover = Mover::new(movement, PIXELS_PER_SECOND, TICK_SECONDS)?;
    for _ in 0..wait {
        mover.step(0.0);
    }
    let walk = Keys {
        right: true,
        ..Keys::NONE
    }
    .motion(true);
    let mut steps = Vec::new();
    while steps.iter().sum::<f32>() < FLAG_PIXELS - NEAR_PIXELS {
        steps.push(mover.step(walk.speed * PIXELS_PER_SECOND) * TICK_SECONDS);
    }
    Ok(steps)
}
