//! Previews a fan of throws in a large level with probes, then makes each one and compares.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use forerun::d3::prelude::*;
use forerun::math;
use forerun_scenes::grenade::{Controls, Layout, Skirmish};
use forerun_view::{Colour, Scene};

const THROWS: u32 = 12;
/// Three seconds.
const TICKS: u32 = 180;
const PALE: Colour = Colour(170, 230, 180);

/// Previews grenade throws among 2,000 props and 30 bots, and checks them against the real ones.
#[derive(Parser)]
struct Options {
    /// The folder for grenade.png
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut game = Skirmish::new(Layout::STANDARD)?;
    (0..60).for_each(|_| game.advance(&Controls::default()));

    let (mut probing, mut forking) = (Duration::ZERO, Duration::ZERO);
    let mut scene = Scene::new(&game);
    println!("heading  exact ticks  error at the end  why the exact part ended");
    for degrees in (0..360).step_by(360 / THROWS as usize) {
        let heading = (degrees as f32).to_radians();
        let velocity = Vector::new(math::cos(heading), 0.5, math::sin(heading)) * 9.0;

        // The preview: the world is only read.
        let start = Instant::now();
        let (body, collider) = game.grenade(velocity);
        let flight = game.world().probe(body, collider).run(TICKS)?;
        probing += start.elapsed();

        // The truth: the whole game, played ahead.
        let start = Instant::now();
        let fork = game.fork().follow([Controls::throwing(velocity)]);
        let prediction = fork.then_hold(Controls::default()).run(TICKS)?;
        forking += start.elapsed();

        // The grenade appears in the fork during the first tick, so it has no sample before that.
        let previewed = &flight.trajectory().samples()[1..];
        let real = prediction.trajectory(flight.trajectory().body());
        let real = real.context("the grenade got another handle")?;
        let exact = flight.exact_ticks() as usize;
        ensure!(
            previewed[..exact] == real.samples()[..exact],
            "the throw left its exact preview"
        );

        let [end, real_end] =
            [previewed, real.samples()].map(|way| way[way.len() - 1].pose.translation);
        let doubt = flight
            .doubt()
            .map_or(String::new(), |doubt| doubt.to_string());
        println!(
            "{degrees:>6}° {exact:>12} {:>15.3} m  {doubt}",
            end.distance(real_end)
        );
        scene = scene.flight(&flight).trajectory("real throw", PALE, real);
    }
    let [probe, fork] = [probing, forking].map(|all| (all / THROWS).as_secs_f64() * 1000.0);
    println!(
        "An arc costs {probe:.2} ms by probe and {fork:.1} ms by fork: {:.0} times as much.",
        fork / probe
    );

    let path = options.out.join("grenade.png");
    let from_above = scene.clone().seen_from(Vector::Y).title("From above");
    from_above.draw()?.above(scene.draw()?).save(&path)?;
    println!("Wrote {}", path.display());
    Ok(())
}
