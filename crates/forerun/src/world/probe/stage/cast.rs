//! Which body or collider of the live world each one on the stage stands for.

use std::collections::BTreeMap;

use super::level::Mover;
use super::rapier::prelude::*;
use super::zone::Zone;
use super::{Key, Motion};

/// A body on the stage.
pub struct Actor<'a> {
    pub live: RigidBodyHandle,
    pub copy: RigidBodyHandle,
    pub role: Role,
    /// Where it goes while it is guided. With none, it stays.
    pub guide: Option<Mover<'a>>,
    /// Its way through the last step.
    pub motion: Motion,
    /// While it is dynamic: the space around it whose colliders are on the stage.
    pub zone: Option<Zone>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Subject,
    /// The body of one fixed collider. Adding a second would count as an edit of the first.
    Fixed,
    /// A kinematic stand-in for a body that can move.
    Guided,
    /// A stand-in that something has touched, and that is dynamic from then on.
    Released,
}

/// A collider on the stage.
#[derive(Clone, Copy)]
pub struct Part {
    pub live: ColliderHandle,
    /// Its body in the live world, if that can move and is not the subject.
    pub movable: Option<RigidBodyHandle>,
}

#[derive(Default)]
pub struct Cast<'a> {
    /// By their slots on the stage, as are the parts.
    actors: Vec<Option<Actor<'a>>>,
    parts: Vec<Option<Part>>,
    /// The bodies on the stage that are not fixed.
    movable: Vec<RigidBodyHandle>,
    copies: BTreeMap<Key, ColliderHandle>,
}

impl Actor<'_> {
    pub fn new(live: RigidBodyHandle, copy: RigidBodyHandle, role: Role, body: &RigidBody) -> Self {
        Self {
            live,
            copy,
            role,
            guide: None,
            motion: Motion::none(body),
            zone: None,
        }
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self.role, Role::Subject | Role::Released)
    }
}

impl<'a> Cast<'a> {
    pub fn add_actor(&mut self, actor: Actor<'a>) {
        if actor.role != Role::Fixed {
            self.movable.push(actor.copy);
        }
        let slot = actor.copy.into_raw_parts().0;
        put(&mut self.actors, slot, actor);
    }

    pub fn add_part(&mut self, copy: ColliderHandle, part: Part) {
        self.copies.insert(part.live.into_raw_parts(), copy);
        put(&mut self.parts, copy.into_raw_parts().0, part);
    }

    pub fn forget_part(&mut self, copy: ColliderHandle) {
        self.copies.remove(&self.part(copy).live.into_raw_parts());
    }

    pub fn actor(&self, copy: RigidBodyHandle) -> &Actor<'a> {
        let actor = self.actors[copy.into_raw_parts().0 as usize].as_ref();
        actor.expect("each body on the stage has been added")
    }

    pub fn actor_mut(&mut self, copy: RigidBodyHandle) -> &mut Actor<'a> {
        let actor = self.actors[copy.into_raw_parts().0 as usize].as_mut();
        actor.expect("each body on the stage has been added")
    }

    pub fn part(&self, copy: ColliderHandle) -> Part {
        self.parts[copy.into_raw_parts().0 as usize].expect("each enabled collider has been added")
    }

    pub fn movable(&self) -> impl Iterator<Item = &Actor<'a>> {
        self.movable.iter().map(|&copy| self.actor(copy))
    }

    pub fn movable_mut(&mut self) -> impl Iterator<Item = &mut Actor<'a>> {
        self.actors
            .iter_mut()
            .flatten()
            .filter(|actor| actor.role != Role::Fixed)
    }

    /// The stand-in for a body that can move.
    pub fn copy_of_body(&self, live: RigidBodyHandle) -> Option<RigidBodyHandle> {
        Some(self.movable().find(|actor| actor.live == live)?.copy)
    }

    pub fn copy_of_collider(&self, live: ColliderHandle) -> Option<ColliderHandle> {
        self.copies.get(&live.into_raw_parts()).copied()
    }
}

fn put<T>(by_slot: &mut Vec<Option<T>>, slot: u32, item: T) {
    let slot = slot as usize;
    by_slot.resize_with(by_slot.len().max(slot + 1), || None);
    by_slot[slot] = Some(item);
}
