//! The window around the games: tabs, shared controls and time.

mod check;
mod controls;
mod cost;
mod foresight;
mod layout;
mod predict;
mod session;
mod tab;

use std::any::Any;

use eframe::egui::{
    CentralPanel, ComboBox, Key, Panel, RichText, ScrollArea, Sense, TextWrapMode, Ui,
};

pub use crate::view::{View, canvas};
use crate::{theme, view};
pub use check::DeterminismCheck;
pub use cost::FrameCost;
pub use forerun_scenes::TICK_RATE;
use layout::Layout;
pub use predict::{PREDICTION_BUDGET, preview_until, refresh};
use session::Session;
pub use tab::{About, Tab, seconds};

/// A frame after the window was hidden counts as this long.
const MAX_FRAME_SECONDS: f32 = 0.25;

/// The app. Only the open tab's game runs.
pub struct Playground {
    sessions: Vec<Session>,
    open: usize,
    is_set_up: bool,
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
            is_set_up: false,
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
        let pause = if session.is_paused { " (paused)" } else { "" };
        format!("{}{pause}: {}", session.about.title, session.tab.status())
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
        if !std::mem::replace(&mut self.is_set_up, true) {
            theme::apply(ui.ctx());
            ui.set_style(ui.ctx().global_style());
            // First, so that the filter drops the release of a press that this drops.
            ui.ctx().add_plugin(view::Focus);
            ui.ctx().add_plugin(view::InputFilter::default());
        }
        let layout = Layout::of(ui);
        self.read_tab_keys(ui);
        // A tab stays for the frame in which it is left, to take a number that is being typed.
        let shown = self.open;
        layout::bar(Panel::top("tabs")).show(ui, |ui| self.tab_bar(ui, layout));

        let session = &mut self.sessions[shown];
        layout::bar(Panel::bottom("transport")).show(ui, |ui| session.transport(ui, layout));
        let side_panel = layout.side_panel(ui.available_height() - session.dock_points);
        side_panel.show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt(session.about.title);
            area.auto_shrink(false)
                .show(ui, |ui| session.side_panel(ui));
        });
        let undocked = ui.available_height();
        session.tab.dock(ui);
        session.dock_points = undocked - ui.available_height();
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

    fn read_tab_keys(&mut self, ui: &Ui) {
        let is_typed = |index: &usize| {
            let digit = Key::from_name(&digit_of(*index));
            digit.is_some_and(|key| !view::presses(ui, key).is_empty())
        };
        self.open = (0..self.sessions.len()).find(is_typed).unwrap_or(self.open);
    }

    fn tab_bar(&mut self, ui: &mut Ui, layout: Layout) {
        ui.horizontal_wrapped(|ui| {
            if layout.is_compact() {
                let menu = ComboBox::from_id_salt("tabs").height(f32::INFINITY);
                let menu = menu.selected_text(self.sessions[self.open].about.title);
                let menu = menu.show_ui(ui, |ui| self.tab_buttons(ui));
                menu.response.accessible_name("Games");
            } else {
                ui.label(RichText::new("forerun").heading().color(theme::FUTURE));
                ui.add_space(10.0);
                self.tab_buttons(ui);
            }
            self.sessions[self.open].cost_readout(ui);
        });
    }

    fn tab_buttons(&mut self, ui: &mut Ui) {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for (index, session) in self.sessions.iter().enumerate() {
            ui.selectable_value(&mut self.open, index, session.about.title)
                .on_hover_text(format!("Key {}", digit_of(index)));
        }
    }
}

/// The key that opens a tab: 1 for the first, and 0 for the tenth.
fn digit_of(tab: usize) -> String {
    ((tab + 1) % 10).to_string()
}

impl eframe::App for Playground {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
