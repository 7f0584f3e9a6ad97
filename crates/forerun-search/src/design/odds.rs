//! What many runs of one action add up to.

use derive_where::derive_where;
use forerun_core::AnyWorld;

use super::chance::Chance;
use super::spread::Spread;

/// The chance of an outcome, and where the bodies go.
#[derive_where(Clone, Debug, PartialEq)]
pub struct Odds<W: AnyWorld> {
    pub(super) chance: Chance,
    pub(super) spreads: Vec<Spread<W>>,
}

impl<W: AnyWorld> Odds<W> {
    /// How often the outcome happened.
    #[must_use]
    pub fn chance(&self) -> Chance {
        self.chance
    }

    /// A body's spread. `None` if it has a trajectory in no run.
    #[must_use]
    pub fn spread(&self, body: W::Body) -> Option<&Spread<W>> {
        self.spreads.iter().find(|spread| spread.body() == body)
    }

    /// Every spread, in order of handle.
    #[must_use]
    pub fn spreads(&self) -> &[Spread<W>] {
        &self.spreads
    }
}
