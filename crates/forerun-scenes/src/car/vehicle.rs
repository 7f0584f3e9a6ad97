//! One car: a chassis on rapier's ray-cast wheels. It faces +x.

use forerun::d3::prelude::*;
use forerun::d3::rapier::control::{DynamicRayCastVehicleController, Wheel, WheelTuning};
use serde::{Deserialize, Serialize};

use crate::{GRAVITY, clamp_control};

/// In metres.
pub const WHEEL_RADIUS: f32 = 0.33;
/// In metres. Only drawing needs it.
pub const WHEEL_WIDTH: f32 = 0.24;

pub(super) const BODY_HALF_EXTENTS: Vector = Vector::new(2.15, 0.3, 0.9);
const CABIN_HALF_EXTENTS: Vector = Vector::new(1.1, 0.25, 0.78);
const CABIN_CENTRE: Vector = Vector::new(-0.25, 0.55, 0.0);
const KILOGRAMS: f32 = 1300.0;
const WHEELBASE_METRES: f32 = 2.7;
const HALF_TRACK_METRES: f32 = 0.82;
const SUSPENSION_REST_METRES: f32 = 0.33;
/// Rapier scales the spring and the dampers by the chassis's mass.
const TUNING: WheelTuning = WheelTuning {
    suspension_stiffness: 35.0,
    suspension_compression: 3.5,
    suspension_damping: 4.5,
    max_suspension_travel: 0.2,
    side_friction_stiffness: 1.0,
    friction_slip: 1.3,
    max_suspension_force: 20_000.0,
};
/// How far the car's weight compresses each of the four springs.
const SAG_METRES: f32 = GRAVITY / 4.0 / TUNING.suspension_stiffness;

/// At full throttle, in m/s².
const ENGINE_ACCELERATION: f32 = 5.0;
/// At full brake, in m/s².
const BRAKE_DECELERATION: f32 = 9.0;
/// At full steering, in m/s². The lock narrows with speed so as to keep to this.
const TURN_ACCELERATION: f32 = 9.0;
const MAX_STEERING_RADIANS: f32 = 0.55;
/// Where drag equals the engine's pull, in m/s.
pub(super) const TOP_SPEED: f32 = 40.0;

/// What a driver does during one tick. A value past its range is clamped, and NaN counts as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// From -1, full left, to 1, full right.
    pub steering: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1. Any braking cuts the throttle.
    pub brake: f32,
}

impl Controls {
    /// Straight ahead at full throttle.
    pub const FULL_THROTTLE: Self = Self::with_pedal(0.0, 1.0);

    /// With one value for both pedals: throttle above zero, brake below.
    #[must_use]
    pub const fn with_pedal(steering: f32, pedal: f32) -> Self {
        // `max` may return either of 0.0 and -0.0, by build and platform, and checksums see the sign.
        Self {
            steering,
            throttle: if pedal > 0.0 { pedal } else { 0.0 },
            brake: if pedal < 0.0 { -pedal } else { 0.0 },
        }
    }

    fn clamped(self) -> Self {
        Self {
            steering: clamp_control(self.steering, -1.0, 1.0),
            throttle: clamp_control(self.throttle, 0.0, 1.0),
            brake: clamp_control(self.brake, 0.0, 1.0),
        }
    }
}

/// A car. Its wheels' state lives here, outside the world, and so forks and saves with the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Car(DynamicRayCastVehicleController);

