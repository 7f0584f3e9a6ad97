//! Rollback on Jolt, which saves on each tick only the bodies that have been awake.

use std::collections::VecDeque;

use oxijolt::error::Result;
use oxijolt::{BodyId, BodySelection};

use super::{JoltGame, Saved};

/// A game with its last few ticks, whose inputs can still be corrected.
pub struct History {
    game: JoltGame,
    /// Every body at the start, for those that wake after the tick which a correction goes back to.
    start: Saved,
    /// The bodies that have been awake since the start, in the order of waking.
    woken: Vec<BodyId>,
    /// Oldest first.
    ticks: VecDeque<Played>,
}

#[derive(Clone)]
struct Played {
    before: Saved,
    woken_before: usize,
    stick: [f32; 2],
}

impl History {
    /// Keeps `length` ticks. A correction must be of one that has been played.
    pub fn new(game: JoltGame, length: usize) -> Result<Self> {
        let start = game.save(BodySelection::Movable)?;
        let blank = Played {
            before: start.clone(),
            woken_before: 0,
            stick: [0.0; 2],
        };
        let mut history = Self {
            game,
            start,
            woken: Vec::new(),
            ticks: vec![blank; length].into(),
        };
        history.note_woken();
        Ok(history)
    }

    pub fn advance(&mut self, stick: [f32; 2]) -> Result<()> {
        self.ticks.rotate_left(1);
        let newest = self.ticks.len() - 1;
        self.ticks[newest].stick = stick;
        self.play(newest)
    }

    /// Replaces the input of `late_ticks` ago, and plays from there back to the present.
    pub fn correct(&mut self, late_ticks: usize, stick: [f32; 2]) -> Result<()> {
        let first = self.ticks.len() - late_ticks;
        let played = &mut self.ticks[first];
        played.stick = stick;
        if played.woken_before < self.woken.len() {
            self.game.restore(&self.start)?;
            self.woken.truncate(played.woken_before);
        }
        self.game.restore(&played.before)?;
        (first..self.ticks.len()).try_for_each(|index| self.play(index))
    }

    /// How many bodies the next tick's save holds.
    pub fn bodies_saved(&self) -> usize {
        self.woken.len()
    }

    pub fn into_game(self) -> JoltGame {
        self.game
    }

    fn play(&mut self, index: usize) -> Result<()> {
        let played = &mut self.ticks[index];
        played.woken_before = self.woken.len();
        self.game
            .save_into(BodySelection::Only(&self.woken), &mut played.before)?;
        self.game.advance(played.stick)?;
        self.note_woken();
        Ok(())
    }

    fn note_woken(&mut self) {
        for awake in self.game.awake_bodies() {
            if !self.woken.contains(&awake.id) {
                self.woken.push(awake.id);
            }
        }
    }
}
