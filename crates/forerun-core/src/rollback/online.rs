//! Online play through [GGRS](ggrs), which sends the inputs and guesses those that are late.
//!
//! Make a session with [`builder`], and on each tick call [`Rollback::play_ggrs`]. The manual's
//! `docs/rollback.md` has a whole game.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use ggrs;
use ggrs::{
    DesyncDetection, Frame, GameStateCell, GgrsError, GgrsRequest, InputStatus, P2PSession,
    SessionBuilder,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Rollback;
use super::changes::Changes;
use super::error::RollbackError;
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;
use crate::game::timed_event::TimedEvent;
use crate::verify::checksum::quick_checksum;
use crate::verify::observe::ChecksumError;

/// A GGRS session in which each player sends a `Pad` on every tick.
pub type Session<Pad, Address = SocketAddr> = P2PSession<Config<Pad, Address>>;

/// The types of a [`Session`]. A late input is guessed to repeat the one before.
///
/// A `Pad` must be `Eq`, so send whole numbers. GGRS would take a guess of `0.0` as right for `-0.0`,
/// and the peers would desync.
#[derive(Debug)]
pub struct Config<Pad, Address = SocketAddr>(PhantomData<(Pad, Address)>);

impl<Pad, Address> ggrs::Config for Config<Pad, Address>
where
    Pad: Copy + Eq + Default + Serialize + DeserializeOwned + Send + Sync + 'static,
    Address: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    type Input = Pad;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The `Rollback` keeps the states.
    type State = ();
    type Address = Address;
}

/// GGRS's builder, with its detection of desyncs turned on for every tick.
pub fn builder<C: ggrs::Config>() -> SessionBuilder<C> {
    SessionBuilder::new().with_desync_detection_mode(DesyncDetection::On { interval: 1 })
}

