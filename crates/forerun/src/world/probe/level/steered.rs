//! The reach of a body that a prediction or the game moves.

use super::Level;
use super::corrections::round::size_of;
use super::motion::{box_of_turn, pull_on, radius_of};
use super::mover::Mover;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::reach::{Reach, Way};

impl Level<'_> {
    /// The course that a mover's samples give it, over the next `seconds`.
    pub(super) fn course_of(&self, mover: &Mover, seconds: f32) -> Option<Reach> {
        let (body, now) = (mover.body, mover.present());
        mover.future().next()?;
        let local = self.solid_bounds(body, &Pose::IDENTITY);
        let start = local.transform_by(&now.pose);
        let radius = radius_of(body, &start);
        let pull = pull_on(body, self.physics.gravity).length();
        let (mut last, mut speed, mut stretches) = ((now, start), 0.0, Vec::new());
        for next in mover.future() {
            let bounds = local.transform_by(&next.pose);
            let (earlier, earlier_bounds) = std::mem::replace(&mut last, (next, bounds));
            let [before, after] = [earlier, next]
                .map(|end| end.velocity.linvel.length() + size_of(end.velocity.angvel) * radius);
            // It may bounce or turn between the two.
            let half = 0.5 * (next.seconds - earlier.seconds);
            let detour = (before.max(after) + pull * half) * half;
            speed = before.max(after).max(speed);
            let stretch = bounds.merged(&earlier_bounds).loosened(detour.max(0.0));
            stretches.push((next.seconds, stretch));
            if next.seconds > seconds {
                break;
            }
        }
        let whole = stretches
            .iter()
            .fold(start, |all, (_, one)| all.merged(one));
        let way = Way::Course { stretches, whole };
        Some(self.unstoppable(mover, start, speed, way))
    }

    /// Where a mover that is not free may go, after any course that it is sure to follow.
    pub(super) fn sequel_of(&self, mover: &Mover) -> Option<Reach> {
        let body = mover.body;
        let from = match mover.future().next_back() {
            _ if !mover.is_foretold => mover.present(),
            Some(last) if !mover.vanishes() => last,
            _ => return None,
        };
        let is_supported = self.is_slow(body) && self.contacts_of(body).next().is_some();
        let is_pulled = body.is_dynamic() && !mover.is_foretold && !is_supported;
        if from.velocity.is_zero() && !is_pulled {
            return None;
        }
        let reach = if body.is_dynamic() && !mover.is_character {
            self.spread_of(mover.handle, &from.pose, &from.velocity)
        } else {
            Reach {
                pull: pull_on(body, self.physics.gravity) * f32::from(!is_supported),
                ..self.trail_of(mover, &from.pose, &from.velocity)
            }
        };
        Some(Reach {
            since: from.seconds,
            ..reach
        })
    }

    fn trail_of(&self, mover: &Mover, pose: &Pose, velocity: &RigidBodyVelocity<f32>) -> Reach {
        let (body, parameters) = (mover.body, self.physics.integration_parameters);
        // A kinematic body may be at its target after one step.
        let target = if mover.is_foretold {
            pose
        } else {
            body.next_position()
        };
        let start = self.solid_bounds(body, pose);
        let start = start.merged(&self.solid_bounds(body, target));
        let centre = pose * body.local_center_of_mass();
        let radius = (start.maxs - centre).max(centre - start.mins).length();
        let rim_speed = (size_of(velocity.angvel) * radius).max(0.0);
        // Each of the solver's substeps rounds its position.
        let substeps = parameters.num_solver_iterations + body.additional_solver_iterations();
        let error = f32::EPSILON * centre.abs().max_element();
        // The correction of seams looks a step's swing around it, in every direction.
        let start = start.loosened(rim_speed * parameters.dt);
        let way = Way::Trail {
            linvel: velocity.linvel,
            rim_speed,
            turned: box_of_turn(&start, centre, velocity.angvel),
            drift: error * substeps as f32 / parameters.dt,
        };
        self.unstoppable(mover, start, velocity.linvel.length() + rim_speed, way)
    }

    fn unstoppable(&self, mover: &Mover, start: Aabb, speed: f32, way: Way) -> Reach {
        Reach {
            body: mover.handle,
            since: 0.0,
            start,
            speed,
            pull: Vector::ZERO,
            mass: f32::INFINITY,
            restitution: self.restitution_of(mover.body),
            is_solid: self.is_solid(mover.handle),
            way,
        }
    }
}
