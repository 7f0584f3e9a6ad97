//! The hooks through which the corrections reach into rapier's step, around the game's own.
//!
//! Rapier calls a hook only for colliders that ask for it, so those that need one ask for a step.
//! That also has their pairs worked out in full, where rapier would reuse old contacts.

use std::collections::BTreeMap;

use super::balls::Flights;
use super::rapier::prelude::*;
use super::seams::Seams;
use super::{Key, Memory, footing};

pub struct Hooks<'a> {
    game: &'a dyn PhysicsHooks,
    /// The hooks that the game asked for, of each collider that now asks for more.
    own: BTreeMap<Key, ActiveHooks>,
    flights: &'a Flights,
    seams: &'a Seams,
    /// In order.
    settling: &'a [ColliderHandle],
    length_unit: f32,
}

impl<'a> Hooks<'a> {
    pub fn install(
        physics: &mut PhysicsWorld,
        game: &'a dyn PhysicsHooks,
        memory: &Memory,
        flights: &'a Flights,
        seams: &'a Seams,
        settling: &'a [ColliderHandle],
    ) -> Self {
        let mut own = BTreeMap::new();
        let mut ask = |handle: ColliderHandle, hooks: ActiveHooks| {
            if let Some(collider) = physics.colliders.get_mut(handle) {
                own.entry(handle.into_raw_parts())
                    .or_insert(collider.active_hooks());
                collider.set_active_hooks(collider.active_hooks() | hooks);
            }
        };
        for collider in flights.muted().chain(memory.outdated()) {
            ask(collider, ActiveHooks::FILTER_CONTACT_PAIRS);
        }
        for collider in seams.sliders().chain(settling.iter().copied()) {
            ask(
                collider,
                ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS,
            );
        }
        Self {
            game,
            own,
            flights,
            seams,
            settling,
            length_unit: physics.integration_parameters.length_unit,
        }
    }

    pub fn uninstall(self, physics: &mut PhysicsWorld) {
        for ((index, generation), hooks) in self.own {
            let handle = ColliderHandle::from_raw_parts(index, generation);
            if let Some(collider) = physics.colliders.get_mut(handle) {
                collider.set_active_hooks(hooks);
            }
        }
    }

    fn game_asks(
        &self,
        hook: ActiveHooks,
        pair: [ColliderHandle; 2],
        colliders: &ColliderSet,
    ) -> bool {
        pair.into_iter().any(|handle| {
            let own = self.own.get(&handle.into_raw_parts()).copied();
            own.unwrap_or(colliders[handle].active_hooks())
                .contains(hook)
        })
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2];
        let is_muted = pair.iter().any(|&collider| self.flights.is_muted(collider));
        // CCD asks too, once the solver has said where the first body is going.
        let first = context.rigid_body1.map(|body| &context.bodies[body]);
        let swept = first.filter(|body| {
            body.body_type() == RigidBodyType::Dynamic && body.next_position() != body.position()
        });
        if swept.is_some_and(|body| is_muted || self.seams.slides_over(pair, body)) {
            return None;
        }
        let flags = if self.game_asks(ActiveHooks::FILTER_CONTACT_PAIRS, pair, context.colliders) {
            self.game.filter_contact_pair(context)?
        } else {
            SolverFlags::default()
        };
        Some(if is_muted {
            SolverFlags::empty()
        } else {
            flags
        })
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        self.game.filter_intersection_pair(context)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pair = [context.collider1, context.collider2];
        let key = |collider: &ColliderHandle| collider.into_raw_parts();
        if pair
            .iter()
            .any(|own| self.settling.binary_search_by_key(&key(own), key).is_ok())
        {
            footing::choose_points(context, self.length_unit);
        }
        self.seams.flatten(context);
        if self.game_asks(ActiveHooks::MODIFY_SOLVER_CONTACTS, pair, context.colliders) {
            self.game.modify_solver_contacts(context);
        }
    }
}