/// Why an online game cannot go on. Unless a variant says that nothing has changed, end the session.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OnlineError {
    /// GGRS may go back further than the rollback can. Nothing has changed.
    #[error("GGRS may go back {window} ticks, but the history has {history}: keep a longer one")]
    ShortHistory {
        /// The rollback's history, in ticks.
        history: u32,
        /// GGRS's prediction window.
        window: usize,
    },
    /// GGRS is set to detect desyncs, and to save too few ticks for that to work.
    #[error("GGRS would miss desyncs: turn sparse saving off, and give it a prediction window")]
    TooFewSaves,
    /// GGRS refused, as when a local player's input was not added. Nothing has changed.
    #[error(transparent)]
    Ggrs(#[from] GgrsError),
    /// GGRS panicked. Its 0.13 can, when one of three or more players drops out after sending more
    /// inputs to one peer than to another.
    #[error("GGRS has failed, as it can when one of three or more players drops out")]
    GgrsPanicked,
    /// Another call has played or undone a tick, or an earlier one has failed or panicked halfway.
    #[error("the rollback is at tick {tick}, but its session is at {expected}")]
    OutOfStep {
        /// The rollback's tick.
        tick: u64,
        /// The one that it should be at.
        expected: u64,
    },
    /// The rollback refused what GGRS asked.
    #[error(transparent)]
    Rollback(#[from] RollbackError),
    /// The game has no checksum.
    #[error(transparent)]
    Checksum(#[from] ChecksumError),
}

/// What a rollback remembers of its session.
#[derive(Default)]
pub(super) struct Bookkeeping {
    /// The tick of the session's frame 0.
    first_tick: u64,
    /// The cells that GGRS will read a checksum from, by tick. It reads only those of final ticks, so
    /// each is filled then, and not each time that its tick is played. A panic cannot spoil one.
    awaited_checksums: AssertUnwindSafe<BTreeMap<u64, GameStateCell<()>>>,
}

impl<S, W: AnyWorld> Rollback<S, W>
where
    S: Simulation<Input: Clone + PartialEq + Serialize> + Serialize,
{
    /// Advances `session` by a frame and does what it asks: corrects the guesses that were wrong,
    /// plays a tick, and confirms the ticks that are final. Add the local players' inputs first.
    /// While the peers connect, or one is too far behind, no tick is played.
    ///
    /// `input_of` makes the game's input from each player's, which is `None` once they have left.
    /// The session's frames and the rollback's ticks may start from different numbers.
    ///
    /// # Errors
    /// See [`OnlineError`]. A desync is not among them: it comes in the session's `events()`.
    pub fn play_ggrs<C: ggrs::Config<Input: Eq, State = ()>>(
        &mut self,
        session: &mut P2PSession<C>,
        input_of: impl Fn(&[Option<C::Input>]) -> S::Input,
    ) -> Result<Changes<W>, OnlineError> {
        self.play_ggrs_and_record(session, input_of, |_, _| {})
    }

    /// As [`play_ggrs`](Self::play_ggrs), and gives `record` each tick as it becomes final: the game
    /// before that tick, and its input. That is what a replay's writer takes.
    ///
    /// # Errors
    /// As for `play_ggrs`.
    pub fn play_ggrs_and_record<C: ggrs::Config<Input: Eq, State = ()>>(
        &mut self,
        session: &mut P2PSession<C>,
        input_of: impl Fn(&[Option<C::Input>]) -> S::Input,
        mut record: impl FnMut(&S, &S::Input),
    ) -> Result<Changes<W>, OnlineError> {
        let (history, window) = (self.most_ticks, session.max_prediction());
        if (history as usize) < window {
            return Err(OnlineError::ShortHistory { history, window });
        }
        if session.current_frame() == 0 {
            self.ggrs = Bookkeeping {
                first_tick: self.tick(),
                ..Bookkeeping::default()
            };
        }
        let (tick, expected) = (self.tick(), self.ggrs.tick_of(session.current_frame()));
        if tick != expected {
            return Err(OnlineError::OutOfStep { tick, expected });
        }
        let mut inputs = self.ggrs.take_requests(session, input_of)?;
        let next_input = inputs.remove(&tick);
        let first_open = self.ggrs.tick_of(session.confirmed_frame() + 1).min(tick);
        // GGRS may play final ticks again, whose inputs it cannot have changed.
        let mut inputs = inputs.split_off(&self.oldest_tick());

        // The correction then starts from a later state.
        let first_wrong = inputs.keys().next().copied().unwrap_or(tick);
        let mut settled = self.finish_ticks(first_open.min(first_wrong), &mut record)?;
        let mut changes = Changes::default();
        if !inputs.is_empty() {
            changes = self.correct_from(first_wrong, |tick, input| {
                if let Some(correction) = inputs.remove(&tick) {
                    *input = correction;
                }
            })?;
        }
        settled.extend(self.finish_ticks(first_open, &mut record)?);
        changes.settled = settled;
        if let Some(input) = next_input {
            add_tick(&mut changes, self.advance(&input));
        }
        Ok(changes)
    }

    /// Records, checksums and confirms each tick before `end`, and returns their events.
    fn finish_ticks(
        &mut self,
        end: u64,
        record: &mut impl FnMut(&S, &S::Input),
    ) -> Result<Vec<TimedEvent<W::Event>>, OnlineError> {
        let mut settled = Vec::new();
        for tick in self.oldest_tick()..end {
            if let Some((game, input)) = self.past(tick) {
                record(game, input);
                if let Some(cell) = self.ggrs.awaited_checksums.get(&tick) {
                    let frame = (tick - self.ggrs.first_tick) as Frame;
                    cell.save(frame, None, Some(quick_checksum(game)?.into()));
                }
            }
            settled.extend(self.confirm(tick + 1)?.settled);
        }
        self.ggrs.awaited_checksums.retain(|&tick, _| tick >= end);
        Ok(settled)
    }
}

impl Bookkeeping {
    fn tick_of(&self, frame: Frame) -> u64 {
        self.first_tick.saturating_add_signed(frame.into())
    }

    /// Advances the session, and returns the inputs that it wants played, by tick.
    fn take_requests<C: ggrs::Config<State = ()>, Input>(
        &mut self,
        session: &mut P2PSession<C>,
        input_of: impl Fn(&[Option<C::Input>]) -> Input,
    ) -> Result<BTreeMap<u64, Input>, OnlineError> {
        let present_frame = session.current_frame();
        let outcome = catch_unwind(AssertUnwindSafe(|| session.advance_frame()));
        let requests = match outcome.map_err(|_| OnlineError::GgrsPanicked)? {
            Err(GgrsError::NotSynchronized) => return Ok(BTreeMap::new()),
            requests => requests?,
        };
        let interval = match session.desync_detection() {
            DesyncDetection::On { interval } => Some(interval),
            DesyncDetection::Off => None,
        };
        let (mut inputs, mut next_frame, mut is_present_saved) =
            (BTreeMap::new(), present_frame, false);
        for request in requests {
            match request {
                GgrsRequest::LoadGameState { frame, .. } => next_frame = frame,
                GgrsRequest::AdvanceFrame { inputs: pads } => {
                    let pads = pads
                        .iter()
                        .map(|&(pad, status)| (status != InputStatus::Disconnected).then_some(pad));
                    inputs.insert(self.tick_of(next_frame), input_of(&Vec::from_iter(pads)));
                    next_frame += 1;
                }
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, None, None);
                    is_present_saved |= frame == present_frame;
                    if interval.is_some_and(|ticks| frame.unsigned_abs().is_multiple_of(ticks)) {
                        let tick = self.tick_of(frame);
                        self.awaited_checksums.insert(tick, cell);
                    }
                }
            }
        }
        if interval.is_some() && !is_present_saved {
            return Err(OnlineError::TooFewSaves);
        }
        Ok(inputs)
    }
}

/// Adds the changes of an `advance` to those of the correction before it.
fn add_tick<W: AnyWorld>(changes: &mut Changes<W>, tick: Changes<W>) {
    changes.events.extend(tick.events);
    changes.withdrawn.extend(tick.withdrawn);
    changes.nudged.extend(tick.nudged);
    changes.settled.extend(tick.settled);
    let bodies = &mut changes.bodies;
    for body in tick.bodies.vanished {
        changes.moved.retain(|jump| jump.body != body);
        match bodies.appeared.iter().position(|&new| new == body) {
            Some(index) => _ = bodies.appeared.remove(index),
            None => bodies.vanished.push(body),
        }
    }
    bodies.appeared.extend(tick.bodies.appeared);
    bodies.vanished.sort_by_key(|&body| W::id(body));
    bodies.appeared.sort_by_key(|&body| W::id(body));
}
