//! What the shell needs from a game's tab.

use std::any::Any;
use std::ops::RangeInclusive;

use eframe::egui::Ui;
use forerun_scenes::TICK_RATE;
use web_time::Instant;

use super::{DeterminismCheck, View};

/// How long `ticks` ticks take.
#[must_use]
pub fn seconds(ticks: u64) -> f32 {
    ticks as f32 / TICK_RATE as f32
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

    /// What the player has asked for that the next tick will do, such as "the throw".
    fn pending(&self) -> Option<&'static str> {
        None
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
