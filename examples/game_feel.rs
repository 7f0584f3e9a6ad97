//! Plots envelopes, aim curves, delays and a jump that was predicted under jitter.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use forerun::prelude::*;
use forerun_feel::{Aim, AimSettings, DelayLine, Envelope, Keys, Lag, Movement, Mover};
use forerun_scenes::platformer::{BLOCKS, Block, Feel, Platformer};
use forerun_view::{Chart, Colour, Picture};

const TICK_SECONDS: f32 = 1.0 / 60.0;
const COLOURS: [Colour; 6] = [
    Colour::BLUE,
    Colour::ORANGE,
    Colour::GREEN,
    Colour::PURPLE,
    Colour::RED,
    Colour::BLACK,
];

/// Plots the curves of the input path.
#[derive(Parser)]
struct Options {
    /// The folder for game_feel.png
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let picture = plot_envelopes()?
        .above(plot_aim()?)
        .above(plot_delays()?)
        .above(plot_jump()?);
    let path = options.out.join("game_feel.png");
    picture.save(&path)?;
    println!("Wrote {}", path.display());
    Ok(())
}

fn plot_envelopes() -> Result<Picture> {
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
    let labels = ["seconds", "share of top speed"];
    draw_curves(
        panel("A key held for 1.2 s", labels, [0.0..2.3, 0.0..1.1]),
        curves,
    )
}

fn plot_aim() -> Result<Picture> {
    let mut curves = Vec::new();
    for &(name, settings) in AimSettings::PRESETS {
        let mut aim = Aim::new(settings, TICK_SECONDS)?;
        let rates = (0..72).map(|_| aim.step([1.0, 0.0])[0] / TICK_SECONDS);
        curves.push((name, over_time(std::iter::once(0.0).chain(rates))));
    }
    let labels = ["seconds", "degrees a second"];
    draw_curves(panel("Full stick", labels, [0.0..1.2, 0.0..500.0]), curves)
}

fn plot_delays() -> Result<Picture> {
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
    let labels = ["seconds late", "% of key changes"];
    draw_curves(
        panel("Jitter around 200 ms", labels, [0.0..0.8, 0.0..15.0]),
        curves,
    )
}

fn plot_jump() -> Result<Picture> {
    let title = "A jump under J150, from the moment of the press";
    let mut chart = panel(title, ["metres", "metres"], [0.0..17.0, -0.5..3.4]);
    for Block { min, max } in &BLOCKS[1..3] {
        let edge = [
            [min.x, min.y],
            [min.x, max.y],
            [max.x, max.y],
            [max.x, min.y],
        ];
        chart = chart.line("", Colour::GREY, edge);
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
    let prediction = game.predict(leap, 80)?;
    let arc = prediction
        .trajectory(game.ball())
        .context("the ball is tracked")?;
    let mut played = Vec::new();
    for sample in arc.iter().skip(1) {
        game.advance(&leap);
        ensure!(
            game.position() == sample.pose.translation,
            "the prediction missed on tick {}",
            sample.tick
        );
        played.push(game.position().to_array());
    }
    println!(
        "Under jitter, the played jump equals its prediction on all {} ticks",
        arc.iter().len() - 1
    );
    let chart = chart.line(
        "predicted",
        Colour::BLUE,
        arc.path().map(|point| point.to_array()),
    );
    Ok(chart.dots("played", Colour::ORANGE, played).draw()?)
}

fn panel(title: &str, labels: [&str; 2], ranges: [Range<f32>; 2]) -> Chart {
    Chart::new(title, labels).size([1100, 240]).ranges(ranges)
}

/// Pairs one value a tick with its time in seconds.
fn over_time(values: impl IntoIterator<Item = f32>) -> Vec<[f32; 2]> {
    let ticks = values.into_iter().enumerate();
    ticks
        .map(|(tick, value)| [tick as f32 * TICK_SECONDS, value])
        .collect()
}

fn draw_curves(mut chart: Chart, curves: Vec<(&str, Vec<[f32; 2]>)>) -> Result<Picture> {
    for ((name, curve), colour) in curves.into_iter().zip(COLOURS) {
        chart = chart.line(name, colour, curve);
    }
    Ok(chart.draw()?)
}
