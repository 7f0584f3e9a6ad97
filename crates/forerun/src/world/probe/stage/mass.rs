//! Summing the subject's mass when a corrected world would.
//!
//! A sum also finds the body's extent, which is otherwise 0 until its first step. The correction of
//! seams reads that, to tell how far a spinning body swings.

use super::corrections::mass::{self, KnownMass};
use super::rapier::prelude::*;
use super::{Doubt, Stage};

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
            let extent = self.body().mass_properties().max_extent();
            mass::update(&mut self.physics, self.subject, &[]);
            // The live world skips this sum, unless the game has inserted something else meanwhile.
            self.is_extent_unsure |= self.body().mass_properties().max_extent() != extent;
        }
        self.body_mut()
    }

    /// Call this after a step that the subject began with `spin`.
    pub(super) fn check_extent(&mut self, spin: AngVector) {
        if std::mem::take(&mut self.is_extent_unsure) && spin != AngVector::default() {
            let own = self.body().colliders();
            let slider = self.corrected.sliders().find(|copy| own.contains(copy));
            let doubt = slider.map(|copy| Doubt::Edited(self.cast.part(copy).live));
            self.doubt = self.doubt.or(doubt);
        }
    }
}
