//! What a level file may be.

/// The version of the level files that are read and written.
pub const LEVEL_VERSION: u32 = 1;
/// The largest level file: 1 MiB.
pub const MAX_LEVEL_BYTES: usize = 1 << 20;
/// The most boxes and blocks in a level.
pub const MAX_PIECES: usize = 2000;
