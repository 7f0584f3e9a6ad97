//! Which bodies are left out, and what would disturb them.

use super::body_set::BodySet;
use super::mirror::{Bodies, BroadPhase, Colliders, Contacts, Islands, Renumbering, recode};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::rapier::prelude::*;
use super::{State, reach};

/// How many bodies can be added to a pruned world.
const SPARE_BODIES: usize = 1000;

/// `Origin` is the whole world as it was cut, or `()` until that has been moved here.
pub(super) struct Cut<Origin = State> {
    origin: Origin,
    left_out: BodySet,
    /// The colliders that nothing may come near.
    off_limits: Bvh,
    most_bodies: usize,
}

impl Cut<()> {
    /// The pruned physics, or `None` if nothing can be left out.
    pub(super) fn make(state: &State, region: &Aabb) -> Option<(Box<PhysicsWorld>, Self)> {
        if !can_be_cut(state) {
            return None;
        }
        let world = state.physics();
        let colliders =
            Colliders::of(&world.colliders).filter(|colliders| colliders.removed.is_empty())?;
        let bodies: Bodies = recode(&world.bodies)?;
        let islands: Islands = recode(&world.islands)?;
        let broad_phase: BroadPhase = recode(&world.broad_phase)?;
        let parent_of = |&collider: &ColliderHandle| world.colliders.get(collider)?.parent();

        let mut far = far_sleepers(world, region);
        let busy = (colliders
            .modified
            .iter()
            .chain(&broad_phase.pending_set_aabb)
            .filter_map(parent_of))
        .chain(bodies.modified.iter().copied())
        .chain(world.islands.active_bodies())
        .chain(islands.busy_bodies()?);
        far.spare(busy, &islands);

        // Rapier fills a removed pair's place with the last pair. So that the same ones move, the
        // end of the list stays too: as many pairs as could ever be removed, with their islands.
        let pairs = || {
            world
                .contact_pairs()
                .map(|pair| [pair.collider1, pair.collider2])
        };
        let stays = |pair: [ColliderHandle; 2], gone: &BodySet| {
            !pair
                .iter()
                .any(|&collider| gone.has_parent_of(&world.colliders[collider]))
        };
        let removable = pairs().filter(|&pair| stays(pair, &far)).count();
        let last_pairs = pairs().skip(pairs().count() - removable);
        let mut left_out = far.clone();
        left_out.spare(
            last_pairs
                .flatten()
                .filter_map(|collider| parent_of(&collider)),
            &islands,
        );

        let far_colliders = world
            .colliders
            .iter()
            .filter(|(_, collider)| far.has_parent_of(collider));
        let bounds = far_colliders
            .filter_map(|(collider, _)| reach::of_collider(world, collider))
            .enumerate();
        let kept_bodies = world
            .bodies
            .iter()
            .filter(|&(body, _)| !left_out.has(body))
            .count();
        let cut = Self {
            origin: (),
            off_limits: Bvh::from_iter(BvhBuildStrategy::Binned, bounds),
            most_bodies: kept_bodies + SPARE_BODIES,
            left_out,
        };
        // A body that falls asleep in the next tick is checked now or never.
        let is_clear = cut.allows_motion(state)
            && bodies
                .modified
                .iter()
                .all(|&body| cut.allows_edit(world, body))
            && colliders
                .modified
                .iter()
                .all(|&collider| cut.allows_new(world, collider));
        if kept_bodies == world.bodies.len() || !is_clear {
            return None;
        }

        let edges = Renumbering::keeping(pairs().map(|pair| stays(pair, &cut.left_out)));
        let is_left_out_collider = |slot| {
            world
                .colliders
                .get_unknown_gen(slot)
                .is_some_and(|(collider, _)| cut.left_out.has_parent_of(collider))
        };
        let physics = Box::new(PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: islands.without(|body| cut.left_out.has(body), &edges, cut.most_bodies)?,
            broad_phase: broad_phase.keeping(|&collider| cut.collider_stays(world, collider))?,
            narrow_phase: recode::<Contacts>(&world.narrow_phase)?.renumbered(&edges)?,
            bodies: bodies.without(|slot| cut.left_out.has_slot(slot))?,
            colliders: colliders.without(&world.colliders, is_left_out_collider)?,
            impulse_joints: world.impulse_joints.clone(),
            multibody_joints: world.multibody_joints.clone(),
            ..PhysicsWorld::new()
        });
        Some((physics, cut))
    }

    /// The pairs of removed colliders stay too, as they affect the order of the others.
    fn collider_stays(&self, world: &PhysicsWorld, collider: ColliderHandle) -> bool {
        world
            .colliders
            .get(collider)
            .is_none_or(|collider| !self.left_out.has_parent_of(collider))
    }

    pub(super) fn of(self, origin: State) -> Cut {
        Cut {
            origin,
            left_out: self.left_out,
            off_limits: self.off_limits,
            most_bodies: self.most_bodies,
        }
    }
}

