//! A camera that circles a point.

use eframe::egui::{PointerButton, Pos2, Rect, vec2};
use forerun::d3::prelude::*;
use forerun::d3::rapier::glamx::Mat4;
use forerun::d3::rapier::glamx::camera::rh::{proj, view};

use crate::view::View;

const FIELD_OF_VIEW_RADIANS: f32 = 0.75;
pub(super) const NEAR_METRES: f32 = 0.1;
const FAR_METRES: f32 = 600.0;
const RADIANS_PER_POINT: f32 = 0.007;
const ZOOM_PER_POINT: f32 = 0.002;

/// Looks at `target` from `distance` away. To chase a body, move the target and the yaw.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub target: Vector,
    /// Radians about the y axis. At zero the camera looks along -z.
    pub yaw: f32,
    /// Radians above the horizontal.
    pub pitch: f32,
    /// Metres from the target.
    pub distance: f32,
}

impl Camera {
    /// Turns with a drag of the right button and zooms with the wheel.
    pub fn orbit(&mut self, view: &View<'_>) {
        if view.is_held(PointerButton::Secondary) {
            self.turn(view);
        }
        if view.response.hovered() {
            let scroll = view.ui.input(|input| input.smooth_scroll_delta().y);
            self.distance = (self.distance * (-scroll * ZOOM_PER_POINT).exp()).clamp(1.5, 60.0);
        }
    }

    /// Turns by this frame's drag.
    pub fn turn(&mut self, view: &View<'_>) {
        let turn = view.ui.input(|input| input.pointer.delta()) * RADIANS_PER_POINT;
        self.yaw -= turn.x;
        self.pitch = (self.pitch + turn.y).clamp(0.03, 1.45);
    }

    /// Where the camera is.
    #[must_use]
    pub fn eye(&self) -> Vector {
        self.target + self.orientation() * Vector::Z * self.distance
    }

    /// Where `point` is in `area`, unless it is behind the camera.
    #[must_use]
    pub fn to_screen(&self, area: Rect, point: Vector) -> Option<Pos2> {
        let depth = self.depth(point);
        let seen = self.orientation().inverse() * (point - self.eye());
        let offset = vec2(seen.x, -seen.y) / metres_per_point(area, depth);
        (depth > NEAR_METRES).then(|| area.center() + offset)
    }

    /// The point under `pointer` that is as deep in the picture as `like`.
    #[must_use]
    pub fn to_world(&self, area: Rect, pointer: Pos2, like: Vector) -> Vector {
        let depth = self.depth(like);
        let offset = (pointer - area.center()) * metres_per_point(area, depth);
        self.eye() + self.orientation() * Vector::new(offset.x, -offset.y, -depth)
    }

    /// How far `point` is in front of the camera.
    pub(super) fn depth(&self, point: Vector) -> f32 {
        (self.eye() - point).dot(self.orientation() * Vector::Z)
    }

    /// The height of the horizon on the screen.
    pub(super) fn horizon(&self, area: Rect) -> f32 {
        area.center().y - self.pitch.tan() / metres_per_point(area, 1.0)
    }

    pub(super) fn matrix(&self, area: Rect) -> Mat4 {
        let aspect = area.aspect_ratio();
        proj::opengl::perspective(FIELD_OF_VIEW_RADIANS, aspect, NEAR_METRES, FAR_METRES)
            * view::look_at_mat4(self.eye(), self.target, Vector::Y)
    }

    pub(super) fn orientation(&self) -> Rotation {
        Rotation::from_rotation_y(self.yaw) * Rotation::from_rotation_x(-self.pitch)
    }
}

pub(super) fn metres_per_point(area: Rect, depth: f32) -> f32 {
    2.0 * depth * (FIELD_OF_VIEW_RADIANS / 2.0).tan() / area.height()
}
