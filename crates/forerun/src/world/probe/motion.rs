//! How far a body goes in a step, and what it passes on the way.

use super::corrections::round::size_of;
use super::corrections::velocity_between;
use super::mirror::fields;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{self, ShapeCastOptions};
use super::rapier::prelude::*;
use super::rapier::utils::CrossProduct;

/// In length units: room around a contact's range, for rounding and for bodies that creep.
const SLACK: f32 = 0.03;

/// A body's way through one step, as the solver left it and before CCD cut it short.
#[derive(Clone, Copy)]
pub struct Motion {
    pub start: Pose,
    /// Of the centre of mass.
    pub shift: Vector,
    /// How far turning can have moved any point of the body.
    pub swing: f32,
}

impl Motion {
    pub fn none(body: &RigidBody) -> Self {
        Self {
            start: *body.position(),
            shift: Vector::ZERO,
            swing: 0.0,
        }
    }

    /// The next step's, if nothing is in the way.
    pub fn ahead(body: &RigidBody, seconds: f32) -> Self {
        Self {
            shift: body.linvel() * seconds,
            ..Self::none(body)
        }
    }

    /// Call this after a step of `seconds` that began with `body` at `start`.
    pub fn of(body: &RigidBody, start: Pose, seconds: f32) -> Self {
        let velocity = if body.is_ccd_active() && !body.is_sleeping() {
            fields::swept_velocity(body)
        } else {
            velocity_between([start, *body.position()], body, seconds)
        };
        let radians = size_of(velocity.angvel) * seconds;
        Self {
            start,
            shift: velocity.linvel * seconds,
            swing: radians.min(2.0) * body.mass_properties().max_extent(),
        }
    }

    /// That of a ball which strayed up to `detour` from a straight line.
    pub fn of_ball(body: &RigidBody, start: Pose, shift: Vector, detour: f32) -> Self {
        // Turning moves only its sensors.
        let has_sensors = body.colliders().len() > 1;
        let turning = 2.0 * body.mass_properties().max_extent() * f32::from(has_sensors);
        Self {
            start,
            shift,
            swing: detour + turning,
        }
    }

    /// The furthest that any point has gone.
    pub fn travel(&self) -> f32 {
        self.shift.length() + self.swing
    }

    /// A box around all that one of the body's colliders has passed through.
    pub fn swept_box(&self, collider: &Collider) -> Aabb {
        let at_start = collider
            .shape()
            .compute_aabb(&pose_on(&self.start, collider));
        let swept = at_start.merged(&at_start.translated(self.shift));
        swept.loosened(self.swing)
    }

    /// Whether one of the body's colliders has come within `range` of where `other` is now.
    pub fn passes_near(&self, own: &Collider, other: &Collider, range: f32) -> bool {
        if !self
            .swept_box(own)
            .loosened(range)
            .intersects(&other.compute_aabb())
        {
            return false;
        }
        let start = pose_on(&self.start, own);
        // A cast with no direction finds nothing, even if the two overlap.
        if self.shift.length() < 0.1 * range {
            let distance = query::distance(&start, own.shape(), other.position(), other.shape());
            return !distance.is_ok_and(|apart| apart.distance > range + self.travel());
        }
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: range + self.swing,
            stop_at_penetration: true,
            compute_impact_geometry_on_penetration: false,
        };
        let cast = query::cast_shapes(
            &start,
            self.shift,
            own.shape(),
            other.position(),
            Vector::ZERO,
            other.shape(),
            options,
        );
        !matches!(cast, Ok(None))
    }
}

/// The steady velocity that takes `body` from `start` to where it is.
pub fn velocity_since(body: &RigidBody, start: Pose, seconds: f32) -> RigidBodyVelocity<f32> {
    let poses = RigidBodyPosition {
        position: start,
        next_position: *body.position(),
    };
    poses.interpolate_velocity(1.0 / seconds, body.local_center_of_mass())
}

/// Where a collider is when its body has `pose`.
pub fn pose_on(pose: &Pose, collider: &Collider) -> Pose {
    collider
        .position_wrt_parent()
        .map_or(*collider.position(), |offset| pose * offset)
}

/// A box around a body's colliders, even if it has been moved since the last step.
pub fn bounds_of(body: &RigidBody, colliders: &ColliderSet) -> Aabb {
    let centre = body.center_of_mass();
    let boxes = body.colliders().iter().map(|&collider| {
        let collider = &colliders[collider];
        let bounds = collider
            .shape()
            .compute_aabb(&pose_on(body.position(), collider));
        bounds.loosened(collider.contact_skin().max(0.0))
    });
    boxes.fold(Aabb::new(centre, centre), |all, one| all.merged(&one))
}

/// How far `bounds` reach from a body's centre of mass.
pub fn radius_of(body: &RigidBody, bounds: &Aabb) -> f32 {
    let centre = body.center_of_mass();
    (bounds.maxs - centre).max(centre - bounds.mins).length()
}

pub fn box_around(centre: Vector, radius: f32) -> Aabb {
    Aabb::from_half_extents(centre, Vector::splat(radius))
}

/// A box around all that `bounds` pass through in a whole turn about `centre`.
pub fn box_of_turn(bounds: &Aabb, centre: Vector, spin: AngVector) -> Aabb {
    let rate = size_of(spin);
    if rate == 0.0 {
        return *bounds;
    }
    let axis = spin / rate;
    let widths = Vector::from(Vector::AXES.map(|along| axis.gcross(along).length()));
    let circles = bounds.vertices().map(|corner| {
        let sideways = axis.gcross(corner - centre);
        Aabb::from_half_extents(corner + axis.gcross(sideways), widths * sideways.length())
    });
    circles.iter().fold(*bounds, |all, one| all.merged(one))
}

/// How far apart two boxes are along each axis.
pub fn gap_between(first: &Aabb, second: &Aabb) -> Vector {
    let gaps = (first.mins - second.maxs).max(second.mins - first.maxs);
    gaps.max(Vector::ZERO)
}

/// The acceleration from gravity and the game's forces.
pub fn pull_on(body: &RigidBody, gravity: Vector) -> Vector {
    let inverse_mass = body.mass_properties().effective_inv_mass;
    (body.user_force() * inverse_mass + gravity * body.gravity_scale())
        * f32::from(body.is_dynamic())
}

/// The gap under which two colliders may have a contact, were neither to have a skin or soft CCD.
pub fn contact_range(parameters: &IntegrationParameters) -> f32 {
    parameters.prediction_distance() + SLACK * parameters.length_unit
}

/// How far ahead a body's soft CCD looks. Rapier takes a negative number or a NaN for none.
pub fn soft_ccd_reach(body: &RigidBody) -> f32 {
    body.soft_ccd_prediction().max(0.0)
}
