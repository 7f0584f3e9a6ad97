//! The explosions that are still to be seen.

use forerun::d3::prelude::*;
use forerun_scenes::grenade::Skirmish;

pub(super) const BLAST_TICKS: u64 = 18;

/// A flash where a grenade went off.
pub(super) struct Blast {
    pub(super) centre: Vector,
    pub(super) tick: u64,
}

impl Blast {
    /// Call this just before a tick.
    pub(super) fn update(blasts: &mut Vec<Self>, game: &Skirmish) {
        let (world, tick) = (game.world(), game.world().tick());
        blasts.retain(|blast| tick < blast.tick + BLAST_TICKS);
        for spent in game
            .grenades()
            .iter()
            .filter(|grenade| grenade.last_tick == tick)
        {
            let centre = world[spent.body].translation();
            blasts.push(Self { centre, tick });
        }
    }
}
