//! What both replay writers keep: the inputs since the last part, and whether recording has
//! stopped.

use std::io::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoint::Checkpoints;
use super::error::ReplayError;
use super::outbox::Outbox;
use super::parts::{END, INPUTS};
use crate::files::save::error::SaveError;
use crate::files::save::named::{self, reader::Matching};
use crate::verify::field_sums::FieldSums;

const DEFAULT_CHECKSUM_TICKS: u32 = 60;

/// Turns encoded inputs into what a part holds of them.
type Pack = fn(&[u8]) -> Vec<u8>;

/// An input as bytes. One that cannot be read back would make the whole replay unreadable.
pub(super) fn encode_input<Input: Serialize + DeserializeOwned>(
    input: &Input,
) -> Result<Vec<u8>, SaveError> {
    let mut bytes = Vec::new();
    named::encode_into(&mut bytes, input)?;
    named::decode_next::<Input>(&mut &bytes[..], Matching::Lenient)
        .map_err(|error| SaveError::Unloadable(error.into()))?;
    Ok(bytes)
}

/// Gathers inputs into parts. Dropping it sends those that are left.
pub(super) struct InputLog<W: Write> {
    outbox: Outbox<W>,
    pack: Pack,
    checkpoints: Checkpoints,
    /// The encoded inputs from `part_start` to `tick`.
    pending: Vec<u8>,
    part_start: u64,
    tick: u64,
    pub(super) checksum_ticks: u32,
    is_stopped: bool,
}

impl<W: Write> InputLog<W> {
    pub(super) fn new(outbox: Outbox<W>, pack: Pack) -> Self {
        Self {
            outbox,
            pack,
            checkpoints: Checkpoints::default(),
            pending: Vec::new(),
            part_start: 0,
            tick: 0,
            checksum_ticks: DEFAULT_CHECKSUM_TICKS,
            is_stopped: false,
        }
    }

    pub(super) fn tick(&self) -> u64 {
        self.tick
    }

    pub(super) fn total_bytes(&self) -> usize {
        self.outbox.total_bytes()
    }

    pub(super) fn pending_bytes(&self) -> usize {
        self.pending.len()
    }

    pub(super) fn has_pending(&self) -> bool {
        self.tick > self.part_start
    }

    /// Whether something that comes every `ticks` ticks comes now. With 0 it never does.
    pub(super) fn is_due(&self, ticks: u32) -> bool {
        self.tick > 0 && self.tick.is_multiple_of(ticks.into())
    }

    pub(super) fn check_running(&self) -> Result<(), ReplayError> {
        if self.is_stopped {
            return Err(ReplayError::Stopped);
        }
        Ok(())
    }

    /// Stops for good if `result` is an error, as a replay cannot have a gap.
    pub(super) fn stop_on_error<T, E>(&mut self, result: Result<T, E>) -> Result<T, E> {
        self.is_stopped |= result.is_err();
        result
    }

    /// Adds the encoded input of one tick.
    pub(super) fn push(&mut self, input: &[u8]) {
        self.pending.extend_from_slice(input);
        self.tick += 1;
    }

    /// Makes a part of the pending inputs, with the checksum of the state that they lead to.
    pub(super) fn close_part(&mut self, checksum: Option<&FieldSums>) -> Result<(), SaveError> {
        let mut payload = Vec::new();
        let written = self.checkpoints.write(&mut payload, checksum);
        self.stop_on_error(written)?;
        payload.extend((self.pack)(&self.pending));
        self.add_part(INPUTS, &payload)?;
        self.pending.clear();
        self.part_start = self.tick;
        Ok(())
    }

    pub(super) fn add_part(&mut self, kind: &str, payload: &[u8]) -> Result<(), SaveError> {
        let added = self.outbox.add(kind, self.part_start, &[payload]);
        self.stop_on_error(added)
    }

    pub(super) fn send(&mut self) -> Result<(), ReplayError> {
        self.outbox.send()
    }

    /// Ends the file, and gives up the destination.
    pub(super) fn finish(mut self) -> Result<W, ReplayError> {
        self.add_part(END, &[])?;
        self.outbox.finish()
    }
}

impl<W: Write> Drop for InputLog<W> {
    fn drop(&mut self) {
        // The outbox sends them as it is dropped.
        if self.has_pending() {
            let _ = self.close_part(None);
        }
    }
}
