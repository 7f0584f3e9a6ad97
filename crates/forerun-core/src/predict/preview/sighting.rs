//! Telling whether a world is what the reported ticks have made of it.

use xxhash_rust::xxh3::xxh3_64;

use crate::game::any_world::AnyWorld;

/// The live world, as of a preview's last update.
#[derive(Clone, Copy, Default)]
pub(super) struct Sighting {
    pub(super) world_tick: u64,
    /// How many ticks had been reported by then.
    ticks_played: u64,
    copy: u64,
    revision: u64,
}

impl Sighting {
    pub(super) fn of(world: &impl AnyWorld, ticks_played: u64) -> Self {
        Self {
            world_tick: world.tick(),
            ticks_played,
            copy: world.lineage().copy_number(),
            revision: world.revision(),
        }
    }

    /// Whether the ticks that were reported in between can account for `later`. A game may play a
    /// tick without stepping its world, so fewer steps than ticks prove nothing.
    pub(super) fn can_lead_to(&self, later: &Self) -> bool {
        let ticks = later.ticks_played - self.ticks_played;
        let steps = later.world_tick.checked_sub(self.world_tick);
        self.copy == later.copy
            && steps.is_some_and(|steps| steps <= ticks)
            && (ticks > 0 || self.revision == later.revision)
    }
}

/// Equal for two copies of a world that have played the same ticks, and had no other edits.
///
/// A world cannot tell whether an edit comes from `advance`, but one from outside adds to their
/// number. It may also spare the game one of its own, and then it shows in the motion.
pub(super) fn signature<W: AnyWorld>(world: &W) -> u64 {
    let motions = world.changed_bodies().map(|body| motion_hash(world, body));
    motions.fold(world.revision(), u64::wrapping_add)
}

/// A hash of where `body` is and where it is going.
fn motion_hash<W: AnyWorld>(world: &W, body: W::Body) -> u64 {
    world.motion(body).map_or(0, |(pose, linvel, _)| {
        // A point off the centre shows the rotation too.
        let point = W::transform_point(&pose, W::from_xyz([1.0, 2.0, 3.0]));
        let numbers = [point, linvel].map(|vector| W::to_xyz(vector).map(f32::to_le_bytes));
        xxh3_64(numbers.as_flattened().as_flattened())
    })
}
