//! Why a prediction ended.

/// Why a prediction ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It ran all its ticks.
    Horizon,
    /// The condition given to [`Fork::until`](crate::Fork::until) came true.
    Condition,
    /// Everything came to rest, under [`Fork::until_rest`](crate::Fork::until_rest).
    Rest,
    /// The list given to [`Fork::follow`](crate::Fork::follow) ran out.
    InputsEnded,
    /// The budget of a job or a cache ran out. What it has is exact, but ends early.
    OutOfBudget,
    /// A probe had the hit that its `until_hit` asked for.
    Hit,
}
