//! Draws any world from its colliders, with predictions over it.

pub mod d2;
pub mod d3;
mod hud;

use eframe::egui::{Mesh, Painter, Rect};

use crate::theme;
pub use hud::Hud;

/// How opaque a ghost is.
pub const GHOST_OPACITY: f32 = 0.38;

/// Fills the painter's area with a sky that pales down to the screen height `horizon`.
fn sky(painter: &Painter, horizon: f32) {
    let area = painter.clip_rect();
    painter.rect_filled(area, 0.0, theme::HAZE);
    let above = Rect::from_x_y_ranges(area.x_range(), area.top()..=horizon.max(area.top()));
    let mut mesh = Mesh::default();
    mesh.colored_vertex(above.left_top(), theme::ZENITH);
    mesh.colored_vertex(above.right_top(), theme::ZENITH);
    mesh.colored_vertex(above.left_bottom(), theme::HAZE);
    mesh.colored_vertex(above.right_bottom(), theme::HAZE);
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
}
