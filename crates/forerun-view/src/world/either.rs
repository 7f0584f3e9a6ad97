//! What is the same in both dimensions. `d2` and `d3` each include it.

use forerun::generic::BodyId;
use forerun::{AnyWorld, TimedEvent, Trajectory};

use super::dimension::Flight;
use super::dimension::prelude::*;
use super::{IS_FLAT, own_parts, place, shared, values};
use crate::geometry::{Part, Place};
use crate::world::{Drawable, EventSummary, Kind, Piece};

impl Drawable for World {
    type Flight = Flight;

    const IS_FLAT: bool = IS_FLAT;

    fn pieces(&self) -> impl Iterator<Item = Piece> {
        let enabled = self
            .colliders
            .iter()
            .filter(|(_, collider)| collider.is_enabled());
        enabled.map(|(handle, collider)| Piece {
            id: handle.into_raw_parts(),
            body: collider.parent().map(Self::id),
            kind: match collider.parent().and_then(|body| self.body(body)) {
                _ if collider.is_sensor() => Kind::Sensor,
                Some(body) if body.is_kinematic() => Kind::Kinematic,
                Some(body) if !body.is_fixed() => Kind::Dynamic,
                _ => Kind::Fixed,
            },
            place: place(
                collider
                    .position_wrt_parent()
                    .unwrap_or(collider.position()),
            ),
            shape: shared(collider.shared_shape().clone()),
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
            summary
                .bodies
                .extend(pair.bodies.into_iter().flatten().map(Self::id));
            summary
                .colliders
                .extend(pair.colliders.map(ColliderHandle::into_raw_parts));
        }
        match *event {
            Event::Hit { point, impulse, .. } => summary.hit = Some((super::vec3(point), impulse)),
            Event::BodyDisabled(body) | Event::LinkEditUndone(body) => {
                summary.bodies.push(Self::id(body));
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
