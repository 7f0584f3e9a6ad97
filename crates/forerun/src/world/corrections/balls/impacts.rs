//! Playing the balls' impacts in the order of time.

use std::collections::{BTreeMap, BTreeSet};

use super::ball::Ball;
use super::flight::{Flight, State};
use super::impulse::{self, Contact, Material, Side};
use super::obstacle::{Meeting, Obstacle};
use super::rapier::prelude::*;
use super::resistance::Resistance;
use super::roster::{LEAST_LEAN, Roster};
use super::scene::Scene;
use super::sweep::{Approach, Tolerance};
use super::{Impact, Moment, Nearest, Push};

/// Balls that do not bounce would share a push in endless, ever smaller impacts. After this many
/// legs in one step, they pass on what is left of it whole.
const COLLAPSING_LEGS: u32 = 30;
/// After this many, a ball is rattling in a lane with no room, and stops bouncing off its walls.
const RATTLING_LEGS: u32 = 60;
/// After this many, it is stuck.
const MOST_LEGS: u32 = 200;
/// In length units a second. A slower bounce on a surface that has lately pushed is not a hit.
const HARD_SPEED: f32 = 0.5;

pub struct Impacts<'s, 'a> {
    scene: &'s mut Scene<'a>,
    pub roster: Roster<'a>,
    pub pushes: Vec<Push>,
    /// The flights that came to lean on each other, and the sleepers that a moving ball is near.
    pub leaning: Vec<[usize; 2]>,
    pub approached: BTreeSet<usize>,
    /// By the bits of their times, which sort as the times do, and then in the order of finding.
    agenda: BTreeMap<(u32, usize), Entry<'a>>,
    entries: usize,
}

/// The end of a leg, unless an earlier one has changed the way.
struct Entry<'a> {
    ball: Leg,
    cause: Cause<'a>,
}

/// The index of a flight, and how many legs it had finished.
type Leg = (usize, u32);

