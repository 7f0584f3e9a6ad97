//! The live world, as a probe reads it.

mod bodies;
mod crowd;
mod heap;
mod motors;
mod mover;
mod reach;
mod steered;
mod stirred;
mod threats;

use std::collections::{BTreeMap, BTreeSet};

use forerun_core::Trajectory;

use super::corrections::{self, Memory, Resistances};
use super::hits::WatchedPairs;
use super::mirror::fields;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::prelude::*;
use super::{Key, RapierSets, Source, World, motion, rapier, validate};
pub use crowd::Company;
pub use mover::Mover;

/// The live world, without the body that flies and those that are ignored.
pub struct Level<'a> {
    pub physics: RapierSets<'a>,
    pub watched_pairs: Option<&'a WatchedPairs>,
    /// `None` if the world is plain.
    pub memory: Option<&'a Memory>,
    pub resistances: Resistances,
    pub steps_per_tick: u32,
    /// Those of the subject's colliders that are not sensors.
    pub subject_groups: Vec<InteractionGroups>,
    /// The broad phase's boxes, which are those of the last step.
    tree: &'a Bvh,
    /// The colliders that were added or edited since then, with the boxes that they have now.
    edited: BTreeMap<Key, Aabb>,
    /// The bodies that are awake or predicted to move, ignored or not, in the order of their handles.
    movers: Vec<Mover<'a>>,
    /// Those that the next step may wake or shift, because of an edit.
    stirred: BTreeSet<Key>,
    subject: RigidBodyHandle,
    ignored: &'a [RigidBodyHandle],
}

impl<'a> Level<'a> {
    pub fn new(
        world: &'a Source,
        subject: RigidBodyHandle,
        ignored: &'a [RigidBodyHandle],
        predicted: &'a [Trajectory<World>],
    ) -> Self {
        let physics = world.sets();
        let queries = physics.broad_phase.as_query_pipeline(
            physics.narrow_phase.query_dispatcher(),
            physics.bodies,
            physics.colliders,
            QueryFilter::default(),
        );
        let mut level = Self {
            physics,
            watched_pairs: world.watched_pairs(),
            memory: world.memory(),
            resistances: world.resistances(),
            steps_per_tick: world.steps_per_tick(),
            tree: queries.bvh,
            edited: BTreeMap::new(),
            movers: Vec::new(),
            stirred: BTreeSet::new(),
            subject,
            subject_groups: Vec::new(),
            ignored,
        };
        let mut moving: Vec<RigidBodyHandle> = physics.islands.active_bodies().collect();
        let mut edited = fields::modified_colliders(physics);
        let mut changed = Vec::new();
        for handle in fields::modified_bodies(physics) {
            let Some(body) = physics.bodies.get(handle) else {
                continue;
            };
            let is_changed = level.is_changed(body);
            if is_changed {
                changed.push(handle);
            }
            if !(body.is_fixed() || body.is_sleeping()) {
                moving.push(handle);
            } else if is_changed {
                edited.extend(body.colliders());
            }
        }
        let is_loose = |handle| {
            physics
                .bodies
                .get(handle)
                .is_some_and(|body| !body.is_fixed())
        };
        let is_still = |way: &Trajectory<World>| {
            way.vanished_at().is_none()
                && way
                    .iter()
                    .all(|sample| sample.pose == way.samples()[0].pose)
        };
        let followed = predicted
            .iter()
            .filter(|way| is_loose(way.body()) && !is_still(way));
        moving.extend(followed.map(Trajectory::body));
        moving.sort_unstable_by_key(|body| body.into_raw_parts());
        moving.dedup();

        level.movers = moving
            .into_iter()
            .filter(|&handle| level.other_body(handle).is_some())
            .map(|handle| Mover::new(world, handle, predicted))
            .collect();
        level.edited = edited
            .into_iter()
            .filter_map(|handle| Some((handle.into_raw_parts(), level.present_box(handle)?)))
            .collect();
        level.stir(&changed);
        level
    }

