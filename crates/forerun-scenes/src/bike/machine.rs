//! The frame, fork and wheels, hinged together in a world.

use forerun::d3::{DiscWheels, prelude::*};
use forerun::math;
use serde::{Deserialize, Serialize};

use super::Controls;
use super::controls::limited;
use super::motors::{hub_motors, set_motor, steering_motor};
use super::parts::{FORK, FRAME_AND_RIDER, Part, WHEELS, grips, on_steering_axis, steering_axis};

/// The centre of percussion: a push here tips the bike without jerking the tyres sideways.
const SHOVE_POINT: Vector = Vector::new(0.3, 1.0, 0.0);
/// In N·s.
const MAX_SHOVE: f32 = 1000.0;

/// The bike's parts in a world. Wheels are listed rear first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Machine {
    pub(super) frame: RigidBodyHandle,
    pub(super) fork: RigidBodyHandle,
    pub(super) tyres: [ColliderHandle; 2],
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
        for (hub, motor) in self.hubs.into_iter().zip(hub_motors(controls.throttle)) {
            set_motor(world, hub, motor);
        }

        let shove = limited(controls.shove, MAX_SHOVE);
        if shove != 0.0 {
            let pose = *world[self.frame].position();
            let right = Vector::Y.cross(pose.rotation * Vector::NEG_X);
            let point = pose * (SHOVE_POINT - FRAME_AND_RIDER.centre);
            world[self.frame].apply_impulse_at_point(right * shove, point, true);
        }
        world.step_with_hooks(&DiscWheels::new(&self.tyres));
    }

    /// Lets the handlebar touch the ground. Until a fall, its collider would only cost time.
    pub(super) fn make_handlebar_solid(&self, world: &mut World) {
        let [left, right] = grips().map(|grip| grip - FORK.centre);
        let bar = FORK.solid(ColliderBuilder::capsule_from_endpoints(left, right, 0.02));
        world
            .insert_collider(bar.mass(0.0), Some(self.fork))
            .expect("the fork is never removed");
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
}
