//! How the window is shared out, whatever its size.

use eframe::egui::{Frame, Margin, Panel, Ui, Vec2};

use crate::theme;

const SIDE_PANEL_POINTS: f32 = 340.0;
/// In a narrower window that is upright, the side panel goes under the game.
const NARROW_POINTS: f32 = 740.0;
/// In a lower window the bars keep to one row each.
const LOW_POINTS: f32 = 560.0;
/// A side panel that is under the game takes this share of the height that the two have.
const STACKED_SHARE: f32 = 0.45;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    window: Vec2,
}

impl Layout {
    pub(super) fn of(ui: &Ui) -> Self {
        Self {
            window: ui.available_size(),
        }
    }

    fn is_narrow(self) -> bool {
        self.window.x < NARROW_POINTS
    }

    /// Whether the bars fold their tabs and settings away.
    pub(super) fn is_compact(self) -> bool {
        self.is_narrow() || self.window.y < LOW_POINTS
    }

    /// The side panel, where it and the game have `height` between them.
    pub(super) fn side_panel(self, height: f32) -> Panel {
        let panel = if self.is_narrow() && self.window.x < self.window.y {
            Panel::bottom("under").exact_size((STACKED_SHARE * height).max(0.0).round())
        } else {
            Panel::right("side").exact_size(SIDE_PANEL_POINTS)
        };
        panel.resizable(false).frame(padded(12))
    }
}

pub(super) fn bar(panel: Panel) -> Panel {
    panel.frame(padded(8))
}

fn padded(above_and_below: i8) -> Frame {
    let margin = Margin::symmetric(14, above_and_below);
    Frame::new().fill(theme::PANEL).inner_margin(margin)
}
