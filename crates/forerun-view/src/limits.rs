//! Size limits. Past one, this crate returns an error, or drops detail and says so in the picture
//! or page.
//!
//! A later release may raise one, but will not lower it.

/// The most colliders in a world. More are refused.
pub const MAX_COLLIDERS: usize = 50_000;

/// The most ticks of one prediction or replay in a page: an hour at 60 Hz. More are refused.
pub const MAX_TICKS: u64 = 216_000;

/// The most predictions in a page. More are refused.
pub const MAX_PREDICTIONS: usize = 5_000;

/// The most triangles and line segments of meshes in a picture or page. Past it they are
/// simplified.
pub const MAX_TRIANGLES: usize = 40_000;

/// The most samples of motion in a picture or page. Past it only every nth tick is kept, and a page
/// is refused if each body's first and last sample are too many.
pub const MAX_DRAWN_SAMPLES: usize = 200_000;

/// The most events in a page, and hits in a picture. Past it only about one in n is kept.
pub const MAX_EVENTS: usize = 20_000;

/// The most values that a page shows of a game's own fields on one tick. The rest are left out.
pub const MAX_FIELDS: usize = 5_000;

/// The most of those that come from one list, so that it leaves room for the fields after it.
pub const MAX_LIST_FIELDS: usize = 500;

/// The most changes to the fields of one replay's game. Past it, the fields that change most often
/// are left out.
pub const MAX_FIELD_CHANGES: usize = 100_000;

/// The most characters of a field's value or of an input. The rest are cut off.
pub const MAX_TEXT_CHARS: usize = 300;

/// The least width or height of a picture's plot. Less is refused.
pub const MIN_PLOT_PIXELS: u32 = 100;

/// The greatest width or height of a picture's plot. More is refused.
pub const MAX_PLOT_PIXELS: u32 = 8192;

/// The most strategies or turns of one level that get a picture in a report. The rest are listed.
pub const MAX_PICTURES: usize = 12;
