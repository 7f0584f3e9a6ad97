//! One tab for each game.

pub mod platformer;

use crate::shell::Tab;

/// Every tab, in the order of the tab bar.
#[must_use]
pub fn all() -> Vec<Box<dyn Tab>> {
    vec![Box::<platformer::PlatformerTab>::default()]
}
