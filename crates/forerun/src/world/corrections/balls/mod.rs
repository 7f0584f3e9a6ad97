//! Moving balls, with each impact at its true moment and normal.
//!
//! Rapier takes a contact's normal up to 2 cm early and bounces at the end of the step, which for a
//! small ball is badly wrong. So each ball's way through the step is worked out here, as parabolas
//! from impact to impact. Rapier then carries it in a straight line to where that ends, with its
//! contacts *muted*: found and reported, but not solved. After the step it gets its true velocity.

mod ball;
mod flight;
mod impacts;
mod impulse;
mod obstacle;
mod roster;
mod rules;
mod support;
mod sweep;

use std::collections::BTreeSet;

use super::editor::{Editor, Originals};
use super::mirror::fields;
use super::pieces::{self, Nearest};
use super::rapier::prelude::*;
use super::scene::{self, Scene};
use super::{
    Impact, Key, Memory, Moment, Push, contacts_between, has_events_on, is_evenly_weighted, rapier,
    resistance, round, spin,
};
use flight::{Flight, State};
use impacts::Impacts;
use roster::Roster;

/// What the balls do in one step.
#[derive(Default)]
pub struct Flights {
    /// In the order of their bodies.
    carried: Vec<Carried>,
    /// In order.
    muted: Vec<Key>,
    /// The sleepers that a ball is about to touch.
    approached: Vec<RigidBodyHandle>,
    pub pushes: Vec<Push>,
    /// The balls and the sensors that they pass right through.
    pub crossings: Vec<[ColliderHandle; 2]>,
    /// The balls that the solver is to move in the next step.
    pub yielded: BTreeSet<Key>,
}

struct Carried {
    body: RigidBodyHandle,
    /// The steady velocity that takes it to where it ends, and the one that it ends with.
    straight: RigidBodyVelocity<f32>,
    last: RigidBodyVelocity<f32>,
    is_jolted: bool,
    shift: Vector,
    detour: f32,
}

pub fn fly<'a>(scene: &mut Scene<'a>, memory: &'a Memory) -> Flights {
    let roster = Roster::of(scene, memory);
    if roster.flights.is_empty() {
        return Flights::default();
    }
    let Impacts {
        roster: Roster { mut flights, .. },
        pushes,
        leaning,
        approached,
        ..
    } = Impacts::play(roster, scene);

    let mut all = Flights {
        pushes,
        approached: approached
            .into_iter()
            .map(|index| flights[index].ball.handle)
            .collect(),
        ..Flights::default()
    };
    // In a break, balls press on each other for a moment.
    let is_lasting = |both: &&[usize; 2]| both.iter().all(|&index| !flights[index].has_bounced);
    for &index in leaning.iter().filter(is_lasting).flatten() {
        all.yielded
            .insert(flights[index].ball.skin.into_raw_parts());
    }
    for flight in flights
        .iter_mut()
        .filter(|flight| flight.state != State::Asleep)
    {
        flight.finish_leg(scene.seconds, scene, &mut all.pushes);
        all.crossings.extend(flight.crossings(scene));
        all.add(flight, scene);
    }
    all.carried
        .sort_unstable_by_key(|carried| carried.body.into_raw_parts());
    all.muted.sort_unstable();
    all
}

impl Flights {
    fn add(&mut self, flight: &Flight, scene: &mut Scene) {
        let (ball, seconds) = (&flight.ball, scene.seconds);
        let (body, leg) = (ball.body, &ball.leg);
        let parameters = &scene.physics.integration_parameters;
        let mut last = RigidBodyVelocity::new(leg.linvel, leg.angvel);
        if let State::Waiting(velocity) = flight.state {
            last = velocity;
            self.yielded.insert(ball.skin.into_raw_parts());
        }
        last.linvel = last
            .linvel
            .clamp_length_max(parameters.max_linear_velocity())
            / (1.0 + seconds * body.linear_damping());
        last.angvel /= 1.0 + seconds * body.angular_damping();

        let activation = body.activation();
        let slow = activation.normalized_linear_threshold * parameters.length_unit;
        let is_jolted = body.is_sleeping() || flight.jolt > slow.max(0.0);
        // One that may now fall asleep must leave its contacts fit for the solver.
        let may_sleep = activation.time_since_can_sleep + seconds >= activation.time_until_sleep;
        if is_jolted || !may_sleep || slow < 0.0 || leg.shift.length() > 2.0 * slow * seconds {
            self.muted.push(ball.skin.into_raw_parts());
        }
        let detour = flight.detour(seconds);
        scene.top_speed = scene
            .top_speed
            .max((leg.shift.length() + detour) / seconds)
            .max(flight.jolt);
        self.carried.push(Carried {
            body: ball.handle,
            straight: RigidBodyVelocity::new(leg.shift / seconds, leg.turn / seconds),
            last,
            is_jolted,
            shift: leg.shift,
            detour,
        });
    }

    /// Wakes the balls that are hit, or are about to be. Returns whether there were any.
    pub fn wake(&self, physics: &mut PhysicsWorld) -> bool {
        let jolted = self.carried.iter().filter(|carried| carried.is_jolted);
        let bodies = jolted
            .map(|carried| carried.body)
            .chain(self.approached.iter().copied());
        bodies.map(|body| physics.wake_up(body, true)).count() > 0
    }

    /// Has rapier's step move each ball in a straight line.
    pub fn hand_over(&self, editor: &mut Editor, originals: &mut Originals) {
        for carried in &self.carried {
            editor.body_for_step(carried.body, originals, |body| {
                body.set_gravity_scale(0.0, false);
                body.reset_forces(false);
                body.set_allow_fast_rotation(true);
                body.set_vels(carried.straight, false);
            });
        }
    }

    /// Gives a body its true velocity after that step, if it is one of the balls.
    pub fn take_back(&self, handle: RigidBodyHandle, body: &mut RigidBody) {
        if let Some(carried) = self.carried(handle)
            && body.is_enabled()
            && !body.is_sleeping()
        {
            body.set_vels(carried.last, false);
        }
    }

    /// In order.
    pub fn balls(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.carried.iter().map(|carried| carried.body)
    }

    pub fn muted(&self) -> impl Iterator<Item = ColliderHandle> {
        let keys = self.muted.iter();
        keys.map(|&(index, generation)| ColliderHandle::from_raw_parts(index, generation))
    }

    pub fn is_muted(&self, collider: ColliderHandle) -> bool {
        self.muted.binary_search(&collider.into_raw_parts()).is_ok()
    }

    pub fn way_of(&self, body: RigidBodyHandle) -> Option<(Vector, f32)> {
        self.carried(body)
            .map(|carried| (carried.shift, carried.detour))
    }

    fn carried(&self, body: RigidBodyHandle) -> Option<&Carried> {
        let key = |carried: &Carried| carried.body.into_raw_parts();
        let found = self
            .carried
            .binary_search_by_key(&body.into_raw_parts(), key);
        Some(&self.carried[found.ok()?])
    }
}
