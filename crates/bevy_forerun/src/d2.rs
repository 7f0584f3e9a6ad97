//! The plugin in two dimensions.

#[path = "plugin/mod.rs"]
mod plugin;
#[cfg(feature = "bevy_rapier2d")]
#[path = "rapier/mod.rs"]
mod rapier;

use bevy_math::Quat;
#[cfg(any(feature = "gizmos", feature = "mesh"))]
use bevy_math::Vec3;
#[cfg(feature = "bevy_rapier2d")]
use bevy_rapier2d as bevy_rapier;
use bevy_transform::components::Transform;
use forerun::d2 as physics;
use physics::prelude::Pose;
#[cfg(any(feature = "gizmos", feature = "mesh"))]
use physics::prelude::Vector;
pub use plugin::*;
#[cfg(feature = "bevy_rapier2d")]
pub use rapier::{Drift, DriftCheck, DriftCheckPlugin, RapierCopy, RapierError, RapierPredictor};

/// All of this module, and what most games need of forerun. No name clashes with the prelude of Bevy
/// or bevy_rapier: forerun's `World` and `Event` are `SimWorld` and `SimEvent` here.
pub mod prelude {
    #[doc(no_inline)]
    pub use super::plugin::*;
    #[cfg(feature = "bevy_rapier2d")]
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
    pub use forerun::d2::prelude::{
        ColliderBuilder, ColliderHandle, Event as SimEvent, Pose, RigidBodyBuilder,
        RigidBodyHandle, World as SimWorld, WorldError,
    };
    #[doc(no_inline)]
    pub use forerun::{Preview, Rollback, job::Budget, prelude::*};
}

/// `transform` at `pose`. Its z, which orders sprites, and its scale are the game's to set.
fn placed(transform: Transform, pose: &Pose) -> Transform {
    Transform {
        translation: pose.translation.extend(transform.translation.z),
        rotation: Quat::from_rotation_z(pose.rotation.angle()),
        ..transform
    }
}

/// The pose that bevy_rapier makes of a transform.
#[cfg(feature = "bevy_rapier2d")]
fn pose_of(transform: &Transform) -> Pose {
    let angle = transform.rotation.to_scaled_axis().z;
    Pose::new(transform.translation.truncate(), angle)
}

/// Whether the bits of a game's transform follow from `pose`. Those of an angle do not, as a pose
/// has only its sine and cosine.
#[cfg(feature = "bevy_rapier2d")]
fn fits_one_transform(pose: &Pose) -> bool {
    pose.rotation == Pose::IDENTITY.rotation
}

#[cfg(any(feature = "gizmos", feature = "mesh"))]
fn to_3d(point: Vector) -> Vec3 {
    point.extend(0.0)
}

#[cfg(feature = "mesh")]
fn from_3d(point: Vec3) -> Vector {
    point.truncate()
}
