//! Plots envelopes, aim curves, delays and a jump that was predicted under jitter.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use forerun::prelude::*;
use forerun_examples::palette::{BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED};
use forerun_examples::{Canvas, Colour, Plot};
use forerun_feel::{Aim, AimSettings, DelayLine, Envelope, Keys, Lag, Movement, Mover};
use forerun_scenes::platformer::{BLOCKS, Block, Feel, Platformer};

const TICK_SECONDS: f32 = 1.0 / 60.0;
const COLOURS: [Colour; 6] = [BLUE, ORANGE, GREEN, PURPLE, RED, INK];

/// Plots the curves of the input path.
#[derive(Parser)]
struct Options {
    /// The folder for game_feel.png
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut canvas = Canvas::new(1300, 1420)?;
    plot_envelopes(&mut canvas)?;
    plot_aim(&mut canvas)?;
    plot_delays(&mut canvas)?;
    plot_jump(&mut canvas)?;
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("cannot create {}", options.out.display()))?;
    let path = options.out.join("game_feel.png");
    canvas.save(&path)?;
    println!("Wrote {}", path.display());
    Ok(())
}

fn plot_envelopes(canvas: &mut Canvas) -> Result<()> {
    const HELD_TICKS: u32 = 72;
    let slow = Envelope::linear(800.0, 800.0);
    let mut curves = Vec::new();
    for (name, movement) in [
        ("immediate", Movement::Immediate),
        ("fast", Movement::Ramped(Envelope::linear(200.0, 200.0))),
        ("slow", Movement::Ramped(slow)),
        ("slow, curved", Movement::Ramped(slow.curved(0.5, 3.0))),
    ] {
        let mut mover = Mover::new(movement, 1.0, TICK_SECONDS)?;
        let speeds = (0..140).map(|tick| mover.step(f32::from((1..=HELD_TICKS).contains(&tick))));
        curves.push((name, over_time(speeds)));
    }
    let plot = panel(0, [0.0..2.3, 0.0..1.1]);
    plot.axes(
        canvas,
        "A key held for 1.2 s",
        ["seconds", "share of top speed"],
    );
    draw_curves(canvas, &plot, curves);
    Ok(())
}

fn plot_aim(canvas: &mut Canvas) -> Result<()> {
    let mut curves = Vec::new();
    for &(name, settings) in AimSettings::PRESETS {
        let mut aim = Aim::new(settings, TICK_SECONDS)?;
        let rates = (0..72).map(|_| aim.step([1.0, 0.0])[0] / TICK_SECONDS);
        curves.push((name, over_time(std::iter::once(0.0).chain(rates))));
    }
    let plot = panel(1, [0.0..1.2, 0.0..500.0]);
    plot.axes(canvas, "Full stick", ["seconds", "degrees a second"]);
    draw_curves(canvas, &plot, curves);
    Ok(())
}

fn plot_delays(canvas: &mut Canvas) -> Result<()> {
    const CHANGES: usize = 50_000;
    let mut curves = Vec::new();
    for &(name, lag) in Lag::PRESETS.iter().filter(|(_, lag)| lag.jitter_ms > 0.0) {
        let mut line = DelayLine::new(lag, TICK_SECONDS, 0)?;
        let mut percentages = [0.0; 48];
        for down in [true, false].into_iter().cycle().take(CHANGES) {
            let ticks_late = (0..).take_while(|_| line.step(down) != down).count();
            if let Some(percentage) = percentages.get_mut(ticks_late) {
                *percentage += 100.0 / CHANGES as f32;
            }
        }
        curves.push((name, over_time(percentages)));
    }
    let plot = panel(2, [0.0..0.8, 0.0..15.0]);
    plot.axes(
        canvas,
        "Jitter around 200 ms",
        ["seconds late", "% of key changes"],
    );
    draw_curves(canvas, &plot, curves);
    Ok(())
}

fn plot_jump(canvas: &mut Canvas) -> Result<()> {
    let plot = panel(3, [0.0..17.0, -0.5..3.4]);
    plot.axes(
        canvas,
        "A jump under J150, from the moment of the press",
        ["metres", "metres"],
    );
    plot.legend(canvas, &[("predicted", BLUE), ("played", ORANGE)]);
    for Block { min, max } in &BLOCKS[1..3] {
        canvas.block(
            plot.pixel([min.x.max(0.0), max.y]),
            plot.pixel([max.x, -0.5]),
            GREY,
        );
    }

    let mut game = Platformer::new(Feel::with_lag(Lag::jittered(200.0, 150.0)), 0)?;
    let run = Keys {
        right: true,
        run: true,
        ..Keys::NONE
    };
    while game.position().x < 5.0 {
        game.advance(&run);
    }
    let leap = Keys { jump: true, ..run };
    let future = game.predict(leap, 80)?;
    let arc = future
        .trajectory(game.ball())
        .context("the ball is tracked")?;
    plot.curve(
        canvas,
        arc.iter().map(|sample| sample.pose.translation.to_array()),
        BLUE,
    );
    for sample in arc.iter().skip(1) {
        game.advance(&leap);
        ensure!(
            game.position() == sample.pose.translation,
            "the prediction missed on tick {}",
            sample.tick
        );
        if plot.shows(game.position().to_array()) {
            canvas.disc(plot.pixel(game.position().to_array()), 2.5, ORANGE);
        }
    }
    println!(
        "Under jitter, the played jump equals its prediction on all {} ticks",
        arc.iter().len() - 1
    );
    Ok(())
}

fn panel(row: u8, ranges: [Range<f32>; 2]) -> Plot {
    Plot {
        corner: [80.0, 50.0 + 350.0 * f32::from(row)],
        size: [1190.0, 250.0],
        ranges,
    }
}

/// Pairs one value a tick with its time in seconds.
fn over_time(values: impl IntoIterator<Item = f32>) -> Vec<[f32; 2]> {
    let ticks = values.into_iter().enumerate();
    ticks
        .map(|(tick, value)| [tick as f32 * TICK_SECONDS, value])
        .collect()
}

fn draw_curves(canvas: &mut Canvas, plot: &Plot, curves: Vec<(&str, Vec<[f32; 2]>)>) {
    let mut legend = Vec::new();
    for ((name, curve), colour) in curves.into_iter().zip(COLOURS) {
        plot.curve(canvas, curve, colour);
        legend.push((name, colour));
    }
    plot.legend(canvas, &legend);
}
