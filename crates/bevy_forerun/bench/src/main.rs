//! What the plugin adds to a frame of the standard grenade level: 2,000 sleeping props and 30 bots.
//!
//! An app with the plugin is timed in turns with one that plays the same ticks in a bare system.

use std::error::Error;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_forerun::d3::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use cpu_time::ThreadTime;
use forerun_scenes::grenade::{Controls, Layout, Skirmish};

const ROUNDS: u32 = 40;
const FRAMES_PER_ROUND: u32 = 36;

#[derive(Resource)]
struct Bare(Skirmish);

/// The time spent in the game's own `advance`.
#[derive(Resource, Default)]
struct Played {
    time: Duration,
    ticks: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = Skirmish::new(Layout::STANDARD)?;
    println!("{} bodies", game.world().bodies.len());
    for (name, frame_rate, edits) in [
        ("60 Hz", 60, false),
        ("144 Hz", 144, false),
        ("60 Hz, edited on each frame", 60, true),
    ] {
        let mut bare = app_at(frame_rate);
        let tick = Duration::from_secs_f32(game.world().tick_seconds());
        bare.insert_resource(Bare(game.clone()))
            .insert_resource(Time::<Fixed>::from_duration(tick))
            .init_resource::<Played>()
            .add_systems(FixedUpdate, play_bare);
        let mut plugged = app_at(frame_rate);
        plugged
            .add_plugins(ForerunPlugin::<Skirmish>::default())
            .insert_resource(Live::new(game.clone(), Controls::default()));
        if edits {
            plugged.add_systems(Update, |mut live: ResMut<Live<Skirmish>>| _ = live.edit());
        }

        // The first round spawns the entities, and is not counted.
        let mut rounds = (0..=ROUNDS).map(|_| round(&mut plugged) - round(&mut bare));
        rounds.next();
        let mut added: Vec<f64> = rounds.collect();
        added.sort_by(f64::total_cmp);
        let added = added[added.len() / 2];

        let end = |game: &Skirmish| bevy_forerun::forerun::checksum(game);
        assert_eq!(
            end(&bare.world().resource::<Bare>().0)?,
            end(plugged.world().resource::<Live<Skirmish>>().game())?
        );
        let played = bare.world().resource::<Played>();
        let tick = played.time.as_secs_f64() / f64::from(played.ticks);
        println!(
            "{name}: the plugin adds {:.0} µs to a frame, {:.1}% of a tick of {:.0} µs",
            1e6 * added,
            100.0 * added / tick,
            1e6 * tick
        );
    }
    Ok(())
}

fn app_at(frame_rate: u32) -> App {
    let mut app = App::new();
    let frame = Duration::from_secs(1) / frame_rate;
    app.add_plugins(TimePlugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    app
}

fn play_bare(mut game: ResMut<Bare>, mut played: ResMut<Played>) {
    let start = ThreadTime::now();
    game.0.advance(&Controls::default());
    played.time += start.elapsed();
    played.ticks += 1;
}

/// The seconds of CPU time that a frame takes.
fn round(app: &mut App) -> f64 {
    let start = ThreadTime::now();
    (0..FRAMES_PER_ROUND).for_each(|_| app.update());
    start.elapsed().as_secs_f64() / f64::from(FRAMES_PER_ROUND)
}
