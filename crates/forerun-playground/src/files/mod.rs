//! Level files: on disk for the desktop, and as downloads and uploads in a browser.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod store;

use std::error::Error;
use std::path::is_separator;

use eframe::egui::{TextEdit, Ui};
use forerun_scenes::ball_shooting::Level;

const EXTENSION: &str = ".toml";

pub(crate) type FileResult<T> = Result<T, Box<dyn Error>>;

/// What Save or Load has just done.
pub(crate) enum Transfer {
    /// The level is in the file of this name.
    Saved(String),
    /// A file's name and its level. The boxes have yet to be settled, which may still refuse it.
    Read(String, Level),
}

/// A file name with buttons to save and load.
pub(crate) struct LevelFile {
    name: String,
}

impl LevelFile {
    /// Shows the widgets. Save writes `level`.
    pub(crate) fn show(&mut self, ui: &mut Ui, level: &Level) -> Option<FileResult<Transfer>> {
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.name).desired_width(180.0);
            ui.add(field).accessible_name("Level file");
            (ui.button("Save").clicked(), ui.button("Load").clicked())
        });
        let (wants_save, wants_load) = row.inner;
        if wants_save {
            return Some(self.save(level));
        }
        store::load(&self.name, wants_load)
    }

    fn save(&mut self, level: &Level) -> FileResult<Transfer> {
        self.name = with_extension(&self.name)?;
        store::save(&self.name, level)?;
        Ok(Transfer::Saved(self.name.clone()))
    }
}

impl Default for LevelFile {
    fn default() -> Self {
        Self {
            name: "level.toml".to_owned(),
        }
    }
}

/// The extension is added and replaces nothing, as "take 1.5" has none.
fn with_extension(name: &str) -> FileResult<String> {
    let name = name.trim();
    if name.is_empty() || name.ends_with(is_separator) {
        return Err("type a file name, such as level.toml".into());
    }
    let has_it = name.to_ascii_lowercase().ends_with(EXTENSION);
    Ok(format!("{name}{}", if has_it { "" } else { EXTENSION }))
}
