//! What the game's materials and hooks say about a contact of a ball's.

use super::fields;
use super::impulse::Material;
use super::rapier::parry::query::TrackedContact;
use super::rapier::parry::shape::PackedFeatureId;
use super::rapier::prelude::*;
use super::scene::Scene;
use super::{Nearest, contacts_between};

impl Scene<'_> {
    /// The two as rapier pairs them.
    pub fn in_order(&self, mut pair: [ColliderHandle; 2]) -> [ColliderHandle; 2] {
        pair.sort_unstable_by_key(|&collider| (self.context.live)(collider).into_raw_parts());
        pair
    }

    /// Whether the game's filters let the two push on each other, or a sensor notice the other.
    pub fn passes_filter(&self, pair: [ColliderHandle; 2]) -> bool {
        let hooks = self.context.hooks;
        if pair
            .iter()
            .any(|&collider| self.physics.colliders[collider].is_sensor())
        {
            !self.asks_for(ActiveHooks::FILTER_INTERSECTION_PAIR, pair)
                || hooks.filter_intersection_pair(&self.filter_context(pair))
        } else {
            !self.asks_for(ActiveHooks::FILTER_CONTACT_PAIRS, pair)
                || hooks
                    .filter_contact_pair(&self.filter_context(pair))
                    .is_some_and(|flags| flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES))
        }
    }

    /// That of a ball, the first collider, which is `gap` from the second's `surface`. `None` if
    /// the game's hook drops the contact. It may also turn the normal.
    pub fn material(
        &self,
        pair: [ColliderHandle; 2],
        surface: &mut Nearest,
        gap: f32,
    ) -> Option<Material> {
        let [first, second] = pair.map(|collider| self.physics.colliders[collider].material());
        let mut material = Material {
            friction: CoefficientCombineRule::combine(
                first.friction,
                second.friction,
                first.friction_combine_rule,
                second.friction_combine_rule,
            ),
            restitution: CoefficientCombineRule::combine(
                first.restitution,
                second.restitution,
                first.restitution_combine_rule,
                second.restitution_combine_rule,
            ),
            resistance: self.context.resistance_between(pair),
            belt_velocity: Vector::ZERO,
        };
        if self.asks_for(ActiveHooks::MODIFY_SOLVER_CONTACTS, pair) {
            self.modify(pair, surface, gap, &mut material)?;
        }
        Some(material)
    }

    /// Shows the hook a manifold of one point, with what it has noted on rapier's own.
    fn modify(
        &self,
        pair: [ColliderHandle; 2],
        surface: &mut Nearest,
        gap: f32,
        material: &mut Material,
    ) -> Option<()> {
        let sets = self.filter_context(pair);
        let sign = if sets.collider1 == pair[0] { -1.0 } else { 1.0 };
        let mut normal = surface.normal * sign;
        let [first, second] = [sets.collider1, sets.collider2]
            .map(|collider| self.pose_of(&sets.colliders[collider]));
        let known =
            contacts_between(self.physics, pair).and_then(ContactPair::find_deepest_contact);
        let mut user_data = known.map_or(0, |(manifold, _)| manifold.data.user_data);

        let mut manifold = ContactManifold::new();
        manifold.local_n1 = first.rotation.inverse() * normal;
        manifold.local_n2 = second.rotation.inverse() * -normal;
        manifold.data.rigid_body1 = sets.rigid_body1;
        manifold.data.rigid_body2 = sets.rigid_body2;
        manifold.data.normal = normal;
        let [point1, point2] =
            [first, second].map(|pose| pose.inverse_transform_point(surface.point));
        let feature = PackedFeatureId::UNKNOWN;
        manifold
            .points
            .push(TrackedContact::new(point1, point2, feature, feature, gap));
        let mut contacts = FromIterator::from_iter([fields::solver_contact(surface.point, gap)]);

        self.context
            .hooks
            .modify_solver_contacts(&mut ContactModificationContext {
                bodies: sets.bodies,
                colliders: sets.colliders,
                collider1: sets.collider1,
                collider2: sets.collider2,
                rigid_body1: sets.rigid_body1,
                rigid_body2: sets.rigid_body2,
                contacts: ModifiableContacts::Rigid(ModifiableManifold {
                    manifold: &manifold,
                    solver_contacts: &mut contacts,
                    normal: &mut normal,
                    friction: &mut material.friction,
                    restitution: &mut material.restitution,
                    user_data: &mut user_data,
                }),
            });
        material.belt_velocity = contacts.first()?.tangent_velocity * sign;
        surface.normal = normal * sign;
        Some(())
    }

    fn asks_for(&self, hook: ActiveHooks, pair: [ColliderHandle; 2]) -> bool {
        pair.iter().any(|&collider| {
            self.physics.colliders[collider]
                .active_hooks()
                .contains(hook)
        })
    }

    fn filter_context(&self, pair: [ColliderHandle; 2]) -> PairFilterContext<'_> {
        let [collider1, collider2] = self.in_order(pair);
        let PhysicsWorld {
            bodies, colliders, ..
        } = self.physics;
        PairFilterContext {
            bodies,
            colliders,
            collider1,
            collider2,
            rigid_body1: colliders[collider1].parent(),
            rigid_body2: colliders[collider2].parent(),
        }
    }
}
