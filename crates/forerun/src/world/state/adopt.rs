//! Making a state of a world that plain rapier built, without disturbing it.
//!
//! Nothing here may go through rapier's `get_mut`, which queues what it hands out and so changes
//! the order in which the next step finds pairs.

use super::hits::{Keys, keys_of};
use super::mirror::{Bodies, BroadPhase, Colliders, Islands, recode};
use super::rapier::parry::query::DefaultQueryDispatcher;
use super::rapier::prelude::*;
use super::validate::is_switched_off;
use super::validate::{self, Checked, require};
use super::{Change, State, WatchedPairs, WorldError, settings};

impl State {
    pub fn adopt(mut physics: PhysicsWorld) -> Result<Self, WorldError> {
        validate::finite(physics.gravity.is_finite(), "gravity")?;
        settings::check(&physics.integration_parameters)?;
        // A game's own would be lost in a save or by pruning, and the two worlds would then differ.
        physics
            .narrow_phase
            .set_query_dispatcher(DefaultQueryDispatcher);
        let mut state = Self {
            watched_pairs: WatchedPairs::under_way(&physics),
            // As in a fork, which must go the same way.
            physics: Box::new(PhysicsWorld {
                physics_pipeline: PhysicsPipeline::new(),
                collision_pipeline: CollisionPipeline::new(),
                ccd_solver: CCDSolver::new(),
                ..physics
            }),
            is_plain: true,
            ..Self::new(0)
        };
        state.adopt_bodies()?;
        state.adopt_colliders()?;
        state.adopt_joints()?;
        state.record(Change::Adoption);
        Ok(state.debug_checked())
    }

    fn adopt_bodies(&self) -> Checked {
        for (handle, body) in self.physics.bodies.iter() {
            self.check_body(handle, body).map_err(in_body(handle))?;
        }
        let soft_bodies = self.physics.soft_bodies.iter();
        for (_, soft) in soft_bodies.filter(|(_, soft)| soft.is_enabled()) {
            validate::adopted_soft_body(soft, &self.physics.colliders)
                .map_err(in_body(soft.root_body()))?;
        }
        Ok(())
    }

    fn check_body(&self, handle: RigidBodyHandle, body: &RigidBody) -> Checked {
        for &collider in body.colliders() {
            self.collider(collider)
                .filter(|collider| collider.parent() == Some(handle))
                .ok_or(WorldError::NoSuchCollider(collider))?;
        }
        // Whatever is disabled is checked when it is enabled.
        if body.is_enabled() && !body.is_soft_frame() {
            validate::body(body)?;
        }
        Ok(())
    }

    fn adopt_colliders(&mut self) -> Checked {
        let handles: Vec<_> = self
            .physics
            .colliders
            .iter()
            .map(|(handle, _)| handle)
            .collect();
        for handle in handles {
            self.adopt_collider(handle)
                .map_err(|cause| match self[handle].parent() {
                    Some(body) => in_body(body)(cause),
                    None => WorldError::InvalidCollider {
                        collider: handle,
                        cause: Box::new(cause),
                    },
                })?;
        }
        let mirror = Colliders::of(&self.physics.colliders).ok_or(UNKNOWN_LAYOUT)?;
        check_stepped_together(&self.physics, &mirror)?;
        self.physics.colliders = mirror
            .with_each(&self.physics.colliders, |collider| {
                collider
                    .set_active_events(collider.active_events() | ActiveEvents::COLLISION_EVENTS);
            })
            .ok_or(UNKNOWN_LAYOUT)?;
        Ok(())
    }

    fn adopt_collider(&mut self, handle: ColliderHandle) -> Checked {
        let collider = &self[handle];
        let parent = collider
            .parent()
            .map(|body| self.existing_body(body))
            .transpose()?;
        if !(is_switched_off(collider) || parent.is_some_and(RigidBody::is_soft_frame)) {
            self.check_new_collider(collider)?;
            self.record(Change::NewCollider(handle));
        }
        Ok(())
    }

