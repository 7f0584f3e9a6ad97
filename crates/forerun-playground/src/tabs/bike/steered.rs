//! The player balances the bike by steering, or watches a planner do so.

use eframe::egui::{Key, PointerButton, Ui};
use forerun::d3::prelude::*;
use forerun::search::Candidate;
use forerun::{Interpolator, Prediction, Preview};
use forerun_scenes::bike::{Autopilot, Bike, Controls, Ground, Mark, Steering};

use super::picture::{Chase, PATH_LIFT, paint_figures, paint_future};
use super::ride::Ride;
use super::{is_in_play, new_bike, read_shove};
use crate::draw::d3::Scene;
use crate::shell::{About, DeterminismCheck, Tab, View, preview_until, refresh};
use crate::tabs::steering;
use crate::theme;

const CHASE: Chase = Chase {
    ahead_metres: 2.2,
    aside_radians: 0.4,
    pitch: 0.3,
    distance: 7.0,
    heading: 0.0,
};

/// The bike's tab.
pub struct BikeTab {
    ride: Ride,
    past: Interpolator<World>,
    preview: Preview<Ride>,
    /// What the player's hands do, if they are on the handlebar.
    controls: Controls,
    owed_shove: f32,
    is_started: bool,
    may_see: bool,
    chase: Chase,
}

impl BikeTab {
    /// A ride that goes on from `bike`.
    #[must_use]
    pub fn new(bike: Bike) -> Self {
        Self {
            past: Interpolator::default(),
            preview: preview_until(|ride: &Ride| ride.bike.is_over()),
            controls: Controls::default(),
            owed_shove: 0.0,
            is_started: false,
            may_see: true,
            chase: CHASE,
            ride: Ride {
                bike,
                autopilot: None,
            },
        }
    }

    /// The live game.
    #[must_use]
    pub fn game(&self) -> &Bike {
        &self.ride.bike
    }

    /// The future of the player's present controls, once it is known. While the planner rides,
    /// there is one only for a shove that waits.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<Ride>> {
        self.preview.current()
    }

    /// The futures that the planner weighs, while it rides and they may be seen. It knows
    /// nothing of a shove that waits, so the forecast then takes their place.
    #[must_use]
    pub fn candidates(&self) -> &[Candidate<Mark>] {
        let autopilot = self
            .ride
            .autopilot
            .as_ref()
            .filter(|_| self.may_see && self.owed_shove == 0.0);
        autopilot.map_or(&[], Autopilot::candidates)
    }

    fn hand_over(&mut self, to_planner: bool) {
        self.ride.autopilot = to_planner.then(|| Autopilot::new(&self.ride.bike, 0));
        self.is_started |= to_planner;
        self.preview.clear();
    }

    fn start_on(&mut self, ground: Ground) {
        let was_planned = self.ride.autopilot.is_some();
        *self = Self::new(new_bike(ground));
        self.hand_over(was_planned);
    }

    fn paint_candidates(&self, scene: &mut Scene) {
        for (rank, candidate) in self.candidates().iter().enumerate().rev() {
            let (width, colour) = match rank {
                0 => (4.0, theme::GOOD),
                _ => (1.8, theme::outlook(candidate.is_over)),
            };
            let marks = candidate.path.iter();
            scene.path(marks.map(|mark| mark.position + PATH_LIFT), width, colour);
            if let Some(end) = candidate.path.last() {
                scene.path([end.position, end.rider], width, colour);
            }
        }
    }
}

impl Default for BikeTab {
    fn default() -> Self {
        Self::new(new_bike(Ground::Flat))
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
        self.start_on(self.ride.bike.ground());
    }

    fn status(&self) -> String {
        let effort = match self.controls.throttle {
            _ if self.ride.autopilot.is_some() => "the planner rides",
            ..0.0 => "braking",
            0.0 => "coasting",
            _ => "accelerating",
        };
        format!("{}, {effort}", super::status(&self.ride.bike))
    }

    fn panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let mut is_planned = self.ride.autopilot.is_some();
            if ui.checkbox(&mut is_planned, "Planner rides").changed() {
                self.hand_over(is_planned);
            }
            let mut is_uneven = self.ride.bike.ground() == Ground::Uneven;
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
        let range = self
            .ride
            .bike
            .steering_range()
            .to_degrees()
            .round()
            .to_radians();
        self.controls = Controls {
            steering: if view.is_down(Key::Space) {
                Steering::HandsFree
            } else {
                Steering::Angle(steering::steering(view) * range)
            },
            throttle: button(PointerButton::Primary) - button(PointerButton::Secondary),
            shove: 0.0,
        };
        self.is_started |= self.controls.throttle > 0.0 || view.was_clicked(PointerButton::Primary);
        if view.was_pressed(Key::A) {
            self.hand_over(self.ride.autopilot.is_none());
        }
        if let Some(shove) = read_shove(view) {
            self.owed_shove = shove;
            // The planner's future takes many frames, in which that of another shove would show.
            if self.ride.autopilot.is_some() {
                self.preview.clear();
            }
        }
    }

    fn is_running(&self) -> bool {
        self.is_started && is_in_play(&self.ride.bike)
    }

    fn pending(&self) -> Option<&'static str> {
        super::pending(self.owed_shove)
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        let player = Controls {
            shove: std::mem::take(&mut self.owed_shove),
            ..self.controls
        };
        let controls = self.ride.controls(player);
        self.past.remember(self.ride.bike.world());
        check.play(&mut self.ride.bike, &controls);
        self.preview.played(&player);
    }

    fn predict(&mut self, horizon: Option<u32>) {
        self.may_see = horizon.is_some() && !self.ride.bike.is_over();
        let (held, is_wanted) = match self.ride.autopilot {
            // The mouse has no effect then, so moving it must not start the prediction anew.
            Some(_) => (Controls::default(), self.owed_shove != 0.0),
            None => (self.controls, true),
        };
        let horizon = horizon.filter(|_| self.may_see && is_wanted);
        let first = Controls {
            shove: self.owed_shove,
            ..held
        };
        self.preview.follow_then_hold(&[first], held);
        refresh(&mut self.preview, &self.ride, horizon);
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        let bike = &self.ride.bike;
        let (mut scene, _) = self.chase.paint(view, bike, &self.past, blend);
        let end = self.preview.latest().map(|future| future.end().bike());
        if let Some(end) = end {
            let samples = self.preview.samples_ahead(bike.frame_handle());
            paint_future(&mut scene, bike, samples, end);
        }
        self.paint_candidates(&mut scene);
        scene.show(view);
        let handlebar = match self.controls.steering {
            Steering::Angle(wanted) if self.ride.autopilot.is_none() => wanted,
            _ => bike.steer(),
        };
        steering::gauge(view, (handlebar / bike.steering_range()).clamp(-1.0, 1.0));
        let hint = (!self.is_started).then_some((
            "Click to ride, or press A to watch the planner",
            theme::TEXT,
        ));
        paint_figures(view, bike, end, hint);
    }
}
