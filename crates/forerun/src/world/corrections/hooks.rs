//! The hooks through which the corrections reach into rapier's step, around the game's own.
//!
//! Rapier calls a hook only for colliders that ask for it, so those that need one ask for a step.
//! That also has their pairs worked out in full, where rapier would reuse old contacts.

use super::balls::Flights;
use super::editor::{Editor, Originals};
use super::rapier::prelude::*;
use super::seams::Seams;
use super::{Memory, footing};

pub struct Hooks<'a> {
    game: &'a dyn PhysicsHooks,
    seams: &'a Seams,
    length_unit: f32,
    /// By slot, for the colliders that were made to ask.
    needs: Vec<Option<Need>>,
}

#[derive(Clone, Copy)]
struct Need {
    /// What the game asked for.
    own_hooks: ActiveHooks,
    is_muted: bool,
    is_settling: bool,
}

impl<'a> Hooks<'a> {
    pub fn new(
        game: &'a dyn PhysicsHooks,
        seams: &'a Seams,
        parameters: &IntegrationParameters,
    ) -> Self {
        Self {
            game,
            seams,
            length_unit: parameters.length_unit,
            needs: Vec::new(),
        }
    }

    pub fn install(
        &mut self,
        editor: &mut Editor,
        originals: &mut Originals,
        memory: &Memory,
        flights: &Flights,
        settling: &[ColliderHandle],
    ) {
        let filter = ActiveHooks::FILTER_CONTACT_PAIRS;
        let modify = ActiveHooks::MODIFY_SOLVER_CONTACTS;
        let mut ask = |collider: ColliderHandle, hooks: ActiveHooks, mark: fn(&mut Need)| {
            if let Some(own_hooks) = editor.add_hooks(collider, hooks, originals) {
                let slot = collider.into_raw_parts().0 as usize;
                self.needs.resize(self.needs.len().max(slot + 1), None);
                mark(self.needs[slot].get_or_insert(Need {
                    own_hooks,
                    is_muted: false,
                    is_settling: false,
                }));
            }
        };
        flights
            .muted()
            .for_each(|own| ask(own, filter, |need| need.is_muted = true));
        settling
            .iter()
            .for_each(|&own| ask(own, modify, |need| need.is_settling = true));
        self.seams
            .sliders()
            .for_each(|own| ask(own, filter | modify, |_| {}));
        memory.outdated().for_each(|own| ask(own, filter, |_| {}));
    }

    fn need_of(&self, collider: ColliderHandle) -> Option<Need> {
        *self.needs.get(collider.into_raw_parts().0 as usize)?
    }

    fn either(&self, pair: [ColliderHandle; 2], test: fn(Need) -> bool) -> bool {
        pair.into_iter()
            .any(|own| self.need_of(own).is_some_and(test))
    }

    fn game_asks(
        &self,
        hook: ActiveHooks,
        pair: [ColliderHandle; 2],
        colliders: &ColliderSet,
    ) -> bool {
        pair.into_iter().any(|own| match self.need_of(own) {
            Some(need) => need.own_hooks.contains(hook),
            None => colliders[own].active_hooks().contains(hook),
        })
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2];
        let is_muted = self.either(pair, |need| need.is_muted);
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
        if self.either(pair, |need| need.is_settling) {
            footing::choose_points(context, self.length_unit);
        }
        self.seams.flatten(context);
        if self.game_asks(ActiveHooks::MODIFY_SOLVER_CONTACTS, pair, context.colliders) {
            self.game.modify_solver_contacts(context);
        }
    }
}
