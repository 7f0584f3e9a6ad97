//! Telling a hit from a near miss, and from lasting contact.
//!
//! Rapier starts a collision when two colliders come within its prediction distance, which for a
//! pool ball is a third of its width. The pair is watched from then on for the solver to push it
//! apart. Watching every pair would slow every step, so one that has settled is let go, unless it
//! has a mesh, which is one collider however many walls it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::key::collider_of;
use super::rapier::prelude::*;
use super::shape_pairs::is_unsupported;
use super::{Event, Key, Moment, Pair};

/// The cosine of 30°. Normals that are closer than that belong to one surface.
const SAME_SURFACE: f32 = 0.866;
/// A surface that has not pushed for this long can be hit again. Lasting contact has shorter gaps.
const PAUSE_SECONDS: f32 = 0.1;
/// Two convex colliders that go on pushing for this long have settled.
const SETTLING_SECONDS: f32 = 0.25;

/// Two colliders, the lower first.
pub(super) type Keys = (Key, Key);

/// The pairs of colliders that are close and may yet hit, with their surfaces that have lately pushed.
#[derive(Clone, Default)]
pub(super) struct WatchedPairs {
    pub(super) awake: BTreeMap<Keys, Vec<Surface>>,
    /// Kept apart, so that a sleeping level costs a step nothing. Each pair is also listed the other
    /// way round, with no surfaces, so that either collider finds it on waking. Forks share it.
    pub(super) asleep: Arc<BTreeMap<Keys, Vec<Surface>>>,
}

#[derive(Clone)]
pub(super) struct Surface {
    pub(super) normal: Vector,
    pub(super) seconds_since_hit: f32,
    pub(super) seconds_since_push: f32,
}

/// An impulse that the corrections gave a ball, in place of rapier's solver.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub colliders: [ColliderHandle; 2],
    pub point: Vector,
    /// From the first collider to the second.
    pub normal: Vector,
    pub impulse: f32,
    /// `None` if the ball only lies on the other.
    pub impact: Option<Impact>,
}

#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub moment: Moment,
    /// Whether it is a hit even on a surface that has lately pushed.
    pub is_hard: bool,
}

impl Surface {
    fn faces(&self, normal: Vector) -> bool {
        self.normal.dot(normal) > SAME_SURFACE
    }
}

impl WatchedPairs {
    /// For a world whose collisions started unseen. A surface that already pushes is not hit again.
    pub(super) fn under_way(physics: &PhysicsWorld) -> Self {
        let mut watched_pairs = Self::default();
        for contacts in physics.contact_pairs() {
            let pair = [contacts.collider1, contacts.collider2];
            watched_pairs.take_up(contacts, &physics.colliders, pair);
        }
        watched_pairs
    }

    /// Begins to watch one such collision, whose colliders are known `here` by these handles.
    pub(super) fn take_up(
        &mut self,
        contacts: &ContactPair,
        colliders: &ColliderSet,
        here: [ColliderHandle; 2],
    ) {
        let mut surfaces = Vec::new();
        update_surfaces(&mut surfaces, contacts.solver_manifolds(), 0.0);
        for surface in &mut surfaces {
            surface.seconds_since_hit = SETTLING_SECONDS;
        }
        let has_settled = match contacts.soft() {
            Some(_) => contacts.total_impulse_magnitude() > 0.0,
            None => has_settled(&surfaces, contacts, colliders),
        };
        if !has_settled && contacts.has_any_active_contact() {
            self.awake.insert(keys_of(here), surfaces);
        }
    }

