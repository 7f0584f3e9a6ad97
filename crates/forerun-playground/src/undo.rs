//! Undo and redo, for the tabs in which the player makes something.

use std::collections::VecDeque;

use eframe::egui::{Button, Event, Key, Ui};

use crate::view::{Focus, View};

/// Older edits are forgotten.
const MAX_UNDOS: usize = 100;

/// The row for a tab's list of controls.
pub(crate) const CONTROLS: (&str, &str) = ("Z, Y", "Undo, redo an edit");

/// A copy of what is being edited, as it was after each edit.
pub(crate) struct History<T> {
    /// The oldest first. It is never empty.
    versions: VecDeque<T>,
    present: usize,
}

impl<T: PartialEq> History<T> {
    pub(crate) fn new(first: T) -> Self {
        Self {
            versions: [first].into(),
            present: 0,
        }
    }

    pub(crate) fn present(&self) -> &T {
        &self.versions[self.present]
    }

    /// Call it when an edit is complete. One that changed nothing is not kept.
    pub(crate) fn record(&mut self, version: T) {
        if version == *self.present() {
            return;
        }
        self.versions.truncate(self.present + 1);
        if self.versions.len() > MAX_UNDOS {
            self.versions.pop_front();
        }
        self.present = self.versions.len();
        self.versions.push_back(version);
    }

    /// Shows Undo and Redo, and returns the version that a click went to.
    pub(crate) fn buttons(&mut self, ui: &mut Ui) -> Option<&T> {
        let mut steps = 0;
        for (name, step) in [("Undo", -1), ("Redo", 1)] {
            let is_possible = self.after(step) != self.present;
            if ui.add_enabled(is_possible, Button::new(name)).clicked() {
                steps = step;
            }
        }
        self.go(steps)
    }

    /// Returns the version that this frame's keys went to.
    pub(crate) fn keys(&mut self, view: &View<'_>) -> Option<&T> {
        self.go(steps(view))
    }

    fn go(&mut self, steps: isize) -> Option<&T> {
        let before = self.present;
        self.present = self.after(steps);
        (self.present != before).then(|| self.present())
    }

    fn after(&self, steps: isize) -> usize {
        self.present
            .saturating_add_signed(steps)
            .min(self.versions.len() - 1)
    }
}

/// How far this frame's keys go forward, or back if it is negative. They do nothing during a drag.
pub(crate) fn steps(view: &View<'_>) -> isize {
    let context = view.ui.ctx();
    if Focus::is_on_panels(context) || context.dragged_id().is_some() {
        return 0;
    }
    context.input(|input| input.events.iter().map(step_of).sum())
}

/// Z goes back and Y forward, with or without Ctrl. Ctrl+Shift+Z goes forward too.
fn step_of(event: &Event) -> isize {
    let Event::Key {
        key,
        pressed: true,
        modifiers,
        ..
    } = event
    else {
        return 0;
    };
    match key {
        Key::Z if modifiers.command && modifiers.shift => 1,
        Key::Z => -1,
        Key::Y => 1,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_edits_are_kept() {
        let mut history = History::new(0);
        (1..=250).for_each(|version| history.record(version));
        assert_eq!(history.go(isize::MIN), Some(&(250 - MAX_UNDOS)));
        assert_eq!(history.go(-1), None);
        assert_eq!(history.go(isize::MAX), Some(&250));
    }

    #[test]
    fn only_an_edit_that_changes_something_ends_redo() {
        let mut history = History::new('a');
        history.record('b');
        history.go(-1);
        history.record('a');
        assert_eq!(history.go(1), Some(&'b'));
        history.go(-1);
        history.record('c');
        assert_eq!(history.go(1), None);
        assert_eq!(history.go(-1), Some(&'a'));
    }
}
