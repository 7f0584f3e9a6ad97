//! Playing a tick.

use std::ops::Range;
use std::sync::Mutex;

use super::collector::{Collector, TearCollector};
use super::corrections::{self, Context};
use super::rapier::prelude::*;
use super::{Change, Event, Stamps, State};

/// A kinematic body's way to the pose that was set for the end of the tick.
struct KinematicMove {
    body: RigidBodyHandle,
    from: Pose,
    to: Pose,
}

impl State {
    pub fn step(&mut self, hooks: &dyn PhysicsHooks) {
        self.play_tick(hooks, self.kinematic_moves());
    }

    pub fn step_without_spreading(&mut self) {
        self.play_tick(&(), Vec::new());
    }

    fn play_tick(&mut self, hooks: &dyn PhysicsHooks, moves: Vec<KinematicMove>) {
        self.events.clear();
        self.tears.clear();
        self.edits.last_tick.clear();
        self.steering.note_tick(self.edits.bodies(), &self.physics);
        self.top_speed = 0.0;
        for step in 0..self.steps_per_tick {
            let part_of_tick = corrections::part_of_tick(step, self.steps_per_tick);
            for KinematicMove { body, from, to } in &moves {
                let fraction = part_of_tick.end;
                let target = if fraction < 1.0 {
                    from.lerp(to, fraction)
                } else {
                    *to
                };
                self[*body].set_next_kinematic_position(target);
            }
            if self.has_soft_state {
                self.step_soft_bodies(|state| state.step_rapier(hooks, part_of_tick));
            } else {
                self.step_rapier(hooks, part_of_tick);
            }
        }
        self.tick += 1;
        self.leaks.sweep_if_due(self.tick, &mut self.physics);
    }

    /// Left alone, a kinematic body would reach its target in the tick's first step at several
    /// times its speed, and fling what it touches.
    fn kinematic_moves(&self) -> Vec<KinematicMove> {
        if self.steps_per_tick == 1 {
            return Vec::new();
        }
        let planned = |handle| {
            let body = self.body(handle)?;
            let (from, to) = (*body.position(), *body.next_position());
            let is_moved = body.body_type() == RigidBodyType::KinematicPositionBased && from != to;
            (is_moved && to.is_finite()).then_some(KinematicMove {
                body: handle,
                from,
                to,
            })
        };
        self.edits.bodies().filter_map(planned).collect()
    }

    fn step_rapier(&mut self, hooks: &dyn PhysicsHooks, part_of_tick: Range<f32>) {
        let first_event = self.events.len();
        // A panic must leave none. The pairs of soft bodies change unseen.
        let mut stamps = self.stamps.take().filter(|_| !self.has_soft_state);
        let held = self.guard_before_step();
        self.record(Change::Step);
        if let Some(stamps) = &mut stamps {
            stamps.before_step(&self.physics);
        }

        // Drops rapier's memo of the active joints. `RigidBody::sleep` leaves it stale, and a fork,
        // which starts without it, would then solve other joints than the live world.
        self.physics
            .impulse_joints
            .get_mut(ImpulseJointHandle::invalid(), false);
        let collector = TearCollector {
            events: Collector(Mutex::new(&mut self.events)),
            tears: Mutex::new(&mut self.tears),
        };
        let context = Context {
            hooks,
            resistances: &self.resistances,
            live: &|collider| collider,
            part_of_tick,
        };
        let memory = (!self.is_plain).then_some(&mut self.memory);
        let corrected = corrections::step(&mut self.physics, memory, &context, |physics, hooks| {
            physics.step_with_events(hooks, &collector);
        });
        self.top_speed = self.top_speed.max(corrected.top_speed);

        self.guard_after_step(&held, first_event);
        let (physics, events) = (&self.physics, &mut self.events);
        let memory = (!self.is_plain).then_some(&mut self.memory);
        corrected.complete_events(
            physics,
            memory,
            &mut self.watched_pairs,
            events,
            first_event,
        );
        self.report_quarantine();
        match &mut stamps {
            Some(stamps) => stamps.after_step(&self.physics),
            None if self.has_soft_state => {}
            None => stamps = Stamps::begin(&self.physics),
        }
        self.stamps = stamps;
    }

    /// Rapier's own report lasts one step and is lost in a fork.
    fn report_quarantine(&mut self) {
        let quarantine = self.physics.quarantine();
        if quarantine.is_empty() {
            return;
        }
        let bodies = quarantine.bodies().to_vec();
        self.events
            .extend(bodies.iter().copied().map(Event::BodyDisabled));
        self.events.extend(
            quarantine
                .colliders()
                .iter()
                .copied()
                .map(Event::ColliderDisabled),
        );
        for soft_body in quarantine.soft_bodies().to_vec() {
            self.events.push(Event::SoftBodyDisabled(soft_body));
            self.record(Change::SoftBody(soft_body));
        }
        for body in bodies {
            self.record(Change::Body(body));
            self.dissolve_multibody_of(body);
        }
    }
}
