//! How many other bodies may be awake during a flight.

use std::collections::BTreeSet;

use super::Level;
use super::motion::{bounds_of, radius_of};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{Ray, RayCast};
use super::rapier::prelude::*;

/// Rapier solves a colour out of turn once it has 125 contacts, and each needs a dynamic body of its
/// own. The difference is for those that the game adds or wakes.
const CROWD: usize = 100;

/// The other dynamic bodies that may be awake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    None,
    Few,
    Crowd,
}

impl Level<'_> {
    /// Counts those that are awake, ignored or not, the sleepers in their way during the next
    /// `seconds`, and all that are next to or joined to one that is counted.
    pub fn company(&self, seconds: f32) -> Company {
        let bodies = self.physics.bodies;
        let ignored = self.ignored.iter().filter(|&&body| bodies.contains(body));
        let mut waiting: Vec<RigidBodyHandle> = self
            .movers
            .iter()
            .map(|mover| mover.handle)
            .chain(ignored.copied())
            .chain(self.edited_neighbours())
            .collect();
        let mut seen = BTreeSet::from([self.subject.into_raw_parts()]);
        let mut count = 0;
        let mut next = 0;
        while next < waiting.len() && count < CROWD {
            let handle = waiting[next];
            next += 1;
            if bodies.get(handle).is_some_and(|body| !body.is_fixed())
                && seen.insert(handle.into_raw_parts())
            {
                count += usize::from(!bodies[handle].is_kinematic());
                self.add_bodies_in_the_way(handle, seconds, &mut waiting);
            }
        }
        match count {
            0 => Company::None,
            1..CROWD => Company::Few,
            _ => Company::Crowd,
        }
    }

    /// An edit of a collider wakes all that is near it.
    fn edited_neighbours(&self) -> impl Iterator<Item = RigidBodyHandle> {
        let edited = self
            .edited
            .keys()
            .map(|key| key.0)
            .chain(self.removed_slots());
        let pairs = edited.flat_map(|slot| {
            self.physics
                .narrow_phase
                .contact_pairs_with_unknown_gen(slot)
        });
        let colliders = pairs.flat_map(|pair| [pair.collider1, pair.collider2]);
        colliders.filter_map(|collider| self.physics.colliders.get(collider)?.parent())
    }

    fn removed_slots(&self) -> impl Iterator<Item = u32> {
        let removed = super::fields::removed_colliders(self.physics);
        removed
            .into_iter()
            .map(|collider| collider.into_raw_parts().0)
    }

    fn add_bodies_in_the_way(
        &self,
        handle: RigidBodyHandle,
        seconds: f32,
        found: &mut Vec<RigidBodyHandle>,
    ) {
        let physics = self.physics;
        let body = &physics.bodies[handle];
        let bounds = bounds_of(body, physics.colliders);
        let is_awake = !body.is_sleeping();
        // One that is awake may fall, and one that is woken may topple.
        let fall =
            physics.gravity * (0.5 * seconds * seconds * f32::from(is_awake && body.is_dynamic()));
        let half_size = if is_awake {
            bounds.half_extents()
        } else {
            Vector::splat(2.0 * radius_of(body, &bounds))
        };
        let path = Ray::new(bounds.center(), body.linvel());
        let in_the_way = self.still_colliders(|other| {
            let grown = Aabb::new(other.mins - half_size, other.maxs + half_size);
            grown
                .merged(&grown.translated(-fall))
                .intersects_local_ray(&path, seconds)
        });
        found.extend(
            in_the_way
                .iter()
                .filter_map(|&collider| physics.colliders[collider].parent()),
        );
        let joints = physics.impulse_joints.attached_joints(handle);
        found.extend(joints.flat_map(|(first, second, ..)| [first, second]));
        found.extend(physics.multibody_joints.attached_bodies(handle));
    }
}
