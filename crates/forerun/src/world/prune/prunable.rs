//! The owner of a world's state, and the only code that can see it with bodies left out.
//!
//! Other modules get a `State` from [`whole`](Prunable::whole) or
//! [`whole_mut`](Prunable::whole_mut) alone, so they cannot forget to leave pruning. The other
//! methods here are all that a world can do and stay pruned.

use std::sync::{Arc, OnceLock};

use forerun_core::Rng;

use super::cut::Cut;
use super::log::{Edit, Lent, Log};
use super::rapier::prelude::*;
use super::{Event, PruneError, Resistance, State, WorldError};

#[derive(Clone)]
pub struct Prunable {
    /// It lacks some bodies while `pruning` is set.
    state: State,
    pruning: Option<Box<Pruning>>,
    /// Counts the edits and steps, alike whether it is pruned or not.
    revision: u64,
}

struct Pruning {
    cut: Arc<Cut>,
    log: Log,
    /// The pruned state has an edit that the log has not, because it panicked or reached too far.
    /// Only the log counts then, so that edit never happened.
    is_spoiled: bool,
    /// The whole state as of now, if it has been asked for through `&self`.
    whole: OnceLock<State>,
}

impl Clone for Pruning {
    fn clone(&self) -> Self {
        Self {
            cut: Arc::clone(&self.cut),
            log: self.log.clone(),
            is_spoiled: self.is_spoiled,
            whole: OnceLock::new(),
        }
    }
}

impl Drop for Prunable {
    fn drop(&mut self) {
        self.state.leave_spare();
    }
}

/// Entering and leaving.
impl Prunable {
    pub fn new(state: State) -> Self {
        Self {
            state,
            pruning: None,
            revision: 0,
        }
    }

    /// Returns how many bodies it left out.
    pub fn prune(&mut self, region: &Aabb) -> Result<usize, PruneError> {
        let whole = self.unprune();
        let (physics, cut) = Cut::make(whole, region)?;
        let left_out = whole.physics().bodies.len() - physics.bodies.len();
        let pruned = whole.narrowed_to(physics);
        let origin = std::mem::replace(whole, pruned);
        self.pruning = Some(Box::new(Pruning {
            cut: Arc::new(cut.of(origin)),
            log: Log::default(),
            is_spoiled: false,
            whole: OnceLock::new(),
        }));
        Ok(left_out)
    }

    pub fn is_pruned(&self) -> bool {
        self.pruning
            .as_ref()
            .is_some_and(|pruning| !pruning.is_spoiled && pruning.whole.get().is_none())
    }

    /// The state with nothing left out. For a pruned world that costs a replay of its log.
    pub fn whole(&self) -> &State {
        match &self.pruning {
            None => &self.state,
            Some(pruning) => pruning.whole.get_or_init(|| pruning.replay(&self.state)),
        }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The state with nothing left out, to edit.
    pub fn whole_mut(&mut self) -> &mut State {
        self.revision += 1;
        self.unprune()
    }

    /// Brings back what was left out, for good.
    fn unprune(&mut self) -> &mut State {
        if let Some(pruning) = &mut self.pruning {
            let replayed = pruning.whole.take();
            self.state = replayed.unwrap_or_else(|| pruning.replay(&self.state));
            self.pruning = None;
        }
        &mut self.state
    }
}

impl Pruning {
    fn replay(&self, pruned: &State) -> State {
        self.log.replay(self.cut.origin(), pruned)
    }
}

/// Reading while pruned. A body that was left out is as it was, or the world would be whole.
impl Prunable {
    pub fn tick(&self) -> u64 {
        self.near().tick()
    }

    pub fn tick_seconds(&self) -> f32 {
        self.near().tick_seconds()
    }

    pub fn steps_per_tick(&self) -> u32 {
        self.near().steps_per_tick()
    }

    pub fn is_plain_rapier(&self) -> bool {
        self.near().is_plain_rapier()
    }

    pub fn resistance(&self, collider: ColliderHandle) -> Resistance {
        self.near().resistances().of(collider)
    }

    pub fn gravity(&self) -> Vector {
        self.near().physics().gravity
    }

    pub fn integration_parameters(&self) -> &IntegrationParameters {
        &self.near().physics().integration_parameters
    }

    pub fn events(&self) -> &[Event] {
        self.near().events()
    }

    pub fn tears(&self) -> &[SoftBodyTearEvent] {
        self.near().tears()
    }

    pub fn has_pending_edits(&self) -> bool {
        self.near().edits().are_pending
    }

    #[inline]
    pub fn body(&self, handle: RigidBodyHandle) -> Option<&RigidBody> {
        self.near()
            .body(handle)
            .or_else(|| self.far()?.body(handle))
    }

    pub fn collider(&self, handle: ColliderHandle) -> Option<&Collider> {
        self.near()
            .collider(handle)
            .or_else(|| self.far()?.collider(handle))
    }

    pub fn impulse_joint(&self, handle: ImpulseJointHandle) -> Option<&ImpulseJoint> {
        self.near().impulse_joint(handle)
    }

    pub fn multibody_joint(&self, handle: MultibodyJointHandle) -> Option<&MultibodyJoint> {
        self.near().multibody_joint(handle)
    }

    pub fn bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        let far = self.far().into_iter().flat_map(Cut::bodies);
        self.near().bodies().chain(far)
    }

