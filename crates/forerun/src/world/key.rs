//! What maps and sets hold in place of a handle.

use super::rapier::prelude::ColliderHandle;

/// A handle's index and generation. Unlike a handle, it can be ordered.
pub(super) type Key = (u32, u32);

pub(super) fn collider_of((index, generation): Key) -> ColliderHandle {
    ColliderHandle::from_raw_parts(index, generation)
}