impl Car {
    pub(super) fn insert(
        world: &mut World,
        [x, z]: [f32; 2],
        speed: f32,
    ) -> Result<Self, WorldError> {
        let height = WHEEL_RADIUS + SUSPENSION_REST_METRES - SAG_METRES;
        let chassis = RigidBodyBuilder::dynamic()
            .translation(Vector::new(x, height, z))
            .linvel(Vector::X * speed)
            .linear_damping(ENGINE_ACCELERATION / TOP_SPEED)
            .can_sleep(false);
        let block = |half: Vector| ColliderBuilder::cuboid(half.x, half.y, half.z);
        let (chassis, _) = world.insert(chassis, block(BODY_HALF_EXTENTS).mass(KILOGRAMS))?;
        let cabin = block(CABIN_HALF_EXTENTS).translation(CABIN_CENTRE);
        world.insert_collider(cabin.density(0.0), Some(chassis))?;

        let mut controller = DynamicRayCastVehicleController::new(chassis);
        for [ahead, right] in [[1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [-1.0, 1.0]] {
            let mount = Vector::new(
                ahead * WHEELBASE_METRES / 2.0,
                0.0,
                right * HALF_TRACK_METRES,
            );
            let rest = SUSPENSION_REST_METRES;
            controller.add_wheel(mount, Vector::NEG_Y, Vector::Z, rest, WHEEL_RADIUS, &TUNING);
        }
        Ok(Self(controller))
    }

    /// The chassis.
    #[must_use]
    pub fn body(&self) -> RigidBodyHandle {
        self.0.chassis
    }

    /// How fast it moves the way that it points, in m/s.
    #[must_use]
    pub fn speed(&self, world: &World) -> f32 {
        let chassis = &world[self.body()];
        chassis.linvel().dot(*chassis.rotation() * Vector::X)
    }

    /// Each wheel, sprung, steered and rolled, with its axle along z: front left, front right, rear
    /// left, rear right.
    #[must_use]
    pub fn wheel_poses(&self, world: &World) -> [Pose; 4] {
        // Rapier's own wheel centres are from before the step, and so trail the chassis by a tick.
        let place = |wheel: &Wheel| {
            let measured = wheel.raycast_info().suspension_length;
            let length = if measured > 0.0 {
                measured
            } else {
                SUSPENSION_REST_METRES - SAG_METRES
            };
            let centre = wheel.chassis_connection_point_cs + wheel.direction_cs * length;
            let turn = Rotation::from_rotation_y(wheel.steering)
                * Rotation::from_rotation_z(-wheel.rotation);
            world[self.body()].position() * Pose::from_parts(centre, turn)
        };
        std::array::from_fn(|index| place(&self.0.wheels()[index]))
    }

    /// The steering that brings it to the line at `z`, moving sideways at up to `max_drift` m/s.
    pub(super) fn steering_toward(&self, world: &World, z: f32, max_drift: f32) -> f32 {
        // In 1/s. With the second about four times the first, the car does not overshoot.
        const OFFSET_GAIN: f32 = 1.8;
        const DRIFT_GAIN: f32 = 6.0;
        let chassis = &world[self.body()];
        let wanted = (OFFSET_GAIN * (z - chassis.translation().z))
            .min(max_drift)
            .max(-max_drift);
        let drift = (*chassis.rotation() * Vector::X).z * self.speed(world);
        (DRIFT_GAIN * (wanted - drift) / TURN_ACCELERATION).clamp(-1.0, 1.0)
    }

    /// Pushes the chassis as the wheels do during the coming tick.
    pub(super) fn drive(&mut self, world: &mut World, controls: Controls) {
        let Controls {
            steering,
            throttle,
            brake,
        } = controls.clamped();
        let (seconds, speed) = (world.tick_seconds(), self.speed(world));
        let lock =
            (TURN_ACCELERATION * WHEELBASE_METRES / (speed * speed)).min(MAX_STEERING_RADIANS);
        let throttle = if brake > 0.0 { 0.0 } else { throttle };
        for wheel in self.0.wheels_mut() {
            if wheel.chassis_connection_point_cs.x > 0.0 {
                wheel.steering = -steering * lock;
            }
            wheel.engine_force = throttle * ENGINE_ACCELERATION * KILOGRAMS / 4.0;
            // Unlike the engine's force, this is an impulse.
            wheel.brake = brake * BRAKE_DECELERATION * KILOGRAMS / 4.0 * seconds;
        }
        self.0
            .update_vehicle(seconds, world.query_pipeline_mut(QueryFilter::only_fixed()));
    }
}
