//! Telling of a mistake that would repeat on every frame.

use std::fmt::Arguments;
use std::sync::OnceLock;

/// A warning that is logged only the first time.
#[derive(Debug, Default)]
pub struct Warning(OnceLock<()>);

impl Warning {
    pub(crate) fn give(&self, text: Arguments) {
        self.0
            .get_or_init(|| log::warn!(target: "bevy_forerun", "{text}"));
    }

    pub(crate) fn is_given(&self) -> bool {
        self.0.get().is_some()
    }
}
