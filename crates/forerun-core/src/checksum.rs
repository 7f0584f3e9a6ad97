//! A hash of state that peers can compare.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use crate::observe::{Leaf, Observer, observe};

/// A `Serialize` implementation in the state returned an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the state cannot be read: {0}")]
pub struct ChecksumError(pub(crate) String);

/// Hashes the observable state: the game's serde fields, and a world's bodies, colliders, joints,
/// settings, RNG and events.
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
    let mut hasher = Hasher(Xxh3Default::new());
    observe(state, &mut hasher).map_err(|refused| ChecksumError(refused.0))?;
    Ok(hasher.0.digest())
}

struct Hasher(Xxh3Default);

impl Hasher {
    /// The tag keeps apart lists whose items run together to the same bytes.
    fn write(&mut self, tag: u8, bytes: &[u8]) {
        self.0.update(&[tag]);
        self.0.update(bytes);
    }

    fn write_sized(&mut self, tag: u8, bytes: &[u8]) {
        self.write(tag, &(bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
    }
}

impl Observer for Hasher {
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
}
