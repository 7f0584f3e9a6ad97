//! What is the same in both dimensions. `d2` and `d3` each include it.

use forerun::generic::BodyId;
use forerun::{AnyWorld, TimedEvent, Trajectory};

use super::dimension::Flight;
use super::dimension::prelude::*;
use super::{IS_FLAT, own_parts, place, shared, values};
use crate::geometry::{Part, Place};
use crate::world::{Drawable, EventSummary, Kind, Party, Piece};

impl Drawable for World {
    type Flight = Flight;

    const IS_FLAT: bool = IS_FLAT;

    fn pieces(&self) -> impl Iterator<Item = Piece> {
        let enabled = self
            .colliders
            .iter()
            .filter(|(_, collider)| collider.is_enabled());
        enabled.map(|(handle, collider)| {
            let body = collider.parent().and_then(|body| self.body(body));
            let body_type = body.map_or(RigidBodyType::Fixed, RigidBody::body_type);
            Piece {
                id: handle.into_raw_parts(),
                body: collider.parent().map(Self::id),
                kind: kind_of(body_type, collider.is_sensor()),
                place: place(
                    collider
                        .position_wrt_parent()
                        .unwrap_or(collider.position()),
                ),
                shape: shared(collider.shared_shape().clone()),
            }
        })
    }

    fn pieces_in(body: BodyId, likeness: &Self::Likeness) -> impl Iterator<Item = Piece> {
        likeness.iter().map(move |collider| Piece {
            id: collider.handle.into_raw_parts(),
            body: Some(body),
            kind: kind_of(collider.body_type, collider.is_sensor),
            place: place(&collider.pose),
            shape: shared(collider.shape.clone()),
        })
    }

    fn handle(body: BodyId) -> RigidBodyHandle {
        RigidBodyHandle::from_raw_parts(body.slot, body.generation)
    }

    fn place(pose: &Pose) -> Place {
        place(pose)
    }

    fn vec3(vector: Vector) -> glam::Vec3 {
        super::vec3(vector)
    }

    fn vector(point: glam::Vec3) -> Vector {
        Vector::from_slice(&point.to_array())
    }

    fn values(pose: &Pose, linvel: Vector, angvel: AngVector) -> Vec<f32> {
        values(pose, linvel, angvel)
    }

    fn summary(event: &Event) -> EventSummary {
        let mut summary = EventSummary::default();
        if let Some(pair) = event.pair() {
            let colliders = pair.colliders.map(ColliderHandle::into_raw_parts);
            let party = |side: usize| Party::of(pair.bodies[side].map(Self::id), colliders[side]);
            summary.parties.extend([0, 1].map(party));
            summary.colliders.extend(colliders);
        }
        match *event {
            Event::Hit { point, impulse, .. } => summary.hit = Some((super::vec3(point), impulse)),
            Event::BodyDisabled(body) | Event::LinkEditUndone(body) => {
                summary.parties.push(Party::Body(Self::id(body)));
            }
            _ => {}
        }
        summary.name = name_of(event);
        summary
    }

    fn flight(flight: &Flight) -> (&Trajectory<Self>, &[TimedEvent<Event>], u32) {
        (flight.trajectory(), flight.events(), flight.exact_ticks())
    }
}

fn kind_of(body_type: RigidBodyType, is_sensor: bool) -> Kind {
    match body_type {
        _ if is_sensor => Kind::Sensor,
        _ if body_type.is_kinematic() => Kind::Kinematic,
        RigidBodyType::Fixed => Kind::Fixed,
        _ => Kind::Dynamic,
    }
}

fn name_of(event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Hit { .. } => "hit",
        Event::SensorEntered(_) => "sensor entered",
        Event::SensorExited(_) => "sensor exited",
        Event::ContactForce { started: true, .. } => "contact force",
        Event::BodyDisabled(_) => "body disabled",
        Event::ColliderDisabled(_) => "collider disabled",
        Event::ImpulseJointDisabled(_) => "joint disabled",
        Event::LinkEditUndone(_) => "link edit undone",
        Event::SoftBodyDisabled(_) => "soft body disabled",
        Event::SoftBodyTorn(_) => "soft body torn",
        Event::CollisionUnsupported(_) => "collision unsupported",
        _ => return None,
    })
}

pub(super) fn points(vectors: &[Vector]) -> Vec<glam::Vec3> {
    vectors.iter().copied().map(super::vec3).collect()
}

pub(in crate::world) fn parts(shape: &dyn Shape) -> Vec<Part> {
    let part = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => Part::convex(points(&[Vector::ZERO]), ball.radius),
        TypedShape::Capsule(Capsule { segment, radius }) => {
            Part::convex(points(&[segment.a, segment.b]), *radius)
        }
        TypedShape::Segment(segment) => Part::convex(points(&[segment.a, segment.b]), 0.0),
        TypedShape::Polyline(line) => {
            Part::mesh(points(line.vertices()), Vec::new(), line.indices().to_vec())
        }
        TypedShape::Compound(compound) => {
            let moved = |(pose, inner): &(Pose, SharedShape)| {
                let place = place(pose);
                parts(&**inner)
                    .into_iter()
                    .map(move |part| part.moved(&place))
            };
            return compound.shapes().iter().flat_map(moved).collect();
        }
        TypedShape::Custom(_) => {
            let bounds = shape.compute_local_aabb();
            let centre = place(&Pose::from_translation(bounds.center()));
            let cuboid = parts(&Cuboid::new(bounds.half_extents()));
            return cuboid.into_iter().map(|part| part.moved(&centre)).collect();
        }
        own => return Vec::from_iter(own_parts(own)),
    };
    vec![part]
}
