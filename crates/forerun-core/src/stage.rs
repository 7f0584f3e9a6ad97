//! What prediction needs to know about a physics world.

use std::convert::Infallible;
use std::fmt::Debug;

use crate::Simulation;

/// A [`Simulation`] that holds a physics world. Its predictions have trajectories and events.
pub trait Physical: Simulation {
    /// `forerun::d2::World` or `forerun::d3::World`.
    type World: Stage;

    /// The world, which [`advance`](Simulation::advance) steps at most once.
    fn world(&self) -> &Self::World;
}

/// A body's identity, whatever the type of its handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    /// A small index that no two living bodies share.
    pub slot: u32,
    /// Tells apart the bodies that have had the slot.
    pub generation: u32,
}

/// A physics world as prediction sees it: bodies that move and events that happen.
///
/// forerun's worlds implement it, and `()` is the stage with nothing on it. Games do not need to.
pub trait Stage: 'static {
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

    /// How many ticks have been played.
    fn tick(&self) -> u64;

    /// The length of a tick.
    fn tick_seconds(&self) -> f32;

    /// The events of the last tick.
    fn events(&self) -> &[Self::Event];

    /// Every body.
    fn bodies(&self) -> impl Iterator<Item = Self::Body>;

    /// At least each body that moved, appeared or vanished in or since the last tick, maybe twice.
    /// It spares a large, sleeping level from being scanned on every tick.
    fn stirred_bodies(&self) -> impl Iterator<Item = Self::Body>;

    /// A body's pose, linear velocity and angular velocity, if it exists.
    fn motion(&self, body: Self::Body) -> Option<(Self::Pose, Self::Vector, Self::Spin)>;

    /// Whether nothing will move until something is edited.
    fn is_at_rest(&self) -> bool;

    /// The identity behind a handle.
    fn id(body: Self::Body) -> BodyId;

    /// Whether `event` is `body` starting to touch something solid.
    fn is_hit(event: &Self::Event, body: Self::Body) -> bool;

    /// The pose at `fraction` of the way from one pose to another.
    fn interpolate(from: &Self::Pose, to: &Self::Pose, fraction: f32) -> Self::Pose;

    /// Where a point in a body's own frame is when the body has `pose`.
    fn transform_point(pose: &Self::Pose, local_point: Self::Vector) -> Self::Vector;
}

impl Stage for () {
    type Body = Infallible;
    type Pose = ();
    type Vector = ();
    type Spin = ();
    type Event = Infallible;

    fn tick(&self) -> u64 {
        0
    }

    fn tick_seconds(&self) -> f32 {
        0.0
    }

    fn events(&self) -> &[Infallible] {
        &[]
    }

    fn bodies(&self) -> impl Iterator<Item = Infallible> {
        std::iter::empty()
    }

    fn stirred_bodies(&self) -> impl Iterator<Item = Infallible> {
        std::iter::empty()
    }

    fn motion(&self, body: Infallible) -> Option<((), (), ())> {
        match body {}
    }

    fn is_at_rest(&self) -> bool {
        true
    }

    fn id(body: Infallible) -> BodyId {
        match body {}
    }

    fn is_hit(_: &Infallible, body: Infallible) -> bool {
        match body {}
    }

    fn interpolate((): &(), (): &(), _: f32) {}

    fn transform_point((): &(), (): ()) {}
}
