//! What maps and sets hold in place of a handle.

/// A handle's index and generation. Unlike a handle, it can be ordered.
pub(super) type Key = (u32, u32);
