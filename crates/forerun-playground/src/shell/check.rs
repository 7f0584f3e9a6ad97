//! The "check determinism" switch.

use std::any::Any;

use forerun::Simulation;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A save holds whole meshes, so making one on every tick would be slow.
const TICKS_PER_RELOAD: u64 = 30;

/// While on, plays each tick a second time on a twin of the game and compares the two. The twin
/// is a fork, or now and then is loaded from a save.
#[derive(Debug, Default)]
pub struct DeterminismCheck {
    pub(super) is_on: bool,
    twin: Option<Box<dyn Any>>,
    matched_ticks: u64,
    failure: Option<String>,
}

impl DeterminismCheck {
    /// Plays one tick of `game`, and checks it.
    pub fn play<S>(&mut self, game: &mut S, input: &S::Input)
    where
        S: Simulation + Serialize + DeserializeOwned + 'static,
    {
        self.before(game, input);
        game.advance(input);
        self.after(game);
    }

    /// Call this just before `game` plays `input`.
    pub fn before<S>(&mut self, game: &S, input: &S::Input)
    where
        S: Simulation + Serialize + DeserializeOwned + 'static,
    {
        if !self.is_on || self.failure.is_some() {
            return;
        }
        let twin = if self.matched_ticks.is_multiple_of(TICKS_PER_RELOAD) {
            reload(game)
        } else {
            Ok(game.clone())
        };
        match twin {
            Ok(mut twin) => {
                twin.advance(input);
                self.twin = Some(Box::new(twin));
            }
            Err(error) => self.failure = Some(error),
        }
    }

    /// Call this just after `game` has played the tick.
    pub fn after<S: Serialize + 'static>(&mut self, game: &S) {
        let Some(twin) = self.twin.take() else {
            return;
        };
        let twin: &S = twin.downcast_ref().expect("`before` got the same game");
        match forerun::first_difference(game, twin) {
            Ok(None) => self.matched_ticks += 1,
            Ok(Some(difference)) => self.failure = Some(difference.to_string()),
            Err(error) => self.failure = Some(error.to_string()),
        }
    }

    /// Whether the switch is on.
    #[must_use]
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// How many ticks came out the same twice.
    #[must_use]
    pub fn matched_ticks(&self) -> u64 {
        self.matched_ticks
    }

    /// What differed first, if anything has.
    #[must_use]
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub(super) fn restart(&mut self) {
        *self = Self {
            is_on: self.is_on,
            ..Self::default()
        };
    }
}

fn reload<S: Serialize + DeserializeOwned>(game: &S) -> Result<S, String> {
    let bytes = forerun::save(game).map_err(|error| error.to_string())?;
    forerun::load(&bytes).map_err(|error| error.to_string())
}
