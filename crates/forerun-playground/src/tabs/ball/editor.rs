//! Moving, adding, recolouring and removing boxes.

use eframe::egui::{PointerButton, Pos2};
use forerun::d2::prelude::*;
use forerun_scenes::ball_shooting::{BallShooting, Colour, Level, LevelBox};

use super::resting::place;
use crate::draw::d2::Camera;
use crate::shell::View;

pub(super) const HELP: &str = "Drag a box to move it, click it to recolour it, and right-click or \
                               rest a finger on it to remove it. Click elsewhere to add one.";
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
    is_skipping: bool,
}

impl Editor {
    /// Makes no edit of the click or drag that is under way.
    pub(super) fn skip_press(&mut self) {
        (self.carried, self.is_skipping) = (None, true);
    }

    /// Follows the pointer, and returns the new level when an edit is complete. `resting` has the
    /// boxes where they are in `game`.
    pub(super) fn update(
        &mut self,
        view: &View<'_>,
        camera: &Camera,
        game: &BallShooting,
        resting: &Level,
    ) -> Option<Level> {
        let response = view.response;
        if self.is_skipping {
            self.is_skipping = response.is_pointer_button_down_on();
            return None;
        }
        let under = |pointer: Pos2| box_at(game, camera.to_world(pointer));
        let Some(drag) = view.drag(PointerButton::Primary) else {
            self.carried = None;
            let pointer = view.drag(PointerButton::Secondary)?.to;
            let index = under(pointer).filter(|_| response.secondary_clicked())?;
            return Some(without(resting, index));
        };
        if response.long_touched() {
            return Some(without(resting, under(drag.from)?));
        }
        if response.drag_started_by(PointerButton::Primary) {
            let index = under(drag.from)?;
            let centre = Vector::from(resting.boxes[index].centre);
            self.carried = Some(Carried {
                index,
                centre,
                grip: centre - camera.to_world(drag.from),
            });
        }
        let point = camera.to_world(drag.to);
        if let Some(carried) = &mut self.carried {
            let size = resting.boxes[carried.index].size;
            carried.centre = place(point + carried.grip, size, SNAPS_PER_METRE);
        }

        let mut level = resting.clone();
        if let Some(carried) = self.carried.take_if(|_| drag.is_over) {
            level.boxes[carried.index].centre = carried.centre.into();
        } else if !response.clicked() {
            return None;
        } else if let Some(index) = under(drag.to) {
            return Some(recoloured(game.level(), index));
        } else {
            level.boxes.push(LevelBox {
                colour: Colour::Green,
                centre: place(point, NEW_BOX_METRES, SNAPS_PER_METRE).into(),
                size: NEW_BOX_METRES,
            });
        }
        Some(level)
    }
}

fn without(level: &Level, index: usize) -> Level {
    let mut level = level.clone();
    level.boxes.remove(index);
    level
}

/// It keeps every box's starting place, so that each shot plays as before.
fn recoloured(level: &Level, index: usize) -> Level {
    let mut level = level.clone();
    let colour = &mut level.boxes[index].colour;
    *colour = match colour {
        Colour::Green => Colour::Grey,
        Colour::Grey => Colour::Green,
    };
    level
}

fn box_at(game: &BallShooting, point: Vector) -> Option<usize> {
    let world = game.world();
    game.targets().iter().position(|target| {
        let collider = &world[world[target.body].colliders()[0]];
        collider.shape().contains_point(collider.position(), point)
    })
}
