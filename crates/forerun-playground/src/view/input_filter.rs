//! Makes a held mouse button last until it is let go, and no longer.

use eframe::egui::{Context, Event, Key, Modifiers, Plugin, PointerButton, Pos2, RawInput, Ui};

/// Left to itself, egui ends a drag on Escape and at the edge of the window, and keeps a button
/// down for ever if another window hears its release.
#[derive(Default)]
pub(crate) struct InputFilter {
    buttons_down: Vec<PointerButton>,
    pointer: Pos2,
    /// Kept from egui until it has decided what is being dragged.
    escapes: Vec<Event>,
}

impl InputFilter {
    fn filter(&mut self, event: Event) -> Option<Event> {
        let is_dragging = !self.buttons_down.is_empty();
        match event {
            Event::PointerMoved(pos) => self.pointer = pos,
            // A browser reports the end of a touch twice.
            Event::PointerButton {
                button,
                pressed: false,
                ..
            } if !self.buttons_down.contains(&button) => return None,
            Event::PointerButton {
                pos,
                button,
                pressed,
                ..
            } => {
                self.pointer = pos;
                self.buttons_down.retain(|&down| down != button);
                self.buttons_down.extend(pressed.then_some(button));
            }
            Event::PointerGone if is_dragging => return None,
            Event::Key {
                key: Key::Escape, ..
            } if is_dragging || !self.escapes.is_empty() => {
                self.escapes.push(event);
                return None;
            }
            _ => {}
        }
        Some(event)
    }
}

impl Plugin for InputFilter {
    fn debug_name(&self) -> &'static str {
        "InputFilter"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let events = std::mem::take(&mut input.events).into_iter();
        input.events = events.filter_map(|event| self.filter(event)).collect();
        if !input.focused && input.events.contains(&Event::WindowFocused(false)) {
            let release = |button| Event::PointerButton {
                pos: self.pointer,
                button,
                pressed: false,
                modifiers: Modifiers::NONE,
            };
            input
                .events
                .extend(self.buttons_down.drain(..).map(release));
        }
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        ui.input_mut(|input| {
            for mut event in self.escapes.drain(..) {
                // As egui would have done.
                match &mut event {
                    Event::Key {
                        pressed: true,
                        repeat,
                        ..
                    } => *repeat = !input.keys_down.insert(Key::Escape),
                    _ => _ = input.keys_down.remove(&Key::Escape),
                }
                input.events.push(event);
            }
        });
    }
}
