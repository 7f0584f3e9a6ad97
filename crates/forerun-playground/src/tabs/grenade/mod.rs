//! The grenade: walk through a level, and aim with an arc that a probe finds on every frame.

mod aim;
mod blast;
mod picture;
mod thrown;

use eframe::egui::{Key, PointerButton, Ui};
use forerun::Interpolator;
use forerun::d3::prelude::*;
use forerun::d3::{Doubt, Flight};
use forerun_scenes::grenade::{Controls, FUSE_TICKS, Layout, Role, Skirmish};
use web_time::Instant;

use crate::draw::d3::Camera;
use crate::number;
use crate::shell::{About, DeterminismCheck, Tab, View, seconds};
use aim::{Aim, LOFT_DEGREES};
use blast::Blast;
pub use thrown::Thrown;

const LEVELS: [(&str, Layout); 2] = [("Small", Layout::SMALL), ("Large", Layout::STANDARD)];
/// Any lower, and the camera would dip into the hills.
const LEAST_PITCH_RADIANS: f32 = 0.35;
/// The share of the newest probe in the cost that is shown, which would otherwise flicker.
const COST_SMOOTHING: f32 = 0.05;

/// The grenade's tab.
pub struct GrenadeTab {
    game: Skirmish,
    past: Interpolator<World>,
    camera: Camera,
    aim: Aim,
    walk: [f32; 2],
    /// Of the arc on the screen. A throw takes this one, even if the pointer has moved since.
    velocity: Vector,
    is_throwing: bool,
    flight: Option<Flight>,
    probe_milliseconds: Option<f32>,
    thrown: Option<Thrown>,
    blasts: Vec<Blast>,
}

impl GrenadeTab {
    fn new(layout: Layout) -> Self {
        let (game, aim) = (Skirmish::new(layout), Aim::default());
        let game = game.expect("the tab's layouts are valid");
        Self {
            past: Interpolator::default(),
            camera: Camera {
                target: Vector::ZERO,
                yaw: 0.0,
                pitch: 0.42,
                distance: 19.0,
            },
            walk: [0.0; 2],
            velocity: aim.velocity(&game),
            aim,
            is_throwing: false,
            flight: None,
            probe_milliseconds: None,
            thrown: None,
            blasts: Vec::new(),
            game,
        }
    }

    /// The live game.
    #[must_use]
    pub fn game(&self) -> &Skirmish {
        &self.game
    }

    /// The camera of the last picture.
    #[must_use]
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// The arc that is drawn: what a throw would do now.
    #[must_use]
    pub fn flight(&self) -> Option<&Flight> {
        self.flight.as_ref()
    }

    /// The last grenade that was thrown along an arc.
    #[must_use]
    pub fn thrown(&self) -> Option<&Thrown> {
        self.thrown.as_ref()
    }

    /// How much of the arc is exact, and why no more.
    fn verdict(&self) -> Option<String> {
        let flight = self.flight()?;
        let Some(doubt) = flight.doubt() else {
            let extent = if u64::from(flight.exact_ticks()) < FUSE_TICKS {
                "as far as shown"
            } else {
                "all the way"
            };
            return Some(format!("Exact {extent}, unless something gets in its way"));
        };
        let exact = seconds(flight.exact_ticks().into());
        let reason = self.reason(doubt);
        Some(format!("An estimate after {exact:.1} s: {reason}"))
    }

    fn reason(&self, doubt: Doubt) -> String {
        let role = match doubt {
            Doubt::Movable(body) => self.game.world().bodies.get(body).and_then(Role::of),
            _ => None,
        };
        let name = match role {
            Some(Role::Prop) => "a box, which can move",
            Some(Role::Bot) => "a bot",
            Some(Role::Platform) => "a moving platform",
            Some(Role::Player) => "you",
            Some(Role::Grenade) => "another grenade",
            Some(Role::Terrain) | None => return doubt.to_string(),
        };
        format!("it meets {name}")
    }
}

