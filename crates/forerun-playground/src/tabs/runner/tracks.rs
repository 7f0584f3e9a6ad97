//! The four tracks that key presses are painted on.

use std::ops::Range;

use eframe::egui::{
    Align2, CursorIcon, FontId, PointerButton, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2,
};
use forerun_scenes::runner::{Key, TIMELINE_TICKS, TimelineRunner};

use crate::shell::{TICK_RATE, View, canvas};
use crate::theme;

const ROW_POINTS: f32 = 32.0;
const TRACKS_POINTS: f32 = Key::ALL.len() as f32 * ROW_POINTS;
const RULER_POINTS: f32 = 24.0;
const LETTERS_POINTS: f32 = 26.0;
pub(super) const HEIGHT_POINTS: f32 = RULER_POINTS + TRACKS_POINTS + 20.0;

/// A drag along one track.
#[derive(Clone, Copy)]
struct Brush {
    key: Key,
    last_tick: u32,
    button: PointerButton,
}

#[derive(Default)]
pub(super) struct Tracks {
    brush: Option<Brush>,
    /// Whether the left button erases too, as a finger has no other.
    pub(super) is_erasing: bool,
    /// The tick under the pointer.
    pub(super) hovered: Option<u32>,
}

impl Tracks {
    pub(super) fn is_painting(&self) -> bool {
        self.brush.is_some()
    }

    /// Shows the tracks, shaded from the tick of the `fall`, and applies the pointer's edits.
    pub(super) fn show(&mut self, ui: &mut Ui, game: &mut TimelineRunner, fall: Option<u32>) {
        let whole = ui.available_rect_before_wrap();
        let corner = whole.min + vec2(LETTERS_POINTS, RULER_POINTS);
        let size = vec2(whole.width() - 2.0 * LETTERS_POINTS, TRACKS_POINTS);
        let area = Area(Rect::from_min_size(corner, size));
        let response =
            canvas(ui, area.0, Sense::DRAG, "Tracks").on_hover_cursor(CursorIcon::Crosshair);
        self.edit(&View::of(ui, &response), game);

        let ruler = Rect::from_x_y_ranges(area.0.x_range(), whole.top()..=corner.y);
        let ruler = canvas(ui, ruler, Sense::DRAG, "Ruler");
        if let Some(drag) = View::of(ui, &ruler).drag(PointerButton::Primary) {
            game.set_playhead(area.tick_at(drag.to.x));
        }
        self.paint(ui, area, game, fall);
    }

    fn edit(&mut self, view: &View<'_>, game: &mut TimelineRunner) {
        let area = Area(view.response.rect);
        self.hovered = view.pointer().map(|pointer| area.tick_at(pointer.x));
        let begin = |button| {
            let from = view.drag(button)?.from;
            Some(Brush {
                key: area.key_at(from.y),
                last_tick: area.tick_at(from.x),
                button,
            })
        };
        let brush = self
            .brush
            .take()
            .or_else(|| begin(PointerButton::Primary))
            .or_else(|| begin(PointerButton::Secondary));
        let Some((brush, drag)) = brush.and_then(|brush| Some((brush, view.drag(brush.button)?)))
        else {
            return;
        };
        let last_tick = area.tick_at(drag.to.x);
        let swept = last_tick.min(brush.last_tick)..last_tick.max(brush.last_tick) + 1;
        if self.is_erasing || brush.button == PointerButton::Secondary {
            game.erase(brush.key, swept);
        } else {
            game.paint(brush.key, swept);
        }
        self.brush = (!drag.is_over).then_some(Brush { last_tick, ..brush });
    }

    fn paint(&self, ui: &Ui, area: Area, game: &TimelineRunner, fall: Option<u32>) {
        let (painter, rows) = (ui.painter(), area.0.y_range());
        let write = |at, text: String, size, colour| {
            painter.text(
                at,
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(size),
                colour,
            );
        };
        for key in Key::ALL {
            let row = area.row(key);
            painter.rect_filled(area.span(0..TIMELINE_TICKS, row), 3.0, theme::WELL);
            let at = pos2(area.0.left() - LETTERS_POINTS / 2.0, row.center());
            write(at, key.letter().to_string(), 15.0, theme::TEXT);
        }
        for second in 0..=TIMELINE_TICKS / TICK_RATE {
            let x = area.x_of(second * TICK_RATE);
            painter.vline(x, rows, Stroke::new(1.0, theme::RAISED));
            let at = pos2(x, rows.min - RULER_POINTS / 2.0);
            write(at, format!("{second} s"), 11.0, theme::MUTED);
        }
        if let Some(tick) = fall {
            let lost = area.span(tick..TIMELINE_TICKS, rows);
            painter.rect_filled(lost, 0.0, theme::DANGER.gamma_multiply(0.16));
        }
        for key in Key::ALL {
            for press in game.presses(key) {
                let bar = area.span(press, area.row(key).shrink(3.0));
                painter.rect_filled(bar, 2.0, theme::shade(theme::PLAYER, 0.85));
            }
        }
        if let Some(tick) = self.hovered {
            painter.vline(area.x_of(tick), rows, Stroke::new(1.5, theme::FUTURE));
        }
        let playhead = area.x_of(game.playhead());
        painter.vline(playhead, rows, Stroke::new(2.0, theme::TEXT));
        painter.circle_filled(pos2(playhead, rows.min), 4.0, theme::TEXT);
    }
}

/// Where the tracks are on the screen.
#[derive(Clone, Copy)]
struct Area(Rect);

impl Area {
    fn x_of(self, tick: u32) -> f32 {
        self.0.left() + self.0.width() * tick as f32 / TIMELINE_TICKS as f32
    }

    fn tick_at(self, x: f32) -> u32 {
        let tick = (x - self.0.left()) / self.0.width() * TIMELINE_TICKS as f32;
        (tick as u32).min(TIMELINE_TICKS - 1)
    }

    fn row(self, key: Key) -> Rangef {
        let top = self.0.top() + f32::from(key as u8) * ROW_POINTS;
        Rangef::new(top, top + ROW_POINTS).shrink(1.5)
    }

    fn key_at(self, y: f32) -> Key {
        Key::ALL[(((y - self.0.top()) / ROW_POINTS) as usize).min(Key::ALL.len() - 1)]
    }

    fn span(self, ticks: Range<u32>, rows: Rangef) -> Rect {
        Rect::from_x_y_ranges(self.x_of(ticks.start)..=self.x_of(ticks.end), rows)
    }
}
