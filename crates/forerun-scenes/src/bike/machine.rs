//! The benchmark bicycle of Meijaard, Papadopoulos, Ruina and Schwab (2007), as four bodies.

use std::f32::consts::{PI, TAU};

use forerun::d3::{DiscWheels, prelude::*};
use forerun::math;
use serde::{Deserialize, Serialize};

use super::controls::limited;
use super::{Controls, MAX_SPEED, MAX_STEER, Steering};

pub(super) const WHEELBASE: f32 = 1.02;
/// How far the front tyre touches behind the steering axis, in metres.
const TRAIL: f32 = 0.08;
/// The steering axis leans back from the vertical by this angle.
const HEAD_TILT: f32 = PI / 10.0;

/// A body of the upright bike, measured from where the rear tyre touches.
struct Part {
    mass: f32,
    centre: Vector,
    /// The inertia tensor's xx, yy, zz and xy, in kg·m².
    inertia: [f32; 4],
}

const FRAME_AND_RIDER: Part = Part {
    mass: 85.0,
    centre: Vector::new(0.3, 0.9, 0.0),
    inertia: [9.2, 2.8, 11.0, -2.4],
};
const FORK: Part = Part {
    mass: 4.0,
    centre: Vector::new(0.9, 0.7, 0.0),
    inertia: [0.05892, 0.00708, 0.06, 0.00756],
};
/// A wheel's radius is the height of its centre.
const WHEELS: [Part; 2] = [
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

/// The rider's arms, in N·m/rad, N·m·s/rad and N·m.
const ARM_STIFFNESS: f32 = 300.0;
const ARM_DAMPING: f32 = 10.0;
const MAX_ARM_TORQUE: f32 = 50.0;
/// In N·m: on the rear wheel, and on each wheel.
const MAX_DRIVE_TORQUE: f32 = 80.0;
const MAX_BRAKE_TORQUE: f32 = 55.0;
/// In N·m·s/rad. So stiff that a velocity motor gives its full torque until it is at speed.
const MOTOR_GAIN: f32 = 1000.0;
/// In rad/s. The handlebar never turns this fast, so a motor aiming for it gives a steady torque.
const UNREACHED_STEER_RATE: f32 = 100.0;
/// The centre of percussion: a push here tips the bike without jerking the tyres sideways.
const SHOVE_POINT: Vector = Vector::new(0.3, 1.0, 0.0);
const MAX_SHOVE: f32 = 1000.0;

impl Part {
    fn mass_properties(&self) -> MassProperties {
        let [xx, yy, zz, xy] = self.inertia;
        let turn = 0.5 * math::atan2(2.0 * xy, xx - yy);
        let (mean, half_gap) = (0.5 * (xx + yy), math::hypot(0.5 * (xx - yy), xy));
        let principal = Vector::new(mean + half_gap, mean - half_gap, zz);
        let axes = Rotation::from_rotation_z(turn);
        MassProperties::with_principal_inertia_frame(Vector::ZERO, self.mass, principal, axes)
    }

    fn body(&self, speed: f32) -> RigidBodyBuilder {
        RigidBodyBuilder::dynamic()
            .translation(self.centre)
            .linvel(Vector::X * speed)
            .gyroscopic_forces_enabled(true)
            .can_sleep(false)
    }

    /// The mass goes on the collider because a body's additional mass counts only from the first
    /// step, and a shove before that would be lost.
    fn solid(&self, shape: ColliderBuilder) -> ColliderBuilder {
        let touching_only_the_ground = InteractionGroups::all()
            .with_memberships(Group::GROUP_2)
            .with_filter(Group::GROUP_1);
        shape
            .mass_properties(self.mass_properties())
            .friction(1.0)
            .collision_groups(touching_only_the_ground)
    }

    /// A free hinge to `other`, about `axis` through `point`.
    fn hinge(&self, other: &Self, point: Vector, axis: Vector) -> RevoluteJointBuilder {
        RevoluteJointBuilder::new(axis)
            .local_anchor1(point - self.centre)
            .local_anchor2(point - other.centre)
            .contacts_enabled(false)
    }
}

/// Points down, so that a positive turn steers right.
fn steering_axis() -> Vector {
    Vector::new(math::sin(HEAD_TILT), -math::cos(HEAD_TILT), 0.0)
}

/// The point of the steering axis at this height.
fn on_steering_axis(height: f32) -> Vector {
    let x = WHEELBASE + TRAIL - height * math::tan(HEAD_TILT);
    Vector::new(x, height, 0.0)
}

/// The bike's parts in a world. Wheels are listed rear first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Machine {
    pub(super) frame: RigidBodyHandle,
    fork: RigidBodyHandle,
    tyres: [ColliderHandle; 2],
    head: ImpulseJointHandle,
    hubs: [ImpulseJointHandle; 2],
}

