//! Checks on values that rapier would accept and then misbehave on.

mod multibody;
mod soft;

use super::mirror::fields::collider_changes;
use super::rapier::prelude::*;
use super::{WorldError, heights_of, sizes_of_own_shape};
pub(super) use multibody::{free_rotations, multibody};
pub(super) use soft::{
    adopted_soft_body, has_finite_particles, new_soft_body, soft_body, soft_solver,
};

/// Far above any useful count, yet low enough that a step still ends.
const MAX_ITERATIONS: usize = 10_000;

/// Up to this mass or density, and this distance from a shape's origin, no mass can overflow.
const MODEST_MASS: f32 = 1e9;
const MODEST_SIZE: f32 = 1e6;

pub(crate) type Checked = Result<(), WorldError>;

pub(crate) fn require(valid: bool, what: &'static str, expected: &'static str) -> Checked {
    if valid {
        Ok(())
    } else {
        Err(WorldError::InvalidValue { what, expected })
    }
}

pub(super) fn finite(is_finite: bool, what: &'static str) -> Checked {
    require(is_finite, what, "finite")
}

pub(super) fn positive(value: f32, what: &'static str) -> Checked {
    require(
        value.is_finite() && value > 0.0,
        what,
        "finite and above zero",
    )
}

pub(crate) fn not_negative(value: f32, what: &'static str) -> Checked {
    require(
        value.is_finite() && value >= 0.0,
        what,
        "finite and zero or more",
    )
}

pub(super) fn iterations(count: usize, what: &'static str) -> Checked {
    require(count <= MAX_ITERATIONS, what, "at most 10,000")
}

/// Whether rapier will leave the body enabled when the next step begins.
pub(super) fn has_finite_motion(body: &RigidBody) -> bool {
    body.position().is_finite()
        && body.next_position().is_finite()
        && body.linvel().is_finite()
        && body.angvel().is_finite()
}

pub(super) fn body(body: &RigidBody) -> Checked {
    finite(has_finite_motion(body), "a body's pose and velocity")?;
    body_settings(body)
}

/// What rapier's own check before a step leaves out.
pub(super) fn body_settings(body: &RigidBody) -> Checked {
    iterations(
        body.additional_solver_iterations()
            .max(body.additional_pgs_iterations()),
        "a body's additional iterations",
    )?;
    finite(body.gravity_scale().is_finite(), "a body's gravity scale")?;
    not_negative(body.linear_damping(), "a body's linear damping")?;
    not_negative(body.angular_damping(), "a body's angular damping")?;
    match body.mass_properties().additional_local_mprops.as_deref() {
        Some(RigidBodyAdditionalMassProps::Mass(mass)) => {
            not_negative(*mass, "a body's additional mass")
        }
        Some(RigidBodyAdditionalMassProps::MassProps(properties)) => mass_properties(
            properties,
            "a body's additional mass, centre of mass and inertia",
        ),
        None => Ok(()),
    }
}

/// Reads all of a large shape only if it was changed, or may have been while it was disabled.
pub(super) fn edited_collider(edited: &Collider) -> Checked {
    let suspect = ColliderChanges::SHAPE | ColliderChanges::ENABLED_OR_DISABLED;
    if edited.shape().is_convex() || collider_changes(edited).intersects(suspect) {
        finite_contents(edited.shape())?;
    }
    collider(edited)?;
    if edited.shape().is_convex() || !has_modest_mass(edited) {
        mass(edited)?;
    }
    Ok(())
}

pub(super) fn collider(collider: &Collider) -> Checked {
    shape(collider.shape())?;
    pose_and_surface(collider)?;
    // A density that is derived from a set mass is infinite for a shape with no volume.
    require(
        is_mesh_of_modest_mass(collider) || collider.density() >= 0.0,
        "a collider's density",
        "zero or more",
    )
}

fn pose_and_surface(collider: &Collider) -> Checked {
    finite(collider.position().is_finite(), "a collider's pose")?;
    not_negative(collider.friction(), "a collider's friction")?;
    not_negative(collider.restitution(), "a collider's restitution")?;
    not_negative(collider.contact_skin(), "a collider's contact skin")
}

/// Whether the collider's mass is sure to be valid if its shape is. Working the mass out would
/// read every triangle or part.
fn has_modest_mass(collider: &Collider) -> bool {
    let mut stand_in = collider.clone();
    stand_in.set_shape(SharedShape::ball(1.0));
    let bounds = collider.shape().compute_local_aabb();
    (0.0..=MODEST_MASS).contains(&stand_in.mass())
        && bounds.mins.abs().max(bounds.maxs.abs()).max_element() <= MODEST_SIZE
}

fn is_mesh_of_modest_mass(collider: &Collider) -> bool {
    collider.shape().as_trimesh().is_some() && has_modest_mass(collider)
}

fn mass_properties(properties: &MassProperties, what: &'static str) -> Checked {
    not_negative(properties.mass(), what)?;
    let is_finite =
        properties.local_com.is_finite() && properties.inv_principal_inertia.is_finite();
    finite(is_finite, what)
}

