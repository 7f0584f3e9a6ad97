//! Watching an input replay, tick by tick.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::Inputs;
use crate::files::replay::error::{ReplayError, named};
use crate::game::simulation::Simulation;
use crate::verify::fingerprint::BuildMismatch;
use crate::verify::observe::Detail;

/// How a playback is compared with its recording.
#[derive(Clone)]
pub(super) struct Checks {
    pub(super) dropped: BTreeSet<String>,
    /// How the builds differ, to name if playback diverges.
    pub(super) build: Option<BuildMismatch>,
}

/// A game that plays an [`InputReplay`](crate::InputReplay). To seek back, keep a clone of it now and
/// then: the clones share the recording.
#[derive(Clone)]
pub struct Playback<S: Simulation> {
    game: S,
    inputs: Inputs<S::Input>,
    tick: u64,
    last_match: u64,
    checks: Option<Checks>,
}

impl<S: Simulation<Input: DeserializeOwned> + Serialize> Playback<S> {
    pub(super) fn new(game: S, inputs: Inputs<S::Input>, checks: Option<Checks>) -> Self {
        Self {
            game,
            inputs,
            tick: 0,
            last_match: 0,
            checks,
        }
    }

    /// Plays one tick and returns its input, or `None` at the end.
    ///
    /// # Errors
    /// If a checksum was recorded after this tick, and the game's differs. The tick has been
    /// played, and you can go on, but the game no longer matches the recording.
    pub fn advance(&mut self) -> Result<Option<S::Input>, ReplayError> {
        let Some((input, recorded)) = self.inputs.next() else {
            return Ok(None);
        };
        self.game.advance(&input);
        self.tick += 1;
        if let (Some(recorded), Some(checks)) = (recorded, &self.checks) {
            if let Some(field) = recorded.mismatch(&self.game, Detail::Full, &checks.dropped)? {
                return Err(ReplayError::Diverged {
                    last_match: self.last_match,
                    first_mismatch: self.tick,
                    field: named(field),
                    difference: None,
                    build: checks.build.clone(),
                });
            }
            self.last_match = self.tick;
        }
        Ok(Some(input))
    }
}

impl<S: Simulation> Playback<S> {
    /// The game after the ticks so far.
    pub fn game(&self) -> &S {
        &self.game
    }

    /// Ends the playback and returns the game, for example to let the player take over.
    pub fn into_game(self) -> S {
        self.game
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.tick
    }
}

impl<S: Simulation> fmt::Debug for Playback<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Playback")
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}
