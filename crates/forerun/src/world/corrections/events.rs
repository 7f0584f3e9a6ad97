//! The events of what balls did in mid-step, which rapier did not see.

use std::collections::{BTreeMap, BTreeSet};

use super::corrected::Corrected;
use super::memory::Memory;
use super::rapier::prelude::*;
use super::{Event, Pair, Push, WatchedPairs, contacts_between, has_events_on, keys_of};

impl Corrected {
    /// Completes the step's events, which are those from `first` on, with what the balls did and
    /// with the hits.
    pub fn complete_events(
        &self,
        physics: &PhysicsWorld,
        memory: Option<&mut Memory>,
        watched_pairs: &mut WatchedPairs,
        events: &mut Vec<Event>,
        first: usize,
    ) {
        let mut new = events.split_off(first);
        if let Some(memory) = memory {
            self.announce_collisions(physics, memory, &mut new);
            self.report_forces(physics, memory, &mut new);
            for &colliders in &self.flights.crossings {
                let pair = Pair::of(colliders, &physics.colliders);
                new.extend([Event::SensorEntered(pair), Event::SensorExited(pair)]);
            }
        }
        watched_pairs.follow(physics, &mut new, self.pushes(), |collider| {
            self.is_muted(collider)
        });
        events.extend(new.into_iter().filter(|event| !self.seams.explains(event)));
    }

    /// A collision starts before its first hit, and stops once rapier has not taken it up.
    fn announce_collisions(
        &self,
        physics: &PhysicsWorld,
        memory: &mut Memory,
        events: &mut Vec<Event>,
    ) {
        let old = memory.announced.drain(..);
        let mut old: BTreeMap<_, _> = old.map(|pair| (keys_of(pair), pair)).collect();
        events.retain(|event| match event {
            Event::CollisionStarted { pair, .. } => old.remove(&keys_of(pair.colliders)).is_none(),
            _ => true,
        });
        let mut new = BTreeSet::new();
        for &Push {
            colliders,
            point,
            normal,
            ..
        } in self.pushes()
        {
            let is_known = contacts_between(physics, colliders)
                .is_some_and(ContactPair::has_any_active_contact);
            if !is_known
                && has_events_on(colliders, &physics.colliders)
                && new.insert(keys_of(colliders))
            {
                memory.announced.push(colliders);
                if old.remove(&keys_of(colliders)).is_none() {
                    let pair = Pair::of(colliders, &physics.colliders);
                    events.push(Event::CollisionStarted {
                        pair,
                        point,
                        normal,
                    });
                }
            }
        }
        let stop = |pair| Event::CollisionStopped(Pair::of(pair, &physics.colliders));
        events.extend(old.into_values().map(stop));
    }

    fn report_forces(&self, physics: &PhysicsWorld, memory: &mut Memory, events: &mut Vec<Event>) {
        let threshold_of = |push: &Push| {
            let both = push
                .colliders
                .iter()
                .filter_map(|&handle| physics.colliders.get(handle));
            both.filter(|collider| {
                collider
                    .active_events()
                    .contains(ActiveEvents::CONTACT_FORCE_EVENTS)
            })
            .map(Collider::contact_force_event_threshold)
            .reduce(f32::min)
        };
        let mut pushes: Vec<&Push> = self
            .pushes()
            .iter()
            .filter(|push| threshold_of(push).is_some())
            .collect();
        pushes.sort_by_key(|push| push.colliders.map(ColliderHandle::into_raw_parts));
        let seconds = physics.integration_parameters.dt;
        for pushes in pushes.chunk_by(|a, b| a.colliders == b.colliders) {
            let magnitude = pushes.iter().map(|push| push.impulse).sum::<f32>() / seconds;
            if magnitude.is_finite() && threshold_of(pushes[0]) < Some(magnitude) {
                let impulse: Vector = pushes.iter().map(|push| push.normal * push.impulse).sum();
                events.push(Event::ContactForce {
                    pair: Pair::of(pushes[0].colliders, &physics.colliders),
                    force: impulse / seconds,
                    magnitude,
                    started: true,
                });
            }
        }

        let before = std::mem::take(&mut memory.forceful);
        let before: BTreeSet<_> = before.into_iter().map(keys_of).collect();
        for event in events {
            if let Event::ContactForce { pair, started, .. } = event {
                *started &= !before.contains(&keys_of(pair.colliders));
                memory.forceful.push(pair.colliders);
            }
        }
    }
}
