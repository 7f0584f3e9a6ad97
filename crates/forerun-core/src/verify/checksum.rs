//! A hash of state that peers can compare.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::observe::{ChecksumError, Detail, Leaf, Observer, observe};

/// Hashes the observable state: the game's serde fields, and a world's bodies, colliders, joints,
/// settings, RNG and events. Of a shape it hashes only the kind and the bounds, and a few rare
/// settings affect it only once they change the motion:
/// [`level_fingerprint`](crate::level_fingerprint) has those too.
///
/// Equal states have equal checksums on every platform and build. The bytes of a save do not: they
/// include the physics engine's bookkeeping and the sign bits of NaNs.
///
/// A `HashMap` or `HashSet` is hashed in its own order, which differs from run to run: keep a
/// `BTreeMap` or `BTreeSet` instead.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::checksum;
///
/// assert_eq!(checksum(&(3, f32::NAN))?, checksum(&(3, -f32::NAN))?);
/// assert_ne!(checksum(&(3, 0.0))?, checksum(&(3, -0.0))?);
/// # Ok::<(), forerun::ChecksumError>(())
/// ```
///
/// # Errors
/// If one of the game's `Serialize` implementations fails. A world's never does here.
pub fn checksum<S: Serialize + ?Sized>(state: &S) -> Result<u64, ChecksumError> {
    hash(state, Detail::Full)
}

/// A [`checksum`] that is cheap enough to send to peers on every tick of a large level.
///
/// | A difference in | Shows |
/// |---|---|
/// | The game's serde fields | At once |
/// | Which bodies exist; their poses, velocities and sleep; soft bodies' particles | At once |
/// | The number of colliders and joints; the tick, events, RNG, gravity and solver settings | At once |
/// | All else that `checksum` covers, such as a mass, a force, a friction or a motor | On one tick in 61, and as soon as it changes any motion |
///
/// Bodies, colliders and joints take turns, by the world's tick, to be hashed in full. So compare
/// on every tick, or at an interval that is not a multiple of 61.
///
/// Equal states have equal values on every platform and build. A later release may cover more, so
/// store only `checksum`s.
///
/// # Errors
/// As for [`checksum`].
pub fn quick_checksum<S: Serialize + ?Sized>(state: &S) -> Result<u64, ChecksumError> {
    hash(state, Detail::Quick)
}

pub(crate) fn hash<S: Serialize + ?Sized>(state: &S, detail: Detail) -> Result<u64, ChecksumError> {
    let mut hasher = Hasher::new();
    observe(state, detail, &mut hasher)?;
    Ok(hasher.digest())
}

const PENDING_BYTES: usize = 2048;

/// Gathers leaves and hashes them in bulk, which is several times faster and gives the same value.
pub(super) struct Hasher {
    stream: Xxh3Default,
    pending: [u8; PENDING_BYTES],
    length: usize,
}

impl Hasher {
    pub(super) fn new() -> Self {
        Self {
            stream: Xxh3Default::new(),
            pending: [0; PENDING_BYTES],
            length: 0,
        }
    }

    pub(super) fn digest(&mut self) -> u64 {
        self.flush();
        self.stream.digest()
    }

    /// The tag keeps apart lists whose items run together to the same bytes.
    #[inline]
    fn write<const N: usize>(&mut self, tag: u8, bytes: &[u8; N]) {
        if self.length >= PENDING_BYTES - N {
            self.flush();
        }
        let start = self.length;
        self.pending[start] = tag;
        self.pending[start + 1..][..N].copy_from_slice(bytes);
        self.length = start + 1 + N;
    }

    fn write_sized(&mut self, tag: u8, bytes: &[u8]) {
        self.write(tag, &(bytes.len() as u64).to_le_bytes());
        self.flush();
        self.stream.update(bytes);
    }

    #[cold]
    fn flush(&mut self) {
        self.stream.update(&self.pending[..self.length]);
        self.length = 0;
    }
}

impl Observer for Hasher {
    /// Inlined, each caller keeps only its own arm.
    #[inline(always)]
    fn leaf(&mut self, leaf: Leaf<'_>) {
        match leaf {
            Leaf::Bool(value) => self.write(b'b', &[value.into()]),
            Leaf::Signed(value) => self.write(b'i', &value.to_le_bytes()),
            Leaf::Unsigned(value) => self.write(b'u', &value.to_le_bytes()),
            // The optimiser and the processor both choose a NaN's sign and payload.
            Leaf::F32(value) if value.is_nan() => self.write(b'n', &[]),
            Leaf::F64(value) if value.is_nan() => self.write(b'n', &[]),
            Leaf::F32(value) => self.write(b'f', &value.to_le_bytes()),
            Leaf::F64(value) => self.write(b'd', &value.to_le_bytes()),
            Leaf::Text(text) => self.write_sized(b't', text.as_bytes()),
            Leaf::Bytes(bytes) => self.write_sized(b'y', bytes),
            Leaf::Variant { index, .. } => self.write(b'v', &index.to_le_bytes()),
            Leaf::Length(length) => self.write(b'l', &(length as u64).to_le_bytes()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_values_in_another_shape_hash_differently() {
        assert_ne!(
            checksum(&(vec![1, 2], vec![3])),
            checksum(&(vec![1], vec![2, 3]))
        );
        assert_ne!(checksum(&("ab", "c")), checksum(&("a", "bc")));
        assert_ne!(checksum(&[Some(0), None]), checksum(&[None, Some(0)]));
    }

    #[test]
    fn gathering_leaves_gives_the_hash_of_their_bytes_in_a_row() {
        for count in 0..1000_u16 {
            let floats: Vec<f32> = (0..count).map(f32::from).collect();
            let mut bytes = Vec::new();
            for float in &floats {
                bytes.push(b'f');
                bytes.extend(float.to_le_bytes());
            }
            bytes.push(b'l');
            bytes.extend(u64::from(count).to_le_bytes());
            bytes.extend(b"t\x02\0\0\0\0\0\0\0okb\x01");
            let plain = xxhash_rust::xxh3::xxh3_64(&bytes);
            assert_eq!(checksum(&(floats, "ok", true)), Ok(plain));
        }
    }
}