impl Machine {
    /// Adds an upright bike, rolling at `speed`.
    pub(super) fn insert(world: &mut World, speed: f32) -> Result<Self, WorldError> {
        let rider = ColliderBuilder::capsule_from_endpoints(Vector::ZERO, Vector::Y * 0.55, 0.15);
        let (frame, _) = world.insert(FRAME_AND_RIDER.body(speed), FRAME_AND_RIDER.solid(rider))?;
        let fork = FORK
            .body(speed)
            .additional_mass_properties(FORK.mass_properties());
        let fork = world.insert_body(fork)?;
        let head_point = on_steering_axis(FORK.centre.y);
        let head = FRAME_AND_RIDER.hinge(&FORK, head_point, steering_axis());
        let head = world.insert_impulse_joint(frame, fork, head)?;

        let mut mount = |wheel: &Part, holder, holder_part: &Part| {
            let radius = wheel.centre.y;
            let rolling = wheel.body(speed).angvel(Vector::NEG_Z * speed / radius);
            let disc = DiscWheels::collider(radius, wheel.mass);
            let (body, tyre) = world.insert(rolling, wheel.solid(disc))?;
            let hub = holder_part.hinge(wheel, wheel.centre, Vector::NEG_Z);
            Ok::<_, WorldError>((tyre, world.insert_impulse_joint(holder, body, hub)?))
        };
        let rear = mount(&WHEELS[0], frame, &FRAME_AND_RIDER)?;
        let front = mount(&WHEELS[1], fork, &FORK)?;
        Ok(Self {
            frame,
            fork,
            tyres: [rear.0, front.0],
            head,
            hubs: [rear.1, front.1],
        })
    }

    /// Plays one tick of `world` under `controls`.
    pub(super) fn step(&self, world: &mut World, controls: &Controls) {
        set_motor(world, self.head, steering_motor(controls.steering));
        let throttle = limited(controls.throttle, 1.0);
        let brake = (throttle < 0.0).then(|| velocity_motor(0.0, -throttle * MAX_BRAKE_TORQUE));
        let drive = (throttle > 0.0)
            .then(|| velocity_motor(MAX_SPEED / WHEELS[0].centre.y, throttle * MAX_DRIVE_TORQUE));
        set_motor(world, self.hubs[0], brake.or(drive));
        set_motor(world, self.hubs[1], brake);

        let shove = limited(controls.shove, MAX_SHOVE);
        if shove != 0.0 {
            let pose = *world[self.frame].position();
            let right = Vector::Y.cross(pose.rotation * Vector::NEG_X);
            let point = pose * (SHOVE_POINT - FRAME_AND_RIDER.centre);
            world[self.frame].apply_impulse_at_point(right * shove, point, true);
        }
        world.step_with_hooks(&DiscWheels::new(&self.tyres));
    }

