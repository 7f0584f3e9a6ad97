//! An editable list of inputs, and what it leads to.

mod edit;
mod keyframes;
mod plans;

use std::fmt;

use derive_where::derive_where;

use super::error::{PredictError, check_horizon};
use super::ongoing::Ongoing;
use super::prediction::Prediction;
use super::stop::Stop;
use super::tracking::Tracking;
use crate::game::any_world::AnyWorld;
use crate::game::baseline::Baseline;
use crate::game::no_world::NoWorld;
use crate::game::simulation::{Physical, Simulation};
use keyframes::Keyframes;

const DEFAULT_MAX_KEYFRAMES: usize = 128;
/// A seek records the path on its way, to spare a later prediction those ticks, but only up to
/// this many samples: the path may never be asked for.
const SAMPLES_IN_PASSING: u64 = 500_000;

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

/// A start state and an editable list of inputs. It gives the state at any tick and the prediction
/// of the whole run, as a replay from the start would. An edit costs nothing until something after
/// it is asked for, and is then simulated from the keyframe before it.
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
    /// The furthest tick that was simulated and that no edit has touched. Keyframes reach there.
    simulated_ticks: u32,
    /// The recording from the start, which may end sooner.
    path: Option<Ongoing<S, W>>,
    /// How many of the path's ticks no edit has touched.
    recorded_ticks: u32,
    /// The last state that was sought off the path's end, with its tick.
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
            simulated_ticks: 0,
            path: None,
            recorded_ticks: 0,
            cursor: None,
        })
    }

    /// The memory budget: keeps at most `count` copies of the simulation as keyframes (128 by
    /// default), besides the start and two working copies. Fewer make seeks and edits slower.
    #[must_use]
    pub fn max_keyframes(mut self, count: usize) -> Self {
        self.keyframes.set_limit(count);
        self.forget_after(self.simulated_ticks);
        self
    }

    /// Records only `bodies` in the prediction, as [`Fork::track`](crate::Fork::track) does.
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

    /// The state at tick 0, to edit or replace. Everything is then simulated again.
    pub fn start_mut(&mut self) -> &mut S {
        self.forget_all();
        &mut self.keyframes.start
    }

    /// How far the timeline is simulated. Seeking up to here is quick.
    pub fn simulated_ticks(&self) -> u32 {
        self.simulated_ticks
    }

    /// The state after the first `tick` inputs. Playing forwards costs a tick for each tick.
    ///
    /// A seek records the prediction as it goes, but only until bodies times ticks reach 500,000.
    /// Past that it needs no memory but the keyframes, and a later [`predict`](Self::predict)
    /// simulates those ticks again.
    ///
    /// # Errors
    /// If `tick` is past the end, or the game steps its world twice in a tick.
    pub fn seek(&mut self, tick: u32) -> Result<&S, TimelineError> {
        self.check_tick(tick)?;
        let (keyframe_tick, _) = self.keyframes.before(tick);
        if (keyframe_tick..=tick).contains(&self.recorded_ticks) {
            match self.record(tick, u32::MAX, SAMPLES_IN_PASSING) {
                Ok(_) | Err(PredictError::TooManySamples) => {}
                Err(error) => return Err(error.into()),
            }
        }
        if self.path_end().is_none_or(|(end_tick, _)| end_tick != tick) {
            return Ok(self.move_cursor(tick)?);
        }
        Ok(self.path_end().expect("it was just found").1)
    }

    /// The prediction of the whole timeline: trajectories, events and the end state. Its ticks
    /// begin at the count of the start state's world.
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict(&mut self) -> Result<&Prediction<S, W>, PredictError> {
        self.predict_within(u32::MAX)
    }

    /// The prediction, as far as it gets after simulating at most `budget` more ticks. Until it is
    /// complete it stops with [`Stop::OutOfBudget`].
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict_within(&mut self, budget: u32) -> Result<&Prediction<S, W>, PredictError> {
        let ticks = self.ticks();
        let path = self.record(ticks, budget, u64::MAX)?;
        // Not after a seek, as this visits every trajectory that there has been.
        path.pause(if path.ticks() == ticks {
            Stop::Horizon
        } else {
            Stop::OutOfBudget
        });
        Ok(path.prediction())
    }

    /// Takes the path towards `goal`, which is not before its last valid tick.
    fn record(
        &mut self,
        goal: u32,
        budget: u32,
        most_samples: u64,
    ) -> Result<&mut Ongoing<S, W>, PredictError> {
        // Both are put back only on success, so an error or a panic leaves nothing half done.
        let recorded_ticks = std::mem::take(&mut self.recorded_ticks);
        let mut path = match self.path.take() {
            Some(path) => path,
            None => Ongoing::start(self.start(), self.world, &self.tracking, self.ticks())?,
        };
        if path.ticks() > recorded_ticks {
            let (tick, keyframe) = self.keyframes.before(recorded_ticks);
            path = path.rewind(tick, keyframe);
        }
        let goal = goal.min(path.ticks().saturating_add(budget));
        while path.ticks() < goal && path.most_samples() < most_samples {
            path.play(&self.inputs[path.ticks() as usize])?;
            self.reach(path.ticks(), path.prediction().end());
        }
        self.recorded_ticks = path.ticks();
        Ok(self.path.insert(path))
    }

    /// Simulates up to `tick` from the nearest state before it, and records nothing.
    fn move_cursor(&mut self, tick: u32) -> Result<&S, PredictError> {
        let cursor = self.cursor.take();
        let keyframe = self.keyframes.before(tick);
        let (nearest_tick, nearest) = self
            .path_end()
            .filter(|(at, _)| (keyframe.0..=tick).contains(at))
            .unwrap_or(keyframe);
        let (from, mut state) = cursor
            .filter(|(at, _)| (nearest_tick..=tick).contains(at))
            .unwrap_or_else(|| (nearest_tick, nearest.clone()));
        for played in from..tick {
            let baseline = Baseline::of((self.world)(&state));
            state.advance(&self.inputs[played as usize]);
            baseline.change_to((self.world)(&state)).check_one_step()?;
            self.reach(played + 1, &state);
        }
        Ok(&self.cursor.insert((tick, state)).1)
    }

    /// The state at the end of the path with its tick, unless an edit has outdated it.
    fn path_end(&self) -> Option<(u32, &S)> {
        let path = self.path.as_ref()?;
        (path.ticks() == self.recorded_ticks).then(|| (path.ticks(), path.prediction().end()))
    }

    /// Takes note of a tick that was just simulated.
    fn reach(&mut self, tick: u32, state: &S) {
        self.keyframes.offer(tick, state);
        self.simulated_ticks = self.simulated_ticks.max(tick);
    }

    fn forget_after(&mut self, tick: u32) {
        self.simulated_ticks = self.simulated_ticks.min(tick);
        self.keyframes.forget_after(tick);
        // The keyframes may have moved closer together, and a working copy must pass the next.
        let kept = tick.min(self.keyframes.next_tick() - 1);
        self.recorded_ticks = self.recorded_ticks.min(kept);
        self.cursor.take_if(|(at, _)| *at > kept);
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
            .field("simulated_ticks", &self.simulated_ticks)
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
