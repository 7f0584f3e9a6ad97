//! The distinct ways to win with one action.
//!
//! Samples only say where to look. What counts is the chance of winning under the aiming error, and
//! that is always measured by shots with that error, so no resolution enters a verdict:
//!
//! 1. `sampling` finds winning actions.
//! 2. From some of them, a `climber` each moves towards a higher chance.
//! 3. Climbers are in one of the `clusters` if the chance stays up along a `way` between them.
//! 4. The other winning samples are `members` of a cluster, or noise, or need more climbers.
//! 5. A cluster is a strategy if the `choice` of an aim in it wins often enough.
//!
//! `survey` takes these steps, and `mapping` runs it as a job.

mod choice;
mod climber;
mod clusters;
mod criteria;
pub(super) mod finder;
pub(super) mod map;
pub(super) mod mapper;
mod mapping;
mod members;
mod player;
pub(super) mod regions;
mod sampling;
pub(super) mod strategy;
mod survey;
mod way;
