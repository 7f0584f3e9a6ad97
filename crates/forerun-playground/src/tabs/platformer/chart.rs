//! Small line charts.

use std::collections::VecDeque;

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::shell::seconds;
use crate::text::decimal;
use crate::theme;

pub(super) const LEAST_WIDTH_POINTS: f32 = 180.0;
const TRACE_TICKS: usize = 240;
const TEXT_POINTS: f32 = 11.5;

pub(super) struct Line {
    pub(super) name: &'static str,
    pub(super) colour: Color32,
    pub(super) points: Vec<[f32; 2]>,
}

impl Line {
    /// One value a tick, against seconds.
    pub(super) fn over_time(
        name: &'static str,
        colour: Color32,
        values: impl IntoIterator<Item = f32>,
    ) -> Self {
        let points = (0..)
            .zip(values)
            .map(|(tick, value)| [seconds(tick), value]);
        Self {
            name,
            colour,
            points: points.collect(),
        }
    }
}

/// Its axes fit the lines and include zero.
pub(super) struct Chart {
    pub(super) title: &'static str,
    pub(super) x_unit: &'static str,
    pub(super) lines: Vec<Line>,
}

impl Chart {
    pub(super) fn show(&self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let whole = response
            .accessible_name(self.title)
            .rect
            .shrink2(vec2(0.0, 6.0));
        let frame = Rect::from_min_max(whole.min + vec2(34.0, 22.0), whole.max - vec2(8.0, 18.0));
        let write = |at: Pos2, anchor: Align2, text: &str, colour: Color32| {
            painter.text(at, anchor, text, FontId::proportional(TEXT_POINTS), colour)
        };
        painter.rect_filled(frame.expand(3.0), 4.0, theme::WELL);
        write(
            whole.min + vec2(4.0, 0.0),
            Align2::LEFT_TOP,
            self.title,
            theme::TEXT,
        );

        let mut bounds = Rect::from_min_max(Pos2::ZERO, pos2(0.1, 1.0));
        for &point in self.lines.iter().flat_map(|line| &line.points) {
            bounds.extend_with(point.into());
        }
        let place = |[x, y]: [f32; 2]| {
            let share = (pos2(x, y) - bounds.min) / bounds.size();
            frame.lerp_inside(vec2(share.x, 1.0 - share.y))
        };
        painter.hline(
            frame.x_range(),
            place([0.0; 2]).y,
            Stroke::new(1.0, theme::RAISED),
        );
        for y in [bounds.min.y, bounds.max.y] {
            let text = decimal(y, if y.abs() < 10.0 { 1 } else { 0 });
            write(
                place([0.0, y]) - vec2(7.0, 0.0),
                Align2::RIGHT_CENTER,
                &text,
                theme::MUTED,
            );
        }
        let x_end = format!("{:.1}{}", bounds.max.x, self.x_unit);
        write(
            pos2(frame.right(), whole.bottom()),
            Align2::RIGHT_BOTTOM,
            &x_end,
            theme::MUTED,
        );

        let mut legend = pos2(frame.left(), whole.bottom());
        for line in &self.lines {
            painter.line(
                line.points.iter().copied().map(place).collect(),
                Stroke::new(1.5, line.colour),
            );
            legend.x = write(legend, Align2::LEFT_BOTTOM, line.name, line.colour).right() + 10.0;
        }
    }
}

/// The last four seconds of what the hand asked for and what the game did.
pub(super) struct Trace(VecDeque<[f32; 2]>);

impl Trace {
    pub(super) fn push(&mut self, asked: f32, got: f32) {
        self.0.pop_front();
        self.0.push_back([asked, got]);
    }

    pub(super) fn chart(&self, title: &'static str) -> Chart {
        let column = |index: usize| self.0.iter().map(move |pair| pair[index]);
        Chart {
            title,
            x_unit: " s",
            lines: vec![
                Line::over_time("hand", theme::NEUTRAL, column(0)),
                Line::over_time("game", theme::PLAYER, column(1)),
            ],
        }
    }
}

impl Default for Trace {
    fn default() -> Self {
        Self(vec![[0.0; 2]; TRACE_TICKS].into())
    }
}
