//! Why an edit was refused.

use super::rapier::prelude::*;

/// Why an edit was refused. The world is unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The handle names no body: it was removed, or belongs to another world or a fork.
    #[error("{0:?} is not in this world: it was removed, or belongs to another world or a fork")]
    NoSuchBody(RigidBodyHandle),
    /// The handle names no collider.
    #[error("{0:?} is not in this world: it was removed, or belongs to another world or a fork")]
    NoSuchCollider(ColliderHandle),
    /// The handle names no impulse joint.
    #[error("{0:?} is not in this world: it was removed, or belongs to another world or a fork")]
    NoSuchImpulseJoint(ImpulseJointHandle),
    /// A size, a setting or some other number is out of range.
    #[error("{what} must be {expected}")]
    #[non_exhaustive]
    InvalidValue {
        /// The name of the value.
        what: &'static str,
        /// Its valid range.
        expected: &'static str,
    },
    /// Both ends of a joint are this body.
    #[error("a joint needs two bodies, but both ends are {0:?}")]
    JointToItself(RigidBodyHandle),
    /// A multibody cannot take this joint, for the reason given.
    #[error("not a valid multibody joint: {0}; an impulse joint has no such limit")]
    InvalidMultibody(&'static str),
    /// A plain world would hold both a ball and a voxel grid, whose contacts crash rapier.
    #[error(
        "a plain rapier world with voxels cannot hold ball colliders: use `ColliderBuilder::capsule_y(0.0, radius)`, which has the same shape"
    )]
    BallWithVoxels,
    /// Rapier could not bind a mesh to a soft body.
    #[error("the mesh cannot be bound to the soft body: {0:?}")]
    SoftBinding(SoftBindingError),
    /// A rapier world cannot be taken over, because of this body or one of its colliders or joints.
    #[error("{body:?}: {cause}")]
    #[non_exhaustive]
    InvalidBody {
        /// The body. For a joint, its second one.
        body: RigidBodyHandle,
        /// What is wrong with it.
        cause: Box<WorldError>,
    },
    /// A rapier world cannot be taken over, because of this collider, which has no body.
    #[error("{collider:?}: {cause}")]
    #[non_exhaustive]
    InvalidCollider {
        /// The collider.
        collider: ColliderHandle,
        /// What is wrong with it.
        cause: Box<WorldError>,
    },
    /// The handle names no soft body.
    #[error("{0:?} is not in this world: it was removed, or belongs to another world or a fork")]
    NoSuchSoftBody(SoftBodyHandle),
}
