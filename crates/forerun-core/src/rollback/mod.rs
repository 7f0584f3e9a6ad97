//! Correcting the recent past.

mod cached;
mod census;
pub(crate) mod changes;
pub(crate) mod error;
mod history;
mod nudges;
#[cfg(feature = "ggrs")]
pub mod online;
mod played;
mod roster;
mod spacing;

use std::iter::zip;
use std::{fmt, mem};

use serde::Serialize;

use crate::files::save::named;
use crate::game::any_world::AnyWorld;
use crate::game::no_world::NoWorld;
use crate::game::simulation::{Physical, Simulation};
use crate::limits::{MAX_HISTORY, MAX_ROLLBACK_TICK};
use census::Census;
use changes::Changes;
use error::RollbackError;
use history::History;
use nudges::{Nudges, Tolerance};
use spacing::Spacing;

/// A game with its last few ticks, whose inputs can still be corrected.
///
/// Ticks continue from the world's count, one for each `advance`, also through a pause or a
/// restart. The input *of* a tick is the one that takes the game from that tick to the next. You
/// can only read the game, since an edit that is not an input would be lost in the next correction.
///
/// [`confirm`](Self::confirm) the ticks whose inputs are final, and only the rest are kept. However
/// long the history is, it holds at most 26 copies of the game after an `advance`, unless
/// [`keyframe_every`](Self::keyframe_every) asks for more.
///
/// If the game or an `edit` closure panics, the call is as if it had not been made. But if a game
/// panics on a tick which it has played before, an `advance` has still played its own tick, and the
/// history may be lost.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::{Rollback, Simulation};
/// # #[derive(Clone)]
/// # struct Lift { height: i32 }
/// # impl Simulation for Lift {
/// #     type Input = i32;
/// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
/// # }
///
/// let mut rollback = Rollback::without_world(Lift { height: 0 }, 8)?;
/// for _ in 0..5 {
///     rollback.advance(&1); // a guess
/// }
/// rollback.correct(2, 100)?; // the real input of tick 2 arrives
/// assert_eq!((rollback.tick(), rollback.live().height), (5, 104));
/// # Ok::<(), forerun::RollbackError>(())
/// ```
pub struct Rollback<S: Simulation, W: AnyWorld = <S as Physical>::World> {
    history: History<S, W>,
    world: fn(&S) -> &W,
    most_ticks: u32,
    spacing: Spacing,
    nudges: Nudges<W>,
    #[cfg(feature = "ggrs")]
    ggrs: online::Bookkeeping,
}

impl<S: Physical> Rollback<S> {
    /// Takes over `live`, and will be able to correct its last `history` ticks.
    ///
    /// # Errors
    /// If `history` is zero or over [`MAX_HISTORY`].
    pub fn new(live: S, history: u32) -> Result<Self, RollbackError> {
        Self::on(S::world, live, history)
    }
}

impl<S: Simulation> Rollback<S, NoWorld> {
    /// [`new`](Rollback::new) for a simulation that is not [`Physical`]. Its [`Changes`] are empty,
    /// and its ticks count from zero.
    ///
    /// # Errors
    /// If `history` is zero or over [`MAX_HISTORY`].
    pub fn without_world(live: S, history: u32) -> Result<Self, RollbackError> {
        Self::on(|_| &NoWorld, live, history)
    }
}

impl<S: Simulation, W: AnyWorld> Rollback<S, W> {
    fn on(world: fn(&S) -> &W, live: S, history: u32) -> Result<Self, RollbackError> {
        if !(1..=MAX_HISTORY).contains(&history) {
            return Err(RollbackError::InvalidHistory(history));
        }
        Ok(Self {
            history: History::new(world(&live).tick(), live),
            world,
            most_ticks: history,
            spacing: Spacing::Automatic,
            nudges: Nudges::off(),
            #[cfg(feature = "ggrs")]
            ggrs: online::Bookkeeping::default(),
        })
    }

    /// Sets the ticks between keyframes, the clones that a correction starts from: 1 for a clone on
    /// every tick, 0 for none but the oldest. No result depends on it.
    ///
    /// Between keyframes, the oldest state follows the live one by playing each input a second
    /// time. By default each of the last 15 ticks has one, unless the game confirms its ticks or its world
    /// is large and mostly asleep. Older ones thin out. Set 0 if your own state costs more to clone than a tick does,
    /// and 1 if your rules cost far more than a clone.
    #[must_use]
    pub fn keyframe_every(mut self, ticks: u32) -> Self {
        self.spacing = Spacing::Every(match ticks {
            0 => usize::MAX,
            ticks => ticks as usize,
        });
        self
    }

