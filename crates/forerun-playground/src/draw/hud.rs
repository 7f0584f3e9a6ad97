//! Figures and messages over the game.

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Vec2, vec2};

use crate::theme;
use crate::view::View;

const MARGIN_POINTS: f32 = 20.0;
const COLUMN_POINTS: f32 = 30.0;
const ROW_POINTS: f32 = 78.0;
const PLATE_PADDING: Vec2 = vec2(16.0, 8.0);
/// In a narrower view everything shrinks, so that the figures keep to one row.
const FULL_SIZE_POINTS: f32 = 640.0;
const LEAST_CAPTION_POINTS: f32 = 10.0;
const LEAST_MESSAGE_POINTS: f32 = 14.0;

/// Writes over the view. Use it after the world is drawn.
pub struct Hud {
    painter: Painter,
    scale: f32,
    next_figure: Pos2,
}

impl Hud {
    /// An empty display over `view`.
    #[must_use]
    pub fn new(view: &View<'_>) -> Self {
        let area = view.response.rect;
        let scale = (area.width() / FULL_SIZE_POINTS).clamp(0.5, 1.0);
        Self {
            painter: view.ui.painter_at(area),
            scale,
            next_figure: area.min + vec2(MARGIN_POINTS, MARGIN_POINTS - 4.0) * scale,
        }
    }

    /// Darkens the row of figures, for a view with no sky behind them. Call it first.
    pub fn shade(&self) {
        let area = self.painter.clip_rect();
        let row = area.with_max_y(area.top() + ROW_POINTS * self.scale);
        self.painter
            .rect_filled(row, 0.0, theme::WELL.gamma_multiply(0.7));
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
        let small = (11.5 * self.scale).max(LEAST_CAPTION_POINTS);
        let caption = write(0.0, &caption.to_uppercase(), small, theme::MUTED);
        let width = caption.max(write(small + 2.5, value, 28.0 * self.scale, colour));
        // Whole columns, so that the row does not shiver as digits change.
        let column = COLUMN_POINTS * self.scale;
        self.next_figure.x += ((width / column).ceil() + 1.0) * column;
    }

    /// Shows a message at the bottom, such as the outcome or what to press.
    pub fn banner(&self, message: &str, colour: Color32) {
        let anchor = self.painter.clip_rect().center_bottom() - vec2(0.0, 2.0 * MARGIN_POINTS);
        let fill = theme::WELL.gamma_multiply(0.85);
        self.plate(Align2::CENTER_BOTTOM, anchor, message, colour, fill);
    }

    /// Shows a message that must not be missed, under the figures.
    pub(crate) fn notice(&self, message: &str) {
        let offset = (vec2(MARGIN_POINTS, ROW_POINTS + 4.0) + PLATE_PADDING) * self.scale;
        let anchor = self.painter.clip_rect().min + offset;
        self.plate(
            Align2::LEFT_TOP,
            anchor,
            message,
            theme::WELL,
            theme::PLAYER,
        );
    }

    fn plate(&self, align: Align2, anchor: Pos2, message: &str, colour: Color32, fill: Color32) {
        let font = FontId::proportional((17.0 * self.scale).max(LEAST_MESSAGE_POINTS));
        let padding = PLATE_PADDING * self.scale;
        let width = self.painter.clip_rect().width() - 4.0 * padding.x;
        let text = self.painter.layout(message.into(), font, colour, width);
        let place = align.anchor_size(anchor, text.size());
        self.painter.rect_filled(place.expand2(padding), 18.0, fill);
        self.painter.galley(place.min, text, colour);
    }
}
