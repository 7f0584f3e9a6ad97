//! Summing the subject's mass when a corrected world would.

use super::Stage;
use super::corrections::mass::{self, KnownMass};
use super::rapier::prelude::*;

impl Stage<'_> {
    /// Call this once for a new subject, before it is edited.
    pub fn sum_mass_as_inserted(&mut self) {
        let known = KnownMass::of(self.subject, &self.physics.bodies);
        let is_kept = |&own: &ColliderHandle| known.stays_true_with(&self.physics.colliders[own]);
        if self.memory.is_some() && !self.body().colliders().iter().all(is_kept) {
            mass::update(&mut self.physics, self.subject, &[]);
        }
    }

    /// The subject, as the live world would hand it out to edit.
    pub fn lend_body(&mut self) -> &mut RigidBody {
        if self.memory.is_some() {
            mass::update(&mut self.physics, self.subject, &[]);
        }
        self.body_mut()
    }
}