    /// From now on, a hit that a correction moves by at most `ticks` and `distance`, between the
    /// same two colliders, is the same hit. It is listed in [`Changes::nudged`] rather than
    /// withdrawn and reported as new, so its sound does not restart.
    ///
    /// A correction can delay a hit past the present. So one that it undoes is not withdrawn until
    /// it is `ticks` old.
    ///
    /// # Errors
    /// If `distance` is negative or NaN.
    pub fn set_hit_tolerance(&mut self, ticks: u32, distance: f32) -> Result<(), RollbackError> {
        if distance.is_nan() || distance < 0.0 {
            return Err(RollbackError::InvalidDistance);
        }
        let ticks = ticks.into();
        self.nudges.tolerance = Some(Tolerance { ticks, distance });
        Ok(())
    }

    /// The live simulation.
    pub fn live(&self) -> &S {
        self.history.live()
    }

    /// Gives back the live simulation, and forgets its history.
    pub fn into_live(mut self) -> S {
        *self.history.take_live()
    }

    /// The present tick, whose input is the next to be played.
    pub fn tick(&self) -> u64 {
        self.history.tick_at(self.history.played().len())
    }

    /// The oldest tick whose input can be corrected. The state at it is final.
    pub fn oldest_tick(&self) -> u64 {
        self.history.tick_at(self.history.oldest())
    }

    /// The game at a past tick and the input that it then played, if the history has them.
    ///
    /// At [`oldest_tick`](Self::oldest_tick) this is free. A state between keyframes is played
    /// from the one before, and becomes a keyframe.
    pub fn past(&self, tick: u64) -> Option<(&S, &S::Input)> {
        let index = self.index_of(tick).ok()?;
        let input = &self.history.played()[index].input;
        Some((self.history.state_at(index), input))
    }

    /// The input of a past tick, if the history has it. This is always free.
    pub fn input(&self, tick: u64) -> Option<&S::Input> {
        Some(&self.history.played()[self.index_of(tick).ok()?].input)
    }

    /// Plays one tick.
    ///
    /// # Panics
    /// If the game replaces its world with a clone that it has stepped several times on another thread,
    /// as the events of the earlier steps would be lost.
    pub fn advance(&mut self, input: &S::Input) -> Changes<W>
    where
        S::Input: Clone,
    {
        let (played, bodies) = self.history.play(input.clone(), self.world, self.spacing);
        let mut changes = Changes {
            events: played.events.clone(),
            bodies,
            ..Changes::default()
        };
        let ticks = self.history.played().len();
        let excess = ticks.saturating_sub(self.most_ticks as usize);
        changes.settled = self.history.settle(excess);
        self.history.thin_out(self.spacing);
        self.find_nudges(&mut changes);
        changes
    }

    /// Makes the inputs before `tick` final. It becomes the [oldest](Self::oldest_tick), the events up
    /// to it are settled, and no correction plays those ticks again. A tick that is final already
    /// changes nothing.
    ///
    /// # Errors
    /// If `tick` is in the future.
    pub fn confirm(&mut self, tick: u64) -> Result<Changes<W>, RollbackError> {
        let now = self.tick();
        if tick > now {
            return Err(RollbackError::NotPlayed { tick, now });
        }
        if let Spacing::Automatic = self.spacing {
            self.spacing = Spacing::Sparse;
        }
        let count = tick.saturating_sub(self.history.tick_at(0));
        Ok(Changes {
            settled: self.history.settle(count as usize),
            ..Changes::default()
        })
    }

    /// Replaces the input of `tick`, and plays from there to the present. If it is `==` to the old
    /// one and is serialised to the same bytes, nothing is played.
    ///
    /// # Errors
    /// If `tick` is too old or has not been played.
    pub fn correct(&mut self, tick: u64, input: S::Input) -> Result<Changes<W>, RollbackError>
    where
        S::Input: Clone + PartialEq + Serialize,
    {
        let mut correction = Some(input);
        self.correct_from(tick, |_, input| {
            if let Some(correction) = correction.take() {
                *input = correction;
            }
        })
    }

    /// Lets `edit` change the input of each tick from `tick` on, and plays to the present from the
    /// first that it does change: for several late inputs at once, or to update the guesses that follow one.
    ///
    /// # Errors
    /// If `tick` is too old or has not been played.
    pub fn correct_from(
        &mut self,
        tick: u64,
        mut edit: impl FnMut(u64, &mut S::Input),
    ) -> Result<Changes<W>, RollbackError>
    where
        S::Input: Clone + PartialEq + Serialize,
    {
        let old_ticks = self.history.played().range(self.index_of(tick)?..);
        let mut inputs = Vec::new();
        for (tick, old) in zip(tick.., old_ticks) {
            let mut input = old.input.clone();
            edit(tick, &mut input);
            if !inputs.is_empty() || !is_same(&input, &old.input) {
                inputs.push(input);
            }
        }
        if inputs.is_empty() {
            return Ok(Changes::default());
        }
        let start = self.history.played().len() - inputs.len();
        let (old_bodies, mut replayed) = (self.census(start), Changes::<W>::default());
        let compare = |old: &[_], new: &[_]| replayed.compare_events(old, new);
        self.history
            .replay(start, inputs.into_iter(), self.world, self.spacing, compare);
        let mut changes = Changes {
            events: replayed.events,
            withdrawn: replayed.withdrawn,
            ..old_bodies.changes_to(&self.census(start))
        };
        self.find_nudges(&mut changes);
        Ok(changes)
    }