    pub fn changed_bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        let near = self.near();
        let unlisted = near.edits().any_body.then(|| self.bodies());
        near.changed_bodies().chain(unlisted.into_iter().flatten())
    }

    pub fn is_cheap_to_clone(&self) -> bool {
        self.near().is_cheap_to_clone()
    }

    pub fn bodies_and_removals(&self) -> [u32; 2] {
        self.near().bodies_and_removals()
    }

    /// A state that has every body but those of [`far`](Self::far).
    #[inline]
    fn near(&self) -> &State {
        match &self.pruning {
            Some(pruning) if pruning.is_spoiled => self.whole(),
            _ => &self.state,
        }
    }

    fn far(&self) -> Option<&Cut> {
        let pruning = self.pruning.as_ref()?;
        (!pruning.is_spoiled).then_some(&*pruning.cut)
    }
}

/// Editing while pruned.
impl Prunable {
    pub fn step(&mut self) {
        self.logged(
            None,
            |state| state.step(&()),
            |cut, state, ()| cut.allows_tick(state),
        );
    }

    pub fn insert(
        &mut self,
        body: RigidBody,
        collider: Collider,
    ) -> Result<(RigidBodyHandle, ColliderHandle), WorldError> {
        self.logged(
            None,
            |state| state.insert(body, collider),
            |cut, state, inserted| {
                inserted
                    .iter()
                    .all(|&(_, new)| cut.allows_inserted(state, new))
            },
        )
    }

    pub fn insert_body(&mut self, body: RigidBody) -> Result<RigidBodyHandle, WorldError> {
        self.logged(None, |state| state.insert_body(body), |_, _, _| true)
    }

    pub fn insert_collider(
        &mut self,
        collider: Collider,
        parent: Option<RigidBodyHandle>,
    ) -> Result<ColliderHandle, WorldError> {
        self.logged(
            parent,
            move |state| state.insert_collider(collider, parent),
            |cut, state, inserted| inserted.iter().all(|&new| cut.allows_inserted(state, new)),
        )
    }

    pub fn remove_body(&mut self, handle: RigidBodyHandle) -> Option<RigidBody> {
        self.logged(
            Some(handle),
            move |state| state.remove_body(handle),
            |_, _, _| true,
        )
    }

    pub fn recompute_mass_properties(&mut self, handle: RigidBodyHandle) -> Result<(), WorldError> {
        self.logged(
            Some(handle),
            move |state| state.recompute_mass_properties(handle),
            |_, _, _| true,
        )
    }

    pub fn set_resistance(
        &mut self,
        collider: ColliderHandle,
        resistance: Resistance,
    ) -> Result<(), WorldError> {
        // A fixed collider's may wake bodies anywhere.
        let body = self.collider(collider).and_then(Collider::parent);
        match body.filter(|&body| self.body(body).is_some_and(RigidBody::is_dynamic)) {
            None => self.whole_mut().set_resistance(collider, resistance),
            body => self.logged(
                body,
                move |state| state.set_resistance(collider, resistance),
                |_, _, _| true,
            ),
        }
    }

    pub fn body_mut(&mut self, handle: RigidBodyHandle) -> Option<&mut RigidBody> {
        if let Some((pruning, state)) = self.pruned_for(Some(handle)) {
            pruning.log.lend(Lent::Body(handle), state);
        }
        self.state.body_mut(handle)
    }

    pub fn impulse_joint_mut(&mut self, handle: ImpulseJointHandle) -> Option<&mut ImpulseJoint> {
        if let Some((pruning, state)) = self.pruned_for(None) {
            pruning.log.lend(Lent::Joint(handle), state);
        }
        self.state.impulse_joint_mut(handle)
    }

    pub fn rng_mut(&mut self) -> &mut Rng {
        // A whole copy made for a query would fall behind.
        self.pruned_for(None);
        self.state.rng_mut()
    }

    /// The pruned state, if an edit of `body`, or of none, can be logged. If not, the world is
    /// whole after this.
    fn pruned_for(&mut self, body: Option<RigidBodyHandle>) -> Option<(&mut Pruning, &mut State)> {
        self.revision += 1;
        let pruning = self.pruning.as_ref()?;
        let stays = self.is_pruned()
            && !pruning.log.is_full()
            && body.is_none_or(|body| pruning.cut.allows_edit(self.state.physics(), body));
        if !stays {
            self.unprune();
        }
        Some((self.pruning.as_mut()?, &mut self.state))
    }

    /// Tries an edit of `body`, or of none, on the pruned state. It stands if `is_contained` then
    /// finds that nothing left out was involved. Otherwise it is made on the whole state.
    fn logged<Outcome>(
        &mut self,
        body: Option<RigidBodyHandle>,
        edit: impl Edit<Outcome>,
        is_contained: impl FnOnce(&Cut, &State, &Outcome) -> bool,
    ) -> Outcome {
        if let Some((pruning, state)) = self.pruned_for(body) {
            pruning.log.take_back_lent(state);
            pruning.is_spoiled = true;
            let outcome = edit.clone()(state);
            if is_contained(&pruning.cut, state, &outcome) {
                pruning.log.push(edit);
                pruning.is_spoiled = false;
                return outcome;
            }
        }
        edit(self.unprune())
    }
}
