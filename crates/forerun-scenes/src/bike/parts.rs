//! The benchmark bicycle of Meijaard, Papadopoulos, Ruina and Schwab (2007).

use std::f32::consts::PI;

use forerun::d3::prelude::*;
use forerun::math;

pub(super) const WHEELBASE: f32 = 1.02;
/// How far the front tyre touches behind the steering axis, in metres.
const TRAIL: f32 = 0.08;
/// The steering axis leans back from the vertical by this angle.
const HEAD_TILT: f32 = PI / 10.0;
pub(super) const HANDLEBAR_HEIGHT: f32 = 1.02;
const HANDLEBAR_WIDTH: f32 = 0.56;

/// A body of the upright bike, measured from where the rear tyre touches.
pub(super) struct Part {
    pub(super) mass: f32,
    pub(super) centre: Vector,
    /// The inertia tensor's xx, yy, zz and xy, in kg·m².
    inertia: [f32; 4],
}

pub(super) const FRAME_AND_RIDER: Part = Part {
    mass: 85.0,
    centre: Vector::new(0.3, 0.9, 0.0),
    inertia: [9.2, 2.8, 11.0, -2.4],
};
pub(super) const FORK: Part = Part {
    mass: 4.0,
    centre: Vector::new(0.9, 0.7, 0.0),
    inertia: [0.05892, 0.00708, 0.06, 0.00756],
};
/// A wheel's radius is the height of its centre.
pub(super) const WHEELS: [Part; 2] = [
    Part {
        mass: 2.0,
        centre: Vector::new(0.0, 0.3, 0.0),
        inertia: [0.0603, 0.0603, 0.12, 0.0],
    },
    Part {
        mass: 3.0,
        centre: Vector::new(WHEELBASE, 0.35, 0.0),
        inertia: [0.1405, 0.1405, 0.28, 0.0],
    },
];

impl Part {
    pub(super) fn mass_properties(&self) -> MassProperties {
        let [xx, yy, zz, xy] = self.inertia;
        let turn = 0.5 * math::atan2(2.0 * xy, xx - yy);
        let (mean, half_gap) = (0.5 * (xx + yy), math::hypot(0.5 * (xx - yy), xy));
        let principal = Vector::new(mean + half_gap, mean - half_gap, zz);
        let axes = Rotation::from_rotation_z(turn);
        MassProperties::with_principal_inertia_frame(Vector::ZERO, self.mass, principal, axes)
    }

    pub(super) fn body(&self, speed: f32) -> RigidBodyBuilder {
        RigidBodyBuilder::dynamic()
            .translation(self.centre)
            .linvel(Vector::X * speed)
            .gyroscopic_forces_enabled(true)
            .can_sleep(false)
    }

    /// The mass goes on the collider because a body's additional mass counts only from the first
    /// step, and a shove before that would be lost.
    pub(super) fn solid(&self, shape: ColliderBuilder) -> ColliderBuilder {
        let touching_only_the_ground = InteractionGroups::all()
            .with_memberships(Group::GROUP_2)
            .with_filter(Group::GROUP_1);
        shape
            .mass_properties(self.mass_properties())
            .friction(1.0)
            .collision_groups(touching_only_the_ground)
    }

    /// A free hinge to `other`, about `axis` through `point`.
    pub(super) fn hinge(&self, other: &Self, point: Vector, axis: Vector) -> RevoluteJointBuilder {
        RevoluteJointBuilder::new(axis)
            .local_anchor1(point - self.centre)
            .local_anchor2(point - other.centre)
            .contacts_enabled(false)
    }
}

/// Points down, so that a positive turn steers right.
pub(super) fn steering_axis() -> Vector {
    Vector::new(math::sin(HEAD_TILT), -math::cos(HEAD_TILT), 0.0)
}

/// The point of the steering axis at this height.
pub(super) fn on_steering_axis(height: f32) -> Vector {
    let x = WHEELBASE + TRAIL - height * math::tan(HEAD_TILT);
    Vector::new(x, height, 0.0)
}

pub(super) fn grips() -> [Vector; 2] {
    [-0.5, 0.5].map(|side| on_steering_axis(HANDLEBAR_HEIGHT) + Vector::Z * side * HANDLEBAR_WIDTH)
}
