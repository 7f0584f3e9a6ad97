//! Which balls are moved here, and which are left to rapier's solver.
//!
//! The solver keeps all that leans on something dynamic: a pile of balls, a ball on a crate. It also
//! keeps a ball that is about to touch such a thing, as only the solver knows how that gives way.

use super::Memory;
use super::ball::Ball;
use super::flight::{Flight, State};
use super::obstacle::Obstacle;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::round::{only_ball, size_of};
use super::scene::Scene;

/// In length units a second squared. Two balls that press on each other less only touch.
pub const LEAST_LEAN: f32 = 0.02;
/// As a part of the radius. Balls that overlap more are pushed apart by the solver.
const MOST_OVERLAP: f32 = 0.02;

pub struct Roster<'a> {
    pub flights: Vec<Flight<'a>>,
    pub memory: &'a Memory,
    /// By slot, what is known so far of each body.
    verdicts: Vec<Verdict>,
}

#[derive(Clone, Copy)]
enum Verdict {
    Unknown,
    Solved,
    /// It is a ball that leans on nothing dynamic, but may be too near such a thing.
    Loose,
    TooNear,
    Flight(u32),
}

impl<'a> Roster<'a> {
    /// Begins the flights of the balls that are awake, or that a kinematic body is about to wake.
    pub fn of(scene: &Scene<'a>, memory: &'a Memory) -> Self {
        let mut roster = Self {
            flights: Vec::new(),
            memory,
            verdicts: Vec::new(),
        };
        let is_round = |&body: &RigidBodyHandle| {
            only_ball(&scene.physics.bodies[body], &scene.physics.colliders).is_some()
        };
        let mut balls = sleepers_in_the_way(scene);
        balls.extend(
            scene
                .awake
                .dynamic()
                .map(|awake| awake.body)
                .filter(is_round),
        );
        balls.sort_unstable_by_key(|ball| ball.into_raw_parts());
        roster.flights.reserve(balls.len());
        for ball in balls {
            roster.begin(ball, State::Moving, scene);
        }
        roster
    }

    /// The index of a body's flight. One that has none yet is asleep. `None` if rapier moves the body.
    pub fn place_of(&mut self, body: RigidBodyHandle, scene: &Scene<'a>) -> Option<usize> {
        self.begin(body, State::Asleep, scene)
    }

    fn begin(&mut self, body: RigidBodyHandle, state: State, scene: &Scene<'a>) -> Option<usize> {
        match *self.verdict(body) {
            Verdict::Flight(index) => return Some(index as usize),
            Verdict::Solved | Verdict::TooNear => return None,
            Verdict::Unknown | Verdict::Loose => {}
        }
        let flight = Flight::begin(self.loose_ball(body, scene)?, state, scene);
        *self.verdict(body) = Verdict::TooNear;
        let flight = flight.filter(|flight| self.is_clear(flight, scene))?;
        let index = self.flights.len();
        self.flights.push(flight);
        *self.verdict(body) = Verdict::Flight(index as u32);
        Some(index)
    }

    fn verdict(&mut self, body: RigidBodyHandle) -> &mut Verdict {
        let slot = body.into_raw_parts().0 as usize;
        if slot >= self.verdicts.len() {
            self.verdicts.resize(slot + 1, Verdict::Unknown);
        }
        &mut self.verdicts[slot]
    }

