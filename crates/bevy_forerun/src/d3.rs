//! The plugin in three dimensions.

#[path = "plugin/mod.rs"]
mod plugin;
#[cfg(feature = "bevy_rapier3d")]
#[path = "rapier/mod.rs"]
mod rapier;
#[cfg(feature = "mesh")]
mod scene;

#[cfg(any(feature = "gizmos", feature = "mesh"))]
use bevy_math::Vec3;
#[cfg(feature = "bevy_rapier3d")]
use bevy_rapier3d as bevy_rapier;
use bevy_transform::components::Transform;
use forerun::d3 as physics;
use physics::prelude::Pose;
#[cfg(any(feature = "gizmos", feature = "mesh"))]
use physics::prelude::Vector;
pub use plugin::*;
#[cfg(feature = "bevy_rapier3d")]
pub use rapier::{Drift, DriftCheck, DriftCheckPlugin, RapierCopy, RapierError, RapierPredictor};
#[cfg(feature = "mesh")]
pub use scene::bake_scene;

/// All of this module, and what most games need of forerun. No name clashes with the prelude of Bevy
/// or bevy_rapier: forerun's `World` and `Event` are `SimWorld` and `SimEvent` here.
pub mod prelude {
    #[cfg(feature = "mesh")]
    #[doc(no_inline)]
    pub use super::bake_scene;
    #[doc(no_inline)]
    pub use super::plugin::*;
    #[cfg(feature = "bevy_rapier3d")]
    #[doc(no_inline)]
    pub use super::{
        Drift, DriftCheck, DriftCheckPlugin, RapierCopy, RapierError, RapierPredictor,
    };
    #[doc(no_inline)]
    pub use crate::jobs::{JobDone, JobPlugin, RunningJob};
    #[doc(no_inline)]
    pub use crate::systems::ForerunSystems;
    #[cfg(feature = "mesh")]
    #[doc(no_inline)]
    pub use crate::triangles::Fit;
    #[doc(no_inline)]
    pub use forerun::d3::prelude::{
        ColliderBuilder, ColliderHandle, Event as SimEvent, Pose, RigidBodyBuilder,
        RigidBodyHandle, World as SimWorld, WorldError,
    };
    #[doc(no_inline)]
    pub use forerun::{Preview, Rollback, job::Budget, prelude::*};
}

/// `transform` at `pose`. Its scale is the game's to set.
fn placed(transform: Transform, pose: &Pose) -> Transform {
    Transform {
        translation: pose.translation,
        rotation: pose.rotation,
        ..transform
    }
}

/// The pose that bevy_rapier makes of a transform.
#[cfg(feature = "bevy_rapier3d")]
fn pose_of(transform: &Transform) -> Pose {
    Pose::from_parts(transform.translation, transform.rotation)
}

/// Whether the bits of a game's transform follow from a pose. In 3D the two have the same numbers.
#[cfg(feature = "bevy_rapier3d")]
fn fits_one_transform(_: &Pose) -> bool {
    true
}

#[cfg(any(feature = "gizmos", feature = "mesh"))]
fn to_3d(point: Vector) -> Vec3 {
    point
}

#[cfg(feature = "mesh")]
fn from_3d(point: Vec3) -> Vector {
    point
}
