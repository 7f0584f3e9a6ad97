//! The window around the games: tabs, shared controls and time.

mod check;
mod controls;
mod cost;
mod foresight;
mod predict;
mod session;
mod tab;

use std::any::Any;

use eframe::egui::{CentralPanel, Frame, Key, Margin, Panel, RichText, ScrollArea, Sense, Ui};

pub use crate::view::{View, canvas};
use crate::{theme, view};
pub use check::DeterminismCheck;
pub use cost::FrameCost;
pub use forerun_scenes::TICK_RATE;
pub use predict::{PREDICTION_BUDGET, preview_until, refresh};
use session::Session;
pub use tab::{About, Tab, seconds};

const SIDE_PANEL_POINTS: f32 = 340.0;
/// A frame after the window was hidden counts as this long.
const MAX_FRAME_SECONDS: f32 = 0.25;

/// The app. Only the open tab's game runs.
pub struct Playground {
    sessions: Vec<Session>,
    open: usize,
    is_themed: bool,
}

impl Playground {
    /// An app with these tabs, of which the first is open.
    ///
    /// # Panics
    /// If there are none.
    #[must_use]
    pub fn new(tabs: Vec<Box<dyn Tab>>) -> Self {
        assert!(!tabs.is_empty(), "a playground needs a tab");
        Self {
            sessions: tabs.into_iter().map(Session::new).collect(),
            open: 0,
            is_themed: false,
        }
    }

    /// The open tab, if it is a `T`.
    #[must_use]
    pub fn tab<T: Tab>(&self) -> Option<&T> {
        (&*self.sessions[self.open].tab as &dyn Any).downcast_ref()
    }

    /// The state of the open game in a line.
    #[must_use]
    pub fn status(&self) -> String {
        let session = &self.sessions[self.open];
        format!("{}: {}", session.about.title, session.tab.status())
    }

    /// The open tab's determinism check.
    #[must_use]
    pub fn check(&self) -> &DeterminismCheck {
        &self.sessions[self.open].check
    }

    /// What the last frame cost.
    #[must_use]
    pub fn last_cost(&self) -> FrameCost {
        self.sessions[self.open].costs.last()
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.is_themed, true) {
            theme::apply(ui.ctx());
            ui.set_style(ui.ctx().global_style());
        }
        let padded = |x: i8, y: i8| {
            let margin = Margin::symmetric(x, y);
            Frame::new().fill(theme::PANEL).inner_margin(margin)
        };
        Panel::top("tabs")
            .frame(padded(14, 8))
            .show(ui, |ui| self.tab_bar(ui));

        let session = &mut self.sessions[self.open];
        Panel::bottom("transport")
            .frame(padded(14, 8))
            .show(ui, |ui| session.transport(ui));
        Panel::right("side")
            .resizable(false)
            .exact_size(SIDE_PANEL_POINTS)
            .frame(padded(14, 12))
            .show(ui, |ui| {
                let area = ScrollArea::vertical().id_salt(session.about.title);
                area.auto_shrink(false)
                    .show(ui, |ui| session.side_panel(ui));
            });
        session.tab.dock(ui);
        CentralPanel::no_frame().show(ui, |ui| {
            // Not focusable, so that Space and Enter stay the game's.
            let response = canvas(ui, ui.max_rect(), Sense::CLICK | Sense::DRAG, "Game");
            let frame_seconds = ui.input(|input| input.unstable_dt);
            session.frame(&View {
                ui,
                response: &response,
                frame_seconds: frame_seconds.clamp(0.0, MAX_FRAME_SECONDS),
            });
        });
        ui.ctx().request_repaint();
    }

    fn tab_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("forerun").heading().color(theme::FUTURE));
            ui.add_space(10.0);
            for (index, session) in self.sessions.iter().enumerate() {
                let digit = (index + 1).to_string();
                let is_typed =
                    Key::from_name(&digit).is_some_and(|key| !view::presses(ui, key).is_empty());
                let button = ui.selectable_label(self.open == index, session.about.title);
                if button.on_hover_text(format!("Key {digit}")).clicked() || is_typed {
                    self.open = index;
                }
            }
            self.sessions[self.open].cost_readout(ui);
        });
    }
}

impl eframe::App for Playground {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
