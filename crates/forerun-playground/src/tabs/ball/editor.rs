//! Moving, adding, recolouring and removing boxes.

use eframe::egui::{PointerButton, Pos2};
use forerun::d2::prelude::*;
use forerun_scenes::ball_shooting::{BallShooting, Colour, Level, LevelBox};

use crate::draw::d2::Camera;
use crate::shell::View;

pub(super) const HELP: &str = "Drag a box to move it, click it to recolour it and right-click to \
                               remove it. Click elsewhere to add one.";
const NEW_BOX_METRES: [f32; 2] = [0.8, 0.8];
const SNAPS_PER_METRE: f32 = 10.0;

/// A box on its way to a new place.
#[derive(Clone, Copy)]
pub(super) struct Carried {
    /// Which of the level's boxes.
    pub(super) index: usize,
    pub(super) centre: Vector,
    /// From the pointer to the centre.
    grip: Vector,
}

#[derive(Default)]
pub(super) struct Editor {
    pub(super) carried: Option<Carried>,
}

impl Editor {
    /// Follows the pointer, and returns the new level when an edit is complete.
    pub(super) fn update(
        &mut self,
        view: &View<'_>,
        camera: &Camera,
        game: &BallShooting,
    ) -> Option<Level> {
        let response = view.response;
        let under = |pointer: Pos2| box_at(game, camera.to_world(pointer));
        if response.drag_started_by(PointerButton::Primary) {
            let pressed_at = view.ui.input(|input| input.pointer.press_origin())?;
            let index = under(pressed_at)?;
            let centre = game.world()[game.targets()[index].body].translation();
            self.carried = Some(Carried {
                index,
                centre,
                grip: centre - camera.to_world(pressed_at),
            });
        }
        let Some(pointer) = response.interact_pointer_pos() else {
            self.carried = None;
            return None;
        };
        let point = camera.to_world(pointer);
        if let Some(carried) = &mut self.carried {
            carried.centre = place(point + carried.grip, game.level().boxes[carried.index].size);
        }

        let mut level = game.level().clone();
        if let Some(carried) = self.carried.take_if(|_| response.drag_stopped()) {
            level.boxes[carried.index].centre = carried.centre.into();
        } else if response.secondary_clicked() {
            level.boxes.remove(under(pointer)?);
        } else if !response.clicked() {
            return None;
        } else if let Some(index) = under(pointer) {
            let colour = &mut level.boxes[index].colour;
            *colour = match colour {
                Colour::Green => Colour::Grey,
                Colour::Grey => Colour::Green,
            };
        } else {
            level.boxes.push(LevelBox {
                colour: Colour::Green,
                centre: place(point, NEW_BOX_METRES).into(),
                size: NEW_BOX_METRES,
            });
        }
        Some(level)
    }
}

fn box_at(game: &BallShooting, point: Vector) -> Option<usize> {
    let world = game.world();
    game.targets().iter().position(|target| {
        let collider = &world[world[target.body].colliders()[0]];
        collider.shape().contains_point(collider.position(), point)
    })
}

/// On the grid, and clear of the ground and the wall.
fn place(centre: Vector, size: [f32; 2]) -> Vector {
    ((centre * SNAPS_PER_METRE).round() / SNAPS_PER_METRE).max(Vector::from(size) / 2.0)
}
