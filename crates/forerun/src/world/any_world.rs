//! The world as a simulation of its own, and as prediction sees it.

use std::array::from_fn;

use forerun_core::generic::BodyId;
use forerun_core::internal::{Lineage, Sealed, StepLog};
use forerun_core::{AnyWorld, Physical, Simulation};

use super::likeness::{self, DrawnCollider};
use super::rapier::prelude::*;
use super::{Event, World, observed};

impl Simulation for World {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.step();
    }
}

impl Physical for World {
    type World = Self;

    fn world(&self) -> &Self {
        self
    }
}

impl World {
    /// Whether every dynamic body is asleep, and no other is moving. After an edit, which may wake
    /// bodies as removing what they lie on does, it finds out by trying the next step on a copy.
    #[must_use]
    pub fn is_at_rest(&self) -> bool {
        // Only rapier knows which edits wake what, and it decides as it steps.
        let sleeps_through_step = || {
            let mut next = self.clone();
            // The game's hooks are not known here. Without them it errs on the side of waking.
            next.step();
            next.is_still()
        };
        self.is_still() && (!self.state.has_pending_edits() || sleeps_through_step())
    }

    fn is_still(&self) -> bool {
        let will_move = |body: &RigidBody| match body.body_type() {
            RigidBodyType::Fixed => false,
            RigidBodyType::Dynamic | RigidBodyType::SoftFrame => !body.is_sleeping(),
            _ => body.is_moving() || body.next_position() != body.position(),
        };
        !self
            .changed_bodies()
            .filter_map(|body| self.body(body))
            .any(|body| body.is_enabled() && will_move(body))
    }
}

impl Sealed for World {}

impl AnyWorld for World {
    type Body = RigidBodyHandle;
    type Pose = Pose;
    type Vector = Vector;
    type Spin = AngVector;
    type Event = Event;
    type Likeness = Box<[DrawnCollider]>;

    fn tick(&self) -> u64 {
        World::tick(self)
    }

    fn tick_seconds(&self) -> f32 {
        World::tick_seconds(self)
    }

    fn events(&self) -> &[Event] {
        World::events(self)
    }

    fn bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.state.bodies()
    }

    fn changed_bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.state.changed_bodies()
    }

    #[inline]
    fn motion(&self, body: RigidBodyHandle) -> Option<(Pose, Vector, AngVector)> {
        self.body(body)
            .map(|body| (*body.position(), body.linvel(), body.angvel()))
    }

    fn is_at_rest(&self) -> bool {
        World::is_at_rest(self)
    }

    #[inline]
    fn id(body: RigidBodyHandle) -> BodyId {
        let (slot, generation) = body.into_raw_parts();
        BodyId { slot, generation }
    }

    fn is_hit(event: &Event, body: RigidBodyHandle) -> bool {
        event.is_hit(body)
    }

    #[inline]
    fn bounce_of(event: &Event, body: RigidBodyHandle) -> Option<(f32, Vector)> {
        let Event::Hit { pair, moment, .. } = event else {
            return None;
        };
        let side = pair.bodies.iter().position(|&one| one == Some(body))?;
        moment.map(|moment| (moment.fraction, moment.translations[side]))
    }

    fn distance_between_hits(first: &Event, second: &Event) -> Option<f32> {
        let (Event::Hit { point: from, .. }, Event::Hit { point: to, .. }) = (first, second) else {
            return None;
        };
        (first.pair() == second.pair()).then(|| from.distance(*to))
    }

    #[inline]
    fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    #[inline]
    fn step_log(&self) -> Option<&StepLog<Event>> {
        Some(&self.step_log)
    }

    fn revision(&self) -> u64 {
        self.state.revision()
    }

    fn looks(&self, bodies: &[RigidBodyHandle]) -> Vec<u64> {
        observed::looks::of(self, bodies)
    }

    fn likeness(&self, body: RigidBodyHandle) -> Self::Likeness {
        likeness::of(self, body)
    }

    fn subject_of(event: &Event) -> [u32; 2] {
        event.subject()
    }

    fn is_cheap_to_clone(&self) -> bool {
        self.state.is_cheap_to_clone()
    }

    fn bodies_and_removals(&self) -> [u32; 2] {
        self.state.bodies_and_removals()
    }

    fn displace(pose: &Pose, from: &Pose, to: &Pose) -> Pose {
        let turn = to.rotation * from.rotation.inverse();
        let translation = pose.translation + (to.translation - from.translation);
        Pose::from_parts(translation, (turn * pose.rotation).normalize())
    }

    fn interpolate(from: &Pose, to: &Pose, fraction: f32) -> Pose {
        from.lerp(to, fraction)
    }

    fn transform_point(pose: &Pose, local_point: Vector) -> Vector {
        pose.transform_point(local_point)
    }

    fn to_xyz(vector: Vector) -> [f32; 3] {
        from_fn(|axis| if axis < DIM { vector[axis] } else { 0.0 })
    }

    fn from_xyz(xyz: [f32; 3]) -> Vector {
        Vector::from_slice(&xyz)
    }
}
