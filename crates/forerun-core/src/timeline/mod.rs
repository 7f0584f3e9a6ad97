//! An editable list of inputs, and what it leads to.

mod edit;
mod keyframes;
mod plans;

use std::fmt;

use derive_where::derive_where;
use keyframes::Keyframes;

use crate::prediction::{Ongoing, Tracking, check_horizon};
use crate::{AnyWorld, NoWorld, Physical, PredictError, Prediction, Simulation, Stop};

const DEFAULT_MAX_KEYFRAMES: usize = 128;

/// Why a [`Timeline`] refused. Its inputs are unchanged.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TimelineError {
    /// A tick, or the end of a range, is past the end of the timeline.
    #[error("tick {tick} is past the end of a timeline of {ticks} ticks")]
    PastEnd {
        /// The tick that was asked for.
        tick: u32,
        /// The length of the timeline.
        ticks: u32,
    },
    /// A range ends before it starts.
    #[error("the range {start}..{end} runs backwards")]
    Backwards {
        /// Its start.
        start: u32,
        /// Its end.
        end: u32,
    },
    /// The timeline is too long, or its prediction too large.
    #[error(transparent)]
    Predict(#[from] PredictError),
}

/// A start state and an editable list of inputs. It gives the state at any tick and the whole
/// path, as a replay from the start would. An edit costs nothing until something after it is asked
/// for, and is then simulated from the keyframe before it.
///
/// Tick 0 is the start, and the input at tick `n` leads to the state at `n + 1`. Inputs that are
/// `==` must have the same effect.
///
/// ```
/// # use forerun_core as forerun;
/// # use forerun::{Timeline, prelude::*};
/// # #[derive(Clone)]
/// # struct Lift { height: i32 }
/// # impl Simulation for Lift {
/// #     type Input = i32;
/// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
/// # }
/// let mut timeline = Timeline::without_world(Lift { height: 0 }, vec![1; 600])?;
/// assert_eq!(timeline.seek(600)?.height, 600);
///
/// timeline.edit(590..600, |speed| *speed = -1)?;
/// assert_eq!(timeline.seek(600)?.height, 580); // simulates 16 ticks
/// # Ok::<(), forerun::TimelineError>(())
/// ```
#[derive_where(Clone; S::Input)]
pub struct Timeline<S: Simulation, W: AnyWorld = <S as Physical>::World> {
    inputs: Vec<S::Input>,
    keyframes: Keyframes<S>,
    world: fn(&S) -> &W,
    tracking: Tracking,
    /// From the start to the furthest tick simulated. Keyframes are left as it grows.
    path: Option<Ongoing<S, W>>,
    /// How many of the path's ticks no edit has touched.
    valid_ticks: u32,
    /// The last state that was sought behind the path's end, with its tick.
    cursor: Option<(u32, S)>,
}

impl<S: Physical> Timeline<S> {
    /// A timeline that plays one of `inputs` a tick from `start`.
    ///
    /// # Errors
    /// If there are more inputs than [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn new(start: S, inputs: Vec<S::Input>) -> Result<Self, TimelineError> {
        Self::on(S::world, start, inputs)
    }
}

impl<S: Simulation> Timeline<S, NoWorld> {
    /// [`new`](Timeline::new) for a simulation that is not [`Physical`]. Its predictions have no
    /// trajectories or events.
    ///
    /// # Errors
    /// If there are more inputs than [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn without_world(start: S, inputs: Vec<S::Input>) -> Result<Self, TimelineError> {
        Self::on(|_| &NoWorld, start, inputs)
    }
}

impl<S: Simulation, W: AnyWorld> Timeline<S, W> {
    fn on(world: fn(&S) -> &W, start: S, inputs: Vec<S::Input>) -> Result<Self, TimelineError> {
        check_length(inputs.len())?;
        Ok(Self {
            inputs,
            keyframes: Keyframes::new(start, DEFAULT_MAX_KEYFRAMES),
            world,
            tracking: Tracking::default(),
            path: None,
            valid_ticks: 0,
            cursor: None,
        })
    }

    /// The memory budget: keeps at most `count` copies of the simulation as keyframes (128 by
    /// default), besides the start and two working copies. Fewer make seeks and edits slower.
    #[must_use]
    pub fn max_keyframes(mut self, count: usize) -> Self {
        self.keyframes.set_limit(count);
        self
    }

    /// Records only `bodies` in the path, as [`Fork::track`](crate::Fork::track) does.
    #[must_use]
    pub fn track(mut self, bodies: impl IntoIterator<Item = W::Body>) -> Self {
        self.tracking.choose(bodies.into_iter().map(W::id));
        self.forget_all();
        self
    }