    pub(super) fn steer(&self, world: &World) -> f32 {
        let [frame, fork] = [self.frame, self.fork].map(|body| *world[body].rotation());
        let axle = frame.inverse() * (fork * Vector::Z);
        math::atan2(Vector::Z.cross(axle).dot(steering_axis()), axle.z)
    }

    /// Where the rear tyre touches, if it is on level ground.
    pub(super) fn footprint(&self, world: &World) -> Vector {
        let pose = world[self.tyres[0]].position();
        let axle = pose.rotation * Vector::Z;
        let spoke = (axle * axle.y - Vector::Y).normalize_or_zero();
        pose.translation + spoke * WHEELS[0].centre.y
    }

    pub(super) fn outline(&self, world: &World) -> Vec<Vec<Vector>> {
        const RIM_SEGMENTS: u8 = 24;
        let at = |x, y| Vector::new(x, y, 0.0);
        let [rear_hub, front_hub] = WHEELS.map(|wheel| wheel.centre);
        let (crank, saddle, shoulders) = (at(0.42, 0.28), at(0.22, 0.9), at(0.45, 1.4));
        let [crown, head, stem] = [0.75, 0.87, 1.02].map(on_steering_axis);
        let grips = [stem - Vector::Z * 0.28, stem + Vector::Z * 0.28];
        let line = |body: RigidBodyHandle, part: &Part, points: &[Vector]| -> Vec<Vector> {
            let place = |&point: &Vector| world[body].position() * (point - part.centre);
            points.iter().map(place).collect()
        };
        let on_frame = |points: &[Vector]| line(self.frame, &FRAME_AND_RIDER, points);
        let handlebar = line(self.fork, &FORK, &grips);
        let mut lines = vec![
            on_frame(&[saddle, rear_hub, crank, saddle, head, crown, crank]),
            on_frame(&[crank, at(0.6, 0.68), saddle, shoulders, at(0.52, 1.6)]),
            vec![handlebar[0], on_frame(&[shoulders])[0], handlebar[1]],
            line(self.fork, &FORK, &[front_hub, crown, stem]),
            handlebar,
        ];
        for (&tyre, wheel) in self.tyres.iter().zip(WHEELS) {
            let rim = (0..=RIM_SEGMENTS).map(|segment| {
                let angle = TAU * f32::from(segment) / f32::from(RIM_SEGMENTS);
                at(math::cos(angle), math::sin(angle)) * wheel.centre.y
            });
            // Starting at the hub draws one spoke, which shows the wheel turning.
            let points = [Vector::ZERO].into_iter().chain(rim);
            lines.push(points.map(|point| world[tyre].position() * point).collect());
        }
        lines
    }
}

fn velocity_motor(target_vel: f32, max_force: f32) -> JointMotor {
    JointMotor {
        target_vel,
        max_force,
        damping: MOTOR_GAIN,
        model: MotorModel::ForceBased,
        ..JointMotor::default()
    }
}

fn steering_motor(steering: Steering) -> Option<JointMotor> {
    match steering {
        Steering::HandsFree => None,
        Steering::Angle(angle) => Some(JointMotor {
            target_pos: limited(angle, MAX_STEER),
            stiffness: ARM_STIFFNESS,
            damping: ARM_DAMPING,
            ..velocity_motor(0.0, MAX_ARM_TORQUE)
        }),
        Steering::Torque(torque) => {
            let torque = limited(torque, MAX_ARM_TORQUE);
            let rate = UNREACHED_STEER_RATE.copysign(torque);
            Some(velocity_motor(rate, torque.abs()))
        }
    }
}

fn set_motor(world: &mut World, hinge: ImpulseJointHandle, motor: Option<JointMotor>) {
    if motor.is_some() || !world[hinge].data.motor_axes.is_empty() {
        let joint = &mut world[hinge].data;
        joint.motor_axes.set(JointAxesMask::ANG_X, motor.is_some());
        joint.motors[JointAxis::AngX as usize] = motor.unwrap_or_default();
    }
}
