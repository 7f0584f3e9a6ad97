//! A winning list of inputs, as changes that can be moved in time.

use std::cmp::Ordering;

use forerun_core::Simulation;
use forerun_core::internal::check_horizon;

use crate::trials::error::SearchError;

pub(super) type HasWon<'a, S> = Box<dyn Fn(&S) -> bool + Send + Sync + 'a>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) tick: u32,
    /// The index of the input from then on. `None` is the default input.
    input: Option<usize>,
    /// Whether that input is a tap, which the next change ends.
    is_tap: bool,
}

pub(super) struct Recording<'a, S: Simulation> {
    pub(super) start: S,
    inputs: Vec<S::Input>,
    pub(super) has_won: HasWon<'a, S>,
    /// How many ticks it takes to win.
    pub(super) ticks: u32,
    /// If it wins on a tap, the last of these comes after the win, and ends that tap.
    pub(super) changes: Vec<Change>,
}

impl<'a, S: Simulation<Input: Default + PartialEq>> Recording<'a, S> {
    pub(super) fn new(
        start: S,
        inputs: Vec<S::Input>,
        has_won: HasWon<'a, S>,
    ) -> Result<Self, SearchError> {
        check_horizon(inputs.len() as u64)?;
        let mut game = start.clone();
        let winning_tick = inputs.iter().position(|input| {
            game.advance(input);
            has_won(&game)
        });
        let ticks = winning_tick.ok_or(SearchError::NotAWin)? + 1;
        Ok(Self {
            changes: changes_of(&inputs, ticks),
            ticks: ticks as u32,
            start,
            inputs,
            has_won,
        })
    }

    /// How many changes come before the win, and so have a window.
    pub(super) fn window_count(&self) -> usize {
        self.changes
            .partition_point(|change| change.tick < self.ticks)
    }

    /// The tick of each change, on time.
    pub(super) fn on_time(&self) -> Vec<u32> {
        self.changes.iter().map(|change| change.tick).collect()
    }

    /// The tick of each change, once `change` has moved `to` a tick and pushed what it met.
    pub(super) fn moved(&self, change: usize, to: u32) -> Vec<u32> {
        let pushed = |(other, &Change { tick, .. }): (usize, &Change)| {
            let gap = other.abs_diff(change) as u32;
            match other.cmp(&change) {
                Ordering::Less => tick.min(to - gap),
                Ordering::Equal => to,
                Ordering::Greater if gap == 1 && self.changes[change].is_tap => to + 1,
                Ordering::Greater => tick.max(to + gap),
            }
        };
        self.changes.iter().enumerate().map(pushed).collect()
    }

    /// Plays `tick` with each change at its arrival, and tells whether the game is won.
    pub(super) fn play(&self, game: &mut S, tick: u32, arrivals: &[u32]) -> bool {
        let arrived = arrivals.partition_point(|&arrival| arrival <= tick);
        match self.input_after(arrived) {
            Some(input) => game.advance(input),
            None => game.advance(&S::Input::default()),
        }
        (self.has_won)(game)
    }

    /// The input that is sent on `tick`, also after the win.
    pub(super) fn sent(&self, tick: u32) -> S::Input
    where
        S::Input: Clone,
    {
        let input = match self.changes.last() {
            Some(last) if last.tick == self.ticks && tick >= self.ticks => {
                self.input_after(self.changes.len())
            }
            _ => Some(&self.inputs[tick.min(self.ticks - 1) as usize]),
        };
        input.cloned().unwrap_or_default()
    }

    /// `None` is the default input.
    fn input_after(&self, changes: usize) -> Option<&S::Input> {
        let index = self.changes[..changes].last()?.input?;
        Some(&self.inputs[index])
    }
}

/// The changes in the first `ticks` of `inputs`, and the end of a tap on the last of those ticks.
fn changes_of<Input: Default + PartialEq>(inputs: &[Input], ticks: usize) -> Vec<Change> {
    let idle = Input::default();
    let input_at = |index: Option<usize>| index.map_or(&idle, |index| &inputs[index]);
    let mut changes = Vec::new();
    for (tick, input) in inputs[..ticks].iter().enumerate() {
        let before = tick.checked_sub(1);
        if input == input_at(before) {
            continue;
        }
        // A list that ends here shows the input for one tick only, so it is taken to go back.
        let after = if tick + 1 < inputs.len() {
            Some(tick + 1)
        } else {
            before
        };
        let is_tap = *input != idle && [input_at(before), &idle].contains(&input_at(after));
        changes.push(Change {
            tick: tick as u32,
            input: Some(tick),
            is_tap,
        });
        if is_tap && tick + 1 == ticks {
            changes.push(Change {
                tick: ticks as u32,
                input: after,
                is_tap: false,
            });
        }
    }
    changes
}
