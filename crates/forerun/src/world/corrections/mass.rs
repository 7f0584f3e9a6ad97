//! Giving a body its true mass before the step does, so that an impulse is divided by that.

use super::mirror::fields;
use super::rapier::prelude::*;
use super::validate;

/// A body with more is summed only when it is handed out to edit. A sum for each collider that is
/// added would make building it quadratic.
pub const FEW_COLLIDERS: usize = 16;

/// A body's mass when it was known to be true. The sum that this spares may round in another way, so
/// a save says which body has one.
#[derive(Clone, PartialEq)]
pub struct KnownMass {
    pub body: RigidBodyHandle,
    total: MassProperties,
    additional: Option<RigidBodyAdditionalMassProps>,
}

impl KnownMass {
    pub fn of(body: RigidBodyHandle, bodies: &RigidBodySet) -> Self {
        let properties = bodies[body].mass_properties();
        Self {
            body,
            total: properties.local_mprops,
            additional: properties.additional_local_mprops.as_deref().copied(),
        }
    }

    /// Whether rapier, which just adds a new collider's mass, would keep it true.
    pub fn stays_true_with(&self, collider: &Collider) -> bool {
        self.additional.is_none() && collider.is_enabled()
    }
}

/// Sums a body's mass now if the next step would, and returns whether it did. `edited` has those of
/// its colliders that were edited in place.
pub fn update(
    physics: &mut PhysicsWorld,
    handle: RigidBodyHandle,
    edited: &[ColliderHandle],
) -> bool {
    let PhysicsWorld {
        bodies, colliders, ..
    } = physics;
    let body = &bodies[handle];
    let edited = || edited.iter().map(|&collider| &colliders[collider]);
    let is_due = fields::changes_of(body)
        .intersects(RigidBodyChanges::COLLIDERS | RigidBodyChanges::LOCAL_MASS_PROPERTIES)
        || edited().any(has_new_mass);
    // A bad value is the guards' to report. Summed now, it would spread to the body's velocity.
    let is_bad =
        |collider: &Collider| collider.is_enabled() && validate::edited_collider(collider).is_err();
    if !is_due || body.is_soft_frame() || validate::body(body).is_err() || edited().any(is_bad) {
        return false;
    }
    // A body that has just been enabled would get its colliders back only in the step.
    for &own in body.colliders() {
        if !colliders[own].is_enabled() && !validate::is_switched_off(&colliders[own]) {
            if !body.is_enabled() {
                return false;
            }
            colliders[own].set_enabled(false);
            colliders[own].set_enabled(true);
        }
    }
    bodies[handle].recompute_mass_properties_from_colliders(colliders);
    true
}

fn has_new_mass(collider: &Collider) -> bool {
    fields::collider_changes(collider).intersects(
        ColliderChanges::SHAPE
            | ColliderChanges::LOCAL_MASS_PROPERTIES
            | ColliderChanges::ENABLED_OR_DISABLED
            | ColliderChanges::PARENT,
    )
}