enum Cause<'a> {
    /// Its support ends.
    Edge,
    Wall(Box<Obstacle<'a>>),
    /// Something that rapier's solver moves.
    Solved(Box<Obstacle<'a>>),
    Ball(Leg),
}

impl<'s, 'a> Impacts<'s, 'a> {
    /// Plays the step, for the flights in `roster` and the sleepers that they hit.
    pub fn play(roster: Roster<'a>, scene: &'s mut Scene<'a>) -> Self {
        let mut impacts = Self {
            scene,
            roster,
            pushes: Vec::new(),
            leaning: Vec::new(),
            approached: BTreeSet::new(),
            agenda: BTreeMap::new(),
            entries: 0,
        };
        let awake = 0..impacts.roster.flights.len();
        for flight in &impacts.roster.flights {
            let (leg, scene) = (&flight.ball.leg, &mut *impacts.scene);
            let stray = leg.shift.length()
                + 0.5 * leg.acceleration.length() * scene.seconds * scene.seconds;
            if stray > scene.leeway() {
                scene.ways.extend([(flight.ball.skin, flight.bounds)]);
            }
        }
        awake.for_each(|index| impacts.foresee(index, |other| other > index));
        while let Some(((bits, _), entry)) = impacts.agenda.pop_first() {
            impacts.play_entry(f32::from_bits(bits), entry);
        }
        impacts
    }

    /// Puts the ends that a new leg may come to on the agenda. Other balls count if they are `due`.
    fn foresee(&mut self, index: usize, due: impl Fn(usize) -> bool) {
        let (physics, end) = (self.scene.physics, self.scene.seconds);
        let mut solved = Vec::new();
        for handle in std::mem::take(&mut self.roster.flights[index].neighbours) {
            let body = physics.colliders[handle].parent();
            let place = body.and_then(|body| self.roster.place_of(body, self.scene));
            let flight = &self.roster.flights[index];
            match place {
                Some(other) if due(other) => self.foresee_pair(index, other),
                Some(_) => {}
                None => Obstacle::gather(
                    handle,
                    &flight.ball,
                    &flight.bounds,
                    self.scene,
                    &mut solved,
                ),
            }
        }

        let flight = &self.roster.flights[index];
        let ball = &flight.ball;
        if flight.state == State::Asleep || flight.legs >= MOST_LEGS {
            return;
        }
        let edges = flight
            .supports
            .iter()
            .filter_map(|support| support.end(ball, end));
        let mut first = edges.reduce(f32::min).map(|time| (time, Cause::Edge));
        let walls = flight
            .walls
            .iter()
            .map(|wall| (wall, Cause::Wall as fn(_) -> _));
        for (obstacle, cause) in walls.chain(solved.iter().map(|body| (body, Cause::Solved as _))) {
            let limit = first.as_ref().map_or(end, |(time, _)| *time);
            let is_solid_at = |&time: &f32| {
                let meeting = &mut obstacle.meeting(ball, time);
                ball.side().give(meeting.surface.normal) > 0.0
                    && material_at(
                        self.scene,
                        [ball.skin, obstacle.collider],
                        meeting,
                        obstacle.tolerance,
                    )
                    .is_some()
            };
            if let Some(time) = obstacle.first_impact(ball, limit).filter(is_solid_at) {
                first = Some((time, cause(Box::new(*obstacle))));
            }
        }
        if let Some((time, cause)) = first {
            self.schedule(time, index, cause);
        }
    }

    fn foresee_pair(&mut self, index: usize, other: usize) {
        let [own, theirs] = [index, other].map(|index| &self.roster.flights[index]);
        let (first, second) = (&own.ball, &theirs.ball);
        let now = first.leg.since.max(second.leg.since);
        let at = |time| meeting_of(first, second, time).approach;
        // Rapier would wake it in mid-step, with its contacts left out of that step.
        let range = self
            .scene
            .physics
            .integration_parameters
            .prediction_distance();
        if theirs.state == State::Asleep && own.legs == 0 && at(0.0).gap <= range {
            self.approached.insert(other);
        }
        if let Some(time) = tolerance_of(first, second).first_impact([now, self.scene.seconds], at)
        {
            self.schedule(time, index, Cause::Ball((other, theirs.legs)));
        }
    }

    fn schedule(&mut self, time: f32, index: usize, cause: Cause<'a>) {
        let ball = (index, self.roster.flights[index].legs);
        self.entries += 1;
        self.agenda
            .insert((time.to_bits(), self.entries), Entry { ball, cause });
    }

    fn play_entry(&mut self, time: f32, Entry { ball, cause }: Entry<'a>) {
        let is_current = |(index, legs): Leg| self.roster.flights[index].legs == legs;
        if !is_current(ball) || matches!(cause, Cause::Ball(other) if !is_current(other)) {
            return;
        }
        let index = ball.0;
        if let Cause::Ball((other, _)) = cause {
            return self.play_pair(time, [index, other]);
        }
        let flight = &mut self.roster.flights[index];
        flight.finish_leg(time, self.scene, &mut self.pushes);
        match cause {
            Cause::Wall(wall) if flight.state == State::Moving => {
                self.bounce_off_wall(index, &wall)
            }
            Cause::Wall(body) | Cause::Solved(body) => {
                let Meeting { surface, approach } = body.meeting(&flight.ball, time);
                let glide = flight.ball.leg.linvel - surface.normal * approach.speed.min(0.0);
                flight.wait(glide, self.scene);
            }
            Cause::Edge | Cause::Ball(_) => {}
        }
        self.go_on(&[index]);
    }

    fn bounce_off_wall(&mut self, index: usize, wall: &Obstacle) {
        let Flight { ball, legs, .. } = &self.roster.flights[index];
        let (time, pair) = (ball.leg.since, [ball.skin, wall.collider]);
        let (mut meeting, tolerance) = (wall.meeting(ball, time), wall.tolerance);
        if tolerance.is_impact(&meeting.approach)
            && let Some(mut material) = material_at(self.scene, pair, &mut meeting, tolerance)
        {
            if *legs >= RATTLING_LEGS {
                material.restitution = 0.0;
            }
            let collider = &self.scene.physics.colliders[wall.collider];
            let origin = self
                .scene
                .body_of(collider)
                .map_or(&wall.way.start, RigidBody::position);
            let translations = [ball.translation(), wall.way.carry(origin, time).translation];
            let sides = [ball.side(), wall.side_at(meeting.surface.point, time)];
            let ([side, _], bounces) =
                self.collide(time, pair, &meeting, material, sides, translations);
            self.take(index, side, bounces);
            // A player hears a rattle as one hit, and would be given points for dozens.
            if self.roster.flights[index].is_rattling()
                && let Some(impact) = self.pushes.last_mut().and_then(|push| push.impact.as_mut())
            {
                impact.is_hard = false;
            }
        }
    }

    fn play_pair(&mut self, time: f32, both: [usize; 2]) {
        let [first, second] = both.map(|index| &self.roster.flights[index].ball);
        let (pair, tolerance) = ([first.skin, second.skin], tolerance_of(first, second));
        let mut meeting = meeting_of(first, second, time);
        let Some(mut material) = material_at(self.scene, pair, &mut meeting, tolerance) else {
            return;
        };
        for index in both {
            self.roster.flights[index].finish_leg(time, self.scene, &mut self.pushes);
        }
        let flights = both.map(|index| &self.roster.flights[index]);
        let length_unit = self.scene.physics.integration_parameters.length_unit;
        let is_collapsing = flights.iter().all(|flight| flight.legs >= COLLAPSING_LEGS);
        let needs_solver = |flight: &&Flight| {
            let weight = self
                .scene
                .pull_on(flight.ball.body)
                .dot(meeting.surface.normal);
            // A row passes a push on and is done, but a heap under its weight never is.
            let is_heaped = is_collapsing && weight.abs() > LEAST_LEAN * length_unit;
            is_heaped || matches!(flight.state, State::Waiting(_))
        };
        if flights.iter().any(needs_solver) {
            for index in both {
                self.roster.flights[index].wait(Vector::ZERO, self.scene);
            }
        } else if tolerance.is_impact(&meeting.approach) {
            if is_collapsing {
                material.restitution = material.restitution.max(1.0);
            }
            let [first, second] = flights.map(|flight| &flight.ball);
            let side_of = |own: &Ball, other: &Ball| match own.side() {
                side if own.body.dominance_group() <= other.body.dominance_group() => side,
                Side {
                    radius,
                    linvel,
                    angvel,
                    ..
                } => Side {
                    radius,
                    ..Side::immovable(linvel, angvel)
                },
            };
            let sides = [side_of(first, second), side_of(second, first)];
            let translations = [first.translation(), second.translation()];
            let (sides, bounces) =
                self.collide(time, pair, &meeting, material, sides, translations);
            for (index, side) in both.into_iter().zip(sides) {
                self.take(index, side, bounces && !is_collapsing);
            }
            if !bounces && meeting.approach.acceleration < -LEAST_LEAN * length_unit {
                self.leaning.push(both);
            }
        }
        self.go_on(&both);
    }

    /// Returns the two sides after their impact, and whether they bounce.
    fn collide(
        &mut self,
        time: f32,
        pair: [ColliderHandle; 2],
        Meeting { surface, approach }: &Meeting,
        mut material: Material,
        [mut side, other]: [Side; 2],
        mut translations: [Vector; 2],
    ) -> ([Side; 2], bool) {
        let scene = &*self.scene;
        let speed = (other.linvel - side.linvel).dot(surface.normal);
        let tick = &scene.context.part_of_tick;
        let fraction = tick.start + (tick.end - tick.start) * (time / scene.seconds);
        let [own, theirs] = pair.map(|collider| self.kick_along(collider, surface.normal));
        // What the speed lacks, or has too much, against that from a smooth pull.
        let lag = (theirs - own) * (fraction - 0.5);
        let rebound = material.restitution.max(0.0) * (speed + lag);
        // Bounces that are over within a step would never end.
        let pull = theirs.max(-own) - approach.acceleration * scene.seconds;
        let bounces = 2.0 * rebound > pull.max(0.0);
        material.resistance = Resistance::default();
        let parting_speed = if bounces {
            (rebound + lag).max(0.0)
        } else {
            0.0
        };
        let mut contact = [Contact::new(surface.normal, material, other, parting_speed)];
        impulse::solve(&mut side, &mut contact);

        let push = scene.push(pair, surface, contact[0].push);
        if push.colliders != pair {
            translations.reverse();
        }
        let moment = Moment {
            fraction,
            translations,
        };
        // One that the game drives into a wall on every tick meets it as the step begins.
        let is_hard =
            time > 0.0 && speed > HARD_SPEED * scene.physics.integration_parameters.length_unit;
        let impact = Some(Impact { moment, is_hard });
        self.pushes.push(Push { impact, ..push });
        ([side, contact[0].other], bounces)
    }

    /// The speed that the game adds to a collider's ball on every tick.
    fn kick_along(&self, collider: ColliderHandle, direction: Vector) -> f32 {
        let ball = self.scene.physics.colliders[collider].parent();
        let kick = ball.and_then(|ball| self.roster.memory.kicks.of(ball));
        kick.map_or(0.0, |kick| kick.steady.dot(direction))
    }

    fn take(&mut self, index: usize, side: Side, has_bounced: bool) {
        let flight = &mut self.roster.flights[index];
        let leg = &mut flight.ball.leg;
        flight.jolt += side.linvel.distance(leg.linvel);
        (leg.linvel, leg.angvel) = (side.linvel, side.angvel);
        flight.has_bounced |= has_bounced;
        flight.state = State::Moving;
        if !flight.ball.is_in_range(self.scene) {
            // Rapier then caps its speed, or disables it.
            flight.state = State::Waiting(RigidBodyVelocity::new(side.linvel, side.angvel));
            flight.ball.leg.angvel = AngVector::default();
            flight.wait(Vector::ZERO, self.scene);
        }
    }

    /// Begins the next leg of each flight.
    fn go_on(&mut self, indices: &[usize]) {
        for &index in indices {
            let flight = &mut self.roster.flights[index];
            let is_stuck = flight.legs >= MOST_LEGS
                || (flight.state == State::Moving && flight.plan(self.scene).is_err());
            if is_stuck {
                flight.wait(Vector::ZERO, self.scene);
            }
            self.scene.ways.extend([(flight.ball.skin, flight.bounds)]);
        }
        for (done, &index) in indices.iter().enumerate() {
            self.foresee(index, |other| !indices[..done].contains(&other));
        }
    }
}

impl Scene<'_> {
    /// On a ball, the first collider, from the second's `surface`.
    pub fn push(&self, pair: [ColliderHandle; 2], surface: &Nearest, impulse: f32) -> Push {
        let colliders = self.in_order(pair);
        Push {
            colliders,
            point: surface.point,
            normal: if colliders == pair {
                -surface.normal
            } else {
                surface.normal
            },
            impulse,
            impact: None,
        }
    }
}

