//! The impulses at one point of contact: the push, friction, and resistance to rolling and spinning.

use super::rapier::prelude::*;
use super::rapier::utils::{AngularInertiaOps, CrossProduct, DotProduct};
use super::resistance::{Resistance, split_spin};
use super::round::size_of;

/// One contact is solved in one round, unless axes are locked. A corner takes more.
const MOST_ROUNDS: u32 = 16;
/// A round that changes the impulses by less than this part of them is the last.
const SETTLED: f32 = 1e-5;

/// A ball, or the surface that it meets.
#[derive(Clone, Copy)]
pub struct Side {
    pub inverse_mass: Vector,
    pub inverse_inertia: AngularInertia,
    pub radius: f32,
    pub linvel: Vector,
    pub angvel: AngVector,
}

#[derive(Clone, Copy)]
pub struct Material {
    pub friction: f32,
    pub restitution: f32,
    pub resistance: Resistance,
    /// Of the other surface, as on a conveyor belt.
    pub belt_velocity: Vector,
}

#[derive(Clone, Copy)]
pub struct Contact {
    /// From the other side to the ball.
    normal: Vector,
    material: Material,
    pub other: Side,
    /// The speed at which the two are to part.
    parting_speed: f32,
    /// The impulses on the ball so far.
    pub push: f32,
    drag: Vector,
    torques: [AngVector; 2],
}

impl Side {
    /// A point of something that no impulse can move.
    pub fn immovable(linvel: Vector, angvel: AngVector) -> Self {
        Self {
            inverse_mass: Vector::ZERO,
            inverse_inertia: AngularInertia::default(),
            radius: 0.0,
            linvel,
            angvel,
        }
    }

    /// How much speed along `direction` a unit impulse through the centre gives.
    pub fn give(&self, direction: Vector) -> f32 {
        direction.dot(self.inverse_mass * direction)
    }

    fn turn(&self, torque: AngVector) -> f32 {
        torque.gdot(self.inverse_inertia.transform_vector(torque))
    }

    fn apply(&mut self, impulse: Vector, torque: AngVector) {
        self.linvel += self.inverse_mass * impulse;
        self.angvel += self.inverse_inertia.transform_vector(torque);
    }
}

/// Changes the velocities of `ball` and of each contact's other side, so that all the contacts hold.
pub fn solve(ball: &mut Side, contacts: &mut [Contact]) {
    for _ in 0..MOST_ROUNDS {
        let (mut change, mut total) = (0.0, 0.0);
        for contact in &mut *contacts {
            change += contact.solve_push(ball) + contact.solve_friction(ball);
            if contact.material.resistance != Resistance::default() {
                change += contact.solve_resistance(ball) + contact.solve_friction(ball);
            }
            total += contact.push;
        }
        if change <= SETTLED * total {
            break;
        }
    }
}

impl Contact {
    pub fn new(normal: Vector, material: Material, other: Side, parting_speed: f32) -> Self {
        Self {
            normal,
            material,
            other,
            parting_speed,
            push: 0.0,
            drag: Vector::ZERO,
            torques: [AngVector::default(); 2],
        }
    }

    /// Returns how much the impulse changed, as do the next two.
    fn solve_push(&mut self, ball: &mut Side) -> f32 {
        let give = ball.give(self.normal) + self.other.give(self.normal);
        if give <= 0.0 {
            return 0.0;
        }
        let speed = (ball.linvel - self.other.linvel).dot(self.normal);
        let more = ((self.parting_speed - speed) / give).max(-self.push);
        self.push += more;
        ball.linvel += ball.inverse_mass * self.normal * more;
        self.other.linvel -= self.other.inverse_mass * self.normal * more;
        more.abs()
    }

    fn solve_friction(&mut self, ball: &mut Side) -> f32 {
        let arms = [self.normal * -ball.radius, self.normal * self.other.radius];
        let slip = ball.linvel + ball.angvel.gcross(arms[0])
            - (self.other.linvel + self.other.angvel.gcross(arms[1]) + self.material.belt_velocity);
        let (direction, speed) = slip
            .reject_from_normalized(self.normal)
            .normalize_and_length();
        let give = ball.give(direction)
            + ball.turn(arms[0].gcross(direction))
            + self.other.give(direction)
            + self.other.turn(arms[1].gcross(direction));
        let wanted = if speed > 0.0 && give > 0.0 {
            self.drag - direction * (speed / give)
        } else {
            self.drag
        };
        let more = wanted.clamp_length_max(self.grip()) - self.drag;
        self.drag += more;
        ball.apply(more, arms[0].gcross(more));
        self.other.apply(-more, arms[1].gcross(-more));
        more.length()
    }

    fn solve_resistance(&mut self, ball: &mut Side) -> f32 {
        let Resistance { rolling, spinning } = self.material.resistance;
        let spins = split_spin(ball.angvel - self.other.angvel, self.normal);
        // While friction holds, the torque must stop the ball's mass as well as its spin.
        let grips = self.drag.length() < 0.999 * self.grip();
        let carried = ball.radius * ball.radius / ball.inverse_mass.max_element();
        let loads = [if grips { carried } else { 0.0 }, 0.0];
        let mut change = 0.0;
        for (axis, coefficient) in [rolling, spinning].into_iter().enumerate() {
            let (spin, torque) = (spins[axis], &mut self.torques[axis]);
            let ease = ball.turn(spin) / spin.gdot(spin);
            if ease > 0.0 {
                let wanted = *torque - spin * (1.0 / ease + loads[axis]);
                let most = coefficient * ball.radius * self.push;
                let more = wanted * (most / size_of(wanted)).min(1.0) - *torque;
                *torque += more;
                ball.apply(Vector::ZERO, more);
                change += size_of(more) / ball.radius;
            }
        }
        change
    }

    /// The most that friction can give.
    fn grip(&self) -> f32 {
        (self.material.friction * self.push).max(0.0)
    }
}
