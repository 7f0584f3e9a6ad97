//! Taking over a world that plain rapier made, and lending its sets to code written for rapier.

use super::rapier::prelude::*;
use super::sets::{RapierSets, RapierSetsMut};
use super::{State, World, WorldError};

impl World {
    /// Takes over a rapier world, new or in mid-game. Its handles stay valid, and it continues as
    /// it would have in rapier, bit for bit.
    ///
    /// A custom query dispatcher is replaced by parry's, as no save could hold it. Collision events
    /// are turned on for every collider. The tick count starts at 0, a tick is one rapier step, and
    /// the RNG has seed 0. The world forks at once, but can be saved only after its first step:
    /// rapier may hold queued edits that its serde leaves out.
    ///
    /// # Errors
    /// If it holds something that insertion would refuse, which the error names; if a setting is out
    /// of range; or if its sets were not stepped together. To keep the original in that case, use
    /// [`copy_from_rapier`](Self::copy_from_rapier).
    pub fn from_rapier(physics: PhysicsWorld) -> Result<Self, WorldError> {
        State::adopt(physics).map(Self::of)
    }

    /// As [`from_rapier`](Self::from_rapier), on a copy of a `&PhysicsWorld` or of loose
    /// [sets](RapierSets). Shapes are shared, not copied.
    ///
    /// # Errors
    /// As for [`from_rapier`](Self::from_rapier).
    pub fn copy_from_rapier<'a>(sets: impl Into<RapierSets<'a>>) -> Result<Self, WorldError> {
        Self::from_rapier(sets.into().to_physics())
    }

    /// Rapier's own sets, for code that takes them, such as the controls of a robot from
    /// `rapier3d-mjcf`. Edit what is in them, and leave inserting and removing to the world.
    ///
    /// Every body and joint counts as edited, so in a large level prefer handles. The world cannot
    /// be saved again until it has stepped, so call this before the step in your `advance`.
    pub fn sets_mut(&mut self) -> RapierSetsMut<'_> {
        self.state.whole_mut().sets_mut()
    }
}
