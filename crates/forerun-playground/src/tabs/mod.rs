//! One tab for each game.

pub mod ball;
pub mod bike;
pub mod car;
pub mod grenade;
pub mod platformer;
pub mod pool;
pub mod posing;
pub mod runner;
mod steering;

use crate::shell::Tab;

/// Every tab, in the order of the tab bar.
#[must_use]
pub fn all() -> Vec<Box<dyn Tab>> {
    vec![
        Box::<pool::PoolTab>::default(),
        Box::<ball::BallTab>::default(),
        Box::<posing::PosingTab>::default(),
        Box::<runner::TurnBasedTab>::default(),
        Box::<runner::TimelineTab>::default(),
        Box::<car::CarTab>::default(),
        Box::<bike::BikeTab>::default(),
        Box::<bike::AssistedBikeTab>::default(),
        Box::<platformer::PlatformerTab>::default(),
        Box::<grenade::GrenadeTab>::default(),
    ]
}
