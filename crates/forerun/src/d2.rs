//! Worlds in two dimensions.
//!
//! ```
//! use forerun::d2::prelude::*;
//!
//! let mut world = World::new();
//! world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(50.0, 0.1))?;
//! let body = RigidBodyBuilder::dynamic().translation(Vector::Y * 2.0);
//! let (ball, _) = world.insert(body, ColliderBuilder::ball(0.5))?;
//!
//! let prediction = world.fork().run(120)?;
//! let landing = prediction.first_hit(ball).expect("the ball lands");
//!
//! while world.tick() < landing.tick {
//!     world.step();
//! }
//! assert!(world.events().contains(&landing.event));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[path = "world/mod.rs"]
mod world;

pub use rapier2d as rapier;
pub use world::{
    BorrowedWorld, Doubt, Event, Flight, Moment, Pair, PastPoses, PoseHistory, Probe, ProbeError,
    PruneError, RapierSets, RapierSetsMut, Resistance, World, WorldError, aim_line,
};

/// Rapier's prelude, the world and the traits.
pub mod prelude {
    #[doc(no_inline)]
    pub use forerun_core::prelude::*;

    #[doc(no_inline)]
    pub use super::rapier::prelude::*;
    #[doc(no_inline)]
    pub use super::{Event, PoseHistory, Resistance, World, WorldError};
}

/// What a save calls this world. Part of the format.
const SAVED_NAME: &str = "World2d";

fn heights_of(field: &prelude::HeightField) -> &[f32] {
    field.heights()
}

/// The dimensions of a shape that only this dimension has: in 2D, none has any to check.
fn sizes_of_own_shape(_: &dyn prelude::Shape) -> Option<([f32; 2], f32)> {
    None
}

/// A soft body's dihedrals and wire, which only 3D has.
fn own_soft_elements(_: &prelude::SoftBodyBuilder) -> (&[[u32; 4]], &[[u32; 2]]) {
    (&[], &[])
}

/// How hard a body is to turn about its easiest axis.
fn least_inertia(body: &prelude::RigidBody) -> f32 {
    body.mass_properties().effective_angular_inertia()
}

/// Only 3D has them.
fn has_gyroscopic_forces(_: &prelude::RigidBody) -> bool {
    false
}

/// Only 3D has them.
fn dihedrals_of(_: &prelude::SoftBody) -> &[()] {
    &[]
}

/// A small, round soft body.
fn soft_ball(centre: prelude::Vector, radius: f32) -> prelude::SoftBodyBuilder {
    prelude::SoftBodyBuilder::disk(centre, radius, 12)
}

/// Whether bodies pass through the shape's facets from behind.
fn is_one_sided(shape: &dyn prelude::Shape) -> bool {
    shape
        .as_polyline()
        .is_some_and(|line| line.pseudo_normals().is_some())
}

/// The inner shape and the border of a rounded shape that only this dimension has.
fn own_rounded_core(shape: &dyn prelude::Shape) -> Option<(&dyn prelude::Shape, f32)> {
    let round = shape.as_round_convex_polygon()?;
    Some((&round.inner_shape, round.border_radius))
}

/// Whether parry itself keeps bodies from catching on the shape's inner edges.
fn has_mended_edges(shape: &dyn prelude::Shape) -> bool {
    shape.as_voxels().is_some()
}

/// Whether a body is as hard to turn about one axis as about another. In 2D there is only one.
fn is_evenly_weighted(_: &prelude::RigidBody) -> bool {
    true
}

/// The solver's settings that only this dimension has: in 2D, none.
#[derive(serde::Serialize, serde::Deserialize)]
struct OwnParameters;

fn own_parameters(_: &prelude::IntegrationParameters) -> OwnParameters {
    OwnParameters
}

/// The default settings, but for those.
fn with_own_parameters(_: OwnParameters) -> prelude::IntegrationParameters {
    prelude::IntegrationParameters::default()
}
