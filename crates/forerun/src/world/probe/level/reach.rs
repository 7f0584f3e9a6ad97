//! All the places where another body may be during a flight, found with no simulation.

use std::f32::consts::TAU;

use super::motion::gap_between;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{Ray, RayCast};
use super::rapier::prelude::*;

/// How often the time of a first meeting is halved.
const HALVINGS: u32 = 6;

/// Where a body, or a heap of them, may be from some time on.
#[derive(Clone)]
pub struct Reach {
    pub body: RigidBodyHandle,
    /// In seconds from now.
    pub since: f32,
    /// A box around it at that time.
    pub start: Aabb,
    /// The most that any point of it has then. On a course, the most that any ever has.
    pub speed: f32,
    /// The acceleration from gravity and the game's forces.
    pub pull: Vector,
    /// Infinite for one that nothing slows.
    pub mass: f32,
    pub restitution: f32,
    /// Whether it and the subject would collide.
    pub is_solid: bool,
    pub way: Way,
}

#[derive(Clone)]
pub enum Way {
    /// It keeps its velocity, and may stop or fall anywhere along that line.
    Trail {
        linvel: Vector,
        rim_speed: f32,
        /// A box around a whole turn of it.
        turned: Aabb,
        /// The speed that rounding can add.
        drift: f32,
    },
    /// It goes as predicted: a box for each stretch, with the time at which that ends.
    Course {
        stretches: Vec<(f32, Aabb)>,
        whole: Aabb,
    },
    /// It may bounce any way, and go as far as its energy takes it.
    Spread {
        /// How far `start` is from the centres of mass.
        radius: f32,
        /// The acceleration that it may get in any direction, from a motor or from the rest of a heap.
        thrust: f32,
        /// A box that a joint keeps it in.
        leash: Option<Aabb>,
    },
}

impl Reach {
    /// Whether it may be in `place` between two times. It then also meets any box around that.
    pub fn meets(&self, place: &Aabb, [from, to]: [f32; 2]) -> bool {
        let seconds = to - self.since;
        if seconds < 0.0 {
            return false;
        }
        match &self.way {
            &Way::Trail {
                linvel,
                rim_speed,
                turned,
                drift,
            } => {
                let (swing, error) = (rim_speed * seconds, drift * seconds);
                let fall = self.pull * (0.5 * seconds * seconds);
                let mins = turned.mins.max(self.start.mins - swing) + fall.min(Vector::ZERO);
                let maxs = turned.maxs.min(self.start.maxs + swing) + fall.max(Vector::ZERO);
                Aabb::new(place.mins - maxs - error, place.maxs - mins + error)
                    .intersects_local_ray(&Ray::new(Vector::ZERO, linvel), seconds)
            }
            Way::Course { stretches, whole } => {
                whole.intersects(place) && {
                    let [first, last] =
                        [from, to].map(|time| stretches.partition_point(|&(end, _)| end < time));
                    let mut passed = stretches.iter().take(last + 1).skip(first);
                    passed.any(|(_, bounds)| bounds.intersects(place))
                }
            }
            &Way::Spread { thrust, leash, .. } => {
                let gap = gap_between(&self.start, place);
                gap.length() <= self.range(seconds)
                    && leash.is_none_or(|leash| leash.intersects(place))
                    && (thrust > 0.0 || self.has_energy_for(place, gap, seconds))
            }
        }
    }

    /// A time before which it is not in `place`, if it gets there by `end`.
    pub fn first_meeting(&self, place: &Aabb, end: f32) -> Option<f32> {
        let mut bracket = [self.since, end];
        self.meets(place, bracket).then(|| {
            for _ in 0..HALVINGS {
                let middle = 0.5 * (bracket[0] + bracket[1]);
                bracket[usize::from(self.meets(place, [self.since, middle]))] = middle;
            }
            bracket[0]
        })
    }

    /// The furthest that it gets from its start in `seconds`.
    pub fn range(&self, seconds: f32) -> f32 {
        let thrust = match self.way {
            Way::Spread { thrust, .. } => thrust,
            _ => 0.0,
        };
        (self.speed + 0.5 * thrust.max(self.pull.length()) * seconds) * seconds
    }

    /// The most that it has on getting to `place`.
    pub fn speed_at(&self, place: &Aabb) -> f32 {
        match self.way {
            Way::Spread { radius, .. } => {
                let gained = self.work_to(place) - radius * self.pull.length();
                (self.speed * self.speed + 2.0 * gained.max(0.0)).sqrt()
            }
            _ => self.speed,
        }
    }

    fn has_energy_for(&self, place: &Aabb, gap: Vector, seconds: f32) -> bool {
        let pull = self.pull.length();
        // The quickest way across dips and rises again, as a cycloid.
        let across =
            0.5 * (self.speed + self.speed_at(place)) * seconds + pull * seconds * seconds / TAU;
        let level_gap = Vector::select(self.pull.cmpeq(Vector::ZERO), gap, Vector::ZERO);
        self.speed * self.speed + 2.0 * self.work_to(place) >= 0.0 && level_gap.length() <= across
    }

    /// What the pull does to a unit of mass, from the top of its start to the bottom of `place`.
    fn work_to(&self, place: &Aabb) -> f32 {
        let is_up = self.pull.cmpgt(Vector::ZERO);
        let top = Vector::select(is_up, self.start.mins, self.start.maxs);
        let bottom = Vector::select(is_up, place.maxs, place.mins);
        self.pull.dot(bottom - top)
    }
}
