//! The box of actions that a tool draws from, and its mapping to the unit cube.

use std::ops::{Deref, Range};

use serde::{Deserialize, Serialize};

use super::error::{SearchError, check_count};
use super::range::{ActionRange, Ends};
use super::seam::Seam;
use crate::limits::MAX_RANGES;

/// How many probes a seam gets, each with its own setting of the other values.
const SEAM_PROBES: usize = 4;

/// Finite, non-empty ranges. It derefs to the ones that are searched.
///
/// A plain full turn wraps only once it is tested: score the [`seam_trials`](Self::seam_trials),
/// and give the scores to [`settle_seams`](Self::settle_seams).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedBounds", into = "SavedBounds")]
pub(crate) struct Bounds {
    searched: Vec<Range<f32>>,
    ends: Vec<Ends>,
}

impl Bounds {
    /// For actions that have no numbers.
    pub(crate) const NONE: Self = Self {
        searched: Vec::new(),
        ends: Vec::new(),
    };

    pub(crate) fn new(
        ranges: impl IntoIterator<Item: Into<ActionRange>>,
    ) -> Result<Self, SearchError> {
        let bounds = Self::unchecked(ranges.into_iter().map(Into::into));
        check_count("the number of ranges", bounds.len(), 1..=MAX_RANGES)?;
        for (axis, &Range { start, end }) in bounds.iter().enumerate() {
            if !(start < end && (end - start).is_finite()) {
                return Err(SearchError::InvalidRange { axis, start, end });
            }
            if let Ends::Legal(legal) = &bounds.ends[axis]
                && !(legal.contains(&start) && legal.contains(&end.next_down()))
            {
                return Err(SearchError::IllegalRange { axis, start, end });
            }
        }
        Ok(bounds)
    }

    fn unchecked(ranges: impl Iterator<Item = ActionRange>) -> Self {
        let (searched, ends) = ranges.map(|range| (range.searched, range.ends)).unzip();
        Self { searched, ends }
    }

    pub(crate) fn range(&self, axis: usize) -> ActionRange {
        ActionRange {
            searched: self[axis].clone(),
            ends: self.ends[axis].clone(),
        }
    }

    pub(crate) fn wraps(&self, axis: usize) -> bool {
        self.ends[axis] == Ends::Wrapping
    }

    pub(crate) fn width(&self, axis: usize) -> f64 {
        f64::from(self[axis].end) - f64::from(self[axis].start)
    }

    /// The value that lies `fraction` of the way through a range. Past an end it wraps or stops.
    pub(crate) fn value(&self, axis: usize, fraction: f64) -> f32 {
        let fraction = match self.ends[axis] {
            Ends::Wrapping => fraction - fraction.floor(),
            _ => fraction,
        };
        let Range { start, end } = self[axis];
        let value = f64::from(start) + fraction * self.width(axis);
        (value as f32).clamp(start, end.next_down())
    }

    /// As [`value`](Self::value), but it turns back at an end that does not wrap. Unlike stopping,
    /// that leaves no plateau outside, so it suits a random step.
    pub(crate) fn folded_value(&self, axis: usize, fraction: f64) -> f32 {
        match self.ends[axis] {
            Ends::Wrapping => self.value(axis, fraction),
            _ => self.value(axis, (fraction - 2.0 * (fraction / 2.0).round()).abs()),
        }
    }

    /// The searched value that stands for `value`: itself, the same angle, or the nearest end.
    pub(crate) fn confine(&self, axis: usize, value: f32) -> f32 {
        let Range { start, end } = self[axis];
        self.wrap(axis, value).clamp(start, end.next_down())
    }

    /// The same angle in a range that wraps, and otherwise `value` itself.
    pub(crate) fn wrap(&self, axis: usize, value: f32) -> f32 {
        if self.wraps(axis) && !self[axis].contains(&value) {
            return self.value(axis, self.fraction(axis, value));
        }
        value
    }

    fn fraction(&self, axis: usize, value: f32) -> f64 {
        (f64::from(value) - f64::from(self[axis].start)) / self.width(axis)
    }

    /// Where a point lies in the unit cube.
    pub(crate) fn fractions(&self, point: &[f32]) -> Vec<f64> {
        let fraction = |(axis, &value): (usize, &f32)| self.fraction(axis, value);
        point.iter().enumerate().map(fraction).collect()
    }

    /// Where a shot at `aim` lands: off by each error times its `miss`, as far as is legal.
    pub(crate) fn perturb(
        &self,
        aim: &[f32],
        errors: &[f32],
        mut miss: impl FnMut(usize) -> f32,
    ) -> Vec<f32> {
        let land = |axis: usize| {
            let value = aim[axis] + errors[axis] * miss(axis);
            // A huge error can overflow, and infinity is no angle.
            let value = value.clamp(f32::MIN, f32::MAX);
            match &self.ends[axis] {
                Ends::Legal(legal) => value.clamp(*legal.start(), *legal.end()),
                Ends::Wrapping | Ends::Untested => self.confine(axis, value),
            }
        };
        (0..aim.len()).map(land).collect()
    }

    /// Whether a `shot` that was off by these errors is at a legal limit.
    pub(crate) fn has_stopped(&self, shot: &[f32], errors: &[f32]) -> bool {
        (0..shot.len()).any(|axis| match &self.ends[axis] {
            Ends::Legal(legal) if errors[axis] > 0.0 => {
                [legal.start(), legal.end()].contains(&&shot[axis])
            }
            _ => false,
        })
    }