    fn adopt_joints(&self) -> Checked {
        for (_, joint) in self.physics.impulse_joints.iter() {
            let (body1, body2) = (joint.body1(), joint.body2());
            let checked = match joint.data.enabled {
                JointEnabled::Disabled => self.check_ends(body1, body2),
                _ => self.check_joint(body1, body2, &joint.data),
            };
            checked.map_err(in_body(body2))?;
        }
        for (_, _, multibody, link) in self.physics.multibody_joints.iter() {
            self.check_link(multibody, link)
                .map_err(in_body(link.rigid_body_handle()))?;
        }
        for multibody in self.physics.multibody_joints.multibodies() {
            let root = multibody.root().rigid_body_handle();
            let has_dynamic_root = self.existing_body(root)?.is_dynamic();
            validate::multibody(multibody, has_dynamic_root)
                .map_err(|fault| in_body(fault.link.unwrap_or(root))(fault.cause))?;
        }
        Ok(())
    }

    fn check_link(&self, multibody: &Multibody, link: &MultibodyLink) -> Checked {
        let Some(parent) = link.parent_id().and_then(|parent| multibody.link(parent)) else {
            return Ok(());
        };
        let (parent, child) = (parent.rigid_body_handle(), link.rigid_body_handle());
        self.check_joint(parent, child, &link.joint.data)?;
        self.objection_to_link(parent, child, &link.joint.data)
            .map_or(Ok(()), |reason| Err(WorldError::InvalidMultibody(reason)))
    }
}

const UNKNOWN_LAYOUT: WorldError = WorldError::InvalidValue {
    what: "the layout of rapier's sets",
    expected: "that of a build with forerun's features",
};

fn in_body(body: RigidBodyHandle) -> impl Fn(WorldError) -> WorldError {
    move |cause| WorldError::InvalidBody {
        body,
        cause: Box::new(cause),
    }
}

/// Rapier tells the islands and the two phases only of what has changed. Beside new ones, bodies
/// that have been stepped before would hang in the air or fall through the ground.
fn check_stepped_together(physics: &PhysicsWorld, colliders: &Colliders) -> Checked {
    let bodies: Bodies = recode(&physics.bodies).ok_or(UNKNOWN_LAYOUT)?;
    let has_stepped = bodies.modified.len() < physics.bodies.len();
    let islands: Islands = recode(&physics.islands).ok_or(UNKNOWN_LAYOUT)?;
    require(
        !(has_stepped && islands.is_new()),
        "the islands",
        "the ones that these bodies were stepped with",
    )?;
    let has_stepped = colliders.modified.len() < physics.colliders.iter_enabled().count();
    require(
        !(has_stepped && physics.query_pipeline().bvh.is_empty()),
        "the broad phase",
        "the one that these colliders were stepped with",
    )?;
    let broad_phase: BroadPhase = recode(&physics.broad_phase).ok_or(UNKNOWN_LAYOUT)?;
    let contacts = physics
        .contact_pairs()
        .map(|pair| [pair.collider1, pair.collider2]);
    let overlaps = physics.narrow_phase.intersection_pairs();
    let narrow_pairs = contacts.chain(overlaps.map(|(first, second, _)| [first, second]));
    require(
        existing(narrow_pairs, physics) == existing(broad_phase.pairs(), physics),
        "the narrow phase",
        "the one that this broad phase was stepped with",
    )
}

/// Those of `pairs` that have both their colliders, in order.
fn existing(pairs: impl Iterator<Item = [ColliderHandle; 2]>, physics: &PhysicsWorld) -> Vec<Keys> {
    let exists =
        |pair: &[ColliderHandle; 2]| pair.iter().all(|&one| physics.colliders.contains(one));
    let mut keys = Vec::from_iter(pairs.filter(exists).map(keys_of));
    keys.sort_unstable();
    keys
}