/// A shape's bounds do not show this, as their minimum and maximum pass over a NaN.
fn finite_contents(shape: &dyn Shape) -> Checked {
    const CORNERS: &str = "a shape's corners";
    let all_finite =
        |points: &[Vector], what| finite(points.iter().all(|point| point.is_finite()), what);
    match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => all_finite(mesh.vertices(), "a mesh's vertices"),
        TypedShape::Polyline(line) => all_finite(line.vertices(), "a mesh's vertices"),
        TypedShape::HeightField(field) => finite(
            heights_of(field).iter().all(|height| height.is_finite()),
            "a heightfield's heights",
        ),
        TypedShape::Compound(compound) => compound.shapes().iter().try_for_each(|(pose, part)| {
            finite(pose.is_finite(), "the pose of a compound's part")?;
            finite_contents(&**part)
        }),
        TypedShape::Segment(segment) => all_finite(&[segment.a, segment.b], CORNERS),
        TypedShape::Capsule(capsule) => finite_contents(&capsule.segment),
        TypedShape::Triangle(triangle) => {
            all_finite(&[triangle.a, triangle.b, triangle.c], CORNERS)
        }
        TypedShape::RoundTriangle(round) => finite_contents(&round.inner_shape),
        _ => Ok(()),
    }
}

pub(super) fn new_collider(new: &Collider) -> Checked {
    finite_contents(new.shape())?;
    collider(new)?;
    mass(new)
}

fn mass(collider: &Collider) -> Checked {
    if !is_mesh_of_modest_mass(collider) {
        not_negative(collider.mass(), "a collider's mass")?;
    }
    // A level's open mesh has no true centre or inertia, and needs none.
    if collider.shape().is_convex() {
        mass_properties(
            &collider.mass_properties(),
            "a collider's centre of mass and inertia",
        )?;
    }
    Ok(())
}

/// [`new_collider`], for one whose shape is not convex and has passed that before.
pub(super) fn new_collider_of_known_shape(new: &Collider) -> Checked {
    if has_modest_mass(new) {
        pose_and_surface(new)
    } else {
        new_collider(new)
    }
}

fn shape(checked: &dyn Shape) -> Checked {
    const SIZE: &str = "a collider's size";
    let all_positive = |sizes: &[f32]| sizes.iter().try_for_each(|&size| positive(size, SIZE));
    match checked.as_typed_shape() {
        TypedShape::Ball(ball) => positive(ball.radius, SIZE)?,
        TypedShape::Capsule(capsule) => positive(capsule.radius, SIZE)?,
        TypedShape::Cuboid(cuboid) => all_positive(&cuboid.half_extents.to_array())?,
        TypedShape::RoundCuboid(round) => {
            let inner = round.inner_shape.half_extents.to_array();
            all_positive(&inner.map(|inner| rounded_size(inner, round.border_radius)))?;
        }
        TypedShape::Compound(compound) => compound
            .shapes()
            .iter()
            .try_for_each(|(_, part)| shape(&**part))?,
        TypedShape::Polyline(line) => require(
            line.num_segments() > 0,
            "a polyline's number of segments",
            "at least one",
        )?,
        // A grid may be dug away to nothing.
        TypedShape::Voxels(voxels) => return all_positive(&voxels.voxel_size().to_array()),
        TypedShape::HalfSpace(half) => {
            return finite(half.normal.is_finite(), "a half-space's normal");
        }
        _ => sizes_of_own_shape(checked).map_or(Ok(()), |(inner, border)| {
            all_positive(&inner.map(|size| rounded_size(size, border)))
        })?,
    }
    let extents = checked.compute_local_aabb().extents();
    finite(extents.is_finite(), SIZE)?;
    not_negative(extents.min_element(), SIZE)?;
    positive(extents.max_element(), SIZE)
}

/// The outer size of a rounded shape, or NaN if either part is negative.
fn rounded_size(inner: f32, border: f32) -> f32 {
    if inner >= 0.0 && border >= 0.0 {
        inner + border
    } else {
        f32::NAN
    }
}

pub(super) fn joint(joint: &GenericJoint) -> Checked {
    finite(
        joint.local_frame1.is_finite() && joint.local_frame2.is_finite(),
        "a joint's anchors and axes",
    )?;
    not_negative(joint.softness.natural_frequency, "a joint's softness")?;
    not_negative(joint.softness.damping_ratio, "a joint's softness")?;
    for limits in &joint.limits {
        require(
            limits.min <= limits.max,
            "a joint's limits",
            "in order, lower first",
        )?;
    }
    for motor in &joint.motors {
        finite(
            motor.target_pos.is_finite() && motor.target_vel.is_finite(),
            "a motor's target",
        )?;
        not_negative(motor.stiffness, "a motor's stiffness")?;
        not_negative(motor.damping, "a motor's damping")?;
        require(
            motor.max_force >= 0.0,
            "a motor's maximum force",
            "zero or more",
        )?;
    }
    Ok(())
}

/// Whether the collider itself is disabled. One that only waits for its body can come back unchecked.
pub(super) fn is_switched_off(collider: &Collider) -> bool {
    // Rapier tells the two apart only by whether enabling the collider works.
    let mut trial = collider.clone();
    trial.set_enabled(true);
    trial.is_enabled() && !collider.is_enabled()
}