fn material_at(
    scene: &Scene,
    pair: [ColliderHandle; 2],
    meeting: &mut Meeting,
    tolerance: Tolerance,
) -> Option<Material> {
    let gap = tolerance.gap_for_hooks(meeting.approach.gap);
    scene.material(pair, &mut meeting.surface, gap)
}

fn meeting_of(ball: &Ball, other: &Ball, time: f32) -> Meeting {
    let apart = (ball.start - other.start) + (ball.leg.shift_at(time) - other.leg.shift_at(time));
    let distance = apart.length();
    let normal = apart / distance;
    Meeting {
        surface: Nearest {
            point: other.centre_at(time) + normal * other.radius,
            normal,
            distance: distance - other.radius,
        },
        approach: Approach {
            gap: distance - other.radius - ball.radius,
            speed: (ball.leg.linvel_at(time) - other.leg.linvel_at(time)).dot(normal),
            acceleration: (ball.leg.acceleration - other.leg.acceleration).dot(normal),
        },
    }
}

fn tolerance_of(first: &Ball, second: &Ball) -> Tolerance {
    let [first, second] = [first, second].map(|ball| ball.tolerance(0.0));
    Tolerance {
        touch: first.touch.max(second.touch),
        skin: first.skin.max(second.skin),
        creep: first.creep.max(second.creep),
    }
}
