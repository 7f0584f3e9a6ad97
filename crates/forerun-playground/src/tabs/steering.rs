//! Steering with the mouse, for the car and the bike.

use eframe::egui::{Stroke, pos2};

use crate::shell::View;
use crate::theme;

/// Full lock is at this share of the way from the middle of the view to its edge.
const FULL_LOCK: f32 = 0.8;
const GAUGE_DROP_POINTS: f32 = 14.0;

/// From -1, at the left, to 1. It is zero while the pointer is elsewhere.
pub(super) fn steering(view: &View<'_>) -> f32 {
    let (pointer, area) = (view.pointer(), view.response.rect);
    let offset = pointer.map_or(0.0, |pointer| pointer.x - area.center().x);
    (offset / (FULL_LOCK * area.width().max(1.0) / 2.0)).clamp(-1.0, 1.0)
}

/// Shows `steering` along the bottom of the view, under where the pointer would be.
pub(super) fn gauge(view: &View<'_>, steering: f32) {
    let area = view.response.rect;
    let reach = FULL_LOCK * area.width() / 2.0;
    let at = |share: f32| {
        pos2(
            area.center().x + share * reach,
            area.bottom() - GAUGE_DROP_POINTS,
        )
    };
    let painter = view.ui.painter_at(area);
    let track = Stroke::new(2.0, theme::TEXT.gamma_multiply(0.25));
    painter.line_segment([at(-1.0), at(1.0)], track);
    painter.vline(at(0.0).x, at(0.0).y - 6.0..=at(0.0).y + 6.0, track);
    painter.line_segment([at(0.0), at(steering)], Stroke::new(3.0, theme::PLAYER));
    painter.circle_filled(at(steering), 5.0, theme::PLAYER);
}
