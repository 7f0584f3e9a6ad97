//! One ball's legs through a step, and what is around each.

use super::ball::{Ball, Leg};
use super::obstacle::Obstacle;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::scene::Scene;
use super::support::{self, Support, Wedged};
use super::{Push, has_events_on};

/// A leg is looked around for this many times the ball's pull, as friction can add to that.
const PULL_ALLOWED: f32 = 3.0;
/// As a part of the radius. A ball that bounces to and fro within this much room is rattling.
const RATTLING_ROOM: f32 = 0.05;

pub struct Flight<'a> {
    pub ball: Ball<'a>,
    pub state: State,
    /// How many legs it has finished.
    pub legs: u32,
    /// The speed that impacts have given or taken.
    pub jolt: f32,
    pub has_bounced: bool,
    /// A box around the present leg, and what is in it: fixed and kinematic pieces that it may hit,
    /// those that it lies on, and dynamic colliders.
    pub bounds: Aabb,
    pub walls: Vec<Obstacle<'a>>,
    pub supports: Vec<Support<'a>>,
    pub neighbours: Vec<ColliderHandle>,
    sensors: Vec<ColliderHandle>,
    /// The sensors that its finished legs have entered.
    entered: Vec<ColliderHandle>,
    /// Where each leg began, and when.
    corners: Vec<(f32, Vector)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Asleep,
    Moving,
    /// It has met what only the solver can deal with, and keeps this velocity for the next step.
    Waiting(RigidBodyVelocity<f32>),
}

impl<'a> Flight<'a> {
    /// `None` if the ball is wedged.
    pub fn begin(ball: Ball<'a>, state: State, scene: &Scene<'a>) -> Option<Self> {
        let mut flight = Self {
            ball,
            state,
            legs: 0,
            jolt: 0.0,
            has_bounced: false,
            bounds: Aabb::new_invalid(),
            walls: Vec::new(),
            supports: Vec::new(),
            neighbours: Vec::new(),
            sensors: Vec::new(),
            entered: Vec::new(),
            corners: Vec::new(),
        };
        if state == State::Asleep {
            flight.look_around(0.0, scene);
        } else {
            flight.plan(scene).ok()?;
        }
        Some(flight)
    }

    /// Plans the rest of the step, from the velocity that the leg begins with.
    pub fn plan(&mut self, scene: &Scene<'a>) -> Result<(), Wedged> {
        self.look_around(PULL_ALLOWED * scene.pull_on(self.ball.body).length(), scene);
        self.supports = support::plan(&mut self.ball, &mut self.walls, scene)?;
        let pull = self.ball.leg.acceleration.length();
        if !self
            .bounds
            .contains(&self.ball.swept_box(scene.seconds, pull))
        {
            self.look_around(PULL_ALLOWED * pull, scene);
            self.supports = support::plan(&mut self.ball, &mut self.walls, scene)?;
        }
        Ok(())
    }

    /// Has it glide on at `linvel` until the next step, which begins with its present velocity.
    pub fn wait(&mut self, linvel: Vector, scene: &Scene<'a>) {
        let leg = &mut self.ball.leg;
        if !matches!(self.state, State::Waiting(_)) {
            self.state = State::Waiting(RigidBodyVelocity::new(leg.linvel, leg.angvel));
        }
        *leg = Leg {
            linvel,
            acceleration: Vector::ZERO,
            angular_acceleration: AngVector::default(),
            ..*leg
        };
        self.supports.clear();
        self.look_around(0.0, scene);
    }

    fn look_around(&mut self, pull: f32, scene: &Scene<'a>) {
        let (ball, physics) = (&self.ball, scene.physics);
        let skin = ball.tolerance(0.0).skin;
        self.bounds = ball.swept_box(scene.seconds, pull).loosened(2.0 * skin);
        self.walls.clear();
        self.neighbours.clear();
        self.sensors.clear();
        let range = physics.integration_parameters.prediction_distance();
        let matters = |other: &Collider| {
            scene.can_push(ball.collider, other)
                || (other.is_sensor() && scene.can_meet(ball.collider, other))
        };
        for handle in scene.near(&self.bounds.loosened(range), matters) {
            let other = &physics.colliders[handle];
            if !scene.passes_filter([ball.skin, handle]) {
                continue;
            }
            if other.is_sensor() {
                self.sensors.push(handle);
            } else if scene.type_of(other).is_dynamic() {
                self.neighbours.push(handle);
            } else {
                Obstacle::gather(handle, ball, &self.bounds, scene, &mut self.walls);
            }
        }
    }

    /// Ends the present leg at `time`, and adds the pushes of what the ball lay on.
    pub fn finish_leg(&mut self, time: f32, scene: &Scene<'a>, pushes: &mut Vec<Push>) {
        let ball = &self.ball;
        let seconds = time - ball.leg.since;
        for support in self.supports.drain(..).filter(|_| seconds > 0.0) {
            let pair = [ball.skin, support.obstacle.collider];
            pushes.push(scene.push(pair, &support.surface, support.force * seconds));
        }
        let mut pieces = Vec::new();
        for &sensor in &self.sensors {
            Obstacle::gather(sensor, ball, &self.bounds, scene, &mut pieces);
        }
        let entered = pieces
            .iter()
            .filter(|piece| piece.first_impact(ball, time).is_some());
        self.entered.extend(entered.map(|piece| piece.collider));
        if time < scene.seconds {
            self.corners.push((time, ball.leg.shift_at(time)));
        }
        self.ball.leg = ball.leg.from(time);
        self.legs += 1;
    }

    /// Whether its last three legs have ended on the spot, as between two closing flippers.
    pub fn is_rattling(&self) -> bool {
        let room = RATTLING_ROOM * self.ball.radius;
        let is_here = |(_, corner): &(f32, Vector)| corner.distance(self.ball.leg.shift) < room;
        let last = self.corners.last_chunk::<3>();
        last.is_some_and(|corners| corners.iter().all(is_here))
    }

    /// The sensors that it was in neither before nor after the step, but in between.
    pub fn crossings(&mut self, scene: &Scene) -> Vec<[ColliderHandle; 2]> {
        let ball = &self.ball;
        self.entered
            .sort_by_key(|&sensor| (scene.context.live)(sensor).into_raw_parts());
        self.entered.dedup();
        let is_unseen = |&handle: &ColliderHandle| {
            let sensor = &scene.physics.colliders[handle];
            let way = scene.way_of(sensor);
            let radius = ball.radius - ball.collider.contact_skin();
            let ends = [
                (0.0, ball.start),
                (scene.seconds, ball.centre_at(scene.seconds)),
            ];
            has_events_on([ball.skin, handle], &scene.physics.colliders)
                && ends.into_iter().all(|(time, centre)| {
                    sensor
                        .shape()
                        .distance_to_point(&way.pose_at(time), centre, true)
                        > radius
                })
        };
        let unseen = self.entered.iter().copied().filter(is_unseen);
        unseen
            .map(|sensor| scene.in_order([ball.skin, sensor]))
            .collect()
    }

    /// How far its corners are from the straight line that rapier carries it along.
    pub fn detour(&self, step_seconds: f32) -> f32 {
        let on_line = |time: f32| self.ball.leg.shift * (time / step_seconds);
        let corners = self.corners.iter();
        corners
            .map(|&(time, shift)| shift.distance(on_line(time)))
            .fold(0.0, f32::max)
    }
}
