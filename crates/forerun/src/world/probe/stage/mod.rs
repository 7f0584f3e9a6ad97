//! The small world in which a probe's body flies.

mod cast;
mod copying;
mod hazard;
mod hooks;
mod launch;
mod leaves;
mod mass;
mod near_hazards;
mod slots;
mod waking;
mod zone;

use std::sync::Mutex;

use super::collector::Collector;
use super::corrections::{self, Context, Corrected, Memory};
use super::hits::{WatchedPairs, keys_of};
use super::level::{self, Level};
use super::motion::{self, Motion};
use super::rapier::prelude::*;
use super::{Dispatcher, Doubt, Event, Key, Pair, RapierSets, Resistance, mirror, rapier};
use cast::{Actor, Cast, Role};
use hazard::Hazard;
use hooks::{LiveHooks, LiveSets};
use slots::Slots;

/// A rapier world with the body that flies, which is the subject, and copies of what is around it.
pub struct Stage<'a> {
    pub level: Level<'a>,
    pub physics: Box<PhysicsWorld>,
    pub cast: Cast<'a>,
    pub subject: RigidBodyHandle,
    /// The first reason to doubt all that follows.
    pub doubt: Option<Doubt>,
    /// What the corrections did in the last step.
    pub corrected: Corrected,
    memory: Option<Memory>,
    hooks: Option<&'a dyn PhysicsHooks>,
    live_sets: Mutex<Option<LiveSets>>,
    watched_pairs: WatchedPairs,
    slots: Slots,
    hazards: Vec<Hazard>,
    /// Where the last step looked for seams, if it was corrected and the solver moved the subject.
    seam_search: Option<Aabb>,
    /// Copies of fixed colliders that are to have the live broad phase's box after their first step.
    odd_leaves: Vec<(ColliderHandle, Aabb)>,
    /// Those that were released after the last step.
    released_sleepers: Vec<RigidBodyHandle>,
    steps: u64,
}

impl<'a> Stage<'a> {
    /// A stage with just the subject. `live` and `colliders` have its handles in the live world.
    pub fn new(
        level: Level<'a>,
        (live, body): (RigidBodyHandle, RigidBody),
        colliders: Vec<(ColliderHandle, Collider)>,
        hooks: Option<&'a dyn PhysicsHooks>,
    ) -> Self {
        let mut physics = Box::new(PhysicsWorld::new());
        physics.gravity = level.physics.gravity;
        physics.integration_parameters = *level.physics.integration_parameters;
        physics.broad_phase = leaves::broad_phase_like(level.physics);
        physics.physics_pipeline.counters.disable();

        let live_handles = colliders.iter().map(|(live, _)| *live);
        let slots = Slots::around(live_handles, &mut physics.colliders);
        let subject = physics.insert_body(body);
        let mut stage = Self {
            corrected: Corrected::default(),
            memory: level.memory.map(|_| Memory::default()),
            level,
            physics,
            cast: Cast::default(),
            subject,
            doubt: None,
            hooks,
            live_sets: Mutex::new(None),
            watched_pairs: WatchedPairs::default(),
            slots,
            hazards: Vec::new(),
            seam_search: None,
            odd_leaves: Vec::new(),
            released_sleepers: Vec::new(),
            steps: 0,
        };
        stage
            .cast
            .add_actor(Actor::new(live, subject, Role::Subject, stage.body()));
        for (live, collider) in colliders {
            stage.copy_own_collider(live, collider);
        }
        stage
    }

    /// The subject.
    pub fn body(&self) -> &RigidBody {
        &self.physics.bodies[self.subject]
    }

    pub fn body_mut(&mut self) -> &mut RigidBody {
        &mut self.physics.bodies[self.subject]
    }

    pub fn set_resistance(&mut self, resistance: Resistance) {
        for &own in self.physics.bodies[self.subject].colliders() {
            self.level
                .resistances
                .set(self.cast.part(own).live, resistance);
        }
    }

    /// The subject's way through the last step.
    pub fn motion(&self) -> &Motion {
        &self.cast.actor(self.subject).motion
    }

    /// Ends the exact part, if it has not ended.
    pub fn note(&mut self, doubt: Doubt) {
        self.doubt.get_or_insert(doubt);
    }

