//! The middle of the window, and the keys and buttons that are meant for it.

mod focus;
mod input_filter;

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetInfo};

pub(crate) use focus::Focus;
pub(crate) use input_filter::InputFilter;

const BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Secondary,
    PointerButton::Middle,
    PointerButton::Extra1,
    PointerButton::Extra2,
];

/// What a tab draws into and reads the pointer from.
pub struct View<'a> {
    /// The middle of the window.
    pub ui: &'a Ui,
    /// Its area, with the hovers, clicks and drags on it.
    pub response: &'a Response,
    /// The real time since the last frame, for cameras and the like.
    pub frame_seconds: f32,
}

/// A button's way from its press on a view. Unlike egui's drag, it outlasts a second button and a
/// finger that rests.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub(crate) from: Pos2,
    pub(crate) to: Pos2,
    /// Whether the button came up in this frame. A quick tap is seen only so.
    pub(crate) is_over: bool,
}

impl<'a> View<'a> {
    /// The view of a [`canvas`] in a panel.
    pub(crate) fn of(ui: &'a Ui, response: &'a Response) -> Self {
        Self {
            ui,
            response,
            frame_seconds: 0.0,
        }
    }

    /// Whether `key` is held, and the game has the keys.
    #[must_use]
    pub fn is_down(&self, key: Key) -> bool {
        !Focus::is_on_panels(self.ui.ctx()) && self.ui.input(|input| input.key_down(key))
    }

    /// Whether `button` was pressed on the view and is still down.
    #[must_use]
    pub fn is_held(&self, button: PointerButton) -> bool {
        self.pressed_at(button).is_some()
            && self.ui.input(|input| input.pointer.button_down(button))
    }

    /// Whether `button` was pressed on the view and came up in this frame. Losing the focus lets go
    /// of a button too, but that cancels what it was doing.
    pub(crate) fn was_released(&self, button: PointerButton) -> bool {
        self.pressed_at(button).is_some()
            && self.ui.input(|input| {
                input.pointer.button_released(button)
                    && !input.events.contains(&Event::WindowFocused(false))
            })
    }

    /// Whether `button` came up in this frame, soon after its press on the view and near it.
    pub(crate) fn was_clicked(&self, button: PointerButton) -> bool {
        self.was_released(button) && self.response.clicked_by(button)
    }

    /// From the press of `button` on the view to its release, both included.
    pub(crate) fn drag(&self, button: PointerButton) -> Option<Drag> {
        let is_over = !self.is_held(button);
        if is_over && !self.was_released(button) {
            return None;
        }
        Some(Drag {
            from: self.pressed_at(button)?,
            to: self.ui.input(|input| input.pointer.interact_pos())?,
            is_over,
        })
    }

    /// Whether any button is on its way from a press on the view.
    pub(crate) fn is_pressed(&self) -> bool {
        BUTTONS
            .into_iter()
            .any(|button| self.drag(button).is_some())
    }

    /// Where the pointer is, if it is over the view or a button has dragged it out.
    pub(crate) fn pointer(&self) -> Option<Pos2> {
        let dragged = BUTTONS.into_iter().find_map(|button| self.drag(button));
        dragged.map(|drag| drag.to).or(self.response.hover_pos())
    }

    /// Where the last press of `button` was, if it was on the view.
    fn pressed_at(&self, button: PointerButton) -> Option<Pos2> {
        let id = self.response.id.with(button as u8);
        self.ui.data(|data| data.get_temp::<Option<Pos2>>(id))?
    }

    /// Whether `key` went down in this frame, and not for a panel or a shortcut.
    #[must_use]
    pub fn was_pressed(&self, key: Key) -> bool {
        presses(self.ui, key).contains(&Press::First)
    }

    /// As [`was_pressed`](Self::was_pressed), but also when a held key repeats.
    #[must_use]
    pub fn was_typed(&self, key: Key) -> bool {
        !presses(self.ui, key).is_empty()
    }
}

#[derive(PartialEq)]
pub(crate) enum Press {
    First,
    Repeat,
}

/// This frame's presses of `key` that are meant for the game.
pub(crate) fn presses(ui: &Ui, wanted: Key) -> Vec<Press> {
    let press = |event: &Event| match *event {
        Event::Key {
            key,
            pressed: true,
            repeat,
            modifiers,
            ..
        } if key == wanted && !modifiers.command => {
            Some(if repeat { Press::Repeat } else { Press::First })
        }
        _ => None,
    };
    if Focus::is_on_panels(ui.ctx()) {
        return Vec::new();
    }
    ui.input(|input| input.events.iter().filter_map(press).collect())
}

/// Takes `area` for a widget that is drawn by hand, and names it for screen readers and tests.
pub fn canvas(ui: &mut Ui, area: Rect, sense: Sense, name: &str) -> Response {
    let response = ui.allocate_rect(area, sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    note_presses(ui, &response);
    response
}

/// Each button is followed by itself, as egui forgets a drag when any button comes up, or when a
/// finger rests.
fn note_presses(ui: &Ui, response: &Response) {
    let view = View::of(ui, response);
    let pressed_at = |wanted: PointerButton| {
        let place = |event: &Event| match *event {
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                ..
            } if button == wanted => Some(pos),
            _ => None,
        };
        ui.input(|input| input.events.iter().rev().find_map(place))
    };
    let is_dragged = BUTTONS
        .into_iter()
        .any(|button| pressed_at(button).is_none() && view.is_held(button));
    let is_on_it = is_dragged || response.contains_pointer() && !Focus::is_on_panels(ui.ctx());
    for button in BUTTONS {
        if let Some(place) = pressed_at(button) {
            let id = response.id.with(button as u8);
            ui.data_mut(|data| data.insert_temp(id, is_on_it.then_some(place)));
        }
    }
}
