//! The middle of the window, and the keys and buttons that are meant for it.

mod input_filter;

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetInfo};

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

impl View<'_> {
    /// Whether `key` is held, and not for typing.
    #[must_use]
    pub fn is_down(&self, key: Key) -> bool {
        !self.ui.ctx().text_edit_focused() && self.ui.input(|input| input.key_down(key))
    }

    /// Whether `button` was pressed on the view and is still down.
    #[must_use]
    pub fn is_held(&self, button: PointerButton) -> bool {
        self.owns(button) && self.ui.input(|input| input.pointer.button_down(button))
    }

    /// Whether `button` was pressed on the view and came up in this frame.
    pub(crate) fn was_released(&self, button: PointerButton) -> bool {
        self.owns(button) && self.ui.input(|input| input.pointer.button_released(button))
    }

    /// Where the pointer is, if it is over the view or a button has dragged it out.
    pub(crate) fn pointer(&self) -> Option<Pos2> {
        let is_dragged = |button| self.is_held(button) || self.was_released(button);
        if BUTTONS.into_iter().any(is_dragged) {
            self.ui.input(|input| input.pointer.interact_pos())
        } else {
            self.response.hover_pos()
        }
    }

    /// Whether the last press of `button` was on the view.
    fn owns(&self, button: PointerButton) -> bool {
        let id = self.response.id.with(button as u8);
        self.ui.data(|data| data.get_temp(id)) == Some(true)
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
    note_presses(ui, &response);
    response
}

/// Each button is followed by itself, as egui forgets a drag when any button comes up, or when a
/// finger rests.
fn note_presses(ui: &Ui, response: &Response) {
    let view = View {
        ui,
        response,
        frame_seconds: 0.0,
    };
    let is_pressed =
        |&button: &PointerButton| ui.input(|input| input.pointer.button_pressed(button));
    let is_dragged =
        (BUTTONS.into_iter()).any(|button| !is_pressed(&button) && view.is_held(button));
    let is_on_it = is_dragged || response.contains_pointer();
    for button in BUTTONS.into_iter().filter(is_pressed) {
        ui.data_mut(|data| data.insert_temp(response.id.with(button as u8), is_on_it));
    }
}
