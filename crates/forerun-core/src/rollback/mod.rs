//! Correcting the recent past.

mod changes;
mod error;

use std::collections::VecDeque;
use std::fmt;

use changes::Census;
pub use changes::{BodyChanges, Changes};
pub use error::RollbackError;

use crate::limits::MAX_HISTORY;
use crate::{AnyWorld, NoWorld, Physical, Simulation, TimedEvent};

/// A game with its last few ticks, whose inputs can still be corrected.
///
/// Ticks go on from the world's count, one for each `advance`. The input *of* a tick is the one that
/// takes the game from that tick to the next. The game is lent only for reading, since an edit
/// that is not an input would be lost in the next correction.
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
    live: S,
    world: fn(&S) -> &W,
    /// Oldest first.
    history: VecDeque<Played<S, W>>,
    oldest_tick: u64,
    most_ticks: u32,
}

/// One tick of the past.
struct Played<S: Simulation, W: AnyWorld> {
    before: S,
    input: S::Input,
    events: Vec<TimedEvent<W::Event>>,
    appeared: Vec<W::Body>,
}

impl<S: Physical> Rollback<S> {
    /// Takes over `live`, and will keep a clone of it for each of the last `history` ticks.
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
            oldest_tick: world(&live).tick(),
            live,
            world,
            history: VecDeque::new(),
            most_ticks: history,
        })
    }

    /// The live simulation.
    pub fn live(&self) -> &S {
        &self.live
    }

    /// Gives back the live simulation, and forgets its history.
    pub fn into_live(self) -> S {
        self.live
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
    pub fn advance(&mut self, input: &S::Input) -> Changes<W>
    where
        S::Input: Clone,
    {
        let mut changes = self.play(input.clone());
        if self.history.len() > self.most_ticks as usize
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
    pub fn correct(&mut self, tick: u64, input: S::Input) -> Result<Changes<W>, RollbackError> {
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
    ) -> Result<Changes<W>, RollbackError> {
        let start = self.index_of(tick)?;
        let old_bodies = self.census(start);
        let mut changes = Changes::default();
        for (count, mut old) in self.history.split_off(start).into_iter().enumerate() {
            if count == 0 {
                self.live = old.before;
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
    pub fn rewind(&mut self, tick: u64) -> Result<Changes<W>, RollbackError> {
        let mut changes = Changes::default();
        if tick == self.tick() {
            return Ok(changes);
        }
        let start = self.index_of(tick)?;
        changes.bodies = BodyChanges::between(
            (self.world)(&self.live),
            (self.world)(&self.history[start].before),
        );
        for (count, old) in self.history.drain(start..).enumerate() {
            if count == 0 {
                self.live = old.before;
            }
            changes.withdrawn.extend(old.events);
        }
        Ok(changes)
    }

    fn play(&mut self, input: S::Input) -> Changes<W> {
        let before = self.live.clone();
        self.live.advance(&input);
        let (world, tick) = ((self.world)(&self.live), self.tick() + 1);
        let old_world = (self.world)(&before);
        let mut changes = Changes {
            bodies: BodyChanges::between(old_world, world),
            ..Changes::default()
        };
        // A paused game does not step, and its world still shows the events of its last step.
        if world.tick() != old_world.tick() {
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
    fn census(&self, start: usize) -> Census<W> {
        let births = (0..)
            .zip(self.history.range(start..))
            .flat_map(|(age, played)| {
                (played.appeared.iter()).map(move |&body| (W::id(body), age))
            });
        Census::of((self.world)(&self.live), births)
    }
}

impl<S: Simulation + fmt::Debug, W: AnyWorld> fmt::Debug for Rollback<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Rollback")
            .field("live", &self.live)
            .field("ticks", &(self.oldest_tick..self.tick()))
            .finish_non_exhaustive()
    }
}
