//! Inputs on their way to the game.

use std::collections::VecDeque;

use forerun_core::Rng;
use serde::{Deserialize, Serialize};

use crate::error::SettingError;
use crate::lag::Lag;
use crate::time::TickLength;

/// An input that can go through a [`DelayLine`].
///
/// Jitter leaves some ticks with no input and others with several. The provided methods suit a
/// struct of held buttons, for which `impl Delayable for Buttons {}` is all that it takes.
pub trait Delayable: Clone + Default + PartialEq {
    /// What the game sees after this input while nothing new arrives. Clear whatever must happen
    /// only once, such as a "just pressed" flag or mouse motion.
    #[must_use]
    fn held(&self) -> Self {
        self.clone()
    }

    /// Merges in the next input, which has arrived on the same tick. Returns false, and changes
    /// nothing, if that would hide a press or a release: `later` then waits a tick.
    ///
    /// An input that changes on every tick, such as a stick, needs this to catch up after a stall.
    fn absorb(&mut self, later: &Self) -> bool {
        // Two equal inputs can still be two presses, or twice the motion.
        *later == self.held()
    }
}

impl Delayable for bool {}

/// An axis: its newest position wins.
impl Delayable for f32 {
    fn absorb(&mut self, later: &Self) -> bool {
        *self = *later;
        true
    }
}

/// A stick: its newest position wins.
impl Delayable for [f32; 2] {
    fn absorb(&mut self, later: &Self) -> bool {
        *self = *later;
        true
    }
}

/// A first-in, first-out queue that delays inputs by whole ticks and loses none.
///
/// When the input changes and the line is empty, the change is delayed by a time drawn from the
/// [`Lag`], called a stall. Changes that follow within one mean delay share that stall, and they
/// always stay in order. No input waits over ten seconds, which bounds the queue.
///
/// ```
/// use forerun_feel::{DelayLine, Lag};
///
/// let mut line = DelayLine::new(Lag::constant(50.0), 1.0 / 60.0, 0)?;
/// let arrived = [true, false, false, false, false].map(|down| line.step(down));
/// assert_eq!(arrived, [false, false, false, true, false]);
/// # Ok::<(), forerun_feel::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DelayLine<T> {
    lag: Lag,
    tick_length: TickLength,
    rng: Rng,
    now: u64,
    stall_ticks: u32,
    next_draw: u64,
    /// Each with the tick on which it is due.
    in_flight: VecDeque<(u64, T)>,
    last_sent: T,
    last_arrived: T,
}

impl<T: Delayable> DelayLine<T> {
    /// An empty line, which gives the default input until the first one arrives.
    ///
    /// # Errors
    /// If a field of `lag` is out of range, or `tick_seconds` is not from 0.0001 to 1.
    pub fn new(lag: Lag, tick_seconds: f32, seed: u64) -> Result<Self, SettingError> {
        lag.check()?;
        Ok(Self {
            lag,
            tick_length: TickLength::new(tick_seconds)?,
            rng: Rng::new(seed),
            now: 0,
            stall_ticks: 0,
            next_draw: 0,
            in_flight: VecDeque::new(),
            last_sent: T::default(),
            last_arrived: T::default(),
        })
    }

    /// Sends this tick's input and returns the one that the game should act on.
    pub fn step(&mut self, input: T) -> T {
        if input != self.last_sent.held() {
            let due = self.now + u64::from(self.next_delay());
            self.in_flight.push_back((due, input.clone()));
        }
        self.last_sent = input;
        self.last_arrived = self.receive().unwrap_or_else(|| self.last_arrived.held());
        self.now += 1;
        self.last_arrived.clone()
    }

    fn next_delay(&mut self) -> u32 {
        // With a draw for each input, a moving stick would always be waiting behind the longest of
        // dozens. With one for each stall, the long ones would cover most of its inputs.
        if self.in_flight.is_empty() || self.now >= self.next_draw {
            self.stall_ticks = self.tick_length.count(self.lag.draw_ms(&mut self.rng));
            self.next_draw = self.now + u64::from(self.tick_length.count(self.lag.delay_ms));
        }
        let buffer_ticks = self.tick_length.count(self.lag.buffer_ms);
        self.stall_ticks.max(buffer_ticks)
    }

    fn receive(&mut self) -> Option<T> {
        let now = self.now;
        let (_, mut arrived) = self.in_flight.pop_front_if(|(due, _)| *due <= now)?;
        let mut is_absorbed = |(due, later): &mut (u64, T)| *due <= now && arrived.absorb(later);
        while self.in_flight.pop_front_if(&mut is_absorbed).is_some() {}
        Some(arrived)
    }

    /// The changes of input that have not arrived yet, oldest first.
    pub fn in_flight(&self) -> impl ExactSizeIterator<Item = &T> {
        self.in_flight.iter().map(|(_, input)| input)
    }

    /// The settings.
    #[must_use]
    pub fn lag(&self) -> Lag {
        self.lag
    }

    /// Changes the lag of the inputs that are sent from now on.
    ///
    /// # Errors
    /// If a field of `lag` is out of range.
    pub fn set_lag(&mut self, lag: Lag) -> Result<(), SettingError> {
        lag.check()?;
        if lag != self.lag {
            self.lag = lag;
            self.next_draw = self.now;
        }
        Ok(())
    }

    /// Draws later stalls from another seed. In a fork, this hides the coming jitter from a preview.
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}
