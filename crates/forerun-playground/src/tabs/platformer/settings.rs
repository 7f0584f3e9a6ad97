//! What the sliders set.

use forerun_feel::AimSettings;
use forerun_scenes::platformer::Feel;

/// The settings on show. The aim range takes the platformer's place while its own are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    Lag,
    Move,
    Jump,
    Aim,
    Timing,
}

/// All that the sliders set. Only settings that both games accept are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub(super) feel: Feel,
    pub(super) aim: AimSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            feel: Feel::default(),
            aim: AimSettings::CONSTANT_ACCELERATION,
        }
    }
}
