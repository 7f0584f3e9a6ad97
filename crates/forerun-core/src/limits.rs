//! Size limits. Past one, forerun returns an error that names it.
//!
//! A later release may raise one, but will not lower it.

/// The most ticks in a prediction, a timeline or a plan: over four hours at 60 Hz.
pub const MAX_HORIZON: u32 = 1_000_000;

/// The most samples and events that one prediction holds: about 1 GB of 3D samples.
pub const MAX_SAMPLES: usize = 16_000_000;

/// The most ticks that a [`Rollback`](crate::Rollback) or a history of poses keeps: a minute at 60 Hz.
pub const MAX_HISTORY: u32 = 3600;

/// The latest tick that a host's state can move a [`Rollback`](crate::Rollback) to.
pub const MAX_ROLLBACK_TICK: u64 = 1 << 62;

/// The largest save or replay that is written or read: 1 GiB.
pub const MAX_SAVE_BYTES: usize = 1 << 30;

/// The most ticks in an [`InputReplay`](crate::InputReplay): over four hours at 60 Hz.
pub const MAX_INPUT_REPLAY_TICKS: u64 = 1_000_000;

/// The most bytes of inputs in an [`InputReplay`](crate::InputReplay), before compression: 256 MiB.
pub const MAX_INPUT_REPLAY_BYTES: usize = 1 << 28;

/// The largest input in an [`InputReplay`](crate::InputReplay), and its largest header: 64 KiB.
pub const MAX_INPUT_BYTES: usize = 1 << 16;

/// The deepest nesting of lists, structs, options and variants that is read in a replay's input, or
/// inside `#[serde(flatten)]` or a tagged or untagged enum.
pub const MAX_NESTING: usize = 128;

/// The most ticks in one [`Budget`](crate::job::Budget).
pub const MAX_BUDGET_TICKS: u32 = 1_000_000_000;

/// The most time in one [`Budget`](crate::job::Budget): an hour.
pub const MAX_BUDGET_TIME: std::time::Duration = std::time::Duration::from_secs(3600);
