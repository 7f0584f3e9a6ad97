//! Which bodies are left out, and what would disturb them.

use super::body_set::BodySet;
use super::mirror::{Bodies, BroadPhase, Colliders, Contacts, Islands, Renumbering, recode};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::rapier::prelude::*;
use super::{PruneError, State, reach};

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
    /// The pruned physics, and its cut.
    pub(super) fn make(
        state: &State,
        region: &Aabb,
    ) -> Result<(Box<PhysicsWorld>, Self), PruneError> {
        check_can_be_cut(state)?;
        let world = state.physics();
        let mirrors = Mirrors::of(world).ok_or(PruneError::UnknownLayout)?;
        let busy = mirrors.busy_bodies(world).ok_or(PruneError::PendingEdits)?;
        let mut far = far_sleepers(world, region);
        if far.is_empty() {
            return Err(PruneError::NothingFar);
        }
        far.spare(busy, &mirrors.islands);
        let mut left_out = far.clone();
        left_out.spare(bodies_of_last_pairs(world, &far), &mirrors.islands);
        if left_out.is_empty() {
            return Err(PruneError::FarBodiesNeeded);
        }

        let far_colliders = world
            .colliders
            .iter()
            .filter(|(_, collider)| far.has_parent_of(collider));
        let bounds = far_colliders
            .filter_map(|(collider, _)| reach::of_collider(world, collider))
            .enumerate();
        let kept_bodies = state.bodies().filter(|&body| !left_out.has(body)).count();
        let cut = Self {
            origin: (),
            off_limits: Bvh::from_iter(BvhBuildStrategy::Binned, bounds),
            most_bodies: kept_bodies + SPARE_BODIES,
            left_out,
        };
        cut.check_is_clear(state, &mirrors)?;
        let physics = cut.apply(world, mirrors).ok_or(PruneError::UnknownLayout)?;
        Ok((physics, cut))
    }

    /// A body that falls asleep in the next tick is checked now or never.
    fn check_is_clear(&self, state: &State, mirrors: &Mirrors) -> Result<(), PruneError> {
        let world = state.physics();
        let mut edited = mirrors.bodies.modified.iter().copied();
        let too_near = self
            .first_within_reach(state)
            .or_else(|| edited.find(|&body| !self.allows_edit(world, body)));
        if let Some(body) = too_near {
            return Err(PruneError::WithinReach(body));
        }
        let mut new = mirrors.colliders.modified.iter();
        if new.any(|&collider| !self.allows_new(world, collider)) {
            return Err(PruneError::PendingEdits);
        }
        Ok(())
    }

    fn apply(&self, world: &PhysicsWorld, mirrors: Mirrors) -> Option<Box<PhysicsWorld>> {
        let Mirrors {
            bodies,
            colliders,
            islands,
            broad_phase,
        } = mirrors;
        let left_out = &self.left_out;
        let edges = Renumbering::keeping(
            world
                .contact_pairs()
                .map(|pair| pair_stays(world, pair, left_out)),
        );
        let is_left_out_collider = |slot| {
            world
                .colliders
                .get_unknown_gen(slot)
                .is_some_and(|(collider, _)| left_out.has_parent_of(collider))
        };
        Some(Box::new(PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: islands.without(|body| left_out.has(body), &edges, self.most_bodies)?,
            broad_phase: broad_phase.keeping(|&collider| self.collider_stays(world, collider))?,
            narrow_phase: recode::<Contacts>(&world.narrow_phase)?.renumbered(&edges)?,
            bodies: bodies.without(|slot| left_out.has_slot(slot))?,
            colliders: colliders.without(&world.colliders, is_left_out_collider)?,
            impulse_joints: world.impulse_joints.clone(),
            multibody_joints: world.multibody_joints.clone(),
            ..PhysicsWorld::new()
        }))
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

/// The parts of rapier's state that a cut reads and then edits.
struct Mirrors {
    bodies: Bodies,
    colliders: Colliders,
    islands: Islands,
    broad_phase: BroadPhase,
}

impl Mirrors {
    fn of(world: &PhysicsWorld) -> Option<Self> {
        Some(Self {
            bodies: recode(&world.bodies)?,
            colliders: Colliders::of(&world.colliders)?,
            islands: recode(&world.islands)?,
            broad_phase: recode(&world.broad_phase)?,
        })
    }

    /// The bodies that the next step will look at. `None` if it has more to do than can be listed.
    fn busy_bodies(&self, world: &PhysicsWorld) -> Option<Vec<RigidBodyHandle>> {
        if !self.colliders.removed.is_empty() {
            return None;
        }
        let colliders = self.colliders.modified.iter();
        let bodies = colliders
            .chain(&self.broad_phase.pending_set_aabb)
            .filter_map(|&collider| world.colliders.get(collider)?.parent())
            .chain(self.bodies.modified.iter().copied())
            .chain(world.islands.active_bodies())
            .chain(self.islands.busy_bodies()?);
        Some(bodies.collect())
    }
}

fn check_can_be_cut(state: &State) -> Result<(), PruneError> {
    let world = state.physics();
    if state.has_soft_state() {
        return Err(PruneError::SoftBodies);
    }
    // No check at the end of a tick would see what happens between CCD substeps, or a body that
    // wakes and sleeps again within the tick.
    if world.integration_parameters.max_ccd_substeps > 1 {
        return Err(PruneError::CcdSubsteps);
    }
    let naps = |body: &RigidBody| {
        body.is_dynamic() && body.activation().time_until_sleep <= state.tick_seconds()
    };
    if state.steps_per_tick() > 1
        && let Some((body, _)) = world.bodies.iter().find(|(_, body)| naps(body))
    {
        return Err(PruneError::SleepsWithinATick(body));
    }
    if state.has_new_or_removed_joints() || state.edits().colliders().next().is_some() {
        return Err(PruneError::PendingEdits);
    }
    Ok(())
}

fn pair_stays(world: &PhysicsWorld, pair: &ContactPair, gone: &BodySet) -> bool {
    ![pair.collider1, pair.collider2]
        .into_iter()
        .any(|collider| gone.has_parent_of(&world.colliders[collider]))
}

/// Rapier fills a removed pair's place with the last pair. So that the same ones move, the end of
/// the list stays too: as many pairs as could ever be removed.
fn bodies_of_last_pairs(
    world: &PhysicsWorld,
    far: &BodySet,
) -> impl Iterator<Item = RigidBodyHandle> {
    let far_pairs = world
        .contact_pairs()
        .filter(|pair| !pair_stays(world, pair, far));
    world
        .contact_pairs()
        .skip(far_pairs.count())
        .flat_map(|pair| [pair.collider1, pair.collider2])
        .filter_map(|collider| world.colliders.get(collider)?.parent())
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
        state.physics().bodies.len() <= self.most_bodies && self.first_within_reach(state).is_none()
    }

    fn first_within_reach(&self, state: &State) -> Option<RigidBodyHandle> {
        let physics = state.physics();
        state.changed_bodies().find(|&body| {
            let reach = physics
                .bodies
                .get(body)
                .and_then(|body| reach::of_body(physics, body, reach::longest_way(state, body)));
            reach.is_some_and(|reach| !self.is_clear(&reach))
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
