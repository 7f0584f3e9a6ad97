//! A convex piece of something that a ball may meet, and how it moves.

use super::ball::Ball;
use super::impulse::Side;
use super::pieces::{Nearest, Piece, visit_pieces};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::round::size_of;
use super::scene::{Scene, Way};
use super::sweep::{Approach, Tolerance};

#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    pub collider: ColliderHandle,
    pub way: Way,
    /// For the leg that it was gathered for.
    pub tolerance: Tolerance,
    piece: Piece<'a>,
}

/// A ball and an obstacle at one moment.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub surface: Nearest,
    pub approach: Approach,
}

impl<'a> Obstacle<'a> {
    /// Adds the pieces of a collider that `ball` may meet within `bounds`.
    pub fn gather(
        handle: ColliderHandle,
        ball: &Ball,
        bounds: &Aabb,
        scene: &Scene<'a>,
        found: &mut Vec<Self>,
    ) {
        let collider = &scene.physics.colliders[handle];
        let mut way = scene.way_of(collider);
        // Where the ball would have to be, if the collider stayed at its start.
        let mut bounds = bounds.merged(&bounds.translated(way.linvel * -scene.seconds));
        if way.is_turning() {
            let arm = (bounds.maxs - way.pivot)
                .max(way.pivot - bounds.mins)
                .length();
            bounds.loosen((arm * (size_of(way.angvel) * scene.seconds).min(2.0)).max(0.0));
        }
        let is_rolling_ball = collider.shape().as_ball().is_some()
            && way.pivot == way.start.translation
            && scene.type_of(collider).is_dynamic();
        if is_rolling_ball {
            way.angvel = AngVector::default();
        }
        let now = ball.leg.since;
        let mut viewpoint = ball.centre_at(now) - way.linvel * now;
        if way.is_turning() {
            viewpoint = way.start
                * way
                    .pose_at(now)
                    .inverse_transform_point(ball.centre_at(now));
        }
        visit_pieces(collider, &way.start, &bounds, viewpoint, |piece| {
            found.push(Self {
                collider: handle,
                way,
                tolerance: ball.tolerance(piece.magnitude(&way.start)),
                piece,
            });
        });
    }

    pub fn meeting(&self, ball: &Ball, time: f32) -> Meeting {
        let centre = ball.centre_at(time);
        let surface = self.piece.nearest_to(&self.way.pose_at(time), centre);
        let velocity = ball.leg.linvel_at(time) - self.way.velocity_at(centre, time);
        let mut acceleration = ball.leg.acceleration.dot(surface.normal);
        if self.way.is_turning() {
            // Seen from the obstacle, the ball's way bends by at most this.
            let spin = size_of(self.way.angvel);
            let speed = (ball.leg.linvel_at(time) - self.way.linvel).length();
            let arm = self.way.arm_to(centre, time).length();
            acceleration = -ball.leg.acceleration.length() - spin * (3.0 * speed + spin * arm);
        }
        let approach = Approach {
            gap: surface.distance - ball.radius,
            speed: velocity.dot(surface.normal),
            acceleration,
        };
        Meeting { surface, approach }
    }

    /// The time at which `ball` hits it, if that is by `end`.
    pub fn first_impact(&self, ball: &Ball, end: f32) -> Option<f32> {
        let at = |time| self.meeting(ball, time).approach;
        self.tolerance.first_impact([ball.leg.since, end], at)
    }

    pub fn side_at(&self, point: Vector, time: f32) -> Side {
        Side::immovable(self.way.velocity_at(point, time), self.way.angvel)
    }

    /// Whether it stays behind the plane of `floor`, on which a ball lies at `surface`. The ball
    /// cannot hit it then, however its edges are rounded.
    pub fn is_level_with(&self, floor: &Self, surface: &Nearest, ball: &Ball) -> bool {
        let moves_alike = self.way.linvel == floor.way.linvel
            && !(self.way.is_turning() || floor.way.is_turning());
        moves_alike
            && self
                .piece
                .height_above(&self.way.pose_at(ball.leg.since), surface)
                <= self.tolerance.skin
    }
}