    fn loose_ball(&mut self, body: RigidBodyHandle, scene: &Scene<'a>) -> Option<Ball<'a>> {
        let (memory, verdict) = (self.memory, self.verdict(body));
        let is_known = matches!(verdict, Verdict::Loose);
        let ball = Ball::of(body, scene).filter(|ball| {
            let key = ball.skin.into_raw_parts();
            is_known
                || !memory.yielded.contains(&key)
                    && (memory.muted.contains(&key) || !was_leaning(ball, scene))
        });
        *verdict = if ball.is_some() {
            Verdict::Loose
        } else {
            Verdict::Solved
        };
        ball
    }

    fn is_loose(&mut self, body: RigidBodyHandle, scene: &Scene<'a>) -> bool {
        match self.verdict(body) {
            Verdict::Unknown => self.loose_ball(body, scene).is_some(),
            verdict => !matches!(verdict, Verdict::Solved),
        }
    }

    /// Whether it has room from all that the solver moves.
    fn is_clear(&mut self, flight: &Flight, scene: &Scene<'a>) -> bool {
        let (ball, physics) = (&flight.ball, scene.physics);
        let range = physics.integration_parameters.prediction_distance();
        let bounds = ball
            .swept_box(scene.seconds, ball.leg.acceleration.length())
            .loosened(range);
        let mut pieces = Vec::new();
        flight.neighbours.iter().all(|&handle| {
            let other = &physics.colliders[handle];
            if let Some(round) = other.shape().as_ball()
                && other
                    .parent()
                    .is_some_and(|body| self.is_loose(body, scene))
            {
                let distance = scene.pose_of(other).translation.distance(ball.start);
                let gap = distance - ball.radius - round.radius - other.contact_skin();
                return gap > -MOST_OVERLAP * ball.radius.min(round.radius);
            }
            pieces.clear();
            Obstacle::gather(handle, ball, &bounds, scene, &mut pieces);
            pieces.iter().all(|piece| {
                let way = &piece.way;
                let arm = way.arm_to(ball.start, 0.0).length();
                let speed = way.linvel.length() + size_of(way.angvel) * arm;
                // A ball can wait for the next step at a slow body. A fast one would run over it.
                let is_slow = speed * scene.seconds < 0.5 * ball.radius;
                piece.meeting(ball, 0.0).approach.gap > range
                    && (is_slow || piece.first_impact(ball, scene.seconds).is_none())
            })
        })
    }
}

fn sleepers_in_the_way(scene: &Scene) -> Vec<RigidBodyHandle> {
    let physics = scene.physics;
    let range = physics.integration_parameters.prediction_distance();
    let movers = scene
        .awake
        .iter()
        .filter(|awake| awake.body_type.is_kinematic() && !awake.velocity.is_zero());
    let mut found = Vec::new();
    for (handle, bounds) in movers.flat_map(|awake| scene.rough_boxes(awake)) {
        let own = &physics.colliders[handle];
        let is_sleeping_ball = |other: &Collider| {
            other.shape().shape_type() == ShapeType::Ball
                && scene.body_of(other).is_some_and(RigidBody::is_sleeping)
                && scene.takes_part(own)
                && scene.can_push(own, other)
        };
        let is_in_the_way = |ball: &Ball| {
            let mut pieces = Vec::new();
            let bounds = ball.swept_box(scene.seconds, 0.0).loosened(range);
            Obstacle::gather(handle, ball, &bounds, scene, &mut pieces);
            let will_touch = |piece: &Obstacle| {
                piece.meeting(ball, 0.0).approach.gap <= range
                    || piece.first_impact(ball, scene.seconds).is_some()
            };
            pieces.iter().any(will_touch) && scene.passes_filter([ball.skin, handle])
        };
        let near = scene.near(&bounds.loosened(range), is_sleeping_ball);
        let balls = near
            .into_iter()
            .filter_map(|other| Ball::of(physics.colliders[other].parent()?, scene));
        found.extend(balls.filter(is_in_the_way).map(|ball| ball.handle));
    }
    found
}

/// Whether the solver's last step pushed it against something dynamic.
fn was_leaning(ball: &Ball, scene: &Scene) -> bool {
    let physics = scene.physics;
    let length_unit = physics.integration_parameters.length_unit;
    let least = LEAST_LEAN * length_unit * ball.body.mass() * scene.seconds;
    physics.contact_pairs_with(ball.skin).any(|pair| {
        let other = if pair.collider1 == ball.skin {
            pair.collider2
        } else {
            pair.collider1
        };
        let is_solved = |patch: &ContactManifold| {
            !patch.data.solver_flags.is_empty() && !patch.data.solver_contacts.is_empty()
        };
        pair.total_impulse_magnitude() > least
            && pair.solver_manifolds().iter().any(is_solved)
            && physics
                .colliders
                .get(other)
                .is_some_and(|other| scene.type_of(other).is_dynamic())
    })
}
