//! Colliders whose shapes have no contacts with each other.

use super::rapier::prelude::*;
use super::shape_pairs::{UnsupportedPairs, can_collide, is_ground};
use super::{Dispatcher, Event, Pair, State};

impl State {
    /// On every step, as each trip through serde brings parry's own dispatcher back.
    pub(super) fn set_dispatcher(&mut self) {
        if !self.voxels.grids.is_empty() || !self.is_plain {
            let dispatcher = Dispatcher::new(self.is_plain);
            self.physics.narrow_phase.set_query_dispatcher(dispatcher);
        }
    }

    /// Between steps, rapier's query pipeline must answer as that of a loaded copy does.
    pub(super) fn reset_dispatcher(&mut self) {
        if !self.is_plain {
            (self.physics.narrow_phase).set_query_dispatcher(Dispatcher::new(true));
        }
    }

    pub(super) fn report_unsupported_pairs(&mut self) {
        if self.unsupported_pairs == UnsupportedPairs::None {
            return;
        }
        let physics = &*self.physics;
        let moving = physics
            .active_bodies()
            .flat_map(|(_, body)| body.colliders());
        for &collider in moving {
            if self.unsupported_pairs == UnsupportedPairs::WithGround
                && !is_ground(physics.colliders[collider].shape())
            {
                continue;
            }
            for contacts in physics.contact_pairs_with(collider) {
                let handles = [contacts.collider1, contacts.collider2];
                if !self.approaches.is_watching(handles)
                    && is_let_down(handles, physics, self.is_plain)
                {
                    self.approaches.watch(handles);
                    let pair = Pair::of(handles, &physics.colliders);
                    self.events.push(Event::CollisionUnsupported(pair));
                }
            }
        }
    }
}

/// Whether the game means the two to collide, and they cannot.
fn is_let_down(handles: [ColliderHandle; 2], physics: &PhysicsWorld, is_plain: bool) -> bool {
    // A tear can remove a collider after its pairs were found.
    let [Some(first), Some(second)] = handles.map(|handle| physics.colliders.get(handle)) else {
        return false;
    };
    let [first_type, second_type] = [first, second].map(|collider| {
        let body = collider.parent().and_then(|body| physics.bodies.get(body));
        body.map_or(RigidBodyType::Fixed, RigidBody::body_type)
    });
    first.parent() != second.parent()
        && (first.active_collision_types() | second.active_collision_types())
            .test(first_type, second_type)
        && first.collision_groups().test(second.collision_groups())
        && !can_collide(first.shape(), second.shape(), is_plain)
}