    /// A body that will take part in the next step.
    pub fn body(&self, handle: RigidBodyHandle) -> Option<&'a RigidBody> {
        self.other_body(handle)
            .filter(|_| !self.is_left_out(handle))
    }

    /// The same, even if it is ignored. It can still push others.
    fn other_body(&self, handle: RigidBodyHandle) -> Option<&'a RigidBody> {
        let body = self.physics.bodies.get(handle)?;
        let takes_part = body.is_enabled() && validate::body(body).is_ok();
        (takes_part && handle != self.subject).then_some(body)
    }

    fn tick_seconds(&self) -> f32 {
        self.physics.integration_parameters.dt * self.steps_per_tick as f32
    }

    fn is_left_out(&self, body: RigidBodyHandle) -> bool {
        body == self.subject || self.ignored.contains(&body)
    }

    /// A copy of a collider, if it will take part in the next step when its body does.
    pub fn copy_of(&self, handle: ColliderHandle) -> Option<Collider> {
        let mut copy = self.physics.colliders.get(handle)?.clone();
        if validate::is_switched_off(&copy) || validate::collider(&copy).is_err() {
            return None;
        }
        // It may have been waiting for its body to be enabled.
        copy.set_enabled(false);
        copy.set_enabled(true);
        Some(copy)
    }

    pub fn mover(&self, body: RigidBodyHandle) -> Option<&Mover<'a>> {
        let key = |mover: &Mover| mover.handle.into_raw_parts();
        let found = self
            .movers
            .binary_search_by_key(&body.into_raw_parts(), key);
        Some(&self.movers[found.ok()?])
    }

    /// The movers that may be in `zone` at some time in `seconds` from now.
    pub fn movers_in(
        &self,
        zone: Aabb,
        seconds: [f32; 2],
    ) -> impl Iterator<Item = RigidBodyHandle> {
        let inside = self
            .movers
            .iter()
            .filter(move |mover| mover.bounds(seconds).intersects(&zone));
        inside
            .map(|mover| mover.handle)
            .filter(|&body| !self.is_left_out(body))
    }

    /// The colliders that are not a mover's and whose boxes pass `test`, in the order of their
    /// bodies. Any box around one that passes must pass too.
    pub fn still_colliders(&self, test: impl Fn(&Aabb) -> bool) -> Vec<ColliderHandle> {
        let colliders = self.physics.colliders;
        let indexed = self.tree.leaves(|node| test(&node.aabb()));
        let edited = self
            .edited
            .iter()
            .filter_map(|(key, bounds)| test(bounds).then_some(key.0));
        let is_still = |body| self.mover(body).is_none() && !self.is_left_out(body);
        let mut found: Vec<ColliderHandle> = indexed
            .chain(edited)
            .filter_map(|slot| colliders.get_unknown_gen(slot))
            .filter(|(collider, _)| collider.parent().is_none_or(is_still))
            .map(|(_, handle)| handle)
            .collect();
        found.sort_unstable_by_key(|&handle| {
            (colliders[handle].parent().map(|body| body.0), handle.0)
        });
        found.dedup();
        found
    }

    /// The broad phase's box for a collider. It decides on which tick a pair begins, and so when
    /// that pair's contacts are renewed.
    pub fn leaf(&self, collider: ColliderHandle) -> Option<Aabb> {
        // A new one's box is only for queries, and the next step replaces it.
        let is_new = || fields::collider_changes(&self.physics.colliders[collider]).is_all();
        if self.memory.is_some() && self.is_edited(collider) && is_new() {
            return None;
        }
        Some(self.tree.leaf_node(collider.into_raw_parts().0)?.aabb())
    }

    /// Whether a collider, or its body while fixed or asleep, was edited since the last step.
    pub fn is_edited(&self, collider: ColliderHandle) -> bool {
        self.edited.contains_key(&collider.into_raw_parts())
    }

    /// Rapier solves the contacts of each in another way, even those of a fixed root.
    pub fn is_link(&self, body: RigidBodyHandle) -> bool {
        self.physics
            .multibody_joints
            .rigid_body_link(body)
            .is_some()
    }

    /// Whether a body is fixed, and rapier will treat it as it does one that always was.
    pub fn is_truly_fixed(body: &RigidBody) -> bool {
        body.is_fixed() && body.vels().is_zero() && !fields::is_in_an_island(body)
    }

    fn present_box(&self, handle: ColliderHandle) -> Option<Aabb> {
        let collider = self.physics.colliders.get(handle)?;
        let pose = match collider.parent() {
            Some(body) => motion::pose_on(self.physics.bodies[body].position(), collider),
            None => *collider.position(),
        };
        let bounds = collider
            .shape()
            .compute_aabb(&pose)
            .merged(&collider.compute_aabb());
        let range = motion::contact_range(self.physics.integration_parameters);
        Some(bounds.loosened(range + collider.contact_skin().max(0.0)))
    }
}
