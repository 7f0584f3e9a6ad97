//! The bike, the gates and the lean to come, from behind.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use eframe::egui::Color32;
use forerun::d3::prelude::*;
use forerun_scenes::bike::{Bike, Steering};

use super::BikeTab;
use crate::draw::Hud;
use crate::draw::d3::{Camera, Look, Scene};
use crate::shell::{View, seconds};
use crate::tabs::steering;
use crate::theme;

/// The camera is a little to one side, or the bike would hide its own path.
const CAMERA_ASIDE_RADIANS: f32 = 0.4;
const CAMERA_LAG_SECONDS: f32 = 0.5;
const VISIBLE_GATES: u32 = 6;
const POST_METRES: f32 = 1.1;
/// Paths float this far above the ground, so that swells do not hide them.
const PATH_LIFT: Vector = Vector::new(0.0, 0.03, 0.0);
const TICKS_PER_RIB: u64 = 4;

const TYRE: Color32 = Color32::from_rgb(22, 24, 30);
const TYRE_RADIUS_METRES: f32 = 0.024;
const TROUSERS: Color32 = Color32::from_rgb(214, 140, 52);
const HALF_HIPS_METRES: f32 = 0.11;
const HEAD_RADIUS_METRES: f32 = 0.13;

impl BikeTab {
    pub(super) fn paint(&mut self, view: &View<'_>, blend: f32) {
        if self.bike.fell_at().is_none() {
            let behind = (self.bike.heading() - self.camera_heading + PI).rem_euclid(TAU) - PI;
            self.camera_heading += behind * (view.frame_seconds / CAMERA_LAG_SECONDS).min(1.0);
        }
        let (bike, world) = (&self.bike, self.bike.world());
        let pose = self.past.pose(world, bike.frame_handle(), blend);
        let to_blended = pose.unwrap_or_default() * bike.frame().position().inverse();
        let forward = Rotation::from_rotation_y(-self.camera_heading) * Vector::X;
        let camera = Camera {
            target: (to_blended * bike.position() + forward * 2.2).with_y(0.6),
            yaw: CAMERA_ASIDE_RADIANS - FRAC_PI_2 - self.camera_heading,
            pitch: 0.3,
            distance: 7.0,
        };
        let mut scene = Scene::new(view, camera);
        scene.world(world, &self.past, blend, |_, collider| {
            (collider.parent().is_none()).then_some(Look::Ground(theme::GROUND))
        });
        paint_gates(&mut scene, bike);
        paint_bike(&mut scene, bike, to_blended, Look::Solid);
        self.paint_future(&mut scene);
        self.paint_candidates(&mut scene);
        scene.show(view);
        let handlebar = match self.controls.steering {
            Steering::Angle(wanted) if self.autopilot.is_none() => wanted,
            _ => bike.steer(),
        };
        steering::gauge(view, (handlebar / bike.steering_range()).clamp(-1.0, 1.0));
        self.paint_figures(view);
    }

    /// The tyre's path and the rider's, with ribs between them that show the lean.
    fn paint_future(&self, scene: &mut Scene) {
        let Some(future) = self.preview.latest() else {
            return;
        };
        let colour = theme::outlook(future.end().fell_at().is_some());
        let tyre = self.bike.frame().position().inverse() * self.bike.position();
        let samples = self.preview.samples_ahead(self.bike.frame_handle());
        let rib = |pose: Pose| [pose * tyre + PATH_LIFT, pose.translation];
        for (end, width) in [(0, 5.0), (1, 2.5)] {
            scene.path(
                samples.iter().map(|sample| rib(sample.pose)[end]),
                width,
                colour,
            );
        }
        for sample in samples
            .iter()
            .filter(|sample| sample.tick % TICKS_PER_RIB == 0)
        {
            scene.path(rib(sample.pose), 1.5, colour.gamma_multiply(0.6));
        }
        paint_bike(scene, future.end(), Pose::IDENTITY, |_| Look::Ghost(colour));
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

    fn paint_figures(&self, view: &View<'_>) {
        let bike = &self.bike;
        let mut hud = Hud::new(view);
        hud.figure(
            "Speed",
            &format!("{:.1} m/s", bike.speed().abs()),
            theme::TEXT,
        );
        let (passed, missed) = (bike.gates_passed(), bike.gates_missed());
        hud.figure(
            "Gates",
            &format!("{passed} of {}", passed + missed),
            theme::TEXT,
        );
        let lean = bike.lean().to_degrees().abs();
        hud.figure("Lean", &format!("{lean:.0}°"), theme::TEXT);
        if let Some(tick) = self
            .preview
            .latest()
            .and_then(|future| future.end().fell_at())
        {
            let wait = seconds(tick.saturating_sub(bike.world().tick()));
            hud.figure("Falls in", &format!("{wait:.1} s"), theme::DANGER);
        }
        if bike.fell_at().is_some() {
            hud.banner("Fallen. R restarts", theme::DANGER);
        } else if !self.is_started {
            hud.banner(
                "Click to ride, or press A to watch the planner",
                theme::TEXT,
            );
        }
    }
}

fn paint_bike(scene: &mut Scene, bike: &Bike, shift: Pose, look: impl Fn(Color32) -> Look) {
    let outline = bike.outline();
    let aside = bike.frame().rotation() * Vector::Z * HALF_HIPS_METRES;
    let [right_leg, left_leg] = [aside, -aside].map(|aside| outline.leg.map(|joint| joint + aside));
    // Each line with its radius in metres.
    let tubes: [(&[Vector], f32, Color32); _] = [
        (&outline.frame, 0.022, theme::TEXT),
        (&outline.fork, 0.02, theme::TEXT),
        (&outline.handlebar, 0.018, theme::TEXT),
        (&outline.trunk, 0.1, theme::PLAYER),
        (&outline.arms, 0.04, theme::PLAYER),
        (&right_leg, 0.055, TROUSERS),
        (&left_leg, 0.055, TROUSERS),
    ];
    for (line, radius, colour) in tubes {
        for ends in line.array_windows() {
            scene.rod(ends.map(|end| shift * end), radius, look(colour));
        }
        for &joint in line {
            scene.ball(shift * joint, radius, look(colour));
        }
    }
    for ends in outline.wheels.iter().flat_map(|rim| rim.array_windows()) {
        scene.rod(ends.map(|end| shift * end), TYRE_RADIUS_METRES, look(TYRE));
    }
    let [.., head] = outline.trunk;
    scene.ball(shift * head, HEAD_RADIUS_METRES, look(theme::PLAYER));
}

fn paint_gates(scene: &mut Scene, bike: &Bike) {
    let next = bike.gates_passed() + bike.gates_missed();
    for index in next.saturating_sub(1)..next + VISIBLE_GATES {
        let gate = bike.course().gate(index);
        let colour = if index == next {
            theme::GOOD
        } else {
            theme::NEUTRAL
        };
        let feet = [gate.left, gate.right]
            .map(|z| Vector::new(gate.x, bike.ground().height(gate.x, z), z));
        for foot in feet {
            let top = foot + Vector::Y * POST_METRES;
            scene.rod([foot, top], 0.06, Look::Solid(colour));
            scene.ball(top, 0.11, Look::Solid(colour));
        }
        scene.path(feet.map(|foot| foot + PATH_LIFT), 2.0, colour);
    }
}