    /// `point` with its angles wrapped, if it is in the box. The ends count as inside.
    pub(crate) fn admit(&self, point: &[f32]) -> Result<Vec<f32>, SearchError> {
        let (expected, found) = (self.len(), point.len());
        if found != expected {
            return Err(SearchError::WrongLength { expected, found });
        }
        let admit = |(axis, &value): (usize, &f32)| {
            let Range { start, end } = self[axis];
            if (start..=end).contains(&value) {
                Ok(value)
            } else if self.wraps(axis) && value.is_finite() {
                Ok(self.confine(axis, value))
            } else {
                Err(SearchError::OutOfRange {
                    axis,
                    value,
                    start,
                    end,
                })
            }
        };
        point.iter().enumerate().map(admit).collect()
    }

    /// What to add to `from` to reach `to`, the short way round. To average values across a seam,
    /// average their offsets from one of them, add that, and [`confine`](Self::confine) the sum.
    pub(crate) fn offset(&self, axis: usize, from: f32, to: f32) -> f64 {
        let offset = f64::from(to) - f64::from(from);
        match self.ends[axis] {
            Ends::Wrapping => offset - self.width(axis) * (offset / self.width(axis)).round(),
            _ => offset,
        }
    }

    /// The largest difference in any one parameter, as a fraction of its range.
    pub(crate) fn distance(&self, from: &[f32], to: &[f32]) -> f64 {
        (0..from.len())
            .map(|axis| self.offset(axis, from[axis], to[axis]).abs() / self.width(axis))
            .fold(0.0, f64::max)
    }

    /// The actions whose scores show which full turns wrap: 16 for each that needs the test.
    pub(crate) fn seam_trials(&self) -> Vec<Vec<f32>> {
        self.seam_trials_through(&[])
    }

    /// The [`seam_trials`](Self::seam_trials), and more with the other values of each of `actions`.
    pub(crate) fn seam_trials_through(&self, actions: &[Vec<f32>]) -> Vec<Vec<f32>> {
        // Each range visits the middle of each of its quarters.
        let setting = |index: usize| {
            let fraction = |axis: usize| ((index + axis) % SEAM_PROBES) as f64 + 0.5;
            let value = |axis: usize| self.value(axis, fraction(axis) / SEAM_PROBES as f64);
            Vec::from_iter((0..self.len()).map(value))
        };
        let mut trials = Vec::new();
        for axis in self.untested() {
            let settings = (0..SEAM_PROBES).map(setting).chain(actions.iter().cloned());
            for (index, action) in settings.enumerate() {
                for fraction in Seam::probe(index) {
                    let mut trial = action.clone();
                    trial[axis] = self.value(axis, fraction);
                    trials.push(trial);
                }
            }
        }
        trials
    }

    /// Decides which full turns wrap, from the scores of all the seam trials in order.
    pub(crate) fn settle_seams(&mut self, scores: &[f32]) {
        self.settle_seams_if(scores, |_| true);
    }

    /// As [`settle_seams`](Self::settle_seams), for a score that changes with time. Ends that may
    /// be alike only for now stay untested.
    pub(crate) fn settle_proven_seams(&mut self, scores: &[f32]) {
        self.settle_seams_if(scores, Seam::has_a_slope);
    }

    fn settle_seams_if(&mut self, scores: &[f32], may_wrap: fn(&Seam) -> bool) {
        let untested = Vec::from_iter(self.untested());
        let each = scores.len() / untested.len().max(1);
        for (axis, scores) in untested.into_iter().zip(scores.chunks(each.max(1))) {
            let (seam, Range { start, end }) = (Seam::of(scores), self[axis].clone());
            if !seam.ends_play_alike() {
                self.ends[axis] = Ends::Legal(start..=end.next_down());
            } else if may_wrap(&seam) {
                self.ends[axis] = Ends::Wrapping;
            }
        }
    }

    /// The full turns whose seams have not been tested.
    pub(crate) fn untested(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&axis| self.ends[axis] == Ends::Untested)
    }
}

impl Deref for Bounds {
    type Target = [Range<f32>];

    fn deref(&self) -> &[Range<f32>] {
        &self.searched
    }
}

/// Part of a file format, as a planner can be in a saved game. It lists the searched ranges, and one
/// may be followed by a mark. Legal limits are left out, as a planner has no aiming error.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Bounds")]
struct SavedBounds(Vec<Range<f32>>);

/// No range is empty, so these cannot be taken for one.
const SAVED_MARKS: [(Ends, Range<f32>); 2] =
    [(Ends::Wrapping, 1.0..1.0), (Ends::Untested, 2.0..2.0)];

impl From<Bounds> for SavedBounds {
    fn from(bounds: Bounds) -> Self {
        let mut saved = Vec::new();
        for (range, ends) in bounds.searched.into_iter().zip(bounds.ends) {
            let mark = SAVED_MARKS.into_iter().find(|mark| mark.0 == ends);
            saved.push(range);
            saved.extend(mark.map(|(_, mark)| mark));
        }
        Self(saved)
    }
}

impl From<SavedBounds> for Bounds {
    fn from(saved: SavedBounds) -> Self {
        let mut ranges: Vec<ActionRange> = Vec::new();
        for range in saved.0 {
            let mark = SAVED_MARKS.into_iter().find(|mark| mark.1 == range);
            match (mark, ranges.last_mut()) {
                (Some((ends, _)), Some(marked)) => marked.ends = ends,
                _ => ranges.push(ActionRange::within(range.clone(), range)),
            }
        }
        Self::unchecked(ranges.into_iter())
    }
}
