//! The replay format: a row of envelopes. `FORMATS.md` has the layout.

use serde::de::DeserializeOwned;

use super::checkpoint::{Checkpoint, Checkpoints};
use crate::files::save::envelope::{self, Format, Opened};
use crate::files::save::error::LoadError;
use crate::files::save::named::reader::Matching;
use crate::files::save::{format_1, kind, named};

/// First, with the description of the input type.
pub(super) const START: &str = "replay";
/// A save of the game after all the inputs so far. One always follows the start, and from format 2 on
/// the others are saved against that one.
pub(super) const KEYFRAME: &str = "keyframe";
/// The checksum after these inputs, if it is known, and the inputs.
pub(super) const INPUTS: &str = "inputs";
/// Last, unless the recording was cut short.
pub(super) const END: &str = "end";

/// All that a replay holds. The lists of pairs are sorted by tick.
#[derive(Clone)]
pub(super) struct Contents<Input> {
    pub(super) format: Format,
    pub(super) inputs: Vec<Input>,
    /// The same, with their names, for a reader that does not know the type. Format 1 has none.
    pub(super) encoded_inputs: Vec<u8>,
    pub(super) checksums: Vec<(u64, Checkpoint)>,
    /// Still encoded, and never empty: the first is at tick 0.
    pub(super) keyframes: Vec<(u64, Vec<u8>)>,
    pub(super) has_end: bool,
}

impl<Input: DeserializeOwned> Contents<Input> {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, LoadError> {
        let start = envelope::open(bytes)?;
        kind::check(start.kind, START)?;
        let input_kind: String = match start.format {
            Format::One => format_1::decode(start.payload)?,
            _ => named::decode_state(start.payload, Matching::Strict, None)?,
        };
        match start.format {
            Format::One => kind::check(&input_kind, &kind::of::<Input>())?,
            _ => kind::check_name(&input_kind, &kind::of::<Input>())?,
        }
        let mut contents = Self {
            format: start.format,
            inputs: Vec::new(),
            encoded_inputs: Vec::new(),
            checksums: Vec::new(),
            keyframes: Vec::new(),
            has_end: false,
        };
        let (mut rest, mut checkpoints) = (start.rest, Checkpoints::default());
        while !contents.has_end
            && let Some(part) = next_whole_part(rest)?
        {
            contents.add(&part, &mut checkpoints)?;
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

    fn add(&mut self, part: &Opened<'_>, checkpoints: &mut Checkpoints) -> Result<(), LoadError> {
        // Each part starts with its tick, which shows up one that is lost, repeated or moved.
        let tick = self.inputs.len() as u64;
        let payload = part
            .payload
            .strip_prefix(&tick.to_le_bytes())
            .ok_or(LoadError::Damaged)?;
        match part.kind {
            _ if part.format != self.format => return Err(LoadError::Damaged),
            KEYFRAME => self.keyframes.push((tick, payload.to_vec())),
            INPUTS if !self.keyframes.is_empty() => {
                let checksum = self.add_inputs(payload, checkpoints)?;
                let end = self.inputs.len() as u64;
                self.checksums.extend(checksum.map(|sum| (end, sum)));
            }
            END => self.has_end = true,
            _ => return Err(LoadError::Damaged),
        }
        Ok(())
    }

    /// Returns the checksum that follows them.
    fn add_inputs(
        &mut self,
        mut payload: &[u8],
        checkpoints: &mut Checkpoints,
    ) -> Result<Option<Checkpoint>, LoadError> {
        if self.format == Format::One {
            let (checksum, inputs): (Option<u64>, Vec<Input>) = format_1::decode(payload)?;
            self.inputs.extend(inputs);
            return Ok(checksum.map(Checkpoint::Whole));
        }
        let checksum = checkpoints.read(self.format, &mut payload)?;
        self.encoded_inputs.extend(payload);
        while !payload.is_empty() {
            let input = named::decode_next(&mut payload, Matching::Lenient)?;
            self.inputs.push(input);
        }
        Ok(checksum)
    }
}

/// The part that `bytes` start with, or `None` where the recording was cut.
pub(super) fn next_whole_part(bytes: &[u8]) -> Result<Option<Opened<'_>>, LoadError> {
    let error = match envelope::open(bytes) {
        Ok(part) => return Ok(Some(part)),
        Err(error) => error,
    };
    // After a power cut, a file system can show zeros where the last writes would have gone.
    let written = bytes
        .iter()
        .rposition(|&byte| byte != 0)
        .map_or(0, |last| last + 1);
    match envelope::open(&bytes[..written]) {
        Err(LoadError::Empty | LoadError::Truncated) => Ok(None),
        Err(LoadError::NotASave) => Err(LoadError::Damaged),
        _ => Err(error),
    }
}