    /// Call this after a step, with its events. It adds the hits.
    ///
    /// `pushes` stand in for the solver's, for the colliders that are `muted`.
    pub(super) fn follow(
        &mut self,
        physics: &PhysicsWorld,
        events: &mut Vec<Event>,
        pushes: &[Push],
        is_muted: impl Fn(ColliderHandle) -> bool,
    ) {
        for event in &*events {
            match event {
                Event::CollisionStarted { pair, .. } => {
                    self.take_asleep(keys_of(pair.colliders));
                    self.awake.insert(keys_of(pair.colliders), Vec::new());
                }
                Event::CollisionStopped(pair) => {
                    self.take_asleep(keys_of(pair.colliders));
                    self.awake.remove(&keys_of(pair.colliders));
                    // Only some of its parts have touched and parted.
                    if is_unsupported(pair.colliders, &physics.colliders) {
                        self.watch(pair.colliders);
                    }
                }
                _ => {}
            }
        }
        self.wake(physics);
        events.extend(
            pushes
                .iter()
                .filter_map(|push| self.note_push(push, physics)),
        );
        let seconds = physics.integration_parameters.dt;
        self.awake.retain(|&(first, second), surfaces| {
            let pair = [first, second].map(collider_of);
            let is_pushed = surfaces
                .iter()
                .any(|surface| surface.seconds_since_push < 0.0);
            let Some(contacts) = contacts_between(physics, pair) else {
                update_surfaces(surfaces, &[], seconds);
                return is_pushed;
            };
            if !(is_awake(contacts.collider2, physics) || is_awake(contacts.collider1, physics)) {
                if is_pushed {
                    update_surfaces(surfaces, &[], seconds);
                }
                let asleep = Arc::make_mut(&mut self.asleep);
                asleep.insert((first, second), std::mem::take(surfaces));
                asleep.insert((second, first), Vec::new());
                return false;
            }
            let is_solved = !pair.into_iter().any(&is_muted);
            let hit = is_solved
                .then(|| hit_in(contacts, surfaces, physics))
                .flatten();
            events.extend(hit.filter(|_| has_events_on(pair, &physics.colliders)));
            let patches = if is_solved {
                contacts.solver_manifolds()
            } else {
                &[]
            };
            update_surfaces(surfaces, patches, seconds);
            let has_settled = match contacts.soft() {
                Some(_) => hit.is_some(),
                None => has_settled(surfaces, contacts, &physics.colliders),
            };
            (!has_settled && (is_pushed || contacts.has_any_active_contact()))
                || is_unsupported([contacts.collider1, contacts.collider2], &physics.colliders)
        });
    }

    /// Returns its hit, if it is one.
    fn note_push(&mut self, push: &Push, physics: &PhysicsWorld) -> Option<Event> {
        let mut is_new = false;
        if let Some(surfaces) = self.awake.get_mut(&keys_of(push.colliders)) {
            // The step's length is yet to be added.
            is_new = note_surface(surfaces, push.normal, -physics.integration_parameters.dt);
        }
        let Impact { moment, is_hard } = push.impact?;
        let is_hit = (is_new || is_hard)
            && push.impulse > 0.0
            && push.impulse.is_finite()
            && has_events_on(push.colliders, &physics.colliders);
        is_hit.then(|| Event::Hit {
            pair: Pair::of(push.colliders, &physics.colliders),
            point: push.point,
            normal: push.normal,
            impulse: push.impulse,
            moment: Some(moment),
        })
    }

    pub(super) fn is_watching(&self, colliders: [ColliderHandle; 2]) -> bool {
        let keys = keys_of(colliders);
        self.awake.contains_key(&keys) || self.asleep.contains_key(&keys)
    }

    /// For a pair that cannot collide. It stays here until it parts, and so is reported only once.
    pub(super) fn watch(&mut self, colliders: [ColliderHandle; 2]) {
        self.awake.insert(keys_of(colliders), Vec::new());
    }

    /// Drops the sleeping pairs that have a collider which is not in `colliders`.
    pub(super) fn narrow_to(&mut self, colliders: &ColliderSet) {
        let is_kept = |key| colliders.contains(collider_of(key));
        Arc::make_mut(&mut self.asleep)
            .retain(|&(first, second), _| is_kept(first) && is_kept(second));
    }

    /// Goes on watching a pair of another world, whose colliders have other handles here.
    pub(super) fn take_over(
        &mut self,
        other: &Self,
        there: [ColliderHandle; 2],
        here: [ColliderHandle; 2],
    ) {
        let keys = keys_of(there);
        if let Some(surfaces) = other.awake.get(&keys).or(other.asleep.get(&keys)) {
            self.awake.insert(keys_of(here), surfaces.clone());
        }
    }

    fn wake(&mut self, physics: &PhysicsWorld) {
        if self.asleep.is_empty() {
            return;
        }
        for &collider in physics
            .active_bodies()
            .flat_map(|(_, body)| body.colliders())
        {
            let key = collider.into_raw_parts();
            while let Some((&(found, other), _)) = self.asleep.range((key, (0, 0))..).next()
                && found == key
            {
                let keys = keys_of([collider, collider_of(other)]);
                let surfaces = self.take_asleep(keys).unwrap_or_default();
                self.awake.insert(keys, surfaces);
            }
        }
    }

    fn take_asleep(&mut self, (first, second): Keys) -> Option<Vec<Surface>> {
        self.asleep.get(&(first, second))?;
        let asleep = Arc::make_mut(&mut self.asleep);
        asleep.remove(&(second, first));
        asleep.remove(&(first, second))
    }
}

fn is_awake(collider: ColliderHandle, physics: &PhysicsWorld) -> bool {
    let body = physics
        .colliders
        .get(collider)
        .and_then(|collider| physics.bodies.get(collider.parent()?));
    body.is_some_and(|body| !body.is_fixed() && !body.is_sleeping())
}

