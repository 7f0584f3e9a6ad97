//! How many other bodies may be awake during a flight.

use std::collections::BTreeSet;

use super::Level;
use super::motion::{bounds_of, box_around, radius_of};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::reach::Reach;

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
        let mut waiting: Vec<RigidBodyHandle> = self
            .movers
            .iter()
            .map(|mover| mover.handle)
            .chain(self.ignored.iter().copied())
            .chain(self.stirred())
            .collect();
        let mut seen = BTreeSet::new();
        let mut count = 0;
        let mut next = 0;
        while next < waiting.len() && count < CROWD {
            let handle = waiting[next];
            next += 1;
            if self.other_body(handle).is_some_and(|body| !body.is_fixed())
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

    fn add_bodies_in_the_way(
        &self,
        handle: RigidBodyHandle,
        seconds: f32,
        found: &mut Vec<RigidBodyHandle>,
    ) {
        let physics = self.physics;
        let body = &physics.bodies[handle];
        let mut reaches = Vec::new();
        if let Some(mover) = self.mover(handle) {
            reaches.extend(self.course_of(mover, seconds));
            if !self.is_free(handle) {
                reaches.extend(self.sequel_of(mover));
            }
        }
        if self.is_free(handle) && !self.is_at_rest(handle) {
            reaches.push(self.spread_of(handle, body.position(), body.vels()));
        }
        // One that is woken may topple.
        let bounds = bounds_of(body, physics.colliders);
        let around = box_around(bounds.center(), 2.0 * radius_of(body, &bounds));
        let in_the_way = self.still_colliders(|other| {
            let meets = |reach: &Reach| reach.meets(other, [0.0, seconds]);
            around.intersects(other) || reaches.iter().any(meets)
        });
        found.extend(
            in_the_way
                .iter()
                .filter_map(|&collider| physics.colliders[collider].parent()),
        );
        found.extend(self.joined_to(handle));
    }
}