    /// Takes `state`, such as a host's, as the game at `tick`, and plays the inputs since then to
    /// the present. If `tick` is in the future, as for a peer that joins late, the game jumps
    /// there.
    ///
    /// That state is final: `tick` becomes the [oldest](Self::oldest_tick), and the events up to it
    /// are settled as they were reported. A body of it is an old one if it has the same handle, type,
    /// shapes and `user_data`.
    ///
    /// # Errors
    /// If `tick` is too old, or over [`MAX_ROLLBACK_TICK`].
    pub fn correct_state(&mut self, tick: u64, state: S) -> Result<Changes<W>, RollbackError>
    where
        S::Input: Clone,
    {
        let start = match tick {
            _ if tick > MAX_ROLLBACK_TICK => return Err(RollbackError::TickTooLarge(tick)),
            _ if tick >= self.tick() => self.history.played().len(),
            _ => self.index_of(tick)?,
        };
        let old_bodies = self.census(start).with_looks((self.world)(self.live()));
        // The old history is untouched until the game's code has run.
        let mut history = History::new(tick, state);
        for old in self.history.played().range(start..) {
            history.play(old.input.clone(), self.world, self.spacing);
            history.thin_out(self.spacing);
        }
        let mut old_ticks = mem::replace(&mut self.history, history).into_played();
        let new_bodies = self.census(0).with_looks((self.world)(self.live()));
        let settled = old_ticks.by_ref().take(start);
        let mut changes = Changes {
            settled: settled.flat_map(|played| played.events).collect(),
            ..old_bodies.changes_to(&new_bodies)
        };
        for (old, new) in zip(old_ticks, self.history.played()) {
            changes.compare_events(&old.events, &new.events);
        }
        self.find_nudges(&mut changes);
        Ok(changes)
    }

    /// Goes back to `tick` and stays there. The inputs and events since are dropped.
    ///
    /// # Errors
    /// If `tick` is too old or in the future.
    pub fn rewind(&mut self, tick: u64) -> Result<Changes<W>, RollbackError> {
        if tick == self.tick() {
            return Ok(Changes::default());
        }
        let start = self.index_of(tick)?;
        let past = (self.world)(self.history.state_at(start));
        let mut changes = self.census(start).changes_to(&Census::of(past, []));
        let dropped = self.history.cut_at(start);
        changes.withdrawn = dropped.flat_map(|played| played.events).collect();
        self.nudges.give_up(&mut changes);
        Ok(changes)
    }

    fn find_nudges(&mut self, changes: &mut Changes<W>) {
        let now = self.tick();
        self.nudges.find_in(changes, now);
    }

    fn index_of(&self, tick: u64) -> Result<usize, RollbackError> {
        let (oldest, now) = (self.oldest_tick(), self.tick());
        if tick < oldest {
            Err(RollbackError::TooOld { tick, oldest })
        } else if tick >= now {
            Err(RollbackError::NotPlayed { tick, now })
        } else {
            Ok((tick - self.history.tick_at(0)) as usize)
        }
    }

    /// The present bodies, with the births of those that appeared since `start`.
    fn census(&self, start: usize) -> Census<W> {
        let ticks = self.history.played().range(start..);
        let births = ticks.flat_map(|played| played.births.iter().copied());
        Census::of((self.world)(self.live()), births)
    }
}

/// Alone, `==` would take `-0.0` for `0.0`, and the bytes would miss a field that serde skips.
fn is_same<Input: PartialEq + Serialize>(left: &Input, right: &Input) -> bool {
    let bytes_of = |input: &Input| {
        let mut bytes = Vec::new();
        named::encode_into(&mut bytes, input).ok().map(|()| bytes)
    };
    left == right && bytes_of(left).is_some_and(|bytes| bytes_of(right) == Some(bytes))
}

impl<S: Simulation + fmt::Debug, W: AnyWorld> fmt::Debug for Rollback<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Rollback")
            .field("live", self.live())
            .field("ticks", &(self.oldest_tick()..self.tick()))
            .finish_non_exhaustive()
    }
}
