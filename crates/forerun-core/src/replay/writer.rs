//! Recording a replay.

use std::fmt;
use std::io::Write;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ReplayError;
use super::outbox::Outbox;
use super::parts::{END, INPUTS, KEYFRAME, START};
use crate::save::{kind, named};
use crate::{SaveError, Simulation, checksum, save, save_against};

pub(super) const DEFAULT_CHECKSUM_TICKS: u32 = 60;
const DEFAULT_KEYFRAME_TICKS: u32 = 1800;

/// Records a game to a file or any other [`Write`] as it is played. [`Replay`](crate::Replay) reads
/// the result, and has an example.
///
/// Inputs are written with each checksum, so a killed process loses only those since the last one.
/// A panic that unwinds loses none: dropping the writer sends them.
pub struct ReplayWriter<S, W: Write> {
    outbox: Outbox<W>,
    /// The first keyframe, which the others are saved against.
    start: Vec<u8>,
    /// The encoded inputs from `part_start` to `tick`.
    inputs: Vec<u8>,
    part_start: u64,
    tick: u64,
    checksum_ticks: u32,
    keyframe_ticks: u32,
    stopped: bool,
    game: PhantomData<fn(&S)>,
}

impl<S, W: Write> ReplayWriter<S, W>
where
    S: Simulation<Input: Serialize + DeserializeOwned> + Serialize + DeserializeOwned,
{
    /// Starts a recording from the present state of `game`, which is the replay's tick 0.
    ///
    /// # Errors
    /// If the game cannot be saved, or the destination written.
    pub fn new(destination: W, game: &S) -> Result<Self, ReplayError> {
        let start = save(game)?;
        let mut input_kind = Vec::new();
        named::encode_into(&mut input_kind, &kind::of::<S::Input>())?;
        let mut writer = Self {
            outbox: Outbox::new(destination, START, &input_kind)?,
            start: Vec::new(),
            inputs: Vec::new(),
            part_start: 0,
            tick: 0,
            checksum_ticks: DEFAULT_CHECKSUM_TICKS,
            keyframe_ticks: DEFAULT_KEYFRAME_TICKS,
            stopped: false,
            game: PhantomData,
        };
        writer.add_part(KEYFRAME, &[&start])?;
        writer.start = start;
        writer.outbox.send()?;
        Ok(writer)
    }

    /// Sets the ticks between checksums: 60 by default, 0 for one only at keyframes and the end.
    #[must_use]
    pub fn checksum_every(mut self, ticks: u32) -> Self {
        self.checksum_ticks = ticks;
        self
    }

    /// Sets the ticks between keyframes, the saves that a seek starts from: 1,800 by default, 0 for
    /// none but the start. Each holds only what differs from the start.
    #[must_use]
    pub fn keyframe_every(mut self, ticks: u32) -> Self {
        self.keyframe_ticks = ticks;
        self
    }

    /// Records that `game` is about to play `input`. Call it before each `advance`, so that an
    /// input that crashes the game is in the replay. A call that panics has not recorded it.
    ///
    /// # Errors
    /// If a checksum, a keyframe or a write fails, the input is still recorded and recording can go
    /// on. It stops for good if the input cannot be saved, or at
    /// [`MAX_SAVE_BYTES`](crate::limits::MAX_SAVE_BYTES).
    pub fn record(&mut self, game: &S, input: &S::Input) -> Result<(), ReplayError> {
        if self.stopped {
            return Err(ReplayError::Stopped);
        }
        let checkpoint = self.checkpoint_if_due(game);
        named::encode_into(&mut self.inputs, input).inspect_err(|_| self.stopped = true)?;
        self.tick += 1;
        checkpoint
    }

    /// Ends the recording with the checksum of `game`, which has played the last input.
    ///
    /// # Errors
    /// As for [`record`](Self::record). The replay then opens as one that was cut short.
    pub fn finish(mut self, game: &S) -> Result<W, ReplayError> {
        if self.stopped {
            return Err(ReplayError::Stopped);
        }
        self.add_inputs(Some(checksum(game)?))?;
        self.add_part(END, &[])?;
        self.outbox.finish()
    }

    fn checkpoint_if_due(&mut self, game: &S) -> Result<(), ReplayError> {
        let is_due = |ticks: u32| self.tick > 0 && self.tick.is_multiple_of(ticks.into());
        let keyframe_is_due = is_due(self.keyframe_ticks);
        if !(keyframe_is_due || is_due(self.checksum_ticks)) {
            return Ok(());
        }
        // They are already added if this call repeats one that panicked.
        if self.tick > self.part_start {
            self.add_inputs(Some(checksum(game)?))?;
        }
        self.outbox.send()?;
        if keyframe_is_due {
            self.add_part(KEYFRAME, &[&save_against(&self.start, game)?])?;
            self.outbox.send()?;
        }
        Ok(())
    }
}

impl<S, W: Write> ReplayWriter<S, W> {
    fn add_inputs(&mut self, checksum: Option<u64>) -> Result<(), SaveError> {
        let mut head = Vec::new();
        named::encode_into(&mut head, &checksum)?;
        self.add_part(INPUTS, &[&head, &self.inputs.clone()])?;
        self.inputs.clear();
        self.part_start = self.tick;
        Ok(())
    }

    fn add_part(&mut self, kind: &str, pieces: &[&[u8]]) -> Result<(), SaveError> {
        let added = self.outbox.add(kind, self.part_start, pieces);
        added.inspect_err(|_| self.stopped = true)
    }
}

impl<S, W: Write> Drop for ReplayWriter<S, W> {
    fn drop(&mut self) {
        // The outbox sends them as it is dropped.
        if self.tick > self.part_start {
            let _ = self.add_inputs(None);
        }
    }
}

impl<S, W: Write> fmt::Debug for ReplayWriter<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("ReplayWriter")
            .field("tick", &self.tick)
            .field("bytes", &self.outbox.total_bytes())
            .finish_non_exhaustive()
    }
}
