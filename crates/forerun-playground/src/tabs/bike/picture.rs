//! The bike, the gates and the lean to come, from behind.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

use eframe::egui::Color32;
use forerun::d3::prelude::*;
use forerun::{Interpolator, Sample};
use forerun_scenes::bike::Bike;

use crate::draw::Hud;
use crate::draw::d3::{Camera, Look, Scene};
use crate::shell::{View, seconds};
use crate::theme;

const CAMERA_LAG_SECONDS: f32 = 0.5;
const VISIBLE_GATES: u32 = 6;
/// They stand 4 m apart, across the whole of the ground.
const FINISH_POSTS: Range<i8> = -8..8;
const POST_METRES: f32 = 1.1;
/// Paths float this far above the ground, so that swells do not hide them.
pub(super) const PATH_LIFT: Vector = Vector::new(0.0, 0.03, 0.0);
const TICKS_PER_RIB: u64 = 4;

const TYRE: Color32 = Color32::from_rgb(22, 24, 30);
const TYRE_RADIUS_METRES: f32 = 0.024;
const TROUSERS: Color32 = Color32::from_rgb(214, 140, 52);
const HALF_HIPS_METRES: f32 = 0.11;
const HEAD_RADIUS_METRES: f32 = 0.13;

/// A camera that follows the bike.
#[derive(Clone, Copy)]
pub(super) struct Chase {
    /// How far in front of the bike it looks.
    pub(super) ahead_metres: f32,
    /// It is a little to one side, or the bike would hide its own path.
    pub(super) aside_radians: f32,
    pub(super) pitch: f32,
    pub(super) distance: f32,
    /// Trails the bike's heading, so that the picture does not jerk.
    pub(super) heading: f32,
}

impl Chase {
    pub(super) fn camera(&self, bike_position: Vector) -> Camera {
        let forward = Rotation::from_rotation_y(-self.heading) * Vector::X;
        Camera {
            target: (bike_position + forward * self.ahead_metres).with_y(0.6),
            yaw: self.aside_radians - FRAC_PI_2 - self.heading,
            pitch: self.pitch,
            distance: self.distance,
        }
    }

    /// Follows `bike` for a frame, and begins a picture of it with the ground and the gates.
    pub(super) fn paint(
        &mut self,
        view: &View<'_>,
        bike: &Bike,
        past: &Interpolator<World>,
        blend: f32,
    ) -> (Scene, Camera) {
        if bike.fell_at().is_none() {
            let behind = (bike.heading() - self.heading + PI).rem_euclid(TAU) - PI;
            self.heading += behind * (view.frame_seconds / CAMERA_LAG_SECONDS).min(1.0);
        }
        let pose = past.pose(bike.world(), bike.frame_handle(), blend);
        let to_blended = pose.unwrap_or_default() * bike.frame().position().inverse();
        let camera = self.camera(to_blended * bike.position());
        let mut scene = Scene::new(view, camera);
        scene.world(bike.world(), past, blend, |_, collider| {
            collider
                .parent()
                .is_none()
                .then_some(Look::Ground(theme::GROUND))
        });
        paint_gates(&mut scene, bike);
        paint_bike(&mut scene, bike, to_blended, Look::Solid);
        (scene, camera)
    }
}

/// The lowest point of the rear tyre, as seen from the frame.
pub(super) fn tyre_on_frame(bike: &Bike) -> Vector {
    bike.frame().position().inverse() * bike.position()
}

/// The tyre's path and the rider's, with ribs between them that show the lean.
pub(super) fn paint_future(scene: &mut Scene, bike: &Bike, samples: &[Sample<World>], end: &Bike) {
    let colour = theme::outlook(end.fell_at().is_some());
    let tyre = tyre_on_frame(bike);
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
    paint_bike(scene, end, Pose::IDENTITY, |_| Look::Ghost(colour));
}

/// `end` is the bike where the prediction ends, and `hint` says what to do.
pub(super) fn paint_figures(
    view: &View<'_>,
    bike: &Bike,
    end: Option<&Bike>,
    hint: Option<(&str, Color32)>,
) {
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
    if let Some(tick) = end.and_then(Bike::fell_at) {
        let wait = seconds(tick.saturating_sub(bike.world().tick()));
        hud.figure("Falls in", &format!("{wait:.1} s"), theme::DANGER);
    }
    if bike.fell_at().is_some() {
        hud.banner("Fallen. R restarts", theme::DANGER);
    } else if bike.has_finished() {
        hud.banner("Finished! R restarts", theme::GOOD);
    } else if let Some((hint, colour)) = hint {
        hud.banner(hint, colour);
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
    let finish = bike.ground().finish();
    for index in next.saturating_sub(1)..next + VISIBLE_GATES {
        let gate = bike.course().gate(index);
        if finish.is_some_and(|finish| gate.x > finish) {
            break;
        }
        let colour = if index == next {
            theme::GOOD
        } else {
            theme::NEUTRAL
        };
        paint_posts(scene, bike, gate.x, &[gate.left, gate.right], colour);
    }
    if let Some(finish) = finish {
        let row = Vec::from_iter(FINISH_POSTS.map(|post| 4.0 * f32::from(post) + 2.0));
        paint_posts(scene, bike, finish, &row, theme::PLAYER);
    }
}

/// Posts across the course at `x`, with a line from foot to foot.
fn paint_posts(scene: &mut Scene, bike: &Bike, x: f32, row: &[f32], colour: Color32) {
    let feet = row
        .iter()
        .map(|&z| Vector::new(x, bike.ground().height(x, z), z));
    for foot in feet.clone() {
        let top = foot + Vector::Y * POST_METRES;
        scene.rod([foot, top], 0.06, Look::Solid(colour));
        scene.ball(top, 0.11, Look::Solid(colour));
    }
    scene.path(feet.map(|foot| foot + PATH_LIFT), 2.0, colour);
}
