//! The car scene.

mod race;
mod vehicle;

use forerun::d3::prelude::*;
use forerun_scenes::car::{Controls, Race};

fn held(race: &Race, controls: Controls, ticks: u32) -> Race {
    race.fork()
        .hold(controls)
        .track([])
        .run(ticks)
        .unwrap()
        .into_end()
}
