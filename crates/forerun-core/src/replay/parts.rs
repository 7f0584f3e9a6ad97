//! The replay format: a row of envelopes. `docs/saves.md` has the layout.

use serde::de::DeserializeOwned;

use crate::LoadError;
use crate::save::envelope::{self, Opened};
use crate::save::{decode, kind};

/// First, with the description of the input type.
pub(super) const START: &str = "replay";
/// A save of the game after all the inputs so far. One always follows the start.
pub(super) const KEYFRAME: &str = "keyframe";
/// The checksum after these inputs, if it is known, and the inputs.
pub(super) const INPUTS: &str = "inputs";
/// Last, unless the recording was cut short.
pub(super) const END: &str = "end";

/// All that a replay holds. The lists of pairs are sorted by tick.
#[derive(Clone)]
pub(super) struct Contents<Input> {
    pub(super) inputs: Vec<Input>,
    pub(super) checksums: Vec<(u64, u64)>,
    /// Still encoded, and never empty: the first is at tick 0.
    pub(super) keyframes: Vec<(u64, Vec<u8>)>,
    pub(super) has_end: bool,
}

impl<Input: DeserializeOwned> Contents<Input> {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, LoadError> {
        let start = envelope::open(bytes)?;
        kind::check(start.kind, START)?;
        kind::check(&decode::<String>(start.payload)?, &kind::of::<Input>())?;
        let mut contents = Self {
            inputs: Vec::new(),
            checksums: Vec::new(),
            keyframes: Vec::new(),
            has_end: false,
        };
        let mut rest = start.rest;
        while !contents.has_end
            && let Some(part) = next_whole_part(rest)?
        {
            contents.add(&part)?;
            rest = part.rest;
        }
        if contents.has_end && !rest.is_empty() {
            return Err(LoadError::Damaged);
        }
        if contents.keyframes.is_empty() {
            return Err(LoadError::Truncated);
        }
        Ok(contents)
    }

    fn add(&mut self, part: &Opened<'_>) -> Result<(), LoadError> {
        // Each part starts with its tick, which shows up one that is lost, repeated or moved.
        let tick = self.inputs.len() as u64;
        let payload = (part.payload.strip_prefix(&tick.to_le_bytes())).ok_or(LoadError::Damaged)?;
        match part.kind {
            KEYFRAME => self.keyframes.push((tick, payload.to_vec())),
            INPUTS if !self.keyframes.is_empty() => {
                let (checksum, inputs): (Option<u64>, Vec<Input>) = decode(payload)?;
                self.inputs.extend(inputs);
                let end = self.inputs.len() as u64;
                self.checksums.extend(checksum.map(|sum| (end, sum)));
            }
            END => self.has_end = true,
            _ => return Err(LoadError::Damaged),
        }
        Ok(())
    }
}

/// The part that `bytes` start with, or `None` where the recording was cut.
fn next_whole_part(bytes: &[u8]) -> Result<Option<Opened<'_>>, LoadError> {
    let error = match envelope::open(bytes) {
        Ok(part) => return Ok(Some(part)),
        Err(error) => error,
    };
    // After a power cut, a file system can show zeros where the last writes would have gone.
    let written = (bytes.iter().rposition(|&byte| byte != 0)).map_or(0, |last| last + 1);
    match envelope::open(&bytes[..written]) {
        Err(LoadError::Empty | LoadError::Truncated) => Ok(None),
        Err(LoadError::NotASave) => Err(LoadError::Damaged),
        _ => Err(error),
    }
}
