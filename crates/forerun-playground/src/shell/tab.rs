//! What the shell needs from a game's tab.

use std::any::Any;
use std::ops::RangeInclusive;

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Rect, Response, Sense, Ui, WidgetInfo};
use web_time::Instant;

use super::DeterminismCheck;

/// The rate of every game's ticks.
pub const TICKS_PER_SECOND: u32 = 60;

/// How long `ticks` ticks take.
#[must_use]
pub fn seconds(ticks: u64) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

/// The facts about a tab that never change.
#[derive(Clone, Debug)]
pub struct About {
    /// Its name in the tab bar.
    pub title: &'static str,
    /// What the player is to do, in a sentence or two.
    pub goal: &'static str,
    /// Each key or gesture, and what it does.
    pub controls: &'static [(&'static str, &'static str)],
    /// The range of the horizon slider.
    pub horizon_seconds: RangeInclusive<f32>,
    /// Where the slider starts.
    pub default_horizon_seconds: f32,
}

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
pub(super) enum Press {
    First,
    Repeat,
}

/// This frame's presses of `key` that are meant for the game.
pub(super) fn presses(ui: &Ui, wanted: Key) -> Vec<Press> {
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

/// One game's face. On each frame the shell calls these in the order that they stand in, from
/// [`panel`](Self::panel) to [`draw`](Self::draw).
pub trait Tab: Any {
    /// Its title, controls and horizon.
    fn about(&self) -> About;

    /// Starts the game again.
    fn restart(&mut self);

    /// The state of the game in a line, for screen readers.
    fn status(&self) -> String;

    /// Adds its own widgets to the side panel.
    fn panel(&mut self, _ui: &mut Ui) {}

    /// Adds panels of its own around the view, such as an `egui::Panel::bottom`.
    fn dock(&mut self, _ui: &mut Ui) {}

    /// Reads the keys and the pointer. It is called while paused too.
    fn read_input(&mut self, view: &View<'_>);

    /// Whether time should pass. The single step plays a tick even when it should not.
    fn is_running(&self) -> bool {
        true
    }

    /// Plays one tick, between [`DeterminismCheck::before`] and [`DeterminismCheck::after`].
    fn tick(&mut self, check: &mut DeterminismCheck);

    /// Brings the prediction up to date, for a horizon in ticks. With `None` the player may not
    /// see the future: drop it.
    fn predict(&mut self, horizon: Option<u32>);

    /// Does a slice of long work, such as a heatmap, and returns soon after `deadline`. It is not
    /// called while the player may not see the future.
    fn work(&mut self, _deadline: Instant) {}

    /// Draws the game `blend` of the way from the last tick's start to its end.
    fn draw(&mut self, view: &View<'_>, blend: f32);
}
