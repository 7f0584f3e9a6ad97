//! The level and the arc, from behind the player.

use std::f32::consts::TAU;

use eframe::egui::Color32;
use forerun::d3::prelude::*;
use forerun::d3::{Doubt, Flight};
use forerun_scenes::grenade::{BLAST_RADIUS, FUSE_TICKS, GRENADE_RADIUS, Role, ground_height};

use super::GrenadeTab;
use super::blast::BLAST_TICKS;
use crate::draw::Hud;
use crate::draw::d3::{Look, Scene};
use crate::shell::{View, seconds};
use crate::theme;

const EXACT: Color32 = theme::FUTURE;
const ESTIMATE: Color32 = Color32::from_rgb(240, 140, 255);
const BOT: Color32 = Color32::from_rgb(104, 184, 176);
const PLATFORM: Color32 = Color32::from_rgb(112, 150, 226);
/// The camera looks this many of its distances ahead of the player.
const AHEAD: f32 = 0.3;
/// And this many to the right, so that a throw straight ahead is not seen edge on.
const ASIDE: f32 = 0.16;
/// Bodies up to this far outside the view are drawn, for their size and their shadows.
const MARGIN_POINTS: f32 = 300.0;
/// Larger than life, or it would be lost in the distance.
const MARKER_METRES: f32 = 2.0 * GRENADE_RADIUS;
const DASH_METRES: f32 = 0.25;
const RING_SEGMENTS: u16 = 48;

impl GrenadeTab {
    pub(super) fn follow_player(&mut self, blend: f32) {
        let player = self.past.pose(self.game.world(), self.game.player(), blend);
        // From high above there is less room ahead.
        let lead = Vector::new(ASIDE, 0.0, -AHEAD * self.camera.pitch.cos());
        let lead = Rotation::from_rotation_y(self.camera.yaw) * lead * self.camera.distance;
        self.camera.target = player.unwrap_or_default().translation + lead;
    }

    pub(super) fn paint(&self, view: &View<'_>, blend: f32) {
        let mut scene = Scene::new(view, self.camera);
        self.paint_level(&mut scene, view, blend);
        for blast in &self.blasts {
            let age = (self.game.world().tick() - 1 - blast.tick) as f32 + blend;
            let grown = (age / BLAST_TICKS as f32).min(1.0);
            let look = Look::Ghost(theme::PLAYER.gamma_multiply(1.0 - grown * grown));
            scene.ball(blast.centre, BLAST_RADIUS * grown.sqrt().max(0.1), look);
        }
        if let Some(flight) = &self.flight {
            // An arc for a grenade in the air is a prediction too, and is hidden with this one.
            if let Some(thrown) = self.thrown.as_ref().filter(|thrown| thrown.is_flying()) {
                paint_arc(&mut scene, thrown.flight(), 2.0, 0.55);
            }
            paint_arc(&mut scene, flight, 4.0, 1.0);
            paint_end(&mut scene, flight);
        }
        scene.show(view);
        self.paint_figures(view);
    }

    fn paint_level(&self, scene: &mut Scene, view: &View<'_>, blend: f32) {
        let (world, area) = (self.game.world(), view.response.rect);
        let doubt = self.flight.as_ref().and_then(Flight::doubt);
        let is_in_view = |body: &RigidBody| {
            let place = self.camera.to_screen(area, body.translation());
            place.is_some_and(|place| area.expand(MARGIN_POINTS).contains(place))
        };
        for (handle, body) in world.rigid_bodies() {
            let role = Role::of(body);
            let look = match role {
                Some(Role::Terrain) => Look::Ground(theme::GROUND),
                _ if !is_in_view(body) => continue,
                _ if doubt == Some(Doubt::Movable(handle)) => Look::Solid(ESTIMATE),
                Some(Role::Player | Role::Grenade) => Look::Solid(theme::PLAYER),
                Some(Role::Bot) => Look::Solid(BOT),
                Some(Role::Platform) => Look::Solid(PLATFORM),
                Some(Role::Prop) | None => Look::Solid(theme::NEUTRAL),
            };
            let pose = self.past.pose(world, handle, blend).unwrap_or_default();
            match role {
                Some(Role::Grenade) => scene.ball(pose.translation, MARKER_METRES, look),
                _ => scene.body(world, handle, pose, look),
            }
        }
    }

    fn paint_figures(&self, view: &View<'_>) {
        let (Some(flight), Some(verdict)) = (&self.flight, self.verdict()) else {
            return;
        };
        let mut hud = Hud::new(view);
        hud.shade();
        let exact = u64::from(flight.exact_ticks());
        hud.figure("Exact", &format!("{:.1} s", seconds(exact)), EXACT);
        let estimated = seconds(ticks_of(flight) - exact);
        hud.figure("Estimated", &format!("{estimated:.1} s"), ESTIMATE);
        if let Some(cost) = self.probe_milliseconds {
            hud.figure("Probe", &format!("{cost:.2} ms"), theme::TEXT);
        }
        hud.banner(&verdict, end_colour(flight));
    }
}

fn ticks_of(flight: &Flight) -> u64 {
    flight.trajectory().samples().len() as u64 - 1
}

fn end_colour(flight: &Flight) -> Color32 {
    flight.doubt().map_or(EXACT, |_| ESTIMATE)
}

/// Solid where it is exact, and dashed from there on.
fn paint_arc(scene: &mut Scene, flight: &Flight, width: f32, opacity: f32) {
    let points = Vec::from_iter(flight.trajectory().path());
    let last_exact = flight.exact_ticks() as usize;
    let exact = points[..=last_exact].iter().copied();
    scene.path(exact, width, EXACT.gamma_multiply(opacity));
    for dash in dashes(&points[last_exact..]) {
        scene.path(dash, width, ESTIMATE.gamma_multiply(opacity));
    }
}

/// Every other stretch of the line through `points`. They are equally long at any speed.
fn dashes(points: &[Vector]) -> Vec<[Vector; 2]> {
    let mut marks = Vec::new();
    let mut to_next_mark = 0.0;
    for &[from, to] in points.array_windows() {
        let length = from.distance(to);
        while to_next_mark < length {
            marks.push(from.lerp(to, to_next_mark / length));
            to_next_mark += DASH_METRES;
        }
        to_next_mark -= length;
    }
    marks.extend(points.last());
    marks.as_chunks().0.to_vec()
}

/// The grenade at the horizon, and if that is the fuse's end, the ground that its blast reaches.
fn paint_end(scene: &mut Scene, flight: &Flight) {
    let (Some(end), colour) = (flight.trajectory().path().last(), end_colour(flight)) else {
        return;
    };
    scene.ball(end, MARKER_METRES, Look::Solid(colour));
    let height = end.y - ground_height(end.x, end.z);
    if ticks_of(flight) == FUSE_TICKS && height.abs() < BLAST_RADIUS {
        let radius = (BLAST_RADIUS * BLAST_RADIUS - height * height).sqrt();
        let ring = (0..=RING_SEGMENTS).map(|step| {
            let (sin, cos) = (TAU * f32::from(step) / f32::from(RING_SEGMENTS)).sin_cos();
            let (x, z) = (end.x + radius * cos, end.z + radius * sin);
            Vector::new(x, ground_height(x, z) + GRENADE_RADIUS, z)
        });
        scene.path(ring, 1.5, colour.gamma_multiply(0.6));
    }
}
