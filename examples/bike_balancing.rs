//! Shoves a slow bike twice: hands-free it falls when predicted, and with a planner it rides on.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use forerun::prelude::*;
use forerun_scenes::bike::{
    Autopilot, Bike, Controls, Ground, Mark, TICK_RATE, self_stable_speeds,
};
use forerun_view::{Chart, Colour, Picture};

/// In m/s, well below the speeds at which the bike rights itself.
const SPEED: f32 = 3.0;
/// In N·s.
const SHOVE: f32 = 30.0;
const RIDE_SECONDS: u32 = 18;

/// Balances a bike by prediction, and plots its path and lean.
#[derive(Parser)]
struct Options {
    /// Measure the speeds at which the bike rights itself, instead
    #[arg(long)]
    stability: bool,
    /// Ride on gently uneven ground
    #[arg(long, conflicts_with = "stability")]
    uneven: bool,
    /// The folder for bike.png
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.stability {
        println!("The published range for this bicycle is 4.292 to 6.024 m/s.");
        let speeds = self_stable_speeds()?.context("the bike is stable at no speed")?;
        println!(
            "self-stable from {:.3} to {:.3} m/s",
            speeds.start, speeds.end
        );
        return Ok(());
    }
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("cannot create {}", options.out.display()))?;

    let ground = if options.uneven {
        Ground::Uneven
    } else {
        Ground::Flat
    };
    let mut shoved = Bike::new(SPEED, ground)?;
    shoved.advance(&Controls {
        shove: SHOVE,
        ..Controls::default()
    });
    println!("A bike at {SPEED} m/s gets a shove of {SHOVE} N·s.");

    let hands_free = ride_hands_free(shoved.clone())?;
    let planned = ride_with_planner(shoved.clone())?;

    let path = options.out.join("bike.png");
    draw(&shoved, &hands_free, &planned)?.save(&path)?;
    println!("Wrote {}", path.display());
    Ok(())
}

fn ride_hands_free(mut bike: Bike) -> Result<Vec<Mark>> {
    let forecast = bike.forecast(Controls::default(), RIDE_SECONDS * TICK_RATE)?;
    let predicted = forecast.falls_at.context("no fall is predicted")?;
    println!("Hands-free, it is predicted to fall on tick {predicted}.");

    let mut path = vec![bike.mark()];
    while bike.world().tick() < predicted {
        bike.advance(&Controls::default());
        path.push(bike.mark());
    }
    ensure!(
        bike.fell_at() == Some(predicted) && path == forecast.path,
        "the ride differs from its prediction"
    );
    println!("It falls on tick {predicted}, along the predicted path.");
    Ok(path)
}

fn ride_with_planner(mut bike: Bike) -> Result<Vec<Mark>> {
    let mut autopilot = Autopilot::new(&bike, 0);
    let mut path = vec![bike.mark()];
    for _ in 0..RIDE_SECONDS * TICK_RATE {
        let controls = autopilot.controls(&bike);
        bike.advance(&controls);
        path.push(bike.mark());
    }
    ensure!(bike.fell_at().is_none(), "the planner fell");
    let (passed, missed) = (bike.gates_passed(), bike.gates_missed());
    println!(
        "With the planner steering, it stays up for {RIDE_SECONDS} s and passes {passed} of {} gates.",
        passed + missed
    );
    Ok(path)
}

fn draw(bike: &Bike, hands_free: &[Mark], planned: &[Mark]) -> Result<Picture> {
    let seconds = RIDE_SECONDS as f32;
    let mut map = Chart::new("Path from above", ["ahead (m)", "to the left (m)"])
        .size([890, 240])
        .ranges([0.0..SPEED * seconds, -3.0..3.0]);
    let mut chart = Chart::new("Lean", ["time (s)", "to the left (degrees)"])
        .size([890, 240])
        .ranges([0.0..seconds, -50.0..50.0]);

    let gates = (0..).map(|index| bike.course().gate(index));
    for gate in gates.take_while(|gate| gate.x <= SPEED * seconds) {
        let posts = [gate.left, gate.right].map(|z| [gate.x, -z]);
        map = map
            .line("", Colour::GREY, posts)
            .dots("gate", Colour::BLACK, posts);
    }
    for (name, colour, path) in [
        ("hands-free", Colour::RED, hands_free),
        ("planner", Colour::BLUE, planned),
    ] {
        let places = path.iter().map(|mark| [mark.position.x, -mark.position.z]);
        map = map.line(name, colour, places);
        let lean = |(tick, mark): (usize, &Mark)| {
            [tick as f32 / TICK_RATE as f32, -mark.lean.to_degrees()]
        };
        chart = chart.line("", colour, path.iter().enumerate().map(lean));
    }
    Ok(map.draw()?.above(chart.draw()?))
}
