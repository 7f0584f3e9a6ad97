//! One tab with its clock and its settings.

use std::time::Duration;

use eframe::egui::Context;
use forerun_feel::FixedClock;
use web_time::Instant;

use super::cost::{Costs, FrameCost};
use super::foresight::Foresight;
use super::{About, DeterminismCheck, TICK_RATE, Tab, View};
use crate::draw::Hud;

/// Past this the game slows down, so a slow frame or a hidden window leaves no debt.
const MAX_TICKS_PER_FRAME: u32 = 4;
/// Ticks that are still due after this long are given up too, as when a planner is slow.
const TICKS_BUDGET: Duration = Duration::from_millis(8);
/// Long work gets what simulation and prediction leave of this share of a frame. A fixed slice
/// would starve it where frames are slow to draw.
const WORK_SHARE: f32 = 0.3;

pub(super) struct Session {
    pub(super) tab: Box<dyn Tab>,
    pub(super) about: About,
    pub(super) is_paused: bool,
    pub(super) horizon_seconds: f32,
    pub(super) foresight: Foresight,
    pub(super) check: DeterminismCheck,
    pub(super) costs: Costs,
    /// Whether a compact window has its settings unfolded.
    pub(super) shows_settings: bool,
    /// The height that the tab's own panels took in the last frame.
    pub(super) dock_points: f32,
    clock: FixedClock,
    owes_step: bool,
    /// False until a tick is played after a halt, as blending would then draw a step back.
    is_flowing: bool,
}

impl Session {
    pub(super) fn new(tab: Box<dyn Tab>) -> Self {
        let about = tab.about();
        let clock = FixedClock::new(TICK_RATE)
            .and_then(|clock| clock.max_ticks_per_frame(MAX_TICKS_PER_FRAME));
        Self {
            tab,
            is_paused: false,
            horizon_seconds: about.default_horizon_seconds,
            about,
            foresight: Foresight::default(),
            check: DeterminismCheck::default(),
            costs: Costs::default(),
            shows_settings: false,
            dock_points: 0.0,
            clock: clock.expect("the rate and the cap are in range"),
            owes_step: false,
            is_flowing: false,
        }
    }

    pub(super) fn restart(&mut self) {
        self.tab.restart();
        self.check.restart();
        self.foresight.refill();
        self.is_flowing = false;
    }

    pub(super) fn step(&mut self) {
        self.is_paused = true;
        self.owes_step = true;
    }

    /// Reads input, plays the ticks that are due, predicts and draws.
    pub(super) fn frame(&mut self, view: &View<'_>) {
        self.tab.read_input(view);

        let start = Instant::now();
        self.play(view.frame_seconds);
        let played = Instant::now();

        let wants_power_up = view.ui.input(|input| input.modifiers.shift);
        let may_see = self.foresight.update(wants_power_up, view.frame_seconds);
        let horizon = (self.horizon_seconds * TICK_RATE as f32).round() as u32;
        self.tab.predict(may_see.then_some(horizon));
        let predicted = Instant::now();

        if may_see {
            let budget = Duration::from_secs_f32(view.frame_seconds * WORK_SHARE);
            self.tab.work(start + budget);
        }
        self.costs.push(FrameCost {
            simulation: played - start,
            prediction: predicted - played,
            work: predicted.elapsed(),
        });

        let blend = if self.is_flowing {
            self.clock.fraction()
        } else {
            1.0
        };
        self.tab.draw(view, blend);
        if let Some(notice) = self.notice(view.ui.ctx()) {
            Hud::new(view).notice(&notice);
        }
    }

    /// Why the game does not answer to its keys, where that is not plain to see.
    fn notice(&self, context: &Context) -> Option<String> {
        if context.memory(|memory| memory.focused().is_some()) && !context.text_edit_focused() {
            return Some("The keys go to the panel. Press Esc to give them back".to_owned());
        }
        self.is_paused.then(|| match self.tab.pending() {
            Some(action) => format!("Paused, so {action} waits. Press Esc or Resume to play"),
            None => "Paused. Press Esc or Resume to play".to_owned(),
        })
    }

    fn play(&mut self, frame_seconds: f32) {
        if std::mem::take(&mut self.owes_step) {
            self.tab.tick(&mut self.check);
        }
        let deadline = Instant::now() + TICKS_BUDGET;
        for played in 0..self.clock.advance(Duration::from_secs_f32(frame_seconds)) {
            if !self.is_running() || (played > 0 && Instant::now() > deadline) {
                break;
            }
            self.tab.tick(&mut self.check);
            self.is_flowing = true;
        }
        self.is_flowing &= self.is_running();
    }

    fn is_running(&self) -> bool {
        !self.is_paused && self.tab.is_running()
    }
}
