//! An app in which to play forerun's demo games, on the desktop or in a browser.
//!
//! The games and their rules are in `forerun-scenes`. Here [`shell`] keeps time and shows the
//! controls that all games share, each of the [`tabs`] turns keys and the pointer into one game's
//! inputs, and [`draw`] shows any world from its colliders.

#![allow(
    missing_debug_implementations,
    reason = "egui's `Ui` and `Painter` have none"
)]

pub mod draw;
mod files;
mod number;
pub mod shell;
pub mod tabs;
mod text;
pub mod theme;
mod undo;
mod view;
#[cfg(target_arch = "wasm32")]
pub mod web;

pub use shell::Playground;

// Here, so that the shell knows no tab.
impl Default for Playground {
    fn default() -> Self {
        Self::new(tabs::all())
    }
}
