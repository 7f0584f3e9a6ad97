//! Size limits of the search tools. Past one, they return an error that names it.
//!
//! A later release may raise one, but will not lower it.

/// The most cells in a [`Grid`](crate::Grid) or pixels in an image: 4096 by 4096.
pub const MAX_CELLS: usize = 4096 * 4096;

/// The most points times ranges in a [`Heatmap`](crate::Heatmap) or a
/// [`Sampler`](crate::Sampler), which keeps either under 1 GB. `refine` stops there.
pub const MAX_COORDINATES: usize = 1 << 23;

/// The most ranges of a sampler, a search or a planner, and the most knots of a planner.
pub const MAX_RANGES: usize = 512;

/// The most trials in one generation of a search or one round of a planner, and the most states
/// that a solver keeps after a turn.
pub const MAX_POPULATION: usize = 4096;

/// The most turns that a [`Solver`](crate::turns::Solver) looks ahead.
pub const MAX_TURNS: usize = 1000;

/// The most choices, or suggestions, in [`Actions`](crate::turns::Actions).
pub const MAX_CHOICES: usize = 65_536;

/// The most trials for one [`Aim`](crate::turns::Aim).
pub const MAX_AIMING_TRIALS: usize = 100_000;

/// The most parameters of a [`StrategyMapper`](crate::design::StrategyMapper).
pub const MAX_PARAMETERS: usize = 6;

/// The most runs for one [`Chance`](crate::design::Chance).
pub const MAX_RUNS: u32 = 10_000_000;

/// The most tracked bodies times ticks in one [`Odds`](crate::design::Odds). Each takes about
/// 200 bytes while it is made, besides the prediction that each thread holds.
pub const MAX_SCATTERS: usize = 2_000_000;
