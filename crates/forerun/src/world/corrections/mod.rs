//! What a world does that plain rapier does not. A plain world skips all of it.

pub mod grid_contacts;
pub mod mass;
pub mod moves;
mod near_pieces;
pub mod overlaps;
pub mod rays;
pub mod voxel_sweeps;

use super::{Key, mirror, rapier, shape_pairs, validate};
