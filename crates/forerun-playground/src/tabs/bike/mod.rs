//! The bike: balance it by steering, or point where to go and let a planner balance it.

mod assisted;
mod picture;
mod ride;
mod steered;

use eframe::egui::Key;
use forerun::prelude::*;
use forerun_scenes::bike::{Bike, Ground};

use crate::shell::{TICK_RATE, View};
use crate::text::counted;
pub use assisted::AssistedBikeTab;
pub use ride::Ride;
pub use steered::BikeTab;

const START_METRES_PER_SECOND: f32 = 5.0;
/// In N·s.
const SHOVE: f32 = 25.0;
/// How long a fall plays out.
const AFTERMATH_TICKS: u64 = 2 * TICK_RATE as u64;

fn new_bike(ground: Ground) -> Bike {
    Bike::new(START_METRES_PER_SECOND, ground).expect("the speed is in range")
}

/// Whether it is on its way, or has only just fallen.
fn is_in_play(bike: &Bike) -> bool {
    match bike.fell_at() {
        Some(fell_at) => bike.world().tick() < fell_at + AFTERMATH_TICKS,
        None => !bike.has_finished(),
    }
}

/// The shove that the player has asked for in this frame.
fn read_shove(view: &View<'_>) -> Option<f32> {
    let mut keys = [(Key::X, SHOVE), (Key::Z, -SHOVE)].into_iter();
    keys.find_map(|(key, shove)| view.was_pressed(key).then_some(shove))
}

fn pending(owed_shove: f32) -> Option<&'static str> {
    (owed_shove != 0.0).then_some("the shove")
}

fn status(bike: &Bike) -> String {
    let state = match bike.fell_at() {
        Some(_) => "fallen",
        None if bike.has_finished() => "finished",
        None => "upright",
    };
    format!("{}, {state}", counted(bike.gates_passed(), "gate"))
}
