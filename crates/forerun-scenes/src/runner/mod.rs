//! A runner steered joint by joint with four keys, and two games of it: [`TurnBasedRunner`] and
//! [`TimelineRunner`].

mod body;
mod game;
mod keys;
mod parts;
mod search;
mod stance;
mod timeline;
mod turn_based;

pub use body::Limb;
pub use game::{GOAL_METRES, Outcome, Runner};
pub use keys::{Key, Keys};
pub use parts::{Part, Side};
pub use search::{TICKS_PER_MOVE, find_track, read_track, winning_track};
pub use timeline::{TIMELINE_TICKS, TimelineRunner};
pub use turn_based::TurnBasedRunner;