fn can_be_cut(state: &State) -> bool {
    let world = state.physics();
    // No check at the end of a tick would see what happens between CCD substeps, or a body that
    // wakes and sleeps again within the tick.
    let naps = |body: &RigidBody| {
        body.is_dynamic() && body.activation().time_until_sleep <= state.tick_seconds()
    };
    let hides_motion = world.integration_parameters.max_ccd_substeps > 1
        || (state.steps_per_tick() > 1 && world.bodies.iter().any(|(_, body)| naps(body)));
    let has_pending_edits =
        state.has_new_or_removed_joints() || state.edits().colliders().next().is_some();
    !(hides_motion || has_pending_edits || state.has_soft_state())
}

/// The sleeping bodies outside `region` that no joint or sensor concerns.
fn far_sleepers(world: &PhysicsWorld, region: &Aabb) -> BodySet {
    let is_far = |&collider: &ColliderHandle| {
        !world.colliders[collider].compute_aabb().intersects(region)
            && world.intersection_pairs_with(collider).next().is_none()
    };
    let mut far = BodySet::default();
    for (handle, body) in world.bodies.iter() {
        let is_jointed = world.impulse_joints_with(handle).next().is_some()
            || world.multibody_joints.rigid_body_link(handle).is_some();
        let is_solid = body
            .colliders()
            .iter()
            .any(|&collider| world.colliders[collider].is_enabled());
        if body.is_dynamic()
            && body.is_enabled()
            && body.is_sleeping()
            && is_solid
            && !is_jointed
            && body.colliders().iter().all(is_far)
        {
            far.insert(handle);
        }
    }
    far
}

impl<Origin> Cut<Origin> {
    /// Whether the body is here, and editing it where it is would wake nothing that is not.
    pub(super) fn allows_edit(&self, physics: &PhysicsWorld, body: RigidBodyHandle) -> bool {
        let reach = physics
            .bodies
            .get(body)
            .and_then(|body| reach::of_body(physics, body, 0.0));
        !self.left_out.has(body) && reach.is_none_or(|reach| self.is_clear(&reach))
    }

    fn allows_new(&self, physics: &PhysicsWorld, collider: ColliderHandle) -> bool {
        reach::of_collider(physics, collider).is_none_or(|reach| self.is_clear(&reach))
    }

    /// Whether the last tick would have gone the same way with nothing left out.
    pub(super) fn allows_tick(&self, state: &State) -> bool {
        state.physics().bodies.len() <= self.most_bodies && self.allows_motion(state)
    }

    fn allows_motion(&self, state: &State) -> bool {
        let physics = state.physics();
        state.stirred_bodies().all(|body| {
            let reach = physics
                .bodies
                .get(body)
                .and_then(|body| reach::of_body(physics, body, state.tick_seconds()));
            reach.is_none_or(|reach| self.is_clear(&reach))
        })
    }

    fn is_clear(&self, reach: &Aabb) -> bool {
        // A box with a NaN in it intersects nothing.
        reach.extents().is_finite()
            && (!self.off_limits.root_aabb().intersects(reach)
                || self.off_limits.intersect_aabb(reach).next().is_none())
    }
}

impl Cut {
    pub(super) fn origin(&self) -> &State {
        &self.origin
    }

    /// Whether a collider that was just inserted is clear of the bodies that were left out, and can
    /// share a world with them. A fixed one would never come to the check after a tick.
    pub(super) fn allows_inserted(&self, state: &State, collider: ColliderHandle) -> bool {
        self.allows_new(state.physics(), collider)
            && self.origin.check_ball_with_voxels(&state[collider]).is_ok()
    }

    pub(super) fn body(&self, handle: RigidBodyHandle) -> Option<&RigidBody> {
        self.origin
            .body(handle)
            .filter(|_| self.left_out.has(handle))
    }

    pub(super) fn collider(&self, handle: ColliderHandle) -> Option<&Collider> {
        self.origin
            .collider(handle)
            .filter(|collider| self.left_out.has_parent_of(collider))
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.origin
            .bodies()
            .filter(|&handle| self.left_out.has(handle))
    }
}
