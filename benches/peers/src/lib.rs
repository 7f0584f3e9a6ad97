//! forerun's levels in other engines, and the clock that times them.

pub mod box2d;
#[cfg(feature = "jolt")]
pub mod jolt;
pub mod timing;
