//! Giving a collider a shape that others have too, without rapier seeing an edit.
//!
//! Serde makes a new shape for each collider, and `set_shape` marks the collider as changed, which
//! alters the next step. Only a pipeline takes such marks off.

use serde::{Deserialize, Serialize};

use super::rapier::dynamics::SoftMeshRef;
use super::rapier::prelude::*;
use super::{encode, recode};

/// Mirrors `Collider`.
#[derive(Serialize, Deserialize)]
struct Fields {
    kind: ColliderType,
    shape: SharedShape,
    mass: ColliderMassProps,
    changes: ColliderChanges,
    parent: Option<ColliderParent>,
    position: ColliderPosition,
    material: ColliderMaterial,
    flags: ColliderFlags,
    contact_skin: f32,
    contact_force_event_threshold: f32,
    soft_mesh: Option<SoftMeshRef>,
    user_data: u128,
}

/// `stand_in` with `shape`, and with exactly the marks in `changes`.
pub fn reshaped(
    stand_in: &Collider,
    shape: &SharedShape,
    changes: ColliderChanges,
) -> Option<Collider> {
    let mut fields: Fields = recode(stand_in)?;
    let is_marked_anyway = changes.contains(ColliderChanges::SHAPE);
    fields.changes = if is_marked_anyway {
        changes
    } else {
        ColliderChanges::empty()
    };
    let mut collider: Collider = recode(&fields)?;
    collider.set_shape(shape.clone());
    if !is_marked_anyway {
        let is_listed = changes.contains(ColliderChanges::IN_MODIFIED_SET);
        collider = unmarked(collider, is_listed);
        mark(&mut collider, changes, &fields.mass);
    }
    if super::fields::collider_changes(&collider) == changes
        && all_but_shape(&collider, stand_in)? == all_but_shape(stand_in, stand_in)?
    {
        return Some(collider);
    }
    // No setter leaves these marks. A copy of the shape costs memory, but is exact.
    recode(&Fields {
        shape: shape.clone(),
        changes,
        ..fields
    })
}

/// Every field of `collider` but its shape and its marks, which are replaced.
fn all_but_shape(collider: &Collider, stand_in: &Collider) -> Option<Vec<u8>> {
    let mut light = collider.clone();
    light.set_shape(stand_in.shared_shape().clone());
    encode(&Fields {
        changes: ColliderChanges::empty(),
        ..recode(&light)?
    })
}

/// Steps `collider` alone, where nothing but its marks can change.
fn unmarked(mut collider: Collider, is_listed: bool) -> Collider {
    // A bad skin, which the guards have yet to see, would panic the step. Setting one leaves no mark.
    let skin = collider.contact_skin();
    collider.set_contact_skin(0.0);
    let mut colliders = ColliderSet::new();
    let handle = colliders.insert(ColliderBuilder::new(collider.shared_shape().clone()));
    // Inserting it would take its parent away.
    colliders[handle] = collider;
    CollisionPipeline::new().step(
        0.0,
        &mut IslandManager::new(),
        &mut BroadPhaseBvh::new(),
        &mut NarrowPhase::new(),
        &mut RigidBodySet::new(),
        &mut colliders,
        &(),
        &(),
    );
    if is_listed {
        colliders.get_mut(handle);
    }
    let mut collider = colliders[handle].clone();
    collider.set_contact_skin(skin);
    collider
}

/// Makes edits that leave the marks in `changes`, and every value as it was.
fn mark(collider: &mut Collider, changes: ColliderChanges, mass: &ColliderMassProps) {
    if changes.contains(ColliderChanges::POSITION) {
        collider.set_position(*collider.position());
    }
    if changes.contains(ColliderChanges::PARENT)
        && let Some(&offset) = collider.position_wrt_parent()
    {
        collider.set_position_wrt_parent(offset);
    }
    if changes.contains(ColliderChanges::GROUPS) {
        let groups = collider.collision_groups();
        collider.set_collision_groups(groups.with_filter(groups.filter ^ Group::GROUP_1));
        collider.set_collision_groups(groups);
    }
    if changes.contains(ColliderChanges::TYPE) {
        let is_sensor = collider.is_sensor();
        collider.set_sensor(!is_sensor);
        collider.set_sensor(is_sensor);
    }
    if changes.contains(ColliderChanges::ENABLED_OR_DISABLED) {
        let is_enabled = collider.is_enabled();
        collider.set_enabled(!is_enabled);
        collider.set_enabled(is_enabled);
    }
    if changes.contains(ColliderChanges::LOCAL_MASS_PROPERTIES) {
        collider.set_mass(f32::NAN);
        match mass {
            ColliderMassProps::Density(density) => collider.set_density(*density),
            ColliderMassProps::Mass(mass) => collider.set_mass(*mass),
            ColliderMassProps::MassProperties(whole) => collider.set_mass_properties(**whole),
        }
    }
}
