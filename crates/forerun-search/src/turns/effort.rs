//! What an opponent may spend on one aim, and what it has spent.

use std::ops::Add;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    pub(super) turns: u64,
    pub(super) ticks: u64,
}

impl Effort {
    pub(super) fn of_turn(ticks: u32) -> Self {
        Self {
            turns: 1,
            ticks: ticks.into(),
        }
    }

    /// By whichever count is nearer to its limit.
    pub(super) fn share_of(self, limit: Self) -> f64 {
        (self.turns as f64 / limit.turns as f64).max(self.ticks as f64 / limit.ticks as f64)
    }
}

impl Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            turns: self.turns + other.turns,
            ticks: self.ticks + other.ticks,
        }
    }
}

/// How far a trial goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// Until its score is likely.
    Glance,
    /// Until its score is certain, or with players to the end of the next turn.
    Whole,
}

pub(super) struct Ledger {
    pub(super) limit: Effort,
    /// At each depth, with the number of trials.
    spent: [(Effort, u64); 2],
}

impl Ledger {
    pub(super) fn new(limit: Effort) -> Self {
        let spent = Default::default();
        Self { limit, spent }
    }

    pub(super) fn record(&mut self, depth: Depth, effort: Effort) {
        let (total, trials) = &mut self.spent[depth as usize];
        (*total, *trials) = (*total + effort, *trials + 1);
    }

    pub(super) fn spent(&self) -> Effort {
        self.spent[0].0 + self.spent[1].0
    }

    /// How many more trials fit before `share` of the limit is spent, if they cost what those of
    /// their depth have so far.
    pub(super) fn affordable(&self, depth: Depth, share: f64) -> usize {
        let each = match self.spent[depth as usize] {
            (_, 0) => Effort::of_turn(1).share_of(self.limit),
            (total, trials) => total.share_of(self.limit) / trials as f64,
        };
        // With a little more, so that rounding loses no trial.
        ((share - self.spent().share_of(self.limit)) / each + 1e-6) as usize
    }
}