    /// The length of the timeline.
    pub fn ticks(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// One input a tick.
    pub fn inputs(&self) -> &[S::Input] {
        &self.inputs
    }

    /// The state at tick 0.
    pub fn start(&self) -> &S {
        &self.keyframes.start
    }

    /// The state at tick 0, to edit or replace. Everything is then simulated anew.
    pub fn start_mut(&mut self) -> &mut S {
        self.forget_all();
        &mut self.keyframes.start
    }

    /// How far the timeline is simulated. Seeking up to here is quick.
    pub fn simulated_ticks(&self) -> u32 {
        self.valid_ticks
    }

    /// The state after the first `tick` inputs. Playing forwards costs a tick for each tick.
    ///
    /// # Errors
    /// If `tick` is past the end, or as for [`predict`](Self::predict).
    pub fn seek(&mut self, tick: u32) -> Result<&S, TimelineError> {
        self.check_tick(tick)?;
        if tick >= self.valid_ticks {
            return Ok(self.simulate(tick, u32::MAX)?.end());
        }
        let (keyframe_tick, keyframe) = self.keyframes.before(tick);
        let (from, mut state) = (self.cursor.take())
            .filter(|(at, _)| (keyframe_tick..=tick).contains(at))
            .unwrap_or_else(|| (keyframe_tick, keyframe.clone()));
        for input in &self.inputs[from as usize..tick as usize] {
            state.advance(input);
        }
        Ok(&self.cursor.insert((tick, state)).1)
    }

    /// The whole path: trajectories, events and the end state. Its ticks begin at the count of the
    /// start state's world.
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict(&mut self) -> Result<&Prediction<S, W>, PredictError> {
        self.predict_within(u32::MAX)
    }

    /// The path as far as it is known after simulating at most `budget` more ticks. Until it is
    /// whole it stops with [`Stop::OutOfBudget`].
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict_within(&mut self, budget: u32) -> Result<&Prediction<S, W>, PredictError> {
        self.simulate(self.ticks(), budget)
    }

    /// Takes the path towards `goal`, which is not before its last valid tick.
    fn simulate(&mut self, goal: u32, budget: u32) -> Result<&Prediction<S, W>, PredictError> {
        // Both are put back only on success, so an error or a panic leaves nothing half done.
        let valid_ticks = std::mem::take(&mut self.valid_ticks);
        let mut path = match self.path.take() {
            Some(path) => path,
            None => {
                self.forget_all();
                Ongoing::start(self.start(), self.world, &self.tracking, self.ticks())?
            }
        };
        if path.ticks() > valid_ticks {
            let (tick, keyframe) = self.keyframes.before(valid_ticks);
            path = path.rewind(tick, keyframe);
        }
        for tick in path.ticks()..goal.min(path.ticks().saturating_add(budget)) {
            path.play(&self.inputs[tick as usize])?;
            self.keyframes.offer(tick + 1, path.prediction().end());
        }
        let is_whole = path.ticks() == self.ticks();
        path.pause(if is_whole {
            Stop::Horizon
        } else {
            Stop::OutOfBudget
        });
        self.valid_ticks = path.ticks();
        Ok(self.path.insert(path).prediction())
    }

    fn forget_after(&mut self, tick: u32) {
        self.valid_ticks = self.valid_ticks.min(tick);
        self.keyframes.forget_after(tick);
        self.cursor.take_if(|(at, _)| *at > tick);
    }

    fn forget_all(&mut self) {
        self.forget_after(0);
        self.path = None;
        self.cursor = None;
    }

    fn check_tick(&self, tick: u32) -> Result<(), TimelineError> {
        let ticks = self.ticks();
        if tick > ticks {
            return Err(TimelineError::PastEnd { tick, ticks });
        }
        Ok(())
    }
}

impl<S: Simulation, W: AnyWorld> fmt::Debug for Timeline<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Timeline")
            .field("ticks", &self.ticks())
            .field("simulated_ticks", &self.valid_ticks)
            .field("keyframes", &self.keyframes.count())
            .finish_non_exhaustive()
    }
}

fn check_length(ticks: usize) -> Result<u32, PredictError> {
    check_horizon(ticks as u64)
}

/// How many inputs two lists begin with alike.
fn shared_prefix<Input: PartialEq>(left: &[Input], right: &[Input]) -> usize {
    let pairs = left.iter().zip(right);
    pairs.take_while(|(left, right)| left == right).count()
}
