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
    #[cfg(feature = "mesh")]
    #[doc(no_inline)]
    pub use crate::Fit;
    #[doc(no_inline)]
    pub use crate::{ForerunSystems, JobDone, JobPlugin, RunningJob};
    #[doc(no_inline)]
    pub use forerun::d2::prelude::{
        ColliderBuilder, ColliderHandle, Event as SimEvent, Pose, RigidBodyBuilder,
        RigidBodyHandle, World as SimWorld, WorldError,
    };
    #[doc(no_inline)]
    pub use forerun::{Preview, job::Budget, prelude::*};
}

/// `transform` at `pose`. Its z, which orders sprites, and its scale are the game's to set.
fn placed(transform: Transform, pose: &Pose) -> Transform {
    Transform {
        translation: pose.translation.extend(transform.translation.z),
        rotation: Quat::from_rotation_z(pose.rotation.angle()),
        ..transform
    }
}

#[cfg(any(feature = "gizmos", feature = "mesh"))]
fn to_3d(point: Vector) -> Vec3 {
    point.extend(0.0)
}

#[cfg(feature = "mesh")]
fn from_3d(point: Vec3) -> Vector {
    point.truncate()
}
