//! Worlds in three dimensions.
//!
//! ```
//! use forerun::d3::prelude::*;
//!
//! let mut world = World::new();
//! world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(50.0, 0.1, 50.0))?;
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

mod drive;
mod wheel;
#[path = "world/mod.rs"]
mod world;

pub use drive::{BallDrive, DriveStrength};
pub use rapier3d as rapier;
pub use wheel::DiscWheels;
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
const SAVED_NAME: &str = "World3d";

fn heights_of(field: &prelude::HeightField) -> &[f32] {
    field.heights().data()
}

/// The inner dimensions and the border of a shape that only this dimension has.
fn sizes_of_own_shape(shape: &dyn prelude::Shape) -> Option<([f32; 2], f32)> {
    use prelude::TypedShape;

    let (radius, half_height, border) = match shape.as_typed_shape() {
        TypedShape::Cylinder(cylinder) => (cylinder.radius, cylinder.half_height, 0.0),
        TypedShape::Cone(cone) => (cone.radius, cone.half_height, 0.0),
        TypedShape::RoundCylinder(round) => (
            round.inner_shape.radius,
            round.inner_shape.half_height,
            round.border_radius,
        ),
        TypedShape::RoundCone(round) => (
            round.inner_shape.radius,
            round.inner_shape.half_height,
            round.border_radius,
        ),
        _ => return None,
    };
    Some(([radius, half_height], border))
}

/// A soft body's dihedrals and wire, which only 3D has.
fn own_soft_elements(builder: &prelude::SoftBodyBuilder) -> (&[[u32; 4]], &[[u32; 2]]) {
    (&builder.dihedrals, &builder.wire)
}

/// How hard a body is to turn about its easiest axis. To a multibody, a locked one has no inertia.
fn least_inertia(body: &prelude::RigidBody) -> f32 {
    if body.is_rotation_locked().contains(&true) {
        return 0.0;
    }
    let properties = &body.mass_properties().local_mprops;
    properties.principal_inertia().min_element()
}

fn has_gyroscopic_forces(body: &prelude::RigidBody) -> bool {
    body.gyroscopic_forces_enabled()
}

fn dihedrals_of(soft: &prelude::SoftBody) -> &[impl serde::Serialize] {
    soft.dihedrals()
}

/// A small, round soft body.
fn soft_ball(centre: prelude::Vector, radius: f32) -> prelude::SoftBodyBuilder {
    prelude::SoftBodyBuilder::sphere(centre, radius, 1)
}

/// Whether bodies pass through the shape's facets from behind.
fn is_one_sided(shape: &dyn prelude::Shape) -> bool {
    let two_sided = prelude::TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
    has_mended_edges(shape)
        && shape
            .as_trimesh()
            .is_none_or(|mesh| !mesh.flags().contains(two_sided))
}

/// The inner shape and the border of a rounded shape that only this dimension has.
fn own_rounded_core(shape: &dyn prelude::Shape) -> Option<(&dyn prelude::Shape, f32)> {
    use prelude::TypedShape;

    match shape.as_typed_shape() {
        TypedShape::RoundCylinder(round) => Some((&round.inner_shape, round.border_radius)),
        TypedShape::RoundCone(round) => Some((&round.inner_shape, round.border_radius)),
        TypedShape::RoundConvexPolyhedron(round) => Some((&round.inner_shape, round.border_radius)),
        _ => None,
    }
}

/// Whether parry itself keeps bodies from catching on the shape's inner edges.
fn has_mended_edges(shape: &dyn prelude::Shape) -> bool {
    use prelude::{HeightFieldFlags, TriMeshFlags, TypedShape};

    match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => mesh.flags().contains(TriMeshFlags::FIX_INTERNAL_EDGES),
        TypedShape::HeightField(field) => {
            field.flags().contains(HeightFieldFlags::FIX_INTERNAL_EDGES)
        }
        TypedShape::Voxels(_) => true,
        _ => false,
    }
}

/// Whether a body is as hard to turn about one axis as about another, so that it does not wobble.
fn is_evenly_weighted(body: &prelude::RigidBody) -> bool {
    let ease = body.mass_properties().local_mprops.inv_principal_inertia;
    ease.min_element() >= 0.99 * ease.max_element()
}

/// The solver's settings that only this dimension has.
type OwnParameters = rapier::dynamics::FrictionModel;

fn own_parameters(parameters: &prelude::IntegrationParameters) -> OwnParameters {
    parameters.friction_model
}

/// The default settings, but for those.
fn with_own_parameters(friction_model: OwnParameters) -> prelude::IntegrationParameters {
    prelude::IntegrationParameters {
        friction_model,
        ..Default::default()
    }
}
