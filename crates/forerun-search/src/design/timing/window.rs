//! How early or late one change of input can come.

/// How early or late one change of input can come. The run wins for every timing in this window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimingWindow {
    /// The index of the first recorded input after the change.
    pub tick: u32,
    /// How many ticks early it may come.
    pub early: u32,
    /// How many ticks late it may come.
    pub late: u32,
    /// Whether the run loses one tick before the window. If not, the search stopped at its `reach`
    /// or at the run's start.
    pub loses_earlier: bool,
    /// Whether the run loses one tick after the window. If not, the search stopped at its `reach`.
    pub loses_later: bool,
}

impl TimingWindow {
    /// On how many ticks the change may come: 1 is frame-perfect.
    #[must_use]
    pub fn width(&self) -> u32 {
        self.early + 1 + self.late
    }
}
