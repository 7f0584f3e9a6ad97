//! Correcting the recent past.

mod changes;

use std::collections::VecDeque;
use std::fmt;

use changes::Census;
pub use changes::{BodyChanges, Changes};

use crate::{Physical, Stage, TimedEvent};

/// The longest history that a [`Rollback`] keeps, in ticks: a minute at 60 Hz.
pub const MAX_ROLLBACK_TICKS: u32 = 3600;

/// Why a [`Rollback`] refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RollbackError {
    /// The history would have this many ticks, which is zero or over [`MAX_ROLLBACK_TICKS`].
    #[error("the history must hold from 1 to {MAX_ROLLBACK_TICKS} ticks, not {0}")]
    InvalidWindow(u32),
    /// The tick has left the history.
    #[error("tick {tick} is too old: the history starts at tick {oldest}")]
    TooOld {
        /// The tick that was asked for.
        tick: u64,
        /// The oldest one that is kept.
        oldest: u64,
    },
    /// The tick has not been played.
    #[error("tick {tick} has not been played: the game is at tick {now}")]
    NotPlayed {
        /// The tick that was asked for.
        tick: u64,
        /// The present one.
        now: u64,
    },
}

/// A game with its last few ticks, whose inputs can still be corrected.
///
/// Ticks go on from the world's count, one for each `advance`. The input *of* a tick is the one that
/// takes the game from that tick to the next. The game is lent only for reading, since an edit
/// that is not an input would be lost in the next correction.
///
/// ```
/// use forerun_core::{Physical, Rollback, Simulation};
/// # #[derive(Clone)]
/// # struct Lift { height: i32 }
/// # impl Simulation for Lift {
/// #     type Input = i32;
/// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
/// # }
/// # impl Physical for Lift {
/// #     type World = ();
/// #     fn world(&self) -> &() { &() }
/// # }
///
/// let mut rollback = Rollback::new(Lift { height: 0 }, 8)?;
/// for _ in 0..5 {
///     rollback.advance(1); // a guess
/// }
/// rollback.correct(2, 100)?; // the real input of tick 2 arrives
/// assert_eq!((rollback.tick(), rollback.game().height), (5, 104));
/// # Ok::<(), forerun_core::RollbackError>(())
/// ```
pub struct Rollback<S: Physical> {
    game: S,
    /// Oldest first.
    history: VecDeque<Played<S>>,
    oldest_tick: u64,
    window: u32,
}

/// One tick of the past.
struct Played<S: Physical> {
    before: S,
    input: S::Input,
    events: Vec<TimedEvent<<S::World as Stage>::Event>>,
    appeared: Vec<<S::World as Stage>::Body>,
}

impl<S: Physical> Rollback<S> {
    /// Takes over `game`, and will keep a clone of it for each of the last `window` ticks.
    ///
    /// # Errors
    /// If `window` is zero or over [`MAX_ROLLBACK_TICKS`].
    pub fn new(game: S, window: u32) -> Result<Self, RollbackError> {
        if !(1..=MAX_ROLLBACK_TICKS).contains(&window) {
            return Err(RollbackError::InvalidWindow(window));
        }
        Ok(Self {
            oldest_tick: game.world().tick(),
            game,
            history: VecDeque::new(),
            window,
        })
    }

    /// The game as it is now.
    pub fn game(&self) -> &S {
        &self.game
    }

    /// Gives the game back and forgets its history.
    pub fn into_game(self) -> S {
        self.game
    }

    /// The present tick, whose input is the next to be played.
    pub fn tick(&self) -> u64 {
        self.oldest_tick + self.history.len() as u64
    }

    /// The oldest tick whose input can be corrected. The state at it is final.
    pub fn oldest_tick(&self) -> u64 {
        self.oldest_tick
    }

    /// The game at a past tick and the input that it then played, if the history has them.
    pub fn past(&self, tick: u64) -> Option<(&S, &S::Input)> {
        let played = &self.history[self.index_of(tick).ok()?];
        Some((&played.before, &played.input))
    }

