//! The state that a game can see, which is what checksums cover.
//!
//! Rapier's bookkeeping is left out: its `parallel` feature, which any crate in a build can turn
//! on, reorders it without changing the physics.
//!
//! `first_difference` knows the two renamed structs, and reads the tick and the body's handle from
//! their first fields.
//!
//! **Replays hold hashes of these structs.** No field may be moved or retyped, and a new one is left
//! out for the worlds of earlier formats.

mod extra;
pub(super) mod looks;
mod shapes;

use std::iter::zip;

use forerun_core::Rng;
use forerun_core::internal::Detail;
use serde::{Serialize, Serializer};

use super::Key;
use super::rapier::prelude::*;
use super::state::parameters::SavedParameters;
use super::{Event, Resistance, World, dihedrals_of, fingerprint, has_gyroscopic_forces};
use extra::{BodyExtra, LinkExtra, SoftExtra, SolidExtra, share_of};

/// A quick checksum has each body, collider and joint in full once in this many ticks. It is a prime,
/// so that peers who compare at almost any interval still come round to them all.
const TICKS_IN_ROUND: u64 = 61;

pub(super) fn serialize<S: Serializer>(
    world: &World,
    detail: Detail,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match detail {
        // Files of the first formats hold the checksums of plain worlds, which had no contents.
        Detail::Full if world.is_plain_rapier() => {
            Observed::of(world, |_| true).serialize(serializer)
        }
        Detail::Full | Detail::Recorded => {
            Observed::with_contents(world, |_| true).serialize(serializer)
        }
        Detail::Deep => Observed::deep(world).serialize(serializer),
        Detail::Build => fingerprint::parts().serialize(serializer),
        Detail::Nothing => serializer.serialize_unit(),
        Detail::Quick => {
            let turn = (world.tick() % TICKS_IN_ROUND) as u32;
            let in_turn =
                Observed::with_contents(world, |(slot, _)| slot % TICKS_IN_ROUND as u32 == turn);
            let counts = [
                world.colliders.len(),
                world.impulse_joints.len(),
                world.multibody_joints.iter().count(),
            ];
            (Motions(&world.bodies), counts, in_turn).serialize(serializer)
        }
    }
}

/// Every body's identity and motion. Sleeping ones count too, as an edit need not wake them.
struct Motions<'a>(&'a RigidBodySet);

impl Serialize for Motions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|(handle, body)| {
            let (slot, generation) = handle.into_raw_parts();
            let id = u64::from(slot) << 32 | u64::from(generation);
            (id, body.is_sleeping(), body.position(), body.vels())
        }))
    }
}

/// Bodies come first, so that a comparison names a body before the events that follow from it.
#[derive(Serialize)]
#[serde(rename = "forerun::World")]
struct Observed<'a> {
    tick: u64,
    bodies: Vec<Body>,
    colliders: Vec<Solid<'a>>,
    impulse_joints: Vec<Joint<'a>>,
    multibody_joints: Vec<Link<'a>>,
    soft_bodies: Vec<Particles>,
    events: Vec<&'a Event>,
    rng: &'a Rng,
    gravity: Vector,
    steps_per_tick: u32,
    integration_parameters: SavedParameters,
    /// Left out for a plain world, whose hash is that of the first formats.
    #[serde(skip_serializing_if = "Option::is_none")]
    corrected: Option<bool>,
}

#[derive(Serialize)]
#[serde(rename = "forerun::Body")]
struct Body {
    handle: RigidBodyHandle,
    body_type: RigidBodyType,
    enabled: bool,
    pose: Pose,
    linvel: Vector,
    angvel: AngVector,
    sleeping: bool,
    next_pose: Pose,
    force: Vector,
    torque: AngVector,
    mass_properties: MassProperties,
    linear_damping: f32,
    angular_damping: f32,
    gravity_scale: f32,
    locked_axes: LockedAxes,
    dominance_group: i8,
    ccd: bool,
    soft_ccd_prediction: f32,
    sleep_thresholds: [f32; 3],
    additional_iterations: [usize; 2],
    user_data: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<Box<BodyExtra>>,
}

#[derive(Serialize)]
struct Solid<'a> {
    handle: ColliderHandle,
    parent: Option<RigidBodyHandle>,
    enabled: bool,
    sensor: bool,
    pose: Pose,
    shape: u32,
    bounds: Aabb,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape_contents: Option<u64>,
    material: &'a ColliderMaterial,
    collision_groups: InteractionGroups,
    solver_groups: InteractionGroups,
    contact_skin: f32,
    active_hooks: ActiveHooks,
    active_events: ActiveEvents,
    active_collision_types: ActiveCollisionTypes,
    contact_force_event_threshold: f32,
    user_data: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    resistance: Option<Resistance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<Box<SolidExtra>>,
}

#[derive(Serialize)]
struct Joint<'a> {
    handle: ImpulseJointHandle,
    bodies: [RigidBodyHandle; 2],
    data: &'a GenericJoint,
}

#[derive(Serialize)]
struct Link<'a> {
    handle: MultibodyJointHandle,
    coordinates: SpatialVector,
    velocity: Vec<f32>,
    data: &'a GenericJoint,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<Box<LinkExtra>>,
}

#[derive(Serialize)]
struct Particles {
    handle: SoftBodyHandle,
    positions: Vec<Vector>,
    velocities: Vec<Vector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<Box<SoftExtra>>,
}

