//! Prediction for designers: the ways to win a level, and how much error each forgives.
//!
//! | Question | Use |
//! |---|---|
//! | How many ways are there to win, and how wide is each? | [`StrategyFinder`], or [`StrategyMapper`] for up to six parameters |
//! | How often does this work, and where do things end up? | [`Batch::chance`], [`Batch::odds`] |
//! | How early or late may each input come? | [`WinningRun`] |
//!
//! All of it runs in parallel, and none of it depends on the number of threads. Each blocking
//! method has an `_as_job` version that returns a [`Job`](forerun_core::job::Job).
//!
//! [`Batch::chance`]: crate::Batch::chance
//! [`Batch::odds`]: crate::Batch::odds

mod chance;
mod counting;
mod odds;
mod runs;
mod spread;
mod strategies;
mod timing;

pub use chance::Chance;
pub use odds::Odds;
pub use spread::Spread;
pub use spread::scatter::Scatter;
pub use strategies::finder::StrategyFinder;
pub use strategies::map::StrategyMap;
pub use strategies::mapper::StrategyMapper;
pub use strategies::regions::Strategies;
pub use strategies::strategy::{Strategy, Verdict};
pub use timing::WinningRun;
pub use timing::window::TimingWindow;
