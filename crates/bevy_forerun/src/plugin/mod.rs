//! A game in a resource, written once and included by both `d2` and `d3`.

#[cfg(feature = "mesh")]
pub(super) mod bake;
#[cfg(feature = "gizmos")]
mod gizmos;
mod live;
mod messages;
mod mirror;
mod playable;
mod rolled_back;
mod schedule;

#[cfg(feature = "mesh")]
pub use bake::bake_mesh;
#[cfg(feature = "gizmos")]
pub use gizmos::PhysicsGizmos;
pub use live::Live;
pub use messages::{EventUpdate, TickEvent};
pub use mirror::Body;
pub use playable::Playable;
pub use rolled_back::{LiveRollback, RollbackPlugin};
pub use schedule::ForerunPlugin;

#[cfg(feature = "mesh")]
use super::from_3d;
#[cfg(any(feature = "gizmos", feature = "mesh"))]
use super::to_3d;
use super::{physics, placed};
