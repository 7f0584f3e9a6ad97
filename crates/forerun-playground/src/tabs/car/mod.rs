//! The car: drive through traffic, and see crashes coming.

mod picture;

use eframe::egui::{Key, PointerButton, Ui};
use forerun::d3::prelude::*;
use forerun::{Interpolator, Prediction, Preview};
use forerun_scenes::car::{Controls, Outcome, Race};

use super::steering;
use crate::shell::{About, DeterminismCheck, TICK_RATE, Tab, View, preview_until, refresh};
use crate::text::decimal;

/// How long a crash or a finish plays out.
const AFTERMATH_TICKS: u32 = 4 * TICK_RATE;

/// The car's tab.
pub struct CarTab {
    race: Race,
    past: Interpolator<World>,
    preview: Preview<Race>,
    controls: Controls,
    is_started: bool,
    ticks_since_outcome: u32,
    shows_all_paths: bool,
}

impl CarTab {
    fn new(seed: u64) -> Self {
        let race = Race::new(seed);
        Self {
            past: Interpolator::default(),
            preview: preview_until(|race| race.outcome().is_some()),
            controls: Controls::default(),
            is_started: false,
            ticks_since_outcome: 0,
            shows_all_paths: false,
            race,
        }
    }

    /// The live game.
    #[must_use]
    pub fn game(&self) -> &Race {
        &self.race
    }

    /// The future of the present controls, once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<Race>> {
        self.preview.current()
    }

    /// The cars whose paths are drawn, the player's last.
    pub fn previewed_cars(&self) -> impl Iterator<Item = RigidBodyHandle> {
        let traffic = self.race.traffic().filter(|_| self.shows_all_paths);
        traffic.chain([self.race.player()]).map(|car| car.body())
    }
}

impl Default for CarTab {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Tab for CarTab {
    fn about(&self) -> About {
        About {
            title: "Car",
            goal: "Reach the finish in time without touching anything. Your path turns red before \
                   a crash.",
            controls: &[
                ("Mouse", "Steer"),
                ("Left button, W", "Throttle"),
                ("Right button, S", "Brake"),
                ("Hold A", "Show every car's path"),
            ],
            horizon_seconds: 0.5..=4.0,
            default_horizon_seconds: 2.0,
        }
    }

    fn restart(&mut self) {
        *self = Self::new(self.race.seed());
    }

    fn status(&self) -> String {
        let state = match self.race.outcome() {
            Some(Outcome::Finished { .. }) => "finished",
            Some(Outcome::Crashed(_)) => "crashed",
            Some(Outcome::OutOfTime) => "out of time",
            None if self.controls.brake > 0.0 => "braking",
            None if self.controls.throttle > 0.0 => "accelerating",
            None => "coasting",
        };
        format!("{} m, {state}", decimal(self.race.distance(), 0))
    }

    fn panel(&mut self, ui: &mut Ui) {
        if ui.button("New traffic").clicked() {
            *self = Self::new(self.race.seed() + 1);
        }
    }

    fn read_input(&mut self, view: &View<'_>) {
        let pedal = |button, key| f32::from(view.is_held(button) || view.is_down(key));
        self.controls = Controls {
            steering: steering::steering(view),
            throttle: pedal(PointerButton::Primary, Key::W),
            brake: pedal(PointerButton::Secondary, Key::S),
        };
        self.is_started |= self.controls.throttle > 0.0 || view.was_clicked(PointerButton::Primary);
        self.shows_all_paths = view.is_down(Key::A);
    }

    fn is_running(&self) -> bool {
        self.is_started && self.ticks_since_outcome < AFTERMATH_TICKS
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        self.past.remember(self.race.world());
        check.play(&mut self.race, &self.controls);
        self.preview.played(&self.controls);
        self.ticks_since_outcome += u32::from(self.race.outcome().is_some());
    }

    fn predict(&mut self, horizon: Option<u32>) {
        let horizon = horizon.filter(|_| self.race.outcome().is_none());
        self.preview.hold(self.controls);
        refresh(&mut self.preview, &self.race, horizon);
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        self.paint(view, blend);
    }
}
