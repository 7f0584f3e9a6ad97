//! One number of an action: where to look for it, and what lies past the ends.

use std::f32::consts::TAU;
use std::ops::{Bound, Range, RangeBounds, RangeInclusive};

/// How far a width may be from a full turn, as a fraction of it. This admits `-3.14..3.14`.
const TURN_TOLERANCE: f32 = 1e-3;

/// The values of one number of an action. Every tool that takes one takes a plain range too.
///
/// | Range | A step or an aiming error past an end |
/// |---|---|
/// | `0.0..90.0` | Stops there |
/// | `-180.0..180.0`, or any other full turn in degrees or radians | Wraps round, if a few trials show that the two ends play alike |
/// | [`ActionRange::wrapping`] | Wraps round |
/// | [`ActionRange::within`] | A step stops there. An aiming error goes on as far as is legal |
///
/// ```
/// use forerun::{ActionRange, search::Search};
///
/// let (hour, power) = (ActionRange::wrapping(0.0..24.0), 0.0..1.0);
/// let search = Search::builder([hour, power.into()]).build()?;
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ActionRange {
    pub(super) searched: Range<f32>,
    pub(super) ends: Ends,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ends {
    /// An aiming error stops at these limits, which hold the searched range.
    Legal(RangeInclusive<f32>),
    Wrapping,
    /// A full turn that has not been played yet. Until then its ends are limits.
    Untested,
}

impl ActionRange {
    /// A range whose end is its start again, such as a heading or the phase of a moving platform.
    #[must_use]
    pub fn wrapping(turn: Range<f32>) -> Self {
        Self {
            searched: turn,
            ends: Ends::Wrapping,
        }
    }

    /// Aims are taken from `searched`, but an aiming error can carry them anywhere in `legal`, which
    /// must hold it. Give `..` if every value is legal. Such a range never wraps.
    #[must_use]
    pub fn within(searched: Range<f32>, legal: impl RangeBounds<f32>) -> Self {
        let least = match legal.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(start) => start.next_up(),
            Bound::Unbounded => f32::MIN,
        };
        let most = match legal.end_bound() {
            Bound::Included(&end) => end,
            Bound::Excluded(end) => end.next_down(),
            Bound::Unbounded => f32::MAX,
        };
        Self {
            searched,
            ends: Ends::Legal(least..=most),
        }
    }

    /// The values that aims are taken from.
    #[must_use]
    pub fn searched(&self) -> Range<f32> {
        self.searched.clone()
    }

    /// Whether it is known to wrap. A plain full turn is not, until a tool has played its ends.
    #[must_use]
    pub fn wraps(&self) -> bool {
        self.ends == Ends::Wrapping
    }
}

impl From<Range<f32>> for ActionRange {
    fn from(range: Range<f32>) -> Self {
        let is_turn = |turn: f32| (range.end - range.start - turn).abs() <= TURN_TOLERANCE * turn;
        if is_turn(360.0) || is_turn(TAU) {
            return Self {
                searched: range,
                ends: Ends::Untested,
            };
        }
        Self::within(range.clone(), range)
    }
}