    /// Plays one tick.
    pub fn advance(&mut self, input: S::Input) -> Changes<S::World> {
        let mut changes = self.play(input);
        if self.history.len() > self.window as usize
            && let Some(oldest) = self.history.pop_front()
        {
            self.oldest_tick += 1;
            changes.settled = oldest.events;
        }
        changes
    }

    /// Replaces the input of `tick`, and plays from there back to the present.
    ///
    /// # Errors
    /// If `tick` is too old or has not been played.
    pub fn correct(
        &mut self,
        tick: u64,
        input: S::Input,
    ) -> Result<Changes<S::World>, RollbackError> {
        let mut correction = Some(input);
        self.correct_from(tick, |_, input| {
            if let Some(correction) = correction.take() {
                *input = correction;
            }
        })
    }

    /// Plays again from `tick` to the present, letting `edit` change the input of each tick on the
    /// way: for several late inputs at once, or to guess anew after one.
    ///
    /// # Errors
    /// If `tick` is too old or has not been played.
    pub fn correct_from(
        &mut self,
        tick: u64,
        mut edit: impl FnMut(u64, &mut S::Input),
    ) -> Result<Changes<S::World>, RollbackError> {
        let start = self.index_of(tick)?;
        let old_bodies = self.census(start);
        let mut changes = Changes::default();
        for (count, mut old) in self.history.split_off(start).into_iter().enumerate() {
            if count == 0 {
                self.game = old.before;
            }
            edit(self.tick(), &mut old.input);
            let replayed = self.play(old.input);
            changes.compare_events(old.events, &replayed.events);
        }
        changes.bodies = old_bodies.changes_to(&self.census(start));
        Ok(changes)
    }

    /// Goes back to `tick` and stays there. The inputs and events since are dropped.
    ///
    /// # Errors
    /// If `tick` is too old or in the future.
    pub fn rewind(&mut self, tick: u64) -> Result<Changes<S::World>, RollbackError> {
        let mut changes = Changes::default();
        if tick == self.tick() {
            return Ok(changes);
        }
        let start = self.index_of(tick)?;
        changes.bodies =
            BodyChanges::between(self.game.world(), self.history[start].before.world());
        for (count, old) in self.history.drain(start..).enumerate() {
            if count == 0 {
                self.game = old.before;
            }
            changes.withdrawn.extend(old.events);
        }
        Ok(changes)
    }

    fn play(&mut self, input: S::Input) -> Changes<S::World> {
        let before = self.game.clone();
        self.game.advance(&input);
        let (world, tick) = (self.game.world(), self.tick() + 1);
        let mut changes = Changes {
            bodies: BodyChanges::between(before.world(), world),
            ..Changes::default()
        };
        // A paused game does not step, and its world still shows the events of its last step.
        if world.tick() != before.world().tick() {
            let events = world.events().iter().cloned();
            changes.events = events.map(|event| TimedEvent { tick, event }).collect();
        }
        self.history.push_back(Played {
            before,
            input,
            events: changes.events.clone(),
            appeared: changes.bodies.appeared.clone(),
        });
        changes
    }

    fn index_of(&self, tick: u64) -> Result<usize, RollbackError> {
        let (oldest, now) = (self.oldest_tick, self.tick());
        if tick < oldest {
            Err(RollbackError::TooOld { tick, oldest })
        } else if tick >= now {
            Err(RollbackError::NotPlayed { tick, now })
        } else {
            Ok((tick - oldest) as usize)
        }
    }

    /// The present bodies. Dating those born since `start` tells apart two that share a handle.
    fn census(&self, start: usize) -> Census<S::World> {
        let births = (0..)
            .zip(self.history.range(start..))
            .flat_map(|(age, played)| {
                (played.appeared.iter()).map(move |&body| (S::World::id(body), age))
            });
        Census::of(self.game.world(), births)
    }
}

impl<S: Physical + fmt::Debug> fmt::Debug for Rollback<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Rollback")
            .field("game", &self.game)
            .field("ticks", &(self.oldest_tick..self.tick()))
            .finish_non_exhaustive()
    }
}
