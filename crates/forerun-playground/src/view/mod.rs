//! The middle of the window, and the keys and buttons that are meant for it.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, PointerButton, Rect, Response, Sense, Ui, WidgetInfo};

/// What a tab draws into and reads the pointer from.
pub struct View<'a> {
    /// The middle of the window.
    pub ui: &'a Ui,
    /// Its area, with the hovers, clicks and drags on it.
    pub response: &'a Response,
    /// The real time since the last frame, for cameras and the like.
    pub frame_seconds: f32,
}

impl View<'_> {
    /// Whether `key` is held, and not for typing.
    #[must_use]
    pub fn is_down(&self, key: Key) -> bool {
        !self.ui.ctx().text_edit_focused() && self.ui.input(|input| input.key_down(key))
    }

    /// Whether `button` was pressed on the view and is still down.
    #[must_use]
    pub fn is_held(&self, button: PointerButton) -> bool {
        self.response.is_pointer_button_down_on()
            && self.ui.input(|input| input.pointer.button_down(button))
    }

    /// Whether `key` went down in this frame, and not for typing or a shortcut.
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
    if ui.ctx().text_edit_focused() {
        return Vec::new();
    }
    ui.input(|input| input.events.iter().filter_map(press).collect())
}

/// Takes `area` for a widget that is drawn by hand, and names it for screen readers and tests.
pub fn canvas(ui: &mut Ui, area: Rect, sense: Sense, name: &str) -> Response {
    let response = ui.allocate_rect(area, sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    response
}
