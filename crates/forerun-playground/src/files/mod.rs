//! Level files: on disk for the desktop, and as downloads and uploads in a browser.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod store;

use std::error::Error;

use eframe::egui::{Color32, TextEdit, Ui};
use forerun_scenes::ball_shooting::Level;

use crate::theme;

type FileResult<T> = Result<T, Box<dyn Error>>;

/// A file name with buttons to save and load.
pub(crate) struct LevelFile {
    name: String,
    notice: Option<(String, Color32)>,
}

impl LevelFile {
    /// Shows the widgets, and returns a level if one has just been loaded.
    pub(crate) fn show(&mut self, ui: &mut Ui, level: &Level) -> Option<Level> {
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.name).desired_width(180.0);
            ui.add(field).accessible_name("Level file");
            (ui.button("Save").clicked(), ui.button("Load").clicked())
        });
        let (wants_save, wants_load) = row.inner;
        if wants_save {
            self.report("Saved", store::save(&self.name, level));
        }
        let loaded = store::load(&self.name, wants_load);
        let loaded = loaded.and_then(|outcome| self.report("Loaded", outcome));
        if let Some((notice, colour)) = &self.notice {
            ui.colored_label(*colour, notice);
        }
        loaded
    }

    fn report<T>(&mut self, success: &str, outcome: FileResult<T>) -> Option<T> {
        self.notice = Some(match &outcome {
            Ok(_) => (success.to_owned(), theme::GOOD),
            Err(error) => {
                let cause = error.source().map(|cause| format!(": {cause}"));
                let message = format!("{error}{}", cause.unwrap_or_default());
                (message, theme::DANGER)
            }
        });
        outcome.ok()
    }
}

impl Default for LevelFile {
    fn default() -> Self {
        Self {
            name: "level.toml".to_owned(),
            notice: None,
        }
    }
}
