//! The last few ticks: every input, and some of the states.
//!
//! The oldest state and the inputs are the truth. Any other state, the live one included, can be
//! played again from them. So one is taken out before the game's code changes it and put back
//! afterwards, and a panic in between loses nothing.

use std::collections::VecDeque;
use std::iter::zip;
use std::mem;

use super::cached::Cached;
use super::changes::BodyChanges;
use super::played::Played;
use super::roster::Roster;
use super::spacing::{RECENT_TICKS, Spacing};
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
    /// That of the live state, if it is known.
    roster: Option<Roster<W>>,
}

impl<S: Simulation, W: AnyWorld> History<S, W> {
    pub(super) fn new(first_tick: u64, live: S) -> Self {
        Self {
            first_tick,
            played: VecDeque::new(),
            keyframes: [Cached::empty()].into(),
            live: Cached::Filled(Box::new(live)),
            roster: None,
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
    fn ticks_since_keyframe(&self, index: usize) -> Option<usize> {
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
    fn copy_of(&self, index: usize) -> S {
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
        spacing: Spacing,
    ) -> (&Played<S, W>, BodyChanges<W>) {
        let now = self.played.len();
        let (tick, known_roster) = (self.tick_at(now), self.roster.take());
        let (world, gap) = (world_of(self.live()), self.ticks_since_keyframe(now));
        let mut roster = known_roster.unwrap_or_else(|| Roster::of(world));
        if gap.is_none_or(|gap| spacing.is_due(world, tick, gap)) {
            self.keyframes[now] = Cached::Filled(self.live().clone());
        }
        let mut live = self.take_live();
        let (played, bodies) = Played::by(&mut *live, &mut roster, world_of, tick, input);
        self.played.push_back(played);
        self.keyframes.push_back(Cached::empty());
        (self.live, self.roster) = (Cached::Filled(live), Some(roster));
        (&self.played[now], bodies)
    }

    /// Removes the first `count` ticks and any whose state is lost, and returns their events.
    pub(super) fn settle(&mut self, count: usize) -> Vec<TimedEvent<W::Event>> {
        let count = count.max(self.oldest());
        if let Some(gap @ 1..) = self.ticks_since_keyframe(count) {
            // If the game panics now, the live state may be all that is left.
            self.live();
            if let Some(mut trailing) = self.keyframes[count - gap].take() {
                for played in self.played.range(count - gap..count) {
                    trailing.advance(&played.input);
                }
                self.keyframes[count] = Cached::Filled(trailing);
            }
        }
        self.first_tick += count as u64;
        self.keyframes.drain(..count);
        let settled = self.played.drain(..count);
        settled.flat_map(|played| played.events).collect()
    }

    /// Drops the keyframes that have grown too old for how close together they are.
    pub(super) fn thin_out(&mut self, spacing: Spacing) {
        let now = self.played.len();
        // A game that reads its past tick by tick goes on from the newest state that it asked for.
        let mut may_spare_one = true;
        for age in RECENT_TICKS..now {
            let is_kept = spacing.keeps(self.tick_at(now - age), age);
            let keyframe = &mut self.keyframes[now - age];
            if !(is_kept || keyframe.was_asked_for() && mem::take(&mut may_spare_one)) {
                keyframe.clear();
            }
        }
    }

    /// Plays the ticks from `start` on again, with one of `inputs` for each. `compare` is given the
    /// events that each had, and those that it has now.
    pub(super) fn replay(
        &mut self,
        start: usize,
        inputs: impl Iterator<Item = S::Input>,
        world_of: fn(&S) -> &W,
        spacing: Spacing,
        mut compare: impl FnMut(&[TimedEvent<W::Event>], &[TimedEvent<W::Event>]),
    ) {
        // Each old state is freed just before its successor is made, which can then have its memory.
        self.live.clear();
        self.roster = None;
        let mut rewrite = Rewrite {
            history: self,
            start,
            replaced: Vec::new(),
        };
        let history = &mut *rewrite.history;
        let mut game = Box::new(history.copy_of(start));
        let mut roster = Roster::of(world_of(&game));
        let mut gap = history.ticks_since_keyframe(start).unwrap_or(0);
        for (index, input) in zip(start.., inputs) {
            let (tick, age) = (history.tick_at(index), history.played.len() - index);
            if spacing.is_due(world_of(&game), tick, gap) && spacing.keeps(tick, age) {
                history.keyframes[index] = Cached::Filled(S::clone(&game));
                gap = 0;
            }
            let (played, _) = Played::by(&mut *game, &mut roster, world_of, tick, input);
            compare(&history.played[index].events, &played.events);
            history.keyframes[index + 1].clear();
            let old = mem::replace(&mut history.played[index], played);
            rewrite.replaced.push(old);
            gap += 1;
        }
        (history.live, history.roster) = (Cached::Filled(game), Some(roster));
    }

    /// Every tick, without the states.
    pub(super) fn into_played(self) -> impl Iterator<Item = Played<S, W>> {
        self.played.into_iter()
    }

    /// Makes the state at `index` the live one, and removes the ticks since.
    pub(super) fn cut_at(&mut self, index: usize) -> impl Iterator<Item = Played<S, W>> {
        let live = self.keyframes[index]
            .take()
            .unwrap_or_else(|| self.copy_of(index));
        (self.live, self.roster) = (Cached::Filled(Box::new(live)), None);
        self.keyframes.truncate(index + 1);
        self.played.drain(index..)
    }
}

/// A correction under way. If it is dropped before it is finished, the old ticks are put back.
struct Rewrite<'a, S: Simulation, W: AnyWorld> {
    history: &'a mut History<S, W>,
    start: usize,
    replaced: Vec<Played<S, W>>,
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
