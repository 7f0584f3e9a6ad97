//! The last few ticks: every input, and some of the states.
//!
//! The oldest state and the inputs are the truth. Any other state, the live one included, can be
//! played again from them. So one is taken out before the game's code changes it and put back
//! afterwards, and a panic in between loses nothing.

use std::collections::VecDeque;
use std::mem;

use super::cached::Cached;
use super::changes::BodyChanges;
use super::played::Played;
use super::spacing::Spacing;
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;
use crate::game::timed_event::TimedEvent;

/// Indices count ticks from the first that is not yet settled.
pub(super) struct History<S: Simulation, W: AnyWorld> {
    first_tick: u64,
    played: VecDeque<Played<S, W>>,
    /// The state before each played tick, and then a place for a copy of the live one.
    keyframes: VecDeque<Cached<S>>,
    /// Boxed, as it is moved out and back on every tick.
    live: Cached<Box<S>>,
}

impl<S: Simulation, W: AnyWorld> History<S, W> {
    pub(super) fn new(first_tick: u64, live: S) -> Self {
        Self {
            first_tick,
            played: VecDeque::new(),
            keyframes: [Cached::empty()].into(),
            live: Cached::Filled(Box::new(live)),
        }
    }

    pub(super) fn played(&self) -> &VecDeque<Played<S, W>> {
        &self.played
    }

    pub(super) fn tick_at(&self, index: usize) -> u64 {
        self.first_tick + index as u64
    }

    /// The index of the oldest state. It is zero unless [`settle`](Self::settle) panicked.
    pub(super) fn oldest(&self) -> usize {
        let first_kept = self.keyframes.iter().position(Cached::is_filled);
        first_kept.unwrap_or(self.played.len())
    }

    /// How many ticks before `index` the nearest keyframe is.
    pub(super) fn ticks_since_keyframe(&self, index: usize) -> Option<usize> {
        (0..=index).position(|age| self.keyframes[index - age].is_filled())
    }

    pub(super) fn live(&self) -> &S {
        self.live
            .get_or_make(|| Box::new(self.copy_of(self.played.len())))
    }

    pub(super) fn take_live(&mut self) -> Box<S> {
        self.live
            .take()
            .unwrap_or_else(|| Box::new(self.copy_of(self.played.len())))
    }

    /// The state at `index`, which is a keyframe from now on.
    pub(super) fn state_at(&self, index: usize) -> &S {
        self.keyframes[index].get_or_make(|| self.copy_of(index))
    }

    /// The state at `index`, played from the nearest keyframe.
    pub(super) fn copy_of(&self, index: usize) -> S {
        let (start, keyframe) = (0..=index)
            .rev()
            .find_map(|start| Some((start, self.keyframes[start].get()?)))
            .expect("no state before the oldest is asked for");
        let mut game = keyframe.clone();
        for played in self.played.range(start..index) {
            game.advance(&played.input);
        }
        game
    }

    /// Adds a tick, after a keyframe if one is due.
    #[inline]
    pub(super) fn play(
        &mut self,
        input: S::Input,
        world_of: fn(&S) -> &W,
        spacing: &mut Spacing,
    ) -> (&Played<S, W>, BodyChanges<W>) {
        let now = self.played.len();
        let most_age = spacing.ticks(world_of(self.live()));
        if self
            .ticks_since_keyframe(now)
            .is_none_or(|age| age >= most_age)
        {
            spacing.time_clone(|| self.keyframes[now] = Cached::Filled(self.live().clone()));
        }
        let (mut live, tick) = (self.take_live(), self.tick_at(now));
        let (played, bodies) = spacing.time_tick(|| Played::by(&mut *live, world_of, tick, input));
        self.played.push_back(played);
        self.keyframes.push_back(Cached::empty());
        self.live = Cached::Filled(live);
        (&self.played[now], bodies)
    }

    /// Whether there are over `most_ticks`, or the state of the first is lost.
    pub(super) fn has_tick_to_settle(&self, most_ticks: usize) -> bool {
        self.played.len() > most_ticks || self.oldest() > 0
    }

    /// Removes the first tick, and returns its events.
    pub(super) fn settle(&mut self) -> Vec<TimedEvent<W::Event>> {
        if !self.keyframes[1].is_filled()
            && let Some(mut trailing) = self.keyframes[0].take()
        {
            trailing.advance(&self.played[0].input);
            self.keyframes[1] = Cached::Filled(trailing);
        }
        self.first_tick += 1;
        // Unlike `pop_front`, this drops the state where it lies.
        self.keyframes.drain(..1);
        self.played
            .pop_front()
            .map_or_else(Vec::new, |played| played.events)
    }

    /// Every tick, without the states.
    pub(super) fn into_played(self) -> impl Iterator<Item = Played<S, W>> {
        self.played.into_iter()
    }

    /// Begins to replace the ticks from `start` on.
    pub(super) fn rewrite_from(&mut self, start: usize) -> Rewrite<'_, S, W> {
        // Each old state is freed just before its successor is made, which can then have its memory.
        self.live.clear();
        Rewrite {
            replaced: Vec::with_capacity(self.played.len() - start),
            history: self,
            start,
        }
    }

    /// Makes the state at `index` the live one, and removes the ticks since.
    pub(super) fn cut_at(&mut self, index: usize) -> impl Iterator<Item = Played<S, W>> {
        let live = self.keyframes[index]
            .take()
            .unwrap_or_else(|| self.copy_of(index));
        self.live = Cached::Filled(Box::new(live));
        self.keyframes.truncate(index + 1);
        self.played.drain(index..)
    }
}

/// A correction under way. If it is dropped before it is finished, the old ticks are put back.
pub(super) struct Rewrite<'a, S: Simulation, W: AnyWorld> {
    history: &'a mut History<S, W>,
    start: usize,
    replaced: Vec<Played<S, W>>,
}

impl<S: Simulation, W: AnyWorld> Rewrite<'_, S, W> {
    /// The state that it starts from.
    pub(super) fn first_state(&self) -> S {
        self.history.copy_of(self.start)
    }

    /// The next tick to replace.
    pub(super) fn next_old(&self) -> Option<&Played<S, W>> {
        self.history.played.get(self.next_index())
    }

    /// Makes a clone of `game` the keyframe of that tick.
    pub(super) fn keep_copy_of(&mut self, game: &S) {
        let index = self.next_index();
        self.history.keyframes[index] = Cached::Filled(game.clone());
    }

    /// Returns the old tick and the new.
    pub(super) fn replace_next(&mut self, played: Played<S, W>) -> (&Played<S, W>, &Played<S, W>) {
        let (index, count) = (self.next_index(), self.replaced.len());
        self.history.keyframes[index + 1].clear();
        let place = &mut self.history.played[index];
        self.replaced.push(mem::replace(place, played));
        (&self.replaced[count], place)
    }

    pub(super) fn finish(self, live: Box<S>) {
        self.history.live = Cached::Filled(live);
    }

    fn next_index(&self) -> usize {
        self.start + self.replaced.len()
    }
}

impl<S: Simulation, W: AnyWorld> Drop for Rewrite<'_, S, W> {
    fn drop(&mut self) {
        if !self.history.live.is_filled() {
            for (index, old) in (self.start..).zip(self.replaced.drain(..)) {
                self.history.played[index] = old;
            }
            let later = self.history.keyframes.range_mut(self.start + 1..);
            later.for_each(Cached::clear);
        }
    }
}
