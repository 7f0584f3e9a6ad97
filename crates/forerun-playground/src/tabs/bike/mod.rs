//! The bike: balance it by steering, or watch a planner do so.

mod picture;

use eframe::egui::{Key, PointerButton, Ui};
use forerun::d3::prelude::*;
use forerun::search::Candidate;
use forerun::{Interpolator, Prediction, Preview};
use forerun_scenes::bike::{Autopilot, Bike, Controls, Ground, Mark, Steering};

use super::steering;
use crate::shell::{About, DeterminismCheck, TICK_RATE, Tab, View, preview_until, refresh};

const START_METRES_PER_SECOND: f32 = 5.0;
/// In N·s.
const SHOVE: f32 = 25.0;
/// How long a fall plays out.
const AFTERMATH_TICKS: u64 = 2 * TICK_RATE as u64;

/// The bike's tab.
pub struct BikeTab {
    bike: Bike,
    past: Interpolator<World>,
    preview: Preview<Bike>,
    /// What the player's hands do, if they are on the handlebar.
    controls: Controls,
    owed_shove: f32,
    autopilot: Option<Autopilot>,
    is_started: bool,
    may_see: bool,
    /// Trails the bike's heading, so that the picture does not jerk.
    camera_heading: f32,
}

impl BikeTab {
    fn new(ground: Ground) -> Self {
        let bike = Bike::new(START_METRES_PER_SECOND, ground).expect("the speed is in range");
        Self {
            past: Interpolator::default(),
            preview: preview_until(|bike| bike.fell_at().is_some()),
            controls: Controls::default(),
            owed_shove: 0.0,
            autopilot: None,
            is_started: false,
            may_see: true,
            camera_heading: 0.0,
            bike,
        }
    }

    /// The live game.
    #[must_use]
    pub fn game(&self) -> &Bike {
        &self.bike
    }

    /// The future of the player's present controls, once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<Bike>> {
        self.preview.current()
    }

    /// The futures that the planner weighs, while it rides and they may be seen.
    #[must_use]
    pub fn candidates(&self) -> &[Candidate<Mark>] {
        let autopilot = self.autopilot.as_ref().filter(|_| self.may_see);
        autopilot.map_or(&[], Autopilot::candidates)
    }

    fn hand_over(&mut self, to_planner: bool) {
        self.autopilot = to_planner.then(|| Autopilot::new(&self.bike, 0));
        self.is_started |= to_planner;
    }

    fn start_on(&mut self, ground: Ground) {
        let was_planned = self.autopilot.is_some();
        *self = Self::new(ground);
        self.hand_over(was_planned);
    }
}

impl Default for BikeTab {
    fn default() -> Self {
        Self::new(Ground::Flat)
    }
}

impl Tab for BikeTab {
    fn about(&self) -> About {
        About {
            title: "Bike",
            goal: "Ride through the gates. Only steering keeps this bike up: steer towards the \
                   side that it leans to, until the path is no longer red.",
            controls: &[
                ("Mouse", "Turn the handlebar"),
                ("Left button", "Throttle"),
                ("Right button", "Brake"),
                ("Hold Space", "Let go of the handlebar"),
                ("A", "Hand over to the planner"),
                ("Z, X", "Shove left or right"),
            ],
            horizon_seconds: 0.3..=3.0,
            default_horizon_seconds: 1.2,
        }
    }

    fn restart(&mut self) {
        self.start_on(self.bike.ground());
    }

    fn status(&self) -> String {
        let state = self.bike.fell_at().map_or("upright", |_| "fallen");
        format!("{} gates, {state}", self.bike.gates_passed())
    }

    fn panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let mut is_planned = self.autopilot.is_some();
            if ui.checkbox(&mut is_planned, "Planner rides").changed() {
                self.hand_over(is_planned);
            }
            let mut is_uneven = self.bike.ground() == Ground::Uneven;
            if ui.checkbox(&mut is_uneven, "Uneven ground").changed() {
                self.start_on(if is_uneven {
                    Ground::Uneven
                } else {
                    Ground::Flat
                });
            }
        });
    }

    fn read_input(&mut self, view: &View<'_>) {
        let button = |button| f32::from(view.is_held(button));
        // In whole degrees, or the angle would drift with the speed and no forecast could be kept.
        let range = self.bike.steering_range().to_degrees().round().to_radians();
        self.controls = Controls {
            steering: if view.is_down(Key::Space) {
                Steering::HandsFree
            } else {
                Steering::Angle(steering::steering(view) * range)
            },
            throttle: button(PointerButton::Primary) - button(PointerButton::Secondary),
            shove: 0.0,
        };
        self.is_started |= self.controls.throttle > 0.0 || view.response.clicked();
        if view.was_pressed(Key::A) {
            self.hand_over(self.autopilot.is_none());
        }
        for (key, shove) in [(Key::Z, -SHOVE), (Key::X, SHOVE)] {
            if view.was_pressed(key) {
                self.owed_shove = shove;
            }
        }
    }

    fn is_running(&self) -> bool {
        let is_fresh = |fell_at| self.bike.world().tick() < fell_at + AFTERMATH_TICKS;
        self.is_started && self.bike.fell_at().is_none_or(is_fresh)
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        let controls = match &mut self.autopilot {
            Some(autopilot) if self.bike.fell_at().is_none() => autopilot.controls(&self.bike),
            _ => self.controls,
        };
        let controls = Controls {
            shove: std::mem::take(&mut self.owed_shove),
            ..controls
        };
        self.past.remember(self.bike.world());
        check.play(&mut self.bike, &controls);
        self.preview.played(&controls);
    }

    fn predict(&mut self, horizon: Option<u32>) {
        self.may_see = horizon.is_some() && self.bike.fell_at().is_none();
        let horizon = horizon.filter(|_| self.may_see && self.autopilot.is_none());
        self.preview.hold(self.controls);
        refresh(&mut self.preview, &self.bike, horizon);
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        self.paint(view, blend);
    }
}
