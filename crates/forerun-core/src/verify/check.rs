//! Finding what makes a game lose determinism.

use std::borrow::Borrow;
use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::difference::Difference;
use super::observe::ChecksumError;
use super::trace::Trace;
use crate::files::save::error::{LoadError, SaveError};
use crate::files::save::{load, save};
use crate::game::simulation::Simulation;

/// How a copy of the game is interrupted before each tick of [`check_determinism`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interruption {
    /// It is replaced by its clone. Suspect a global, a clock, or state that clones share.
    Forked,
    /// It plays a guessed input, as in rollback, and is then restored from a snapshot. Suspect a
    /// `clone_from` that keeps something, or a cache that clones share.
    Restored,
    /// It is saved and loaded. Suspect a field that serde skips, or the order of a hash map.
    Reloaded,
}

impl fmt::Display for Interruption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Forked => "forked",
            Self::Restored => "restored",
            Self::Reloaded => "reloaded",
        })
    }
}

/// Why a game did not pass [`check_determinism`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A copy stopped matching the game.
    #[error("the game differs from its {copy} copy after input {inputs_played}: {difference}")]
    #[non_exhaustive]
    Desync {
        /// Which copy.
        copy: Interruption,
        /// How many inputs had been played, the one that showed the difference included.
        inputs_played: u64,
        /// What differs: `left` is the game and `right` the copy.
        difference: Difference,
    },
    /// The game could not be saved. Its forked and restored copies matched it throughout.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The game's save did not load. Its forked and restored copies matched it throughout.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The state could not be read to compare it.
    #[error(transparent)]
    Unreadable(#[from] ChecksumError),
}

/// Plays `inputs` on `game`, beside three copies that are forked, restored and reloaded before
/// every tick, and stops after the first tick on which one differs.
///
/// `game` itself is advanced, so with one input this can replace `advance` in a running game. A
/// long list of inputs finds more, because a lost field may take many ticks to show.
///
/// The restored copy's guess is the previous input, so `advance` must accept any input twice in a
/// row. The third copy is not reloaded on a tick when the game refuses to be saved, as soft bodies can.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::{Simulation, check_determinism};
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Lift {
///     height: i32,
///     #[serde(skip)] // the bug
///     speed: i32,
/// }
///
/// impl Simulation for Lift {
///     type Input = i32;
///     fn advance(&mut self, push: &i32) {
///         self.speed += push;
///         self.height += self.speed;
///     }
/// }
///
/// let error = check_determinism(&mut Lift { height: 0, speed: 0 }, [0, 1, 0, 0]).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "the game differs from its reloaded copy after input 3: `height` is 2 against 1"
/// );
/// ```
///
/// # Errors
/// If a copy differs, the game cannot be serialised or loaded, or it is saved on no tick.
pub fn check_determinism<S: Simulation + Serialize + DeserializeOwned>(
    game: &mut S,
    inputs: impl IntoIterator<Item: Borrow<S::Input>>,
) -> Result<(), CheckError> {
    let (mut forked, mut restored) = (game.clone(), game.clone());
    // A game that cannot be saved still gets the other two checks.
    let mut reloaded = game.clone();
    let mut saves = reload(&mut reloaded);
    let mut last_input = None;
    for (inputs_played, item) in (1..).zip(inputs) {
        if last_input.is_some() {
            forked = forked.clone();
            saves = match (saves, reload(&mut reloaded)) {
                (Err(error), _) if !is_refusal(&error) => Err(error),
                (Ok(()), Err(error)) if is_refusal(&error) => Ok(()),
                (_, latest) => latest,
            };
        }
        let input: &S::Input = item.borrow();
        game.advance(input);
        // Read before any copy plays, or state that they share would look equal.
        let expected = Trace::of(game)?;
        let play = |state: &mut S, copy| {
            state.advance(input);
            match Difference::between(&expected, &Trace::of(state)?) {
                None => Ok(()),
                Some(difference) => Err(CheckError::Desync {
                    copy,
                    inputs_played,
                    difference,
                }),
            }
        };
        play(&mut forked, Interruption::Forked)?;
        mispredict(&mut restored, last_input.as_ref().unwrap_or(&item).borrow());
        play(&mut restored, Interruption::Restored)?;
        play(&mut reloaded, Interruption::Reloaded)?;
        last_input = Some(item);
    }
    saves
}

fn reload<S: Serialize + DeserializeOwned>(game: &mut S) -> Result<(), CheckError> {
    *game = load(&save(game)?)?;
    Ok(())
}

/// Whether a save was refused for the state of that moment, as with tangled soft bodies.
fn is_refusal(error: &CheckError) -> bool {
    matches!(error, CheckError::Save(SaveError::Unsaveable(_)))
}

/// Guesses that the last input is held, as rollback networking does, and takes that back.
fn mispredict<S: Simulation>(game: &mut S, guess: &S::Input) {
    let snapshot = game.snapshot();
    game.advance(guess);
    game.restore(&snapshot);
}
