//! Giving a subject that already exists its past: its contacts, and its box in the broad phase.

use super::cast::Role;
use super::leaves::{broad_phase_like, set_leaf};
use super::mirror::{BroadPhase, Contacts, fields, recode, relabelled};
use super::rapier::prelude::*;
use super::{Doubt, Stage};

/// Two colliders, as the live world and the stage know them.
struct Both {
    live: [ColliderHandle; 2],
    copies: [ColliderHandle; 2],
}

impl Stage<'_> {
    /// Call this once, before the subject is edited.
    pub fn recall_past(&mut self) {
        let live = self.cast.actor(self.subject).live;
        let original = &self.level.physics.bodies[live];
        // Attaching its colliders again has added their mass a second time.
        self.body_mut().copy_from(original);
        if let Some(doubt) = self.doubt_about_parts(live) {
            self.note(doubt);
        }
        // One that no step has seen has no past.
        if !fields::is_in_an_island(original) {
            return;
        }
        if let Some(doubt) = self.doubt_about_past(live) {
            self.note(doubt);
        }
        self.fill_zone(self.subject);
        let partners = self.copy_partners(original);
        self.take_in_edits();
        // An impulse is divided by the mass that the live body has now, not that of the next step.
        if self.body().mass_properties().local_mprops != original.mass_properties().local_mprops {
            self.body_mut().copy_from(original);
        }
        self.body_mut()
            .activation_mut()
            .clone_from(original.activation());
        self.recall_leaves(&partners);
        self.recall_pairs(live, &partners);
        let copy_of = |collider| self.cast.copy_of_collider(collider);
        self.memory = self
            .level
            .memory
            .map(|all| all.of_one_body([live, self.subject], copy_of));
    }

    /// Call this just before the first step. Rapier then wakes a body by its island, its queues and
    /// the edits around it, of which the stage has none.
    pub fn check_waking(&mut self) {
        let (physics, live) = (self.level.physics, self.cast.actor(self.subject).live);
        let Some(original) = physics.bodies.get(live) else {
            return;
        };
        let is_listed_awake = physics.islands.active_bodies().any(|body| body == live);
        let is_queued = fields::queued_wake_ups(physics).contains(&live);
        let activation = self.body().activation();
        let is_woken_in_full = !activation.sleeping && activation.time_since_can_sleep == 0.0;
        let is_alike = match activation.sleeping {
            _ if is_woken_in_full => true,
            _ if self.level.is_stirred(live) => false,
            true => !is_listed_awake,
            false => is_listed_awake || !fields::is_in_an_island(original),
        };
        if !is_alike {
            let own = original.colliders().first().copied();
            self.note(own.map_or(Doubt::Movable(live), Doubt::Edited));
        }
        if is_queued && !is_woken_in_full {
            self.body_mut().wake_up(true);
        }
    }

    /// What acts on the live body, and is not on the stage.
    fn doubt_about_parts(&self, live: RigidBodyHandle) -> Option<Doubt> {
        let physics = self.level.physics;
        let is_tied = |soft: &&SoftBody| {
            soft.particle_attachments()
                .iter()
                .any(|tie| tie.body == live)
        };
        let tied = physics
            .soft_bodies
            .iter()
            .map(|(_, soft)| soft)
            .find(is_tied);
        // CCD sweeps even those that are switched off.
        let mut own = physics.bodies[live].colliders().iter().copied();
        let missing = own.find(|&own| self.cast.copy_of_collider(own).is_none());
        tied.map(|soft| Doubt::Movable(soft.root_body()))
            .or(missing.map(Doubt::Edited))
    }

    fn doubt_about_past(&self, live: RigidBodyHandle) -> Option<Doubt> {
        let physics = self.level.physics;
        let original = &physics.bodies[live];
        // It cannot sleep before the rest of its island, even if it has parted from them.
        let island = |body| physics.islands.persistent_island_of(physics.bodies, body);
        let mut others = physics
            .islands
            .active_bodies()
            .filter(|&other| other != live);
        if let Some(other) = others.find(|&other| island(other) == island(live)) {
            return Some(Doubt::Movable(other));
        }
        if self.level.is_changed(original) {
            return original.colliders().first().copied().map(Doubt::Edited);
        }
        let edited = fields::modified_colliders(physics);
        let is_edited = |collider: &ColliderHandle| match physics.colliders.get(*collider) {
            Some(found) if found.parent() == Some(live) => edited.contains(collider),
            Some(_) => self.level.is_edited(*collider),
            None => true,
        };
        let own = original.colliders().iter().copied();
        let pairs = own
            .clone()
            .flat_map(|own| physics.narrow_phase.contact_pairs_with(own));
        let partners = pairs.flat_map(|pair| [pair.collider1, pair.collider2]);
        let sensors = own
            .clone()
            .flat_map(|own| physics.narrow_phase.intersection_pairs_with(own));
        let sensors = sensors.flat_map(|(first, second, _)| [first, second]);
        own.chain(partners)
            .chain(sensors)
            .find(is_edited)
            .map(Doubt::Edited)
    }

    /// Brings on stage each collider that the subject has a pair with, and returns the pairs that
    /// are with fixed ones.
    fn copy_partners(&mut self, original: &RigidBody) -> Vec<Both> {
        let physics = self.level.physics;
        let mut partners = Vec::new();
        for &own in original.colliders() {
            let contacts = physics
                .narrow_phase
                .contact_pairs_with(own)
                .map(|pair| [pair.collider1, pair.collider2]);
            let sensors = physics
                .narrow_phase
                .intersection_pairs_with(own)
                .map(|(first, second, _)| [first, second]);
            for live in contacts.chain(sensors) {
                let other = live[usize::from(live[0] == own)];
                let Some(parent) = physics.colliders.get(other).map(Collider::parent) else {
                    continue;
                };
                if parent.is_none_or(|parent| self.level.body(parent).is_some()) {
                    self.copy_still_collider(other);
                }
                let is_solid =
                    !(physics.colliders[own].is_sensor() || physics.colliders[other].is_sensor());
                let is_touching = || {
                    physics
                        .narrow_phase
                        .contact_pair(own, other)
                        .is_some_and(ContactPair::has_any_active_contact)
                };
                match (
                    live.map(|collider| self.cast.copy_of_collider(collider)),
                    parent,
                ) {
                    ([Some(first), Some(second)], _) if !is_solid || self.is_fixed(other) => {
                        partners.push(Both {
                            live,
                            copies: [first, second],
                        });
                    }
                    (_, Some(parent)) if is_solid && is_touching() => {
                        self.note(Doubt::Movable(parent))
                    }
                    _ => {}
                }
            }
        }
        partners
    }

    fn is_fixed(&self, live: ColliderHandle) -> bool {
        let parent = self
            .cast
            .copy_of_collider(live)
            .and_then(|copy| self.physics.colliders[copy].parent());
        parent.is_none_or(|parent| self.cast.actor(parent).role == Role::Fixed)
    }

    /// A new collider counts as edited in every way, which would have its contacts made anew. A
    /// pipeline that only detects collisions clears that, and moves nothing.
    fn take_in_edits(&mut self) {
        let physics = &mut *self.physics;
        CollisionPipeline::new().step(
            0.0,
            &mut IslandManager::new(),
            &mut BroadPhaseBvh::new(),
            &mut NarrowPhase::new(),
            &mut physics.bodies,
            &mut physics.colliders,
            &(),
            &(),
        );
        // Lent out, they are listed for the next step, which gives them their islands.
        for actor in self.cast.movable() {
            physics.bodies.get_mut(actor.copy);
        }
    }

    /// Leaves the broad phase with the live world's boxes, and knowing of just the live pairs.
    fn recall_leaves(&mut self, partners: &[Both]) {
        let PhysicsWorld {
            bodies,
            colliders,
            integration_parameters,
            ..
        } = &*self.physics;
        let leaves: Vec<(ColliderHandle, Aabb)> = colliders
            .iter_enabled()
            .map(|(copy, collider)| {
                let live = self.cast.part(copy).live;
                let leaf = self.level.leaf(live).filter(|_| {
                    !self.level.is_edited(live) || collider.parent() == Some(self.subject)
                });
                (
                    copy,
                    leaf.unwrap_or_else(|| {
                        collider.compute_broad_phase_aabb(integration_parameters, bodies)
                    }),
                )
            })
            .collect();
        self.odd_leaves.clear();
        self.physics.broad_phase = broad_phase_like(self.level.physics);
        for (copy, leaf) in leaves {
            set_leaf(&mut self.physics, copy, leaf);
        }
        // The boxes are a step newer than the pairs, so the next step finds which begin and end.
        let pairs = partners.iter().map(|pair| {
            let mut copies = pair.copies;
            copies.sort_unstable_by_key(|copy| copy.into_raw_parts());
            copies
        });
        self.physics.broad_phase = recode(&self.physics.broad_phase)
            .and_then(|mirror: BroadPhase| mirror.knowing(pairs))
            .expect("rapier's version is pinned, and so is its layout");
    }

    fn recall_pairs(&mut self, live_body: RigidBodyHandle, partners: &[Both]) {
        let narrow_phase = self.level.physics.narrow_phase;
        let (mut contacts, mut intersections) = (Vec::new(), Vec::new());
        for &Both { live, copies } in partners {
            if let Some(pair) = narrow_phase.contact_pair(live[0], live[1]) {
                let parents = copies.map(|copy| self.physics.colliders[copy].parent());
                let hint = fields::solver_hint(narrow_phase, pair);
                let copy = relabelled(pair, copies, parents, self.subject);
                contacts.extend(copy.map(|copy| (copy, hint)));
                match self.level.watched_pairs {
                    Some(watched) => self.watched_pairs.take_over(watched, live, copies),
                    None => self
                        .watched_pairs
                        .take_up(pair, self.level.physics.colliders, copies),
                }
            }
            let mut sensed = narrow_phase.intersection_pairs_with(live[0]);
            let pair = sensed.find(|&(first, second, _)| [first, second] == live);
            intersections.extend(pair.map(|(.., intersecting)| (copies, intersecting)));
        }
        let colours = fields::taken_colours(self.level.physics, live_body);
        self.physics.narrow_phase =
            Contacts::of_one_body(self.subject, colours, contacts, intersections)
                .expect("rapier's version is pinned, and so is its layout");
    }
}