impl<'a> Observed<'a> {
    /// Has only the bodies, colliders and joints whose handles are `wanted`.
    fn of(world: &'a World, wanted: impl Fn(Key) -> bool) -> Self {
        let bodies = world
            .bodies
            .iter()
            .filter(|(handle, _)| wanted(handle.into_raw_parts()));
        let colliders = world
            .colliders
            .iter()
            .filter(|(handle, _)| wanted(handle.into_raw_parts()));
        let impulse_joints = world
            .impulse_joints
            .iter()
            .filter(|(handle, _)| wanted(handle.into_raw_parts()))
            .map(|(handle, joint)| Joint {
                handle,
                bodies: [joint.body1(), joint.body2()],
                data: &joint.data,
            });
        let multibody_joints = world
            .multibody_joints
            .iter()
            .filter(|(handle, ..)| wanted(handle.into_raw_parts()))
            .map(|(handle, _, multibody, link)| Link {
                handle,
                coordinates: link.joint.coords(),
                // Rapier's `joint_velocity` panics on a joint whose axes were unlocked in place.
                velocity: share_of(link, multibody.generalized_velocity()),
                data: &link.joint.data,
                extra: None,
            });
        let soft_bodies = world.soft_bodies.iter().map(|(handle, soft)| Particles {
            handle,
            positions: soft.particle_positions().collect(),
            velocities: soft.particle_velocities().collect(),
            extra: None,
        });
        // Replays of format 1 hold checksums that were taken without it.
        let is_in_format = |event: &&Event| !matches!(event, Event::CollisionUnsupported(_));
        Self {
            tick: world.tick(),
            bodies: bodies.map(Body::of).collect(),
            colliders: colliders
                .map(|collider| Solid::of(collider, world))
                .collect(),
            impulse_joints: impulse_joints.collect(),
            multibody_joints: multibody_joints.collect(),
            soft_bodies: soft_bodies.collect(),
            events: world.events().iter().filter(is_in_format).collect(),
            rng: world.whole().rng(),
            gravity: world.gravity,
            steps_per_tick: world.steps_per_tick(),
            integration_parameters: SavedParameters::of(&world.integration_parameters),
            corrected: (!world.is_plain_rapier()).then_some(true),
        }
    }

    /// As [`of`](Self::of), and what the shapes are made of.
    fn with_contents(world: &'a World, wanted: impl Fn(Key) -> bool) -> Self {
        let mut observed = Self::of(world, wanted);
        for solid in &mut observed.colliders {
            solid.shape_contents = shapes::contents_beyond_bounds(&world.colliders[solid.handle]);
        }
        observed
    }

    /// Everything, with the `extra` fields that a checksum leaves out.
    fn deep(world: &'a World) -> Self {
        let mut all = Self::of(world, |_| true);
        for body in &mut all.bodies {
            body.extra = Some(BodyExtra::of(&world.bodies[body.handle]).into());
        }
        for solid in &mut all.colliders {
            solid.extra = Some(SolidExtra::of(&world.colliders[solid.handle]).into());
        }
        for (seen, (.., multibody, link)) in
            zip(&mut all.multibody_joints, world.multibody_joints.iter())
        {
            seen.extra = Some(LinkExtra::of(multibody, link).into());
        }
        for (seen, (_, soft)) in zip(&mut all.soft_bodies, world.soft_bodies.iter()) {
            seen.extra = Some(SoftExtra::of(soft).into());
        }
        all
    }
}

impl Body {
    fn of((handle, body): (RigidBodyHandle, &RigidBody)) -> Self {
        Self {
            handle,
            body_type: body.body_type(),
            enabled: body.is_enabled(),
            pose: *body.position(),
            linvel: body.linvel(),
            angvel: body.angvel(),
            sleeping: body.is_sleeping(),
            next_pose: *body.next_position(),
            force: body.user_force(),
            torque: body.user_torque(),
            mass_properties: body.mass_properties().local_mprops,
            linear_damping: body.linear_damping(),
            angular_damping: body.angular_damping(),
            gravity_scale: body.gravity_scale(),
            locked_axes: body.locked_axes(),
            dominance_group: body.dominance_group(),
            ccd: body.is_ccd_enabled(),
            soft_ccd_prediction: body.soft_ccd_prediction(),
            sleep_thresholds: [
                body.activation().normalized_linear_threshold,
                body.activation().angular_threshold,
                body.activation().time_until_sleep,
            ],
            additional_iterations: [
                body.additional_solver_iterations(),
                body.additional_pgs_iterations(),
            ],
            user_data: body.user_data,
            extra: None,
        }
    }
}

impl<'a> Solid<'a> {
    fn of((handle, collider): (ColliderHandle, &'a Collider), world: &World) -> Self {
        let resistance = world.resistance(handle);
        Self {
            handle,
            parent: collider.parent(),
            enabled: collider.is_enabled(),
            sensor: collider.is_sensor(),
            pose: *collider.position(),
            shape: collider.shape().shape_type() as u32,
            bounds: collider.shape().compute_local_aabb(),
            shape_contents: None,
            material: collider.material(),
            collision_groups: collider.collision_groups(),
            solver_groups: collider.solver_groups(),
            contact_skin: collider.contact_skin(),
            active_hooks: collider.active_hooks(),
            active_events: collider.active_events(),
            active_collision_types: collider.active_collision_types(),
            contact_force_event_threshold: collider.contact_force_event_threshold(),
            user_data: collider.user_data,
            resistance: (resistance != Resistance::default()).then_some(resistance),
            extra: None,
        }
    }
}
