//! The payload of a save in format 2 or 3. `FORMATS.md` describes it.
//!
//! **These types are a file format.** They are read leniently, so one may gain a field that has a
//! default, but none may be renamed or retyped.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::envelope::{self, Format};
use super::error::{LoadError, SaveError};
use super::named::reader::Matching;
use super::{delta, kind, named};
use crate::limits::MAX_SAVE_BYTES;
use crate::verify::fingerprint::BuildFingerprint;

/// The kind of a save that needs its base. The kind of a whole save describes the game's type.
const AGAINST_A_BASE: &str = "a save against a base";

/// What comes before the game.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) version: u32,
    pub(super) build: BuildFingerprint,
}

/// What follows the header in a save against a base, and comes before the difference.
#[derive(Serialize, Deserialize)]
struct DeltaHeader {
    /// The kind that a whole save would have.
    kind: String,
    /// The hash of the encoded game in the base.
    base: u64,
    /// The length and the hash of the encoded game.
    length: u32,
    hash: u64,
}

/// A save of any format whose envelope is sound. The game in it is not decoded yet.
pub(super) struct Save<'a> {
    /// Format 1 has none.
    pub(super) header: Option<Header>,
    delta: Option<DeltaHeader>,
    envelope_kind: &'a str,
    /// The encoded game, or its difference from the base.
    body: &'a [u8],
}

/// A whole save that others are written against. Its header does not count, so that two peers, or
/// two versions of a game, can each make the base for themselves.
pub(super) struct Base<'a> {
    game: &'a [u8],
    hash: u64,
    build: Option<BuildFingerprint>,
}

impl<'a> Save<'a> {
    /// `expected` is the kind to name if the envelope holds no save at all.
    pub(super) fn open(bytes: &'a [u8], expected: &str) -> Result<Self, LoadError> {
        let envelope = envelope::open(bytes)?;
        let mut body = envelope.payload;
        let header = match envelope.format {
            Format::One => Ok(None),
            Format::Two | Format::Three => {
                named::decode_next(&mut body, Matching::Lenient).map(Some)
            }
        };
        let (Ok(header), []) = (header, envelope.rest) else {
            kind::check(envelope.kind, expected)?;
            return Err(LoadError::Damaged);
        };
        let delta = (header.is_some() && envelope.kind == AGAINST_A_BASE)
            .then(|| named::decode_next(&mut body, Matching::Lenient))
            .transpose()
            .map_err(|_| LoadError::Damaged)?;
        Ok(Self {
            header,
            delta,
            envelope_kind: envelope.kind,
            body,
        })
    }

    /// The description of the game's type.
    pub(super) fn kind(&self) -> &str {
        self.delta
            .as_ref()
            .map_or(self.envelope_kind, |delta| &delta.kind)
    }

    pub(super) fn version(&self) -> u32 {
        self.header.as_ref().map_or(0, |header| header.version)
    }

    fn needs_base(&self) -> bool {
        self.delta.is_some()
    }

    /// The game, still encoded.
    pub(super) fn game(&self, base: Option<&Base<'_>>) -> Result<Cow<'a, [u8]>, LoadError> {
        let (delta, base) = match (&self.delta, base) {
            (None, None) => return Ok(self.body.into()),
            (None, Some(_)) => return Err(kind::wrong(self.kind(), AGAINST_A_BASE)),
            (Some(_), None) => return Err(LoadError::NoBase),
            (Some(delta), Some(base)) => (delta, base),
        };
        if delta.base != base.hash {
            let builds = base.build.as_ref().zip(self.header.as_ref());
            let build = builds.and_then(|(ours, header)| ours.check(&header.build).err());
            return Err(LoadError::WrongBase { build });
        }
        let game = delta::apply(base.game, self.body, delta.length as usize)?;
        if xxh3_64(&game) != delta.hash {
            return Err(LoadError::Damaged);
        }
        Ok(game.into())
    }
}

impl<'a> Base<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Box<LoadError>> {
        let save = Save::open(bytes, "a save")?;
        if save.needs_base() {
            return Err(LoadError::NoBase.into());
        }
        Ok(Self {
            game: save.body,
            hash: xxh3_64(save.body),
            build: save.header.map(|header| header.build),
        })
    }
}

/// A save of an encoded `game`, whose type `kind` describes.
pub(super) fn write(
    kind: String,
    header: &Header,
    game: &[u8],
    base: Option<&Base<'_>>,
) -> Result<Vec<u8>, SaveError> {
    let mut headers = Vec::new();
    named::encode_into(&mut headers, header)?;
    let Some(base) = base else {
        return envelope::seal_pieces(&kind, &[&headers, game]);
    };
    if game.len() > MAX_SAVE_BYTES {
        return Err(SaveError::TooLarge(game.len() as u64));
    }
    let delta = DeltaHeader {
        kind,
        base: base.hash,
        length: game.len() as u32,
        hash: xxh3_64(game),
    };
    named::encode_into(&mut headers, &delta)?;
    let difference = delta::between(base.game, game);
    envelope::seal_pieces(AGAINST_A_BASE, &[&headers, &difference])
}
