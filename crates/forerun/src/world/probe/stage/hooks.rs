//! Showing the game's hooks the live world's handles, bodies and colliders.

use std::sync::{Mutex, PoisonError};

use super::RapierSets;
use super::cast::{Cast, Role};
use super::rapier::prelude::*;

/// A copy of the live sets, with the subject in it.
pub struct LiveSets {
    bodies: RigidBodySet,
    colliders: ColliderSet,
}

/// Stands between the stage and the game's hooks.
pub struct LiveHooks<'s, 'a> {
    pub hooks: &'a dyn PhysicsHooks,
    pub live: RapierSets<'a>,
    pub cast: &'s Cast<'a>,
    pub subject: RigidBodyHandle,
    /// Made by the first call, as most flights have none.
    pub sets: &'s Mutex<Option<LiveSets>>,
}

impl LiveHooks<'_, '_> {
    /// Calls `hook` with what the live world would show of a pair on the stage.
    fn with_live<T>(
        &self,
        pair: &PairFilterContext,
        hook: impl FnOnce(&PairFilterContext) -> T,
    ) -> T {
        let mut sets = self.sets.lock().unwrap_or_else(PoisonError::into_inner);
        let sets = sets.get_or_insert_with(|| self.copy_live_sets(pair));
        let [collider1, collider2] = [pair.collider1, pair.collider2].map(|copy| {
            let live = self.cast.part(copy).live;
            sets.colliders[live].set_position(*pair.colliders[copy].position());
            live
        });
        let [rigid_body1, rigid_body2] = [pair.rigid_body1, pair.rigid_body2].map(|copy| {
            let actor = self.cast.actor(copy?);
            let (shown, staged) = (&mut sets.bodies[actor.live], &pair.bodies[actor.copy]);
            match actor.role {
                Role::Subject | Role::Released => shown.copy_from(staged),
                Role::Guided => shown.set_position(*staged.position(), false),
                Role::Fixed => {}
            }
            Some(actor.live)
        });
        hook(&PairFilterContext {
            bodies: &sets.bodies,
            colliders: &sets.colliders,
            collider1,
            collider2,
            rigid_body1,
            rigid_body2,
        })
    }

    fn copy_live_sets(&self, stage: &PairFilterContext) -> LiveSets {
        let (mut bodies, mut colliders) = (self.live.bodies.clone(), self.live.colliders.clone());
        if !bodies.contains(self.cast.actor(self.subject).live) {
            let subject = &stage.bodies[self.subject];
            let body = bodies.insert(subject.clone());
            for &own in subject.colliders() {
                colliders.insert_with_parent(stage.colliders[own].clone(), body, &mut bodies);
            }
        }
        LiveSets { bodies, colliders }
    }
}

impl PhysicsHooks for LiveHooks<'_, '_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        self.with_live(pair, |pair| self.hooks.filter_contact_pair(pair))
    }

    fn filter_intersection_pair(&self, pair: &PairFilterContext) -> bool {
        self.with_live(pair, |pair| self.hooks.filter_intersection_pair(pair))
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pair = PairFilterContext {
            bodies: context.bodies,
            colliders: context.colliders,
            collider1: context.collider1,
            collider2: context.collider2,
            rigid_body1: context.rigid_body1,
            rigid_body2: context.rigid_body2,
        };
        // The stage has no soft bodies.
        let Some(rigid) = context.rigid_mut() else {
            return;
        };
        self.with_live(&pair, |pair| {
            let mut manifold = rigid.manifold.clone();
            manifold.data.rigid_body1 = pair.rigid_body1;
            manifold.data.rigid_body2 = pair.rigid_body2;
            self.hooks
                .modify_solver_contacts(&mut ContactModificationContext {
                    bodies: pair.bodies,
                    colliders: pair.colliders,
                    collider1: pair.collider1,
                    collider2: pair.collider2,
                    rigid_body1: pair.rigid_body1,
                    rigid_body2: pair.rigid_body2,
                    contacts: ModifiableContacts::Rigid(ModifiableManifold {
                        manifold: &manifold,
                        solver_contacts: rigid.solver_contacts,
                        normal: rigid.normal,
                        friction: rigid.friction,
                        restitution: rigid.restitution,
                        user_data: rigid.user_data,
                    }),
                });
        });
    }
}
