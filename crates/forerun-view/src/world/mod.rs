//! What drawing needs to know about a world. Only this folder names rapier's types.

#[cfg(feature = "2d")]
mod d2;
#[cfg(feature = "3d")]
mod d3;

use forerun::generic::BodyId;
use forerun::{AnyWorld, TimedEvent, Trajectory};
use glam::Vec3;
use serde::Serialize;

use crate::colour::Colour;
use crate::error::ViewError;
use crate::geometry::{Part, Place};
use crate::limits::MAX_COLLIDERS;

/// How far a half-space is drawn, in metres.
const HALF_SPACE_REACH: f32 = 1000.0;

/// A world that can be drawn: `forerun::d2::World` or `forerun::d3::World`. No other type can
/// implement it.
pub trait Drawable: AnyWorld {
    /// What the world's probes return.
    type Flight;

    #[doc(hidden)]
    const IS_FLAT: bool;

    /// Each enabled collider.
    #[doc(hidden)]
    fn pieces(&self) -> impl Iterator<Item = Piece>;

    /// The same, of a body that a prediction spawned.
    #[doc(hidden)]
    fn pieces_in(body: BodyId, likeness: &Self::Likeness) -> impl Iterator<Item = Piece>;

    #[doc(hidden)]
    fn handle(body: BodyId) -> Self::Body;

    #[doc(hidden)]
    fn place(pose: &Self::Pose) -> Place;

    #[doc(hidden)]
    fn vec3(vector: Self::Vector) -> Vec3;

    #[doc(hidden)]
    fn vector(point: Vec3) -> Self::Vector;

    /// The position, rotation, velocity and spin, in the order that the viewer's script reads.
    #[doc(hidden)]
    fn values(pose: &Self::Pose, linvel: Self::Vector, angvel: Self::Spin) -> Vec<f32>;

    #[doc(hidden)]
    fn summary(event: &Self::Event) -> EventSummary;

    /// The trajectory, the events and the exact ticks.
    #[doc(hidden)]
    fn flight(flight: &Self::Flight) -> (&Trajectory<Self>, &[TimedEvent<Self::Event>], u32)
    where
        Self: Sized;
}

/// A collider's slot and generation.
pub type ColliderId = (u32, u32);

/// A collider.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub id: ColliderId,
    pub body: Option<BodyId>,
    pub kind: Kind,
    /// In its body's frame, or the world's if it has no body.
    pub place: Place,
    pub shape: Shape,
}

impl Piece {
    pub fn party(&self) -> Party {
        Party::of(self.body, self.id)
    }
}

/// What takes part in an event: a body, or a collider that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Party {
    Body(BodyId),
    Collider(ColliderId),
}

impl Party {
    pub fn of(body: Option<BodyId>, collider: ColliderId) -> Self {
        body.map_or(Self::Collider(collider), Self::Body)
    }
}

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Fixed,
    Sensor,
    Kinematic,
    Dynamic,
}

impl Kind {
    pub fn colour(self) -> Colour {
        match self {
            Self::Fixed => Colour::GREY,
            Self::Sensor => Colour::GREEN,
            Self::Kinematic => Colour::PURPLE,
            Self::Dynamic => Colour::BLUE,
        }
    }

    pub fn can_move(self) -> bool {
        self >= Self::Kinematic
    }
}

/// A collider's shape, shared with it. Rapier copies a shared shape before an edit, so one at the
/// same address is the same.
#[derive(Clone, Debug)]
pub enum Shape {
    #[cfg(feature = "2d")]
    Flat(forerun::d2::prelude::SharedShape),
    #[cfg(feature = "3d")]
    Solid(forerun::d3::prelude::SharedShape),
}

impl Shape {
    pub fn address(&self) -> usize {
        match *self {
            #[cfg(feature = "2d")]
            Self::Flat(ref shape) => std::sync::Arc::as_ptr(&shape.0).addr(),
            #[cfg(feature = "3d")]
            Self::Solid(ref shape) => std::sync::Arc::as_ptr(&shape.0).addr(),
        }
    }

    /// Those that are finite.
    pub fn parts(&self) -> Vec<Part> {
        let parts: Vec<Part> = match *self {
            #[cfg(feature = "2d")]
            Self::Flat(ref shape) => d2::parts(&**shape),
            #[cfg(feature = "3d")]
            Self::Solid(ref shape) => d3::parts(&**shape),
        };
        parts.into_iter().filter(Part::is_finite).collect()
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

/// An event.
#[derive(Clone, Debug, Default)]
pub struct EventSummary {
    /// `None` for the kinds that are too frequent to show.
    pub name: Option<&'static str>,
    pub parties: Vec<Party>,
    pub colliders: Vec<ColliderId>,
    /// A hit's point and impulse.
    pub hit: Option<(Vec3, f32)>,
}

/// Where a body is. What has no body is in the world's frame.
pub(crate) fn frame_of<W: Drawable>(world: &W, body: Option<BodyId>) -> Place {
    let motion = body.and_then(|body| world.motion(W::handle(body)));
    motion.map_or(Place::ORIGIN, |(pose, ..)| W::place(&pose))
}

pub(crate) fn check_colliders(count: usize) -> Result<(), ViewError> {
    if count > MAX_COLLIDERS {
        return Err(ViewError::TooManyColliders(count));
    }
    Ok(())
}

pub(crate) fn check_start(game: u64, prediction: u64) -> Result<(), ViewError> {
    if game != prediction {
        return Err(ViewError::WrongStart { game, prediction });
    }
    Ok(())
}
