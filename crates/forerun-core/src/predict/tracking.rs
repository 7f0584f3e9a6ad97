//! Which bodies a prediction records.

use crate::game::any_world::BodyId;

/// Which bodies are recorded, and how often.
#[derive(Clone, Debug)]
pub(crate) struct Tracking {
    /// Sorted. `None` is every body that moves.
    pub(super) chosen: Option<Vec<BodyId>>,
    pub(crate) stride: u32,
}

impl Default for Tracking {
    fn default() -> Self {
        Self {
            chosen: None,
            stride: 1,
        }
    }
}

impl Tracking {
    pub(crate) fn choose(&mut self, bodies: impl Iterator<Item = BodyId>) {
        let mut chosen: Vec<BodyId> = bodies.collect();
        chosen.sort_unstable();
        chosen.dedup();
        self.chosen = Some(chosen);
    }

    pub(super) fn admits(&self, body: BodyId) -> bool {
        self.chosen
            .as_ref()
            .is_none_or(|chosen| chosen.binary_search(&body).is_ok())
    }

    pub(super) fn admits_any(&self) -> bool {
        self.chosen.as_ref().is_none_or(|chosen| !chosen.is_empty())
    }
}