pub(super) fn keys_of(colliders: [ColliderHandle; 2]) -> Keys {
    let [first, second] = colliders.map(ColliderHandle::into_raw_parts);
    (first.min(second), first.max(second))
}

/// Rapier searches the first collider's pairs, and a floor can have thousands.
pub(super) fn contacts_between(
    physics: &PhysicsWorld,
    [first, second]: [ColliderHandle; 2],
) -> Option<&ContactPair> {
    if is_awake(first, physics) {
        physics.contact_pair(first, second)
    } else {
        physics.contact_pair(second, first)
    }
}

pub(super) fn has_events_on(pair: [ColliderHandle; 2], colliders: &ColliderSet) -> bool {
    pair.into_iter()
        .filter_map(|handle| colliders.get(handle))
        .any(|collider| {
            collider
                .active_events()
                .contains(ActiveEvents::COLLISION_EVENTS)
        })
}

fn has_settled(surfaces: &[Surface], contacts: &ContactPair, colliders: &ColliderSet) -> bool {
    let is_lasting = |surface: &Surface| {
        surface.seconds_since_push == 0.0 && surface.seconds_since_hit >= SETTLING_SECONDS
    };
    let is_convex = |handle| {
        colliders
            .get(handle)
            .is_none_or(|collider| collider.shape().is_convex())
    };
    surfaces.iter().any(is_lasting)
        && is_convex(contacts.collider1)
        && is_convex(contacts.collider2)
}

/// Each point's impulse. A point that the solver was not given can hold that of an earlier step.
fn pushes(patch: &ContactManifold) -> impl Iterator<Item = (&SolverContact, f32)> {
    patch.data.solver_contacts.iter().filter_map(|contact| {
        let [index] = contact.contact_indices();
        let impulse = patch.points.get(index as usize)?.data.impulse;
        (impulse > 0.0).then_some((contact, impulse))
    })
}

pub(super) fn is_pushing(patch: &ContactManifold) -> bool {
    pushes(patch).next().is_some()
}

/// Follows the surfaces that push as they curve, and forgets those that have paused.
fn update_surfaces(surfaces: &mut Vec<Surface>, patches: &[ContactManifold], step_seconds: f32) {
    for surface in surfaces.iter_mut() {
        surface.seconds_since_hit += step_seconds;
        surface.seconds_since_push += step_seconds;
    }
    for patch in patches.iter().filter(|patch| is_pushing(patch)) {
        note_surface(surfaces, patch.data.normal, 0.0);
    }
    surfaces.retain(|surface| surface.seconds_since_push < PAUSE_SECONDS);
}

/// Notes a push that came `seconds` ago, and returns whether its surface is a new one.
fn note_surface(surfaces: &mut Vec<Surface>, normal: Vector, seconds: f32) -> bool {
    let known = surfaces.iter_mut().find(|surface| surface.faces(normal));
    let is_new = known.is_none();
    match known {
        Some(surface) => (surface.normal, surface.seconds_since_push) = (normal, seconds),
        None => surfaces.push(Surface {
            normal,
            seconds_since_hit: seconds,
            seconds_since_push: seconds,
        }),
    }
    is_new
}

/// The hit, if the last step pushed on a surface that is not one of `surfaces`.
fn hit_in(contacts: &ContactPair, surfaces: &[Surface], physics: &PhysicsWorld) -> Option<Event> {
    let pair = || Pair::of([contacts.collider1, contacts.collider2], &physics.colliders);
    let (mut impulse, mut moment, mut strongest) = (0.0, Vector::ZERO, (0.0, Vector::ZERO));
    if contacts.soft().is_some() {
        (impulse, strongest) = (contacts.total_impulse_magnitude(), contacts.max_impulse());
        moment = impulse * physics.colliders.get(contacts.collider1)?.translation();
    }
    // Both bodies have moved on since they met. The slower is nearer to where that was.
    let speed = |side: usize| {
        let body = pair().bodies[side].and_then(|body| physics.bodies.get(body));
        body.map_or(0.0, |body| body.linvel().length_squared())
    };
    let is_new =
        |patch: &&ContactManifold| !surfaces.iter().any(|old| old.faces(patch.data.normal));
    for patch in contacts.solver_manifolds().iter().filter(is_new) {
        for (contact, push) in pushes(patch) {
            let (first, second) = patch
                .data
                .solver_contact_world_points(contact, &physics.bodies);
            impulse += push;
            moment += push * if speed(0) <= speed(1) { first } else { second };
            if push > strongest.0 {
                strongest = (push, patch.data.normal);
            }
        }
    }
    // Not finite if there was no push, or if it overflowed.
    let point = Some(moment / impulse).filter(|point| point.is_finite() && impulse.is_finite())?;
    Some(Event::Hit {
        pair: pair(),
        point,
        normal: strongest.1,
        impulse,
        moment: None,
    })
}