    /// Plays one of rapier's steps, and adds the subject's events to `events`.
    pub fn step(&mut self, events: &mut Vec<Event>) {
        if self.steps == 0 {
            self.physics
                .narrow_phase
                .set_query_dispatcher(Dispatcher::new(self.memory.is_none()));
            self.release(self.subject);
        }
        self.fill_zones();
        self.move_guided_bodies();
        // Otherwise the last step has given notice.
        if self.memory.is_some()
            && (self.steps == 0 || self.cast.movable().any(|actor| actor.guide.is_some()))
        {
            self.release_what_is_ahead();
        }
        for actor in self.cast.movable_mut() {
            actor.motion = Motion::none(&self.physics.bodies[actor.copy]);
        }

        let first = events.len();
        let may_slide = self.memory.is_some() && self.doubt.is_none() && !self.body().is_sleeping();
        let seam_search = may_slide.then(|| self.next_seam_search());
        self.step_rapier(events);
        self.seam_search = seam_search.filter(|_| self.corrected.way_of(self.subject).is_none());
        self.steps += 1;
        let memory = self.memory.as_mut();
        self.corrected.complete_events(
            &self.physics,
            memory,
            &mut self.watched_pairs,
            events,
            first,
        );
        self.translate(events, first);
        for (collider, leaf) in std::mem::take(&mut self.odd_leaves) {
            if self.physics.colliders.contains(collider) {
                leaves::set_leaf(&mut self.physics, collider, leaf);
            }
        }

        let seconds = self.physics.integration_parameters.dt;
        for actor in self.cast.movable_mut() {
            let (body, start) = (&self.physics.bodies[actor.copy], actor.motion.start);
            actor.motion = match self.corrected.way_of(actor.copy) {
                Some((shift, detour)) => Motion::of_ball(body, start, shift, detour),
                None => Motion::of(body, start, seconds),
            };
        }
        self.check_corrections();
        self.check_zone();
        self.put_sleepers_back();
        self.release_what_is_near();
        self.check_hazards();
    }

    fn step_rapier(&mut self, events: &mut Vec<Event>) {
        let hooks = LiveHooks {
            hooks: self.hooks.unwrap_or(&()),
            live: self.level.physics,
            cast: &self.cast,
            subject: self.subject,
            sets: &self.live_sets,
        };
        let hooks: &dyn PhysicsHooks = if self.hooks.is_some() { &hooks } else { &() };
        let steps_per_tick = self.level.steps_per_tick;
        let step = (self.steps % u64::from(steps_per_tick)) as u32;
        let context = Context {
            hooks,
            resistances: &self.level.resistances,
            live: &|copy| self.cast.part(copy).live,
            part_of_tick: corrections::part_of_tick(step, steps_per_tick),
        };
        let memory = self.memory.as_mut();
        self.corrected =
            corrections::step(&mut self.physics, memory, &context, |physics, hooks| {
                physics.step_with_events(hooks, &Collector(Mutex::new(events)));
            });
        if self.physics.quarantine().bodies().contains(&self.subject) {
            events.push(Event::BodyDisabled(self.cast.actor(self.subject).live));
        }
    }

    /// Call this after a step, in which a correction may have tied the subject to a body that can move.
    fn check_corrections(&mut self) {
        let own = self.body().colliders();
        let movable = self
            .corrected
            .pairs()
            .filter(|pair| pair.iter().any(|collider| own.contains(collider)))
            .find_map(|pair| pair.iter().find_map(|&copy| self.cast.part(copy).movable));
        self.doubt = self.doubt.or(movable.map(Doubt::Movable));
    }

    /// Of the events from `first` on, keeps the subject's, and gives them the live world's handles.
    fn translate(&self, events: &mut Vec<Event>, first: usize) {
        let mut new = events.split_off(first);
        new.retain(|event| event.pair().is_none_or(|pair| pair.involves(self.subject)));
        for pair in new.iter_mut().filter_map(Event::pair_mut) {
            *pair = Pair {
                colliders: pair.colliders.map(|collider| self.cast.part(collider).live),
                bodies: pair.bodies.map(|body| Some(self.cast.actor(body?).live)),
            };
        }
        order_sensor_pairs(&mut new);
        // The solver's hits come last, in the order of their colliders.
        new.sort_by_key(|event| match event {
            Event::Hit {
                pair, moment: None, ..
            } => Some(keys_of(pair.colliders)),
            _ => None,
        });
        events.append(&mut new);
    }

    /// How long the stage has run.
    fn seconds(&self) -> f32 {
        self.steps as f32 * self.physics.integration_parameters.dt
    }
}

/// Rapier puts the lower slot first, and a stand-in's is always above the subject's. A sensor that
/// is entered and left within the step is CCD's report, in which slots do not count.
fn order_sensor_pairs(events: &mut [Event]) {
    let is_crossing = |first: &Event, second: &Event| matches!((first, second), (Event::SensorEntered(a), Event::SensorExited(b)) if a == b);
    for report in events.chunk_by_mut(is_crossing) {
        if let [Event::SensorEntered(pair) | Event::SensorExited(pair)] = report
            && !pair
                .colliders
                .is_sorted_by_key(|live| live.into_raw_parts())
        {
            pair.colliders.reverse();
            pair.bodies.reverse();
        }
    }
}
