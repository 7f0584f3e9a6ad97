//! The format of an input replay: a row of envelopes. `FORMATS.md` has the layout.
//!
//! The bytes may be a stranger's, so the work and the memory that they can ask for are limited here.

use std::marker::PhantomData;
use std::sync::Arc;

use derive_where::derive_where;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::replay::checkpoint::{Checkpoint, Checkpoints};
use crate::files::replay::parts::{END, INPUTS, next_whole_part};
use crate::files::save::envelope::{self, Format, Opened};
use crate::files::save::error::LoadError;
use crate::files::save::named::reader::Matching;
use crate::files::save::{kind, named};
use crate::limits::{MAX_INPUT_BYTES, MAX_INPUT_REPLAY_BYTES, MAX_INPUT_REPLAY_TICKS};
use crate::verify::fingerprint::BuildFingerprint;

/// First, with the [`Header`], and in format 3 the start state's checkpoint.
pub(super) const START: &str = "an input replay";
const DEFLATE_LEVEL: u8 = 3;

/// **A file format.** It may gain a field that has a default, but none may be renamed or retyped.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) version: u32,
    pub(super) level_name: String,
    pub(super) level: u64,
    pub(super) build: BuildFingerprint,
}

/// The inputs of one or more ticks. They stay deflated until they are played, as they can take a
/// thousand times the room.
struct Part {
    deflated: Box<[u8]>,
    /// The game's, after the last of them.
    checksum: Option<Checkpoint>,
}

/// All that an input replay holds. Each of its inputs has been read once as an `Input`.
#[derive_where(Clone)]
pub(super) struct Contents<Input> {
    pub(super) header: Header,
    /// The start state, in the detail of a level's fingerprint.
    pub(super) start: Checkpoint,
    pub(super) inputs: Inputs<Input>,
    pub(super) ticks: u64,
    /// The tick of the last checksum.
    pub(super) checked_ticks: u64,
    pub(super) has_end: bool,
}

impl<Input: DeserializeOwned> Contents<Input> {
    pub(super) fn read(bytes: &[u8], version: u32) -> Result<Self, LoadError> {
        let start = envelope::open(bytes)?;
        let (header, start_state) = read_header(&start)?;
        // Before the inputs, which another version may not be able to read.
        if header.version != version {
            return Err(LoadError::WrongVersion {
                saved: header.version,
                expected: version,
            });
        }
        let (mut parts, mut tally) = (Vec::new(), Tally::default());
        let (mut checkpoints, mut checked_ticks) = (Checkpoints::default(), 0);
        let (mut rest, mut has_end) = (start.rest, false);
        while !has_end && let Some(opened) = next_whole_part(rest)? {
            let payload = opened.payload.strip_prefix(&tally.ticks.to_le_bytes());
            match (opened.kind, payload) {
                _ if opened.format != start.format => return Err(LoadError::Damaged),
                (INPUTS, Some(mut payload)) => {
                    let checksum = checkpoints.read(start.format, &mut payload)?;
                    let part = Part {
                        checksum,
                        deflated: payload.into(),
                    };
                    tally = count_inputs::<Input>(&part, tally)?;
                    if part.checksum.is_some() {
                        checked_ticks = tally.ticks;
                    }
                    parts.push(part);
                }
                (END, Some([])) if opened.rest.is_empty() => has_end = true,
                _ => return Err(LoadError::Damaged),
            }
            rest = opened.rest;
        }
        Ok(Self {
            header,
            start: start_state,
            inputs: Inputs::of(parts),
            ticks: tally.ticks,
            checked_ticks,
            has_end,
        })
    }
}

fn read_header(start: &Opened<'_>) -> Result<(Header, Checkpoint), LoadError> {
    // A wrong kind is quoted in the error, where escaping can make it six times as long.
    if start.kind.len() > MAX_INPUT_BYTES {
        return Err(LoadError::Damaged);
    }
    kind::check(start.kind, START)?;
    let allowed = &start.payload[..start.payload.len().min(MAX_INPUT_BYTES)];
    let mut unread = allowed;
    let header: Header =
        named::decode_next(&mut unread, Matching::Lenient).map_err(|_| LoadError::Damaged)?;
    let mut rest = &start.payload[allowed.len() - unread.len()..];
    let state = match start.format {
        Format::One => None,
        Format::Two => Some(Checkpoint::Whole(header.level)),
        Format::Three => Checkpoints::default().read(start.format, &mut rest)?,
    };
    Ok((header, state.ok_or(LoadError::Damaged)?))
}

pub(super) fn deflate(inputs: &[u8]) -> Vec<u8> {
    compress_to_vec(inputs, DEFLATE_LEVEL)
}

/// Reads each input of `part` once, and adds it to `tally`.
fn count_inputs<Input: DeserializeOwned>(
    part: &Part,
    mut tally: Tally,
) -> Result<Tally, LoadError> {
    let mut inputs = &part.inflate().ok_or(LoadError::Damaged)?[..];
    while !inputs.is_empty() {
        let before = inputs.len();
        named::decode_next::<Input>(&mut inputs, Matching::Lenient)?;
        tally = tally
            .plus(before - inputs.len())
            .ok_or(LoadError::Damaged)?;
    }
    Ok(tally)
}

impl Part {
    fn inflate(&self) -> Option<Vec<u8>> {
        let inputs = decompress_to_vec_with_limit(&self.deflated, MAX_INPUT_BYTES).ok()?;
        (!inputs.is_empty()).then_some(inputs)
    }
}

/// How much of the limits a replay has used.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) ticks: u64,
    bytes: usize,
}

impl Tally {
    /// With one more input, unless that passes a limit.
    pub(super) fn plus(self, input_bytes: usize) -> Option<Self> {
        let (ticks, bytes) = (self.ticks + 1, self.bytes + input_bytes);
        (ticks <= MAX_INPUT_REPLAY_TICKS && bytes <= MAX_INPUT_REPLAY_BYTES)
            .then_some(Self { ticks, bytes })
    }
}

/// Each input in turn, with the game's checksum after it if that was recorded.
#[derive_where(Clone)]
pub(super) struct Inputs<Input> {
    parts: Arc<[Part]>,
    opened_parts: usize,
    /// The last part that was opened, and how much of it has been read.
    inflated: Vec<u8>,
    read_bytes: usize,
    input: PhantomData<fn() -> Input>,
}

impl<Input> Inputs<Input> {
    fn of(parts: Vec<Part>) -> Self {
        Self {
            parts: parts.into(),
            opened_parts: 0,
            inflated: Vec::new(),
            read_bytes: 0,
            input: PhantomData,
        }
    }
}

impl<Input: DeserializeOwned> Iterator for Inputs<Input> {
    type Item = (Input, Option<Checkpoint>);

    fn next(&mut self) -> Option<Self::Item> {
        const PROVEN: &str = "these bytes were read when the replay was loaded";
        if self.read_bytes == self.inflated.len() {
            self.inflated = self.parts.get(self.opened_parts)?.inflate().expect(PROVEN);
            self.opened_parts += 1;
            self.read_bytes = 0;
        }
        let mut unread = &self.inflated[self.read_bytes..];
        let input = named::decode_next(&mut unread, Matching::Lenient).expect(PROVEN);
        self.read_bytes = self.inflated.len() - unread.len();
        let checksum = self.parts[self.opened_parts - 1].checksum.as_ref();
        Some((input, checksum.filter(|_| unread.is_empty()).cloned()))
    }
}
