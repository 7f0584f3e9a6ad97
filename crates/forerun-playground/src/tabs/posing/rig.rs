//! The figure whose limbs the player drags.

use eframe::egui::{CursorIcon, PointerButton, Pos2, Rect, Sense, Stroke, Ui, vec2};
use forerun::d3::prelude::*;
use forerun_scenes::posing::{Part, Posing, TargetPose};

use super::picture::paint_of;
use crate::draw::d3::{Camera, Look, Scene};
use crate::shell::{View, canvas};
use crate::theme;

pub(super) const HEIGHT_POINTS: f32 = 390.0;
const GRAB_POINTS: f32 = 14.0;

/// The widget that edits the target pose.
pub struct Rig {
    camera: Camera,
    held: Option<Part>,
    pub(super) is_mirrored: bool,
}

impl Rig {
    /// Where the dot that drags `part` is, when the widget fills `area`.
    #[must_use]
    pub fn dot(&self, area: Rect, pose: &TargetPose, part: Part) -> Option<Pos2> {
        self.camera.to_screen(area, pose.centre_of(part))
    }

    fn dots(&self, area: Rect, pose: &TargetPose) -> impl Iterator<Item = (Part, Pos2)> {
        let parts = Part::ALL.into_iter().filter(|part| part.joint().is_some());
        parts.filter_map(move |part| Some((part, self.dot(area, pose, part)?)))
    }

    fn part_at(&self, area: Rect, pose: &TargetPose, pointer: Pos2) -> Option<Part> {
        let distances = self
            .dots(area, pose)
            .map(|(part, dot)| (part, dot.distance(pointer)));
        let (part, distance) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= GRAB_POINTS).then_some(part)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, height: f32, game: &mut Posing) {
        let size = vec2(ui.available_width(), height);
        let area = Rect::from_min_size(ui.cursor().min, size);
        let response = canvas(ui, area, Sense::DRAG, "Rig");
        let view = View::of(ui, &response);
        self.drag(&view, game.target_mut());

        let (pose, now) = (game.target(), game.now());
        let mut scene = Scene::new(&view, self.camera);
        for part in Part::ALL {
            let (body, look) = (now.humanoid().body(part), Look::Solid(paint_of(part)));
            scene.body(now.world(), body, pose.pose_of(part), look);
        }
        scene.show(&view);

        let hovered = response.hover_pos();
        let active = self.held.or_else(|| self.part_at(area, pose, hovered?));
        if active.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        let (painter, rim) = (ui.painter_at(area), Stroke::new(1.5, theme::WELL));
        for (part, dot) in self.dots(area, pose) {
            let (radius, colour) = match part {
                _ if active == Some(part) => (7.0, theme::TEXT),
                _ if Part::EXTREMITIES.contains(&part) => (5.0, theme::FUTURE),
                _ => (3.0, theme::FUTURE),
            };
            painter.circle(dot, radius, colour, rim);
        }
    }

    fn drag(&mut self, view: &View<'_>, pose: &mut TargetPose) {
        let (response, area) = (view.response, view.response.rect);
        let Some(drag) = view.drag(PointerButton::Primary) else {
            self.held = None;
            if view.is_held(PointerButton::Secondary) {
                self.camera.turn(view);
            }
            return;
        };
        if response.drag_started_by(PointerButton::Primary) {
            self.held = self.part_at(area, pose, drag.from);
        }
        let Some(part) = self.held else {
            return self.camera.turn(view);
        };
        // A still pointer must leave the pose alone, or its forecast would start anew each frame.
        if view.ui.input(|input| input.pointer.delta()).length() > 0.0 {
            let point = self.camera.to_world(area, drag.to, pose.centre_of(part));
            if pose.drag(part, point).is_ok() && self.is_mirrored {
                pose.mirror_limb(part);
            }
        }
    }
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            camera: Camera {
                target: Vector::Y * 0.14,
                yaw: 0.5,
                pitch: 0.05,
                distance: 3.2,
            },
            held: None,
            is_mirrored: true,
        }
    }
}
