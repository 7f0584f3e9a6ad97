//! Whether soft bodies can be saved exactly, and making it so.
//!
//! | Rapier's serde skips | Remedy |
//! |---|---|
//! | The marks of edits, and the queue of bodies whose ties to renew | A save has them |
//! | How far a mesh has moved since it was checked for crossing itself | A corrected world checks on every step |
//! | The contacts that a sleeping body keeps for when it wakes | A corrected world drops them |
//! | The rest, and the last two in a plain world | A save is refused until `prepare_to_save` drops them |

use std::iter::zip;

use super::State;
use super::mirror::recode;
use super::mirror::soft::{Marks, Skipped, restore_edits};
use super::rapier::prelude::*;

const SERDE_FITS: &str = "rapier reads what it writes";

/// What a save must know of soft bodies, and cannot read from rapier.
#[derive(Clone, Default)]
pub(super) struct SoftNotes {
    /// Rapier's queue of the soft bodies whose ties the next step renews.
    pub(super) relinks: Vec<SoftBodyHandle>,
    /// That queue has entries which are not in `relinks`.
    pub(super) has_unknown_relinks: bool,
    /// A sleeping soft body may have contacts that serde skips.
    pub(super) has_sleeping_contacts: bool,
    /// One has been awake since such contacts were last dropped.
    has_been_awake: bool,
}

impl State {
    pub fn prepare_to_save(&mut self) {
        if !self.has_soft_state {
            return;
        }
        self.tears.clear();
        self.drop_skipped_contacts();
        let set = &mut self.physics.soft_bodies;
        let skipped = Vec::from_iter(set.iter().map(|(_, soft)| Skipped::of(soft)));
        let notes = &mut self.soft_notes;
        // What is lost may be the mark of a changed attachment.
        if notes.has_unknown_relinks || skipped.iter().any(|skipped| skipped.is_lost) {
            notes.relinks = set.iter().map(|(handle, _)| handle).collect();
            notes.has_unknown_relinks = false;
        }
        let marks = Vec::from_iter(skipped.into_iter().map(|skipped| skipped.marks));
        *set = recode(set).expect(SERDE_FITS);
        restore_edits(set, &marks, &notes.relinks);
    }

    /// The marks of each soft body and the queue of relinks, unless a save would lose more.
    pub(super) fn soft_edits_if_saveable(
        &self,
    ) -> Result<(Vec<Marks>, Vec<SoftBodyHandle>), String> {
        let physics = &self.physics;
        let skipped = Vec::from_iter(
            physics
                .soft_bodies
                .iter()
                .map(|(_, soft)| Skipped::of(soft)),
        );
        let recovery = &physics.integration_parameters.soft_bodies.recovery;
        let counts_travel = self.is_plain && recovery.detection_motion_gating;
        let is_lost =
            |skipped: &Skipped| skipped.is_lost || (counts_travel && skipped.has_unswept_travel);
        let is_warm =
            |((_, soft), skipped): (_, &Skipped)| self.may_have_warm_vertices(soft, &skipped.marks);
        if self.soft_notes.has_unknown_relinks
            || !self.tears.is_empty()
            || self.soft_notes.has_sleeping_contacts
            || skipped.iter().any(is_lost)
            || (self.soft_notes.has_been_awake
                && zip(physics.soft_bodies.iter(), &skipped).any(is_warm))
        {
            return Err("soft bodies hold state just now that rapier cannot save: call `World::prepare_to_save` first".into());
        }
        let marks = skipped.into_iter().map(|skipped| skipped.marks);
        Ok((marks.collect(), self.soft_notes.relinks.clone()))
    }

    fn drop_skipped_contacts(&mut self) {
        let narrow_phase = &mut self.physics.narrow_phase;
        *narrow_phase = recode(narrow_phase).expect(SERDE_FITS);
        self.soft_notes.has_sleeping_contacts = false;
        self.soft_notes.has_been_awake = false;
    }

    /// Runs `step`, which is one of rapier's, so that it leaves little that a save would lose.
    pub(super) fn step_soft_bodies(&mut self, step: impl FnOnce(&mut Self)) {
        let soft_bodies = self.physics.soft_bodies.iter();
        let awake = soft_bodies.filter(|(_, soft)| !soft.is_sleeping());
        let awake = Vec::from_iter(awake.map(|(handle, _)| handle));
        let old_tears = self.tears.len();
        let was_gated = *self.motion_gating();
        *self.motion_gating() = was_gated && self.is_plain;
        step(self);
        *self.motion_gating() = was_gated;

        self.soft_notes.has_unknown_relinks |= self.tears.len() > old_tears;
        let set = &self.physics.soft_bodies;
        self.soft_notes.has_been_awake |=
            !awake.is_empty() || set.iter().any(|(_, soft)| !soft.is_sleeping());
        let has_fallen_asleep = |&handle| set.get(handle).is_some_and(SoftBody::is_sleeping);
        if awake.iter().any(has_fallen_asleep) {
            self.soft_notes.has_sleeping_contacts = true;
        } else if !set.iter().any(|(_, soft)| soft.is_sleeping()) {
            self.soft_notes.has_sleeping_contacts = false;
        }
        if self.soft_notes.has_sleeping_contacts && !self.is_plain {
            self.drop_skipped_contacts();
        }
    }

    fn motion_gating(&mut self) -> &mut bool {
        let settings = &mut self.physics.integration_parameters.soft_bodies;
        &mut settings.recovery.detection_motion_gating
    }
}
