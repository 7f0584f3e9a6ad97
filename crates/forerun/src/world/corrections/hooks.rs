//! The hooks through which the corrections reach into rapier's step, around the game's own.
//!
//! Rapier calls a hook only for colliders that ask for it, so those that need one ask for a step.
//! That also has their pairs worked out in full, where rapier would reuse old contacts.

use super::corrected::Corrected;
use super::editor::{Editor, Originals};
use super::memory::Memory;
use super::rapier::prelude::*;
use super::{footing, tunnelling};

pub struct Hooks<'a> {
    game: &'a dyn PhysicsHooks,
    plan: &'a Corrected,
    parameters: IntegrationParameters,
    /// By slot, for the colliders that were made to ask.
    needs: Vec<Option<Need>>,
}

#[derive(Clone, Copy)]
struct Need {
    /// What the game asked for.
    own_hooks: ActiveHooks,
    is_muted: bool,
    is_settling: bool,
    added_skin: f32,
}

impl<'a> Hooks<'a> {
    pub fn install(
        game: &'a dyn PhysicsHooks,
        plan: &'a Corrected,
        memory: &Memory,
        editor: &mut Editor,
        originals: &mut Originals,
    ) -> Self {
        let parameters = editor.physics.integration_parameters;
        for pair in &plan.fast_pairs {
            for (collider, bounds) in pair.colliders.into_iter().zip(pair.boxes) {
                editor
                    .physics
                    .broad_phase
                    .set_aabb(&parameters, collider, bounds);
            }
        }
        let mut needs: Vec<Option<Need>> = Vec::new();
        let mut ask = |collider: ColliderHandle, hooks, skin: f32, mark: fn(&mut Need)| {
            let slot = collider.into_raw_parts().0 as usize;
            needs.resize(needs.len().max(slot + 1), None);
            let more = skin - needs[slot].map_or(0.0, |need| need.added_skin.min(skin));
            if let Some(own_hooks) = editor.collider_for_step(collider, originals, hooks, more) {
                let need = needs[slot].get_or_insert(Need {
                    own_hooks,
                    is_muted: false,
                    is_settling: false,
                    added_skin: 0.0,
                });
                need.added_skin += more;
                mark(need);
            }
        };
        let filter = ActiveHooks::FILTER_CONTACT_PAIRS;
        let modify = ActiveHooks::MODIFY_SOLVER_CONTACTS;
        for ball in plan.flights.muted() {
            ask(ball, filter, 0.0, |need| need.is_muted = true);
        }
        for &collider in &plan.settling {
            ask(collider, modify, 0.0, |need| need.is_settling = true);
        }
        for pair in &plan.fast_pairs {
            ask(pair.colliders[0], modify, pair.reach, |_| {});
        }
        for slider in plan.seams.sliders() {
            ask(slider, filter | modify, 0.0, |_| {});
        }
        for collider in memory.outdated() {
            ask(collider, filter, 0.0, |_| {});
        }
        Self {
            game,
            plan,
            parameters,
            needs,
        }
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
        if swept.is_some_and(|body| is_muted || self.plan.seams.slides_over(pair, body)) {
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
            footing::choose_points(context, self.parameters.length_unit);
        }
        self.plan.seams.flatten(context);
        let skins = pair.map(|own| self.need_of(own).map_or(0.0, |need| need.added_skin));
        if skins != [0.0; 2] {
            let is_fast = self.plan.fast_pairs.iter().any(|fast| fast.is_of(pair));
            let range = if is_fast {
                f32::MAX
            } else {
                self.parameters.prediction_distance()
            };
            tunnelling::take_off_skin(context, skins[0] + skins[1], range);
        }
        if self.game_asks(ActiveHooks::MODIFY_SOLVER_CONTACTS, pair, context.colliders) {
            self.game.modify_solver_contacts(context);
        }
    }
}
