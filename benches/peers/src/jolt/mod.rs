//! The grenade level on Jolt, on one thread.

mod bodies;
mod bot;
mod game;
mod history;

pub use game::{JoltGame, Saved};
pub use history::History;

use forerun::d3::prelude::Vector;

/// Jolt has one type for positions and another for directions.
pub fn to_jolt<T: From<[f32; 3]>>(vector: Vector) -> T {
    vector.to_array().into()
}

pub fn from_jolt(vector: impl Into<[f32; 3]>) -> Vector {
    vector.into().into()
}
