//! When a corrected world brings a body's mass up to date: after a collider comes or goes, and
//! whenever the body is handed out to edit.

use super::corrections::mass::{self, FEW_COLLIDERS, KnownMass};
use super::rapier::prelude::*;
use super::{Change, State};

impl State {
    pub(super) fn update_mass(&mut self, handle: RigidBodyHandle) {
        let body = &self.physics.bodies[handle];
        if self.is_plain
            || !self.edits.may_change_mass(handle, body)
            || self.known_mass_of(handle).is_some()
        {
            return;
        }
        let edited: Vec<ColliderHandle> = body
            .colliders()
            .iter()
            .copied()
            .filter(|collider| self.edits.colliders.contains(&collider.into_raw_parts()))
            .collect();
        if mass::update(&mut self.physics, handle, &edited) {
            self.note_mass_is_true(handle);
        }
    }

    pub(super) fn update_every_mass(&mut self) {
        if !self.is_plain {
            for body in self.bodies().collect::<Vec<_>>() {
                self.update_mass(body);
            }
        }
    }

    /// Call this after a collider has joined or left `parent`.
    pub(super) fn update_mass_of_parent(&mut self, parent: Option<RigidBodyHandle>) {
        let Some(parent) = parent.filter(|_| !self.is_plain) else {
            return;
        };
        self.record(Change::Body(parent));
        if self[parent].colliders().len() <= FEW_COLLIDERS {
            self.update_mass(parent);
        }
    }

    pub(super) fn known_mass_of(&self, body: RigidBodyHandle) -> Option<&KnownMass> {
        let known = self.edits.known_mass.as_ref();
        known.filter(|&known| *known == KnownMass::of(body, &self.physics.bodies))
    }

    /// The edited body whose mass will not be summed again before the step.
    pub(super) fn body_of_known_mass(&self) -> Option<RigidBodyHandle> {
        let body = self.edits.known_mass.as_ref()?.body;
        let is_edited = self.edits.may_change_mass(body, self.body(body)?);
        (is_edited && self.known_mass_of(body).is_some()).then_some(body)
    }

    pub(super) fn note_mass_is_true(&mut self, body: RigidBodyHandle) {
        self.edits.known_mass = Some(KnownMass::of(body, &self.physics.bodies));
    }
}
