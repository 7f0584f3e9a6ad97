//! A world's event with its tick.

/// An event, and when it happens.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimedEvent<E> {
    /// The world's tick count just after the tick in which it happens.
    pub tick: u64,
    /// What happens.
    pub event: E,
}
