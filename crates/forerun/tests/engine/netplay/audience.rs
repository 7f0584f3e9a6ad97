//! What a renderer would know from a rollback's changes alone.

use forerun::{Changes, TimedEvent};

use super::game::*;

#[derive(Default)]
pub struct Audience {
    bodies: Vec<RigidBodyHandle>,
    pub open_events: Vec<TimedEvent<Event>>,
    pub settled_events: Vec<TimedEvent<Event>>,
}

impl Audience {
    pub fn of(world: &World) -> Self {
        Self {
            bodies: world.rigid_bodies().map(|(body, _)| body).collect(),
            ..Self::default()
        }
    }

    /// Panics if it is told to drop something that it does not have.
    pub fn hear(&mut self, changes: Changes<World>) {
        fn remove<T: PartialEq>(list: &mut Vec<T>, item: &T) -> T {
            list.remove(list.iter().position(|other| other == item).unwrap())
        }
        for body in &changes.bodies.vanished {
            remove(&mut self.bodies, body);
        }
        self.bodies.extend(changes.bodies.appeared);
        self.bodies.sort_by_key(|body| body.into_raw_parts());
        for event in &changes.withdrawn {
            remove(&mut self.open_events, event);
        }
        for nudge in changes.nudged {
            remove(&mut self.open_events, &nudge.before);
            self.open_events.push(nudge.after);
        }
        self.open_events.extend(changes.events);
        for event in &changes.settled {
            self.settled_events
                .push(remove(&mut self.open_events, event));
        }
    }

    #[track_caller]
    pub fn assert_sees(&self, world: &World) {
        assert_eq!(self.bodies, Self::of(world).bodies);
    }
}
