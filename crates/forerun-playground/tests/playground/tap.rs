//! A touchpad's tap, which is pressed and released within one frame.

use eframe::egui::{Event, Modifiers, PointerButton, Pos2};
use forerun_playground::shell::Tab;

use crate::player::Player;

impl<T: Tab> Player<T> {
    pub fn quick_tap(&mut self, button: PointerButton, pos: Pos2) {
        self.point(pos);
        let events = [true, false].map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.input_mut().events.extend(events);
        self.step();
    }
}
