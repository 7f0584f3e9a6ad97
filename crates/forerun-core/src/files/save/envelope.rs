//! The frame around a save, and around each part of a replay. `FORMATS.md` has the layout.
//!
//! A new kind of file needs only a name for `seal`. Give it a space, which no type's name has.

use xxhash_rust::xxh3::xxh3_64;

use super::error::{LoadError, SaveError};
use crate::limits::MAX_SAVE_BYTES;

const MAGIC: [u8; 8] = *b"FORERUN\0";
const NEWEST_FORMAT: u32 = 3;
/// Magic, format, the two lengths and the header's own checksum.
const HEADER_BYTES: usize = 8 + 4 + 4 + 4 + CHECKSUM_BYTES;
const CHECKSUM_BYTES: usize = 8;

/// How an envelope's payload is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// In bincode, with no names.
    One,
    /// As [`named`](super::named) writes it.
    Two,
    /// The same, with more in a world, and a replay's checksums taken field by field.
    Three,
}

/// An envelope of the newest format.
pub(crate) fn seal(kind: &str, payload: &[u8]) -> Result<Vec<u8>, SaveError> {
    seal_pieces(kind, &[payload])
}

/// As [`seal`], with the payload in pieces that are too large to join first.
pub(crate) fn seal_pieces(kind: &str, payload: &[&[u8]]) -> Result<Vec<u8>, SaveError> {
    let payload_bytes: usize = payload.iter().map(|piece| piece.len()).sum();
    let size = HEADER_BYTES + kind.len() + payload_bytes + CHECKSUM_BYTES;
    if size > MAX_SAVE_BYTES {
        return Err(SaveError::TooLarge(size as u64));
    }
    let mut bytes = Vec::with_capacity(size);
    bytes.extend(MAGIC);
    for word in [NEWEST_FORMAT, kind.len() as u32, payload_bytes as u32] {
        bytes.extend(word.to_le_bytes());
    }
    // With its own checksum, a damaged length or format is not mistaken for a cut or newer file.
    append_checksum(&mut bytes);
    bytes.extend(kind.as_bytes());
    payload.iter().for_each(|piece| bytes.extend(*piece));
    append_checksum(&mut bytes);
    Ok(bytes)
}

/// The verified contents of an envelope.
pub(crate) struct Opened<'a> {
    pub(crate) format: Format,
    pub(crate) kind: &'a str,
    pub(crate) payload: &'a [u8],
    /// The bytes after the envelope.
    pub(crate) rest: &'a [u8],
}

/// Opens the envelope that `bytes` start with.
pub(crate) fn open(bytes: &[u8]) -> Result<Opened<'_>, LoadError> {
    if bytes.is_empty() {
        return Err(LoadError::Empty);
    }
    if !bytes.starts_with(&MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(LoadError::NotASave);
    }
    if bytes.len() > MAX_SAVE_BYTES {
        return Err(LoadError::TooLarge(bytes.len() as u64));
    }
    let header = verified(bytes.get(..HEADER_BYTES).ok_or(LoadError::Truncated)?)?;
    let (words, _) = header[MAGIC.len()..].as_chunks();
    let [format, kind_bytes, payload_bytes] = [0, 1, 2].map(|at| u32::from_le_bytes(words[at]));
    let format = match format {
        0 => return Err(LoadError::Damaged),
        1 => Format::One,
        2 => Format::Two,
        NEWEST_FORMAT => Format::Three,
        newer => return Err(LoadError::NewerFormat(newer)),
    };
    let size =
        (HEADER_BYTES + CHECKSUM_BYTES) as u64 + u64::from(kind_bytes) + u64::from(payload_bytes);
    if (bytes.len() as u64) < size {
        return Err(LoadError::Truncated);
    }
    let (sealed, rest) = bytes.split_at(size as usize);
    let content = verified(sealed)?;
    let (kind, payload) = content[HEADER_BYTES..].split_at(kind_bytes as usize);
    Ok(Opened {
        format,
        kind: str::from_utf8(kind).map_err(|_| LoadError::Damaged)?,
        payload,
        rest,
    })
}

fn append_checksum(bytes: &mut Vec<u8>) {
    bytes.extend(xxh3_64(bytes).to_le_bytes());
}

/// `bytes` without the checksum at their end, if it matches.
fn verified(bytes: &[u8]) -> Result<&[u8], LoadError> {
    bytes
        .split_last_chunk::<CHECKSUM_BYTES>()
        .filter(|(content, checksum)| xxh3_64(content) == u64::from_le_bytes(**checksum))
        .map(|(content, _)| content)
        .ok_or(LoadError::Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_format_is_named() {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([4, 0, 0].map(u32::to_le_bytes).as_flattened());
        append_checksum(&mut bytes);
        assert!(matches!(open(&bytes), Err(LoadError::NewerFormat(4))));
    }

    #[test]
    fn every_cut_is_called_a_cut_and_every_flip_is_caught() {
        let bytes = seal("Game", b"payload").unwrap();
        let opened = open(&bytes).unwrap();
        assert_eq!((opened.kind, opened.payload), ("Game", &b"payload"[..]));
        for length in 1..bytes.len() {
            assert!(matches!(open(&bytes[..length]), Err(LoadError::Truncated)));
        }
        for bit in MAGIC.len() * 8..bytes.len() * 8 {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(
                matches!(open(&flipped), Err(LoadError::Damaged)),
                "bit {bit}"
            );
        }
    }
}
