//! A ball jumps four gaps to collect three stars. Its keys go through delay, jitter, a movement
//! envelope and a forgiving jump, all of which are in its predictions.
//!
//! ```
//! use forerun::prelude::*;
//! use forerun_scenes::platformer::{Feel, Platformer, Status, winning_run};
//!
//! let mut game = Platformer::new(Feel::default(), 0)?;
//! winning_run().iter().for_each(|keys| game.advance(keys));
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), forerun_scenes::platformer::FeelError>(())
//! ```

mod feel;
mod game;
mod level;
mod run;

pub use feel::{Feel, FeelError, MAX_TOP_SPEED};
pub use game::{Platformer, Status};
pub use level::{BALL_RADIUS, BLOCKS, Block, STAR_RADIUS, STARS};
pub use run::winning_run;
