//! Leaving far, sleeping bodies out of forks, without changing any result.
//!
//! A pruned world keeps the whole world that it was cut from, and a log of what has been done to
//! it since. As soon as anything might involve a body that was left out, the log is replayed on
//! the whole world, which then takes its place.

mod body_set;
mod cut;
mod reach;

use std::sync::{Arc, OnceLock};

use super::rapier::prelude::*;
use super::{World, mirror, rapier};
use cut::Cut;

/// A longer log would cost each fork more than pruning saves.
const MAX_LOGGED_EDITS: usize = 20_000;

type Edit = Arc<dyn Fn(&mut World) + Send + Sync>;

/// What the game was last given to change in place. Its value is logged once it is handed back.
#[derive(Clone, Copy)]
pub(super) enum Lent {
    Body(RigidBodyHandle),
    Joint(ImpulseJointHandle),
}

pub(super) struct Pruning {
    cut: Arc<Cut>,
    log: Vec<Edit>,
    lent: Option<Lent>,
    /// The whole world as of now, if it has been asked for through `&self`.
    whole: OnceLock<World>,
}

impl Clone for Pruning {
    fn clone(&self) -> Self {
        Self {
            cut: Arc::clone(&self.cut),
            log: self.log.clone(),
            lent: self.lent,
            whole: OnceLock::new(),
        }
    }
}

impl World {
    /// Makes forks of a large level cheap, by leaving out the sleeping bodies that are outside
    /// `region`. Returns how many it left out. Prune a copy once, and fork that for each rollout.
    ///
    /// No result changes, and no handle. A fork goes back to the whole world by itself, at the
    /// cost of a plain rollout, if a body comes within a tick's top speed of one that was left
    /// out, or if it is used for more than this:
    ///
    /// - [`step`](Self::step), [`tick`](Self::tick), [`events`](Self::events) and the RNG;
    /// - reading bodies, colliders and joints by handle;
    /// - inserting bodies and colliders, editing and removing bodies, and editing impulse joints.
    ///
    /// So queries, hooks and anything else that is reached through `Deref` end the saving.
    ///
    /// Bodies with joints or in sensors always stay. Nothing is left out of a world that has soft
    /// bodies or CCD substeps, one whose colliders or joints were edited since the last step, or
    /// one in which something already moves near the bodies that would go.
    pub fn prune(&mut self, region: Aabb) -> usize {
        self.unprune();
        let Some((physics, cut)) = Cut::make(self, &region) else {
            return 0;
        };
        let left_out = self.physics.bodies.len() - physics.bodies.len();
        let origin = Self {
            physics: std::mem::replace(&mut self.physics, physics),
            ..self.clone()
        };
        self.approaches.narrow_to(&self.physics.colliders);
        let cut = Arc::new(cut.of(origin));
        self.pruning = Some(Box::new(Pruning {
            cut,
            log: Vec::new(),
            lent: None,
            whole: OnceLock::new(),
        }));
        left_out
    }

    /// Whether bodies are still left out: true at the end of a rollout that had the full saving.
    #[must_use]
    pub fn is_pruned(&self) -> bool {
        self.pruning
            .as_ref()
            .is_some_and(|pruning| pruning.whole.get().is_none())
    }

    /// This world with nothing left out.
    pub(super) fn whole(&self) -> &Self {
        match &self.pruning {
            None => self,
            Some(pruning) => pruning.whole.get_or_init(|| pruning.replay(self)),
        }
    }

    /// Brings back what was left out. Every edit that is not logged starts with this.
    pub(super) fn unprune(&mut self) {
        if let Some(mut pruning) = self.pruning.take() {
            *self = pruning.whole.take().unwrap_or_else(|| pruning.replay(self));
        }
    }

    /// Whether an edit of `body`, or of none, can be logged. If not, the world is whole after this.
    pub(super) fn stays_pruned_for(&mut self, body: Option<RigidBodyHandle>) -> bool {
        let Some(pruning) = &self.pruning else {
            return false;
        };
        let stays = self.is_pruned()
            && pruning.log.len() < MAX_LOGGED_EDITS
            && body.is_none_or(|body| pruning.cut.allows_edit(&self.physics, body));
        if !stays {
            self.unprune();
        }
        stays
    }

    /// Makes an edit and logs it. Inside `edit` the world counts as whole.
    pub(super) fn logged<Outcome>(
        &mut self,
        edit: impl Fn(&mut Self) -> Outcome + Send + Sync + 'static,
    ) -> Outcome {
        let mut pruning = self
            .pruning
            .take()
            .expect("the caller checked that the world stays pruned");
        pruning.take_back_lent(&self.physics);
        let outcome = edit(self);
        pruning.log.push(Arc::new(move |world| _ = edit(world)));
        self.pruning = Some(pruning);
        outcome
    }

    /// Call this before handing out a `&mut`.
    pub(super) fn lend(&mut self, item: Lent) {
        let body = if let Lent::Body(body) = item {
            Some(body)
        } else {
            None
        };
        if self.stays_pruned_for(body)
            && let Some(pruning) = &mut self.pruning
        {
            pruning.take_back_lent(&self.physics);
            pruning.lent = Some(item);
        }
    }

    /// Call this after a tick. If it fails, the replay plays that tick again on the whole world.
    pub(super) fn unprune_if_reached(&mut self) {
        if self
            .pruning
            .as_ref()
            .is_some_and(|pruning| !pruning.cut.allows_tick(self))
        {
            self.unprune();
        }
    }

    /// Call this after inserting a collider, which a fixed body would never bring to a check.
    pub(super) fn unprune_if_near(&mut self, collider: ColliderHandle) {
        if self
            .pruning
            .as_ref()
            .is_some_and(|pruning| !pruning.cut.allows_new(&self.physics, collider))
        {
            self.unprune();
        }
    }

    /// A body that was left out. Nothing has touched it, or the world would be whole.
    pub(super) fn left_out_body(&self, handle: RigidBodyHandle) -> Option<&RigidBody> {
        self.pruning.as_ref()?.cut.body(handle)
    }

    pub(super) fn left_out_collider(&self, handle: ColliderHandle) -> Option<&Collider> {
        self.pruning.as_ref()?.cut.collider(handle)
    }

    pub(super) fn left_out_bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.pruning.iter().flat_map(|pruning| pruning.cut.bodies())
    }
}

impl Pruning {
    fn replay(&self, pruned: &World) -> World {
        let mut whole = self.cut.origin().clone();
        let last = self.lent.and_then(|lent| lent.as_edit(&pruned.physics));
        self.log
            .iter()
            .chain(&last)
            .for_each(|edit| edit(&mut whole));
        whole.rng.clone_from(&pruned.rng);
        whole
    }

    fn take_back_lent(&mut self, physics: &PhysicsWorld) {
        self.log
            .extend(self.lent.take().and_then(|lent| lent.as_edit(physics)));
    }
}

impl Lent {
    /// Whole values can be copied across, as pruning keeps the island ids inside them.
    fn as_edit(self, physics: &PhysicsWorld) -> Option<Edit> {
        Some(match self {
            Self::Body(handle) => {
                let body = physics.bodies.get(handle)?.clone();
                Arc::new(move |world| world[handle].clone_from(&body))
            }
            Self::Joint(handle) => {
                let joint = physics.impulse_joints.get(handle)?.clone();
                Arc::new(move |world| world[handle].clone_from(&joint))
            }
        })
    }
}