impl Default for GrenadeTab {
    fn default() -> Self {
        Self::new(Layout::SMALL)
    }
}

impl Tab for GrenadeTab {
    fn about(&self) -> About {
        About {
            title: "Grenade",
            goal: "Blow the boxes away. The solid arc is exactly what the grenade will do, and the \
                   dashed arc is an estimate.",
            controls: &[
                ("W, A, S, D", "Walk"),
                ("Mouse", "Point where it should land"),
                ("Q, E", "Throw lower or higher"),
                ("Click, Space", "Throw"),
                ("Right drag", "Turn the camera"),
                ("Wheel", "Zoom"),
            ],
            horizon_seconds: 0.5..=seconds(FUSE_TICKS),
            default_horizon_seconds: seconds(FUSE_TICKS),
        }
    }

    fn restart(&mut self) {
        *self = Self::new(self.game.layout());
    }

    fn status(&self) -> String {
        let arc = self.verdict().unwrap_or_else(|| "No arc".into());
        match &self.thrown {
            Some(thrown) => format!("{arc}. {thrown}"),
            None => arc,
        }
    }

    fn panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Level");
            for (name, layout) in LEVELS {
                let is_open = layout == self.game.layout();
                if ui.selectable_label(is_open, name).clicked() && !is_open {
                    *self = Self::new(layout);
                }
            }
        });
        let Layout {
            side, props, bots, ..
        } = self.game.layout();
        let triangles = 2 * side * side;
        ui.label(format!(
            "{triangles} triangles, {props} boxes and {bots} bots"
        ));
        ui.horizontal(|ui| {
            let label = ui.label("Angle");
            let slider = number::slider(&mut self.aim.loft_degrees, LOFT_DEGREES, "°");
            ui.add(slider.fixed_decimals(0)).labelled_by(label.id);
        });
        if let Some(thrown) = &self.thrown {
            ui.label(thrown.to_string());
        }
    }

    fn read_input(&mut self, view: &View<'_>) {
        self.aim.read(view, &self.camera, &self.game);
        self.camera.orbit(view);
        self.camera.pitch = self.camera.pitch.max(LEAST_PITCH_RADIANS);

        let axis = |less, more| f32::from(view.is_down(more)) - f32::from(view.is_down(less));
        let stick = Vector::new(axis(Key::A, Key::D), 0.0, axis(Key::W, Key::S));
        let walk = Rotation::from_rotation_y(self.camera.yaw) * stick.normalize_or_zero();
        self.walk = [walk.x, walk.z];
        self.is_throwing |=
            view.was_released(PointerButton::Primary) || view.was_pressed(Key::Space);
    }

    fn pending(&self) -> Option<&'static str> {
        self.is_throwing.then_some("the throw")
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        let controls = Controls {
            walk: self.walk,
            throw: std::mem::take(&mut self.is_throwing).then_some(self.velocity),
        };
        if controls.throw.is_some() {
            self.thrown = self.flight.take().map(Thrown::new);
        }
        Blast::update(&mut self.blasts, &self.game);
        self.past.remember(self.game.world());
        check.play(&mut self.game, &controls);
        if let Some(thrown) = &mut self.thrown {
            thrown.compare(self.game.world());
        }
    }

    fn predict(&mut self, horizon: Option<u32>) {
        if !self.is_throwing {
            self.velocity = self.aim.velocity(&self.game);
        }
        self.flight = horizon.and_then(|ticks| {
            let (body, collider) = self.game.grenade(self.velocity);
            let start = Instant::now();
            let flight = self.game.world().probe(body, collider).run(ticks);
            let cost = start.elapsed().as_secs_f32() * 1e3;
            let shown = self.probe_milliseconds.get_or_insert(cost);
            *shown += COST_SMOOTHING * (cost - *shown);
            flight.ok()
        });
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        self.follow_player(blend);
        self.paint(view, blend);
    }
}
