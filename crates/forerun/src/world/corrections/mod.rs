//! What forerun does before and after each of rapier's steps, so that the motion is right. A plain
//! world skips this folder.
//!
//! A correction depends only on the bodies that it involves, and never on the order of rapier's
//! lists. That is what lets a probe's small world, and a pruned one, make the same correction.

mod awake;
mod balls;
mod braking;
mod context;
mod corrected;
mod edited;
mod editor;
mod events;
mod footing;
pub mod grid_contacts;
mod hooks;
pub mod kicks;
pub mod mass;
mod memory;
pub mod moves;
mod near_pieces;
pub mod overlaps;
mod pieces;
pub mod rays;
mod resistance;
pub mod round;
mod scene;
pub mod seams;
mod sleep;
mod spin;
mod step;
pub mod top_speed;
mod tunnelling;
pub mod voxel_sweeps;
mod ways;

use super::dispatcher::Dispatcher;
use super::hits::{
    Impact, Push, WatchedPairs, contacts_between, has_events_on, is_pushing, keys_of,
};
use super::key::collider_of;
use super::validate::{has_finite_motion, is_switched_off};
use super::{
    Event, Key, Moment, Pair, has_mended_edges, is_evenly_weighted, is_one_sided, mirror,
    own_rounded_core, rapier, shape_pairs, sizes_of_own_shape, validate,
};
pub(super) use awake::velocity_between;
pub(super) use context::{Context, part_of_tick};
pub(super) use corrected::Corrected;
pub(super) use memory::Memory;
pub use resistance::Resistance;
pub(super) use resistance::Resistances;
pub(super) use step::step;
