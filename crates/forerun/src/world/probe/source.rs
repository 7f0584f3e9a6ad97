//! What a probe reads: a world of ours, or one of plain rapier's.

use super::corrections::{Memory, Resistances};
use super::flight::Doubt;
use super::hits::WatchedPairs;
use super::rapier::prelude::*;
use super::{BorrowedWorld, RapierSets, World, WorldError, validate};

#[derive(Debug)]
pub enum Source<'a> {
    Own(&'a World),
    Borrowed(Box<BorrowedWorld<'a>>),
}

impl Source<'_> {
    pub fn sets(&self) -> RapierSets<'_> {
        match self {
            Self::Own(world) => world.whole().physics().into(),
            Self::Borrowed(world) => world.sets(),
        }
    }

    pub fn tick(&self) -> u64 {
        match self {
            Self::Own(world) => world.tick(),
            Self::Borrowed(_) => 0,
        }
    }

    pub fn steps_per_tick(&self) -> u32 {
        match self {
            Self::Own(world) => world.steps_per_tick(),
            Self::Borrowed(world) => world.steps_per_tick,
        }
    }

    pub fn tick_seconds(&self) -> f32 {
        self.sets().integration_parameters.dt * self.steps_per_tick() as f32
    }

    /// What makes every flight an estimate.
    pub fn doubt(&self) -> Option<Doubt> {
        match self {
            Self::Own(_) => None,
            Self::Borrowed(world) => world.doubt,
        }
    }

    /// Whether the game has edited a body on each of the last few ticks. Plain rapier keeps no note of that.
    pub fn is_steered(&self, body: RigidBodyHandle) -> bool {
        matches!(self, Self::Own(world) if world.whole().steering().has(body))
    }

    /// `None` if nothing has watched the pairs.
    pub fn watched_pairs(&self) -> Option<&WatchedPairs> {
        match self {
            Self::Own(world) => Some(world.whole().watched_pairs()),
            Self::Borrowed(_) => None,
        }
    }

    /// `None` if the world is plain.
    pub fn memory(&self) -> Option<&Memory> {
        match self {
            Self::Own(world) => world.whole().memory(),
            Self::Borrowed(_) => None,
        }
    }

    pub fn resistances(&self) -> Resistances {
        match self {
            Self::Own(world) => world.whole().resistances().clone(),
            Self::Borrowed(_) => Resistances::default(),
        }
    }

    /// The collider of a new subject, as inserting it would leave it.
    pub fn admit_new(&self, collider: Collider) -> Result<Collider, WorldError> {
        match self {
            Self::Own(world) => world.whole().admit_collider(collider),
            Self::Borrowed(world) => {
                validate::new_collider(&collider)?;
                world.admit(collider)
            }
        }
    }

    /// The copy of a collider that a launched subject has.
    pub fn admit_existing(&self, collider: Collider) -> Result<Collider, WorldError> {
        match self {
            Self::Own(_) => Ok(collider),
            Self::Borrowed(world) => world.admit(collider),
        }
    }
}
