//! Getting a replay's parts to a destination that may fail or panic.

use std::io::{self, Write};

use super::error::ReplayError;
use crate::files::save::envelope;
use crate::files::save::error::SaveError;
use crate::limits::MAX_SAVE_BYTES;
use crate::predict::window::Window;

/// Keeps each byte until the destination has taken it. Dropping it makes a last try.
pub(super) struct Outbox<W: Write> {
    /// Taken by `finish`.
    destination: Option<W>,
    /// Whole parts, less what the destination has taken of them.
    unsent: Window<u8>,
    /// Stays true if the destination panics.
    is_sending: bool,
    total_bytes: usize,
}

impl<W: Write> Outbox<W> {
    /// With the part that starts the file, which has no tick.
    pub(super) fn new(destination: W, kind: &str, payload: &[u8]) -> Result<Self, SaveError> {
        let start = envelope::seal(kind, payload)?;
        Ok(Self {
            destination: Some(destination),
            total_bytes: start.len(),
            unsent: start.into(),
            is_sending: false,
        })
    }

    pub(super) fn total_bytes(&self) -> usize {
        self.total_bytes
    }

    /// Fails only if the file would be too large.
    pub(super) fn add(&mut self, kind: &str, tick: u64, pieces: &[&[u8]]) -> Result<(), SaveError> {
        let tick = tick.to_le_bytes();
        let part = envelope::seal_pieces(kind, &[&[&tick[..]], pieces].concat())?;
        let size = self.total_bytes + part.len();
        if size > MAX_SAVE_BYTES {
            return Err(SaveError::TooLarge(size as u64));
        }
        self.total_bytes = size;
        self.unsent.extend(part);
        Ok(())
    }

    /// Not `write_all`, which does not tell how far it got: a retry must go on from that byte.
    pub(super) fn send(&mut self) -> Result<(), ReplayError> {
        let destination = self.destination.as_mut().ok_or(ReplayError::Stopped)?;
        self.is_sending = true;
        let result = loop {
            if self.unsent.is_empty() {
                break destination.flush();
            }
            match destination.write(&self.unsent) {
                Ok(0) => break Err(io::ErrorKind::WriteZero.into()),
                Ok(written) => self.unsent.drop_front(written),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => break Err(error),
            }
        };
        self.is_sending = false;
        result.map_err(ReplayError::Write)
    }

    /// Sends the rest, and gives up the destination.
    pub(super) fn finish(&mut self) -> Result<W, ReplayError> {
        self.send()?;
        self.destination.take().ok_or(ReplayError::Stopped)
    }
}

impl<W: Write> Drop for Outbox<W> {
    fn drop(&mut self) {
        // A second panic in the destination would abort the process.
        if !(self.is_sending && std::thread::panicking()) {
            // There is no one left to tell of an error, and the replay will say that it is cut short.
            let _ = self.send();
        }
    }
}
