//! From the pointer to a throw that lands under it.

use std::ops::RangeInclusive;

use eframe::egui::Key;
use forerun::d3::prelude::*;
use forerun_scenes::grenade::{GRENADE_RADIUS, MAX_THROW_SPEED, Skirmish, ground_height};

use crate::draw::d3::Camera;
use crate::shell::View;

pub(super) const LOFT_DEGREES: RangeInclusive<f32> = 5.0..=75.0;
const LOFT_DEGREES_PER_SECOND: f32 = 45.0;
/// How near and how far a throw can be aimed, along the ground.
const REACH_METRES: [f32; 2] = [1.5, 40.0];
/// The pointer is taken to be this far away when it is not on the ground.
const SIGHT_METRES: f32 = 150.0;

pub(super) struct Aim {
    /// From the player to where the grenade is to come down. Its height is not used.
    offset: Vector,
    /// Above the horizontal.
    pub(super) loft_degrees: f32,
}

impl Default for Aim {
    fn default() -> Self {
        Self {
            offset: Vector::new(4.0, 0.0, -8.0),
            loft_degrees: 35.0,
        }
    }
}

impl Aim {
    /// It keeps its offset from the player while the pointer is elsewhere.
    pub(super) fn read(&mut self, view: &View<'_>, camera: &Camera, game: &Skirmish) {
        let raise = f32::from(view.is_down(Key::E)) - f32::from(view.is_down(Key::Q));
        let loft = self.loft_degrees + raise * LOFT_DEGREES_PER_SECOND * view.frame_seconds;
        self.loft_degrees = loft.clamp(*LOFT_DEGREES.start(), *LOFT_DEGREES.end());

        let (response, world) = (view.response, game.world());
        let Some(pointer) = view.pointer() else {
            return;
        };
        let towards = camera.to_world(response.rect, pointer, camera.target) - camera.eye();
        let ray = Ray::new(camera.eye(), towards.normalize_or(Vector::NEG_Y));
        let terrain = world.query_pipeline_with_filter(QueryFilter::only_fixed());
        let hit = terrain.cast_ray(&ray, SIGHT_METRES, true);
        let spot = ray.point_at(hit.map_or(SIGHT_METRES, |(_, metres)| metres));
        self.offset = spot - world[game.player()].translation();
    }

    /// The throw whose parabola meets the ground there, or the hardest if none does.
    pub(super) fn velocity(&self, game: &Skirmish) -> Vector {
        let (world, [nearest, farthest]) = (game.world(), REACH_METRES);
        let level = self.offset.with_y(0.0);
        let ahead = level.normalize_or(Vector::NEG_Z);
        let reach = level.length().clamp(nearest, farthest);
        let spot = world[game.player()].translation() + ahead * reach;
        let spot = spot.with_y(ground_height(spot.x, spot.z) + GRENADE_RADIUS);
        let way = spot - game.grenade(ahead).0.position.translation;

        let (sin, cos) = self.loft_degrees.to_radians().sin_cos();
        let across = way.dot(ahead);
        // How far gravity must take it below the straight line.
        let drop = across * sin / cos - way.y;
        let seconds = (2.0 * drop.max(0.0) / world.gravity.length()).sqrt();
        let speed = (across / cos / seconds).min(MAX_THROW_SPEED);
        (ahead * cos + Vector::Y * sin) * speed
    }
}
