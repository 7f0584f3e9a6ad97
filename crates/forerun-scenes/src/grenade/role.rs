//! What each body is.

use forerun::d3::prelude::*;

/// A body's part in the game. It is kept in the body's `user_data`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The fixed mesh of hills.
    Terrain,
    /// A dynamic box.
    Prop,
    /// A dynamic capsule that stays upright.
    Bot,
    /// A kinematic slab.
    Platform,
    /// A kinematic capsule.
    Player,
    /// A dynamic ball with CCD.
    Grenade,
}

impl Role {
    const ALL: [Self; 6] = [
        Self::Terrain,
        Self::Prop,
        Self::Bot,
        Self::Platform,
        Self::Player,
        Self::Grenade,
    ];

    /// The role of a body that the game made.
    #[must_use]
    pub fn of(body: &RigidBody) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|role| role.tag() == body.user_data)
    }

    /// Zero is left to bodies that have no role.
    pub(super) fn tag(self) -> u128 {
        self as u128 + 1
    }
}
