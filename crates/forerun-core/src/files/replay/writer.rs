//! Recording a replay.

use std::fmt;
use std::io::Write;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::ReplayError;
use super::input_log::{InputLog, encode_input};
use super::outbox::Outbox;
use super::parts::{KEYFRAME, START};
use crate::files::save::{kind, named, save, save_against};
use crate::game::simulation::Simulation;
use crate::verify::field_sums::FieldSums;
use crate::verify::observe::Detail;

const DEFAULT_KEYFRAME_TICKS: u32 = 1800;

/// Records a game to a file or any other [`Write`] as it is played. [`Replay`](crate::Replay) reads
/// the result, and has an example.
///
/// Inputs are written with each checksum, so a killed process loses only those since the last one.
/// A panic that unwinds loses none: dropping the writer sends them.
pub struct ReplayWriter<S, W: Write> {
    log: InputLog<W>,
    /// The first keyframe, which the others are saved against.
    start: Vec<u8>,
    keyframe_ticks: u32,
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
        let mut log = InputLog::new(
            Outbox::new(destination, START, &input_kind)?,
            <[u8]>::to_vec,
        );
        log.add_part(KEYFRAME, &start)?;
        log.send()?;
        Ok(Self {
            log,
            start,
            keyframe_ticks: DEFAULT_KEYFRAME_TICKS,
            game: PhantomData,
        })
    }

    /// Sets the ticks between checksums: 60 by default, 0 for one only at keyframes and the end.
    #[must_use]
    pub fn checksum_every(mut self, ticks: u32) -> Self {
        self.log.checksum_ticks = ticks;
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
    /// on. It stops for good if the input cannot be saved and read back, or at
    /// [`MAX_SAVE_BYTES`](crate::limits::MAX_SAVE_BYTES).
    pub fn record(&mut self, game: &S, input: &S::Input) -> Result<(), ReplayError> {
        self.log.check_running()?;
        let checkpoint = self.checkpoint_if_due(game);
        let encoded = self.log.stop_on_error(encode_input(input))?;
        self.log.push(&encoded);
        checkpoint
    }

    /// Ends the recording with the checksum of `game`, which has played the last input.
    ///
    /// # Errors
    /// As for [`record`](Self::record). The replay then opens as one that was cut short.
    pub fn finish(mut self, game: &S) -> Result<W, ReplayError> {
        self.log.check_running()?;
        self.log
            .close_part(Some(&FieldSums::of(game, Detail::Full)?))?;
        self.log.finish()
    }

    fn checkpoint_if_due(&mut self, game: &S) -> Result<(), ReplayError> {
        let keyframe_is_due = self.log.is_due(self.keyframe_ticks);
        if !(keyframe_is_due || self.log.is_due(self.log.checksum_ticks)) {
            return Ok(());
        }
        // They are already added if this call repeats one that panicked.
        if self.log.has_pending() {
            self.log
                .close_part(Some(&FieldSums::of(game, Detail::Full)?))?;
        }
        self.log.send()?;
        if keyframe_is_due {
            self.log
                .add_part(KEYFRAME, &save_against(&self.start, game)?)?;
            self.log.send()?;
        }
        Ok(())
    }
}

impl<S, W: Write> fmt::Debug for ReplayWriter<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("ReplayWriter")
            .field("tick", &self.log.tick())
            .field("bytes", &self.log.total_bytes())
            .finish_non_exhaustive()
    }
}
