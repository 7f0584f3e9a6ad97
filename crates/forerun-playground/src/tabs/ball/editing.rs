//! Changing the level, by an edit, a file or undo, and saying how that went.

use std::error::Error;

use eframe::egui::{RichText, Ui};
use forerun_scenes::ball_shooting::{BallShooting, LevelError};

use super::design::Design;
use super::editor::{self, Editor};
use super::map::ShotMap;
use super::{BallTab, resting};
use crate::files::{FileResult, Transfer};
use crate::shell::{Tab, View};
use crate::theme;

impl BallTab {
    pub(super) fn editing_panel(&mut self, ui: &mut Ui) {
        ui.label(editor::HELP);
        let row = ui.horizontal(|ui| self.history.buttons(ui).cloned());
        if let Some(design) = row.inner {
            self.change_to(design);
        }
        if let Some(transfer) = self.file.show(ui, self.start.level()) {
            self.notice = Some(match self.complete(transfer) {
                Ok(message) => RichText::new(message).color(theme::GOOD),
                Err(error) => refusal(&*error),
            });
        }
        if let Some(notice) = &self.notice {
            ui.label(notice.clone());
        }
    }

    /// Applies the pointer's edits.
    pub(super) fn edit(&mut self, view: &View<'_>) {
        // After a shot the boxes are not where the level has them, so a press only puts them back.
        if self.is_released && view.is_pressed() {
            self.restart();
            self.editor.skip_press();
        }
        let camera = self.camera(view.response.rect);
        if let Some(level) = self
            .editor
            .update(view, &camera, &self.start, &self.resting)
        {
            let set_goal = self.history.present().set_goal;
            self.change_to(Design { level, set_goal });
        }
    }

    pub(super) fn change_to(&mut self, design: Design) {
        self.notice = self.adopt(design).err().map(|error| refusal(&error));
    }

    /// Returns what to tell the player.
    fn complete(&mut self, transfer: FileResult<Transfer>) -> FileResult<String> {
        match transfer? {
            Transfer::Saved(name) => Ok(format!("Saved {name}")),
            Transfer::Read(name, level) => {
                self.adopt(level.into())?;
                Ok(format!("Loaded {name}"))
            }
        }
    }

    /// Changes nothing if the level is refused.
    fn adopt(&mut self, design: Design) -> Result<(), LevelError> {
        if design.level != *self.start.level() {
            self.start = BallShooting::new(design.level.clone())?;
            self.resting = resting::level(&self.start);
            self.map = ShotMap::new(self.start.level());
            self.editor = Editor::default();
            self.last_score = None;
        }
        self.skill.goal = design.goal();
        self.history.record(design);
        self.restart();
        self.aim_at(self.aim);
        self.judge_anew();
        Ok(())
    }
}

fn refusal(error: &dyn Error) -> RichText {
    let cause = error.source().map(|cause| format!(": {cause}"));
    RichText::new(format!("{error}{}", cause.unwrap_or_default())).color(theme::DANGER)
}
