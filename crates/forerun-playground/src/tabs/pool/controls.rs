//! From the pointer, the keys and the side panel to a shot.

use eframe::egui::{Button, Color32, Key, PointerButton, ProgressBar, Rect, Sense, Ui, Vec2, vec2};
use forerun_scenes::pool::table::{BALL_RADIUS, heading};
use forerun_scenes::pool::{CUE_BALL, SPEEDS};

use super::thought::Thought;
use super::{Phase, PoolTab};
use crate::shell::{View, canvas};
use crate::{number, theme};

const NUDGE_DEGREES: f32 = 0.1;
const NUDGE_METRES_PER_SECOND: f32 = 0.1;
/// A finger can pick up the cue ball from this far, however small it is drawn.
const GRIP_POINTS: f32 = 18.0;
const SPIN_PAD_POINTS: f32 = 84.0;
/// How far the tip can be from the middle of the pad, as a part of its radius.
const SPIN_REACH: f32 = 0.75;

impl PoolTab {
    pub(super) fn read_pointer(&mut self, view: &View<'_>) {
        let (Some(drag), Some(cue_spot)) = (view.drag(PointerButton::Primary), self.cue_spot())
        else {
            self.is_carrying = None;
            return;
        };
        let camera = self.camera(view.response.rect);
        let grip = GRIP_POINTS.max(BALL_RADIUS * camera.points_per_metre());
        let is_on_ball = camera.to_screen(cue_spot).distance(drag.from) < grip;
        let may_carry = is_on_ball && self.game.standing().is_ball_in_hand();
        let pointer = camera.to_world(drag.to);
        if *self.is_carrying.get_or_insert(may_carry) {
            self.shot.place = Some(self.game.free_spot(CUE_BALL, pointer));
        } else {
            self.shot.angle = heading(pointer - cue_spot);
        }
        self.is_carrying.take_if(|_| drag.is_over);
    }

    pub(super) fn read_keys(&mut self, view: &View<'_>) {
        let axis = |more, less| f32::from(view.was_typed(more)) - f32::from(view.was_typed(less));
        self.shot.angle += axis(Key::ArrowLeft, Key::ArrowRight) * NUDGE_DEGREES;
        let speed = self.shot.speed + axis(Key::ArrowUp, Key::ArrowDown) * NUDGE_METRES_PER_SECOND;
        self.shot.speed = speed.clamp(SPEEDS.start, SPEEDS.end);
        if view.was_pressed(Key::H) {
            self.ask_for_hint();
        }
        if view.was_pressed(Key::Space) {
            self.phase = Phase::Released(0);
        }
    }

    fn ask_for_hint(&mut self) {
        self.phase = Phase::Aiming(Some(Thought::new(&self.game, self.rng.next_u64())));
    }

    pub(super) fn widgets(&mut self, ui: &mut Ui) {
        let is_aiming = matches!(self.phase, Phase::Aiming(_));
        ui.add_enabled_ui(is_aiming, |ui| {
            ui.horizontal_top(|ui| {
                self.spin_pad(ui);
                ui.vertical(|ui| self.stroke_widgets(ui));
            });
        });
        let skill = number::slider(&mut self.skill, 0.0..=1.0, "");
        ui.add(skill.text("Computer's skill").fixed_decimals(2));
    }

    fn stroke_widgets(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui
                .add(Button::new("Shoot").fill(ui.visuals().selection.bg_fill))
                .clicked()
            {
                self.phase = Phase::Released(0);
            }
            if ui.button("Hint").clicked() {
                self.ask_for_hint();
            }
            if let Phase::Aiming(Some(thought)) | Phase::Thinking(thought) = &self.phase {
                let bar = ProgressBar::new(thought.fraction()).desired_width(70.0);
                ui.add(bar.desired_height(6.0)).accessible_name("Thinking");
            }
        });
        let label = ui.label("Speed");
        let slider = number::slider(&mut self.shot.speed, SPEEDS.start..=SPEEDS.end, " m/s");
        // `fixed_decimals` would round the speed itself, and so spoil a hint.
        let slider = slider.custom_formatter(|speed, _| format!("{speed:.1}"));
        ui.add(slider).labelled_by(label.id);
    }

    /// The cue ball as the shooter sees it, with a dot where the tip strikes.
    fn spin_pad(&mut self, ui: &mut Ui) {
        let area = Rect::from_min_size(ui.cursor().min, Vec2::splat(SPIN_PAD_POINTS));
        let response = canvas(ui, area, Sense::CLICK | Sense::DRAG, "Spin");
        let radius = SPIN_PAD_POINTS / 2.0;
        let drag = View::of(ui, &response).drag(PointerButton::Primary);
        if let Some(drag) = drag.filter(|_| ui.is_enabled()) {
            let offset = (drag.to - area.center()) / (radius * SPIN_REACH);
            let offset = offset / offset.length().max(1.0);
            (self.shot.side, self.shot.top) = (offset.x, -offset.y);
        }
        let (painter, faint) = (ui.painter(), (1.0, Color32::from_gray(190)));
        painter.circle_filled(area.center(), radius, theme::TEXT);
        painter.hline(area.x_range(), area.center().y, faint);
        painter.vline(area.center().x, area.y_range(), faint);
        let tip = vec2(self.shot.side, -self.shot.top);
        let tip = tip / tip.length().max(1.0) * radius * SPIN_REACH;
        painter.circle_filled(area.center() + tip, 7.0, theme::DANGER);
        response.on_hover_text("Spin: above the middle follows through, and below draws back");
    }
}
