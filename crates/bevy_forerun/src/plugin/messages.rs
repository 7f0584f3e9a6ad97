//! What the plugin tells a game's systems of its events.

use bevy_ecs::prelude::{Entity, Message};

use super::physics::prelude::Event;

/// An event of a tick that was really played. Predicted ones are never sent.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TickEvent {
    /// The world's tick count just after that tick, or the rollback's if there is one.
    pub tick: u64,
    /// What happened.
    pub event: Event,
    /// The entities of its pair's bodies, in their order, or that of its one body. They may have
    /// been despawned since.
    pub entities: [Option<Entity>; 2],
}

/// What has become of an event in a game that rolls back. These come in order, so one reader can start
/// and stop sounds. An event is known by its `tick` and `event`, as its entities may change.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventUpdate {
    /// It has happened, as far as is known. It is also sent as a plain [`TickEvent`].
    Started(TickEvent),
    /// After a correction, it no longer happens.
    Withdrawn(TickEvent),
    /// A correction has moved a hit [a little](forerun::Rollback::set_hit_tolerance).
    Nudged {
        /// The hit as it was last sent.
        before: TickEvent,
        /// The hit as it is now.
        after: TickEvent,
    },
    /// It can no longer be withdrawn.
    Settled(TickEvent),
}
