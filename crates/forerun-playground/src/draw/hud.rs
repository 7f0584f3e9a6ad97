//! Figures and messages over the game.

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, vec2};

use crate::theme;
use crate::view::View;

const MARGIN_POINTS: f32 = 20.0;
const COLUMN_POINTS: f32 = 30.0;
const ROW_POINTS: f32 = 78.0;

/// Writes over the view. Use it after the world is drawn.
pub struct Hud {
    painter: Painter,
    next_figure: Pos2,
}

impl Hud {
    /// An empty display over `view`.
    #[must_use]
    pub fn new(view: &View<'_>) -> Self {
        let area = view.response.rect;
        Self {
            painter: view.ui.painter_at(area),
            next_figure: area.min + vec2(MARGIN_POINTS, MARGIN_POINTS - 4.0),
        }
    }

    /// Darkens the row of figures, for a view with no sky behind them. Call it first.
    pub fn shade(&self) {
        let area = self.painter.clip_rect();
        let row = area.with_max_y(area.top() + ROW_POINTS);
        (self.painter).rect_filled(row, 0.0, theme::WELL.gamma_multiply(0.7));
    }

    /// Moves the next figure to the right.
    pub fn indent(&mut self, points: f32) {
        self.next_figure.x += points;
    }

    /// Adds a large figure under a caption to the row at the top left.
    pub fn figure(&mut self, caption: &str, value: &str, colour: Color32) {
        let write = |down: f32, text: &str, size: f32, colour: Color32| {
            let (at, font) = (
                self.next_figure + vec2(0.0, down),
                FontId::proportional(size),
            );
            let written = self.painter.text(at, Align2::LEFT_TOP, text, font, colour);
            written.width()
        };
        let caption = write(0.0, &caption.to_uppercase(), 11.5, theme::MUTED);
        let width = caption.max(write(14.0, value, 28.0, colour));
        // Whole columns, so that the row does not shiver as digits change.
        self.next_figure.x += ((width / COLUMN_POINTS).ceil() + 1.0) * COLUMN_POINTS;
    }

    /// Shows a message at the bottom, such as the outcome or what to press.
    pub fn banner(&self, message: &str, colour: Color32) {
        let font = FontId::proportional(17.0);
        let text = self.painter.layout_no_wrap(message.into(), font, colour);
        let anchor = self.painter.clip_rect().center_bottom() - vec2(0.0, 2.0 * MARGIN_POINTS);
        let place = Align2::CENTER_BOTTOM.anchor_size(anchor, text.size());
        let plate = place.expand2(vec2(16.0, 8.0));
        self.painter
            .rect_filled(plate, 18.0, theme::WELL.gamma_multiply(0.85));
        self.painter.galley(place.min, text, colour);
    }
}
