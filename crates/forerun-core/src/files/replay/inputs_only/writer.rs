//! Recording an input replay.

use std::fmt;
use std::io::Write;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::{Header, START, Tally, deflate};
use crate::files::replay::checkpoint::Checkpoints;
use crate::files::replay::error::ReplayError;
use crate::files::replay::input_log::{InputLog, encode_input};
use crate::files::replay::outbox::Outbox;
use crate::game::simulation::Simulation;
use crate::limits::MAX_INPUT_BYTES;
use crate::verify::field_sums::FieldSums;
use crate::verify::fingerprint::{BuildFingerprint, level_fingerprint};
use crate::verify::observe::Detail;

/// Inputs go out before they pass this size, so that no `record` has much to deflate.
const PART_BYTES: usize = 4096;

/// Records a game's inputs and checksums, and none of its state, to a file or any other [`Write`].
/// [`InputReplay`](crate::InputReplay) reads the result, and has an example.
///
/// Inputs are written with each checksum, so a killed process loses only those since the last one.
/// A panic that unwinds loses none: dropping the writer sends them.
pub struct InputReplayWriter<S, W: Write> {
    log: InputLog<W>,
    tally: Tally,
    game: PhantomData<fn(&S)>,
}

impl<S: Simulation<Input: Serialize + DeserializeOwned> + Serialize, W: Write>
    InputReplayWriter<S, W>
{
    /// Starts a recording from `game`, which the receiver must be able to build for itself.
    ///
    /// `version` is that of your game's rules. `level_name` is any text that tells the receiver how
    /// to build the start state, such as a level's name and a seed.
    ///
    /// # Errors
    /// If the game's fingerprint cannot be taken, the name is too long, or the destination cannot be
    /// written.
    pub fn new(
        destination: W,
        game: &S,
        version: u32,
        level_name: &str,
    ) -> Result<Self, ReplayError> {
        let header = Header {
            version,
            level_name: level_name.to_owned(),
            level: level_fingerprint(game)?,
            build: BuildFingerprint::of(game)?,
        };
        let mut start = encode(&header)?;
        Checkpoints::default().write(&mut start, Some(&FieldSums::of(game, Detail::Deep)?))?;
        let mut outbox = Outbox::new(destination, START, &start)?;
        outbox.send()?;
        Ok(Self {
            log: InputLog::new(outbox, deflate),
            tally: Tally::default(),
            game: PhantomData,
        })
    }

    /// Sets the ticks between checksums: 60 by default, 0 for one only at the end.
    #[must_use]
    pub fn checksum_every(mut self, ticks: u32) -> Self {
        self.log.checksum_ticks = ticks;
        self
    }

    /// Records that `game` is about to play `input`. Call it before each `advance`, so that an
    /// input that crashes the game is in the replay. A call that panics has not recorded it.
    ///
    /// # Errors
    /// If a checksum or a write fails, the input is still recorded and recording can go on. It stops
    /// for good if the input cannot be saved and read back, or passes a [limit](crate::limits::MAX_INPUT_BYTES).
    pub fn record(&mut self, game: &S, input: &S::Input) -> Result<(), ReplayError> {
        self.log.check_running()?;
        let admitted = self.admit(input);
        let (input, tally) = self.log.stop_on_error(admitted)?;
        let checkpoint = self.checkpoint_if_due(game, input.len());
        self.log.push(&input);
        self.tally = tally;
        checkpoint
    }

    /// Ends the recording with the checksum of `game`, which has played the last input.
    ///
    /// # Errors
    /// As for [`record`](Self::record). The replay then opens as one that was cut short.
    pub fn finish(mut self, game: &S) -> Result<W, ReplayError> {
        self.log.check_running()?;
        let last = FieldSums::of(game, Detail::Full)?;
        if self.log.has_pending() {
            self.log.close_part(Some(&last))?;
        }
        self.log.finish()
    }

    fn admit(&self, input: &S::Input) -> Result<(Vec<u8>, Tally), ReplayError> {
        let input = encode(input)?;
        let tally = self.tally.plus(input.len()).ok_or(ReplayError::Full)?;
        Ok((input, tally))
    }

    fn checkpoint_if_due(&mut self, game: &S, next_bytes: usize) -> Result<(), ReplayError> {
        let is_due = self.log.is_due(self.log.checksum_ticks);
        if !is_due && self.log.pending_bytes() + next_bytes <= PART_BYTES {
            return Ok(());
        }
        let taken = is_due
            .then(|| FieldSums::of(game, Detail::Full))
            .transpose();
        // Even if the checksum failed, or the part could outgrow what a reader takes.
        if self.log.has_pending() {
            self.log
                .close_part(taken.as_ref().ok().and_then(Option::as_ref))?;
        }
        self.log.send()?;
        Ok(taken.map(drop)?)
    }
}

fn encode<T: Serialize + DeserializeOwned>(value: &T) -> Result<Vec<u8>, ReplayError> {
    let bytes = encode_input(value)?;
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(ReplayError::InputTooLarge(bytes.len() as u64));
    }
    Ok(bytes)
}

impl<S, W: Write> fmt::Debug for InputReplayWriter<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("InputReplayWriter")
            .field("tick", &self.log.tick())
            .field("bytes", &self.log.total_bytes())
            .finish_non_exhaustive()
    }
}
