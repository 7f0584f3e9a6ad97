//! What prediction needs to know about a physics world.

use std::fmt::Debug;

use super::lineage::Lineage;
use super::sealed::Sealed;
use super::step_log::StepLog;

/// A body's identity, whatever the type of its handle. Rapier's
/// `RigidBodyHandle::from_raw_parts(slot, generation)` gives the handle back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    /// A small index that no two existing bodies share.
    pub slot: u32,
    /// Distinguishes the bodies that have used this slot, one after another.
    pub generation: u32,
}

/// What `d2::World` and `d3::World` have in common, for code that serves both. A game in one
/// dimension needs only this table, to read the signatures in these docs:
///
/// | Here | In 2D | In 3D |
/// |---|---|---|
/// | `W::Body` | `RigidBodyHandle` | `RigidBodyHandle` |
/// | `W::Pose` | `Pose`: a `translation` and a `rotation` | The same |
/// | `W::Vector` | `Vector`, which is glam's `Vec2` | `Vector`, which is glam's `Vec3` |
/// | `W::Spin` | `f32` | `Vector` |
/// | `W::Event` | `d2::Event` | `d3::Event` |
///
/// The trait is sealed: only forerun implements it.
pub trait AnyWorld: Sealed + 'static {
    /// A body's handle.
    type Body: Copy + Eq + Debug + Send + Sync;
    /// A position and an orientation.
    type Pose: Copy + PartialEq + Debug + Send + Sync;
    /// A point or a linear velocity.
    type Vector: Copy + PartialEq + Debug + Send + Sync;
    /// An angular velocity.
    type Spin: Copy + PartialEq + Debug + Send + Sync;
    /// Something that happened during a tick.
    type Event: Clone + PartialEq + Debug + Send + Sync;
    /// What it takes to draw a body that is no longer there.
    #[doc(hidden)]
    type Likeness: Clone + Send + Sync;

    /// How many ticks have been played.
    fn tick(&self) -> u64;

    /// The length of a tick.
    fn tick_seconds(&self) -> f32;

    /// The events of the last tick.
    fn events(&self) -> &[Self::Event];

    /// Every body.
    fn bodies(&self) -> impl Iterator<Item = Self::Body>;

    /// A body's pose, linear velocity and angular velocity, if it exists.
    fn motion(&self, body: Self::Body) -> Option<(Self::Pose, Self::Vector, Self::Spin)>;

    /// Whether nothing will move until something is edited.
    fn is_at_rest(&self) -> bool;

    /// The identity behind a handle.
    fn id(body: Self::Body) -> BodyId;

    /// The pose at `fraction` of the way from one pose to another.
    fn interpolate(from: &Self::Pose, to: &Self::Pose, fraction: f32) -> Self::Pose;

    /// At least each body that moved, appeared or vanished in or since the last tick, maybe twice.
    /// It spares a large, sleeping level from being scanned on every tick.
    #[doc(hidden)]
    fn changed_bodies(&self) -> impl Iterator<Item = Self::Body>;

    /// Whether `event` is a hit of `body`.
    #[doc(hidden)]
    fn is_hit(event: &Self::Event, body: Self::Body) -> bool;

    /// If `event` is a hit of `body` whose moment is known: the fraction of its tick that had
    /// passed, and where the body was.
    #[doc(hidden)]
    fn bounce_of(event: &Self::Event, body: Self::Body) -> Option<(f32, Self::Vector)>;

    /// How far apart two events are, if both are hits between the same two colliders.
    #[doc(hidden)]
    fn distance_between_hits(first: &Self::Event, second: &Self::Event) -> Option<f32>;

    /// Where this copy of the world comes from.
    #[doc(hidden)]
    fn lineage(&self) -> &Lineage;

    /// Where it reports its steps, if it can take any.
    #[doc(hidden)]
    fn step_log(&self) -> Option<&StepLog<Self::Event>>;

    /// How often it has been stepped or lent for an edit. A clone goes on from the same count.
    #[doc(hidden)]
    fn revision(&self) -> u64;

    /// For each of `bodies`, a hash of what it is, wherever it is: its type, its colliders' shapes
    /// and the game's `user_data`.
    #[doc(hidden)]
    fn looks(&self, bodies: &[Self::Body]) -> Vec<u64>;

    /// The likeness of a body, which must exist.
    #[doc(hidden)]
    fn likeness(&self, body: Self::Body) -> Self::Likeness;

    /// The slots of what `event` is about. Equal events have equal subjects, and few events of one
    /// tick share one.
    #[doc(hidden)]
    fn subject_of(event: &Self::Event) -> [u32; 2];

    /// Whether a clone costs well under a tick.
    #[doc(hidden)]
    fn is_cheap_to_clone(&self) -> bool;

    /// How many bodies there are, and how many have been removed. While both stay the same, so do
    /// the bodies.
    #[doc(hidden)]
    fn bodies_and_removals(&self) -> [u32; 2];

    /// `pose`, moved and turned on the spot by as much as `to` is from `from`.
    #[doc(hidden)]
    fn displace(pose: &Self::Pose, from: &Self::Pose, to: &Self::Pose) -> Self::Pose;

    /// Where a point in a body's own frame is when the body has `pose`.
    #[doc(hidden)]
    fn transform_point(pose: &Self::Pose, local_point: Self::Vector) -> Self::Vector;

    /// A vector's coordinates, then zeros.
    #[doc(hidden)]
    fn to_xyz(vector: Self::Vector) -> [f32; 3];

    /// The reverse of `to_xyz`.
    #[doc(hidden)]
    fn from_xyz(xyz: [f32; 3]) -> Self::Vector;
}

/// Where the origin of a body at `pose` is.
pub(crate) fn position_of<W: AnyWorld>(pose: &W::Pose) -> W::Vector {
    W::transform_point(pose, W::from_xyz([0.0; 3]))
}
