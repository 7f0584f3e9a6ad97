//! The size and the cost of saves and replays, in the standard grenade level and among rocks.

mod support;

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use forerun::d3::prelude::*;
use forerun::{
    InputReplay, InputReplayWriter, ReplayWriter, checksum, load, load_against, math, save,
    save_against,
};
use forerun_scenes::grenade::{Controls, Layout, Skirmish};

const ROUNDS: usize = 15;

fn main() -> Result<()> {
    let start = Skirmish::new(Layout::STANDARD)?;
    against_the_start(&start, "standing still", |_| Controls::default())?;
    against_the_start(&start, "a grenade every 4 s", fighting)?;
    replay(start.clone())?;
    input_replay(&start)?;
    rocks()
}

/// Walks in a circle, and throws in a new direction every 4 s.
fn fighting(tick: u32) -> Controls {
    let heading = TAU * tick as f32 / 1000.0;
    let [x, z] = [math::cos(heading), math::sin(heading)];
    Controls {
        walk: [x, z],
        throw: tick
            .is_multiple_of(240)
            .then(|| 8.0 * Vector::new(x, 1.0, z)),
    }
}

fn against_the_start(start: &Skirmish, title: &str, input: fn(u32) -> Controls) -> Result<()> {
    let (base, mut game) = (save(start)?, start.clone());
    (0..20 * 60).for_each(|tick| game.advance(&input(tick)));
    let (whole, delta) = (save(&game)?, save_against(&base, &game)?);
    ensure!(checksum(&load_against::<Skirmish>(&base, &delta)?)? == checksum(&game)?);
    println!("\nafter 20 s, {title}");
    println!(
        "whole: {} bytes; against the first save: {}",
        whole.len(),
        delta.len()
    );
    support::print_ratios(
        ROUNDS,
        &[
            ("save", &|| drop(black_box(save(&game)))),
            ("save_against", &|| {
                drop(black_box(save_against(&base, &game)))
            }),
            ("load", &|| drop(black_box(load::<Skirmish>(&whole)))),
            ("load_against", &|| {
                drop(black_box(load_against::<Skirmish>(&base, &delta)));
            }),
        ],
    );
    Ok(())
}

fn replay(mut game: Skirmish) -> Result<()> {
    let mut writer = ReplayWriter::new(Vec::new(), &game)?;
    let start_bytes = save(&game)?.len();
    for input in (0..62 * 60).map(fighting) {
        writer.record(&game, &input)?;
        game.advance(&input);
    }
    let bytes = writer.finish(&game)?.len();
    println!("\na replay of 62 s: {bytes} bytes, of which {start_bytes} are its start");
    Ok(())
}

fn input_replay(start: &Skirmish) -> Result<()> {
    const TICKS: usize = 60 * 60;
    // The least of several runs for each tick leaves out the pauses of a busy machine.
    let mut least = vec![[Duration::MAX; 3]; TICKS];
    let mut bytes = Vec::new();
    for _ in 0..5 {
        let mut game = start.clone();
        let writer = || InputReplayWriter::new(Vec::new(), start, 1, "standard");
        let (mut usual, mut unchecked) = (writer()?, writer()?.checksum_every(0));
        for (tick, [record, without, sum]) in (0..).zip(&mut least) {
            let input = fighting(tick);
            keep_least(without, || unchecked.record(&game, &input))?;
            keep_least(record, || usual.record(&game, &input))?;
            game.advance(&input);
            // After a tick, so that it finds the cache as `record` does.
            if tick.is_multiple_of(60) {
                keep_least(sum, || checksum(&game))?;
            }
        }
        bytes = usual.finish(&game)?;
    }
    InputReplay::load(&bytes, 1)?.verify(start.clone())?;
    println!("\nan input replay of 60 s: {} bytes", bytes.len());
    let names = ["record", "record with no checksums", "checksum"];
    for (index, name) in names.iter().enumerate() {
        let times = least.iter().map(|tick| tick[index]);
        let slowest = times.filter(|&time| time < Duration::MAX).max();
        println!("slowest {name}: {:.2?}", slowest.unwrap_or_default());
    }
    Ok(())
}

fn keep_least<T>(least: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    *least = start.elapsed().min(*least);
    result
}

fn rocks() -> Result<()> {
    let (vertices, triangles) = Ball::new(1.0).to_trimesh(32, 16);
    let rock = ColliderBuilder::trimesh(vertices, triangles)?;
    println!();
    for (count, has_bodies) in [(1_u16, false), (300, false), (300, true)] {
        let mut world = World::new();
        for index in 0..count {
            let place = 3.0 * Vector::new((index / 20).into(), 0.0, (index % 20).into());
            let body = has_bodies.then(|| world.insert_body(RigidBodyBuilder::fixed()));
            world.insert_collider(rock.clone().translation(place), body.transpose()?)?;
        }
        world.step();
        let bytes = save(&world)?;
        let loaded: World = load(&bytes)?;
        let address = |(_, rock): (_, &Collider)| Arc::as_ptr(&rock.shared_shape().0).addr();
        let meshes = BTreeSet::from_iter(loaded.colliders.iter().map(address)).len();
        println!(
            "rocks: {count}; bodies: {}; bytes: {}; meshes after loading: {meshes}",
            world.bodies.len(),
            bytes.len()
        );
    }
    Ok(())
}
