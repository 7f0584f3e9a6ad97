//! Dragging a part of the rig to a point: inverse kinematics by damped least squares.

use forerun::d3::prelude::*;

use super::{Angles, Joint, Part, PosingError, TargetPose};

const MAX_ITERATIONS: u32 = 60;
const CLOSE_ENOUGH_METRES: f32 = 0.001;
/// The Jacobian holds only nearby, so each iteration aims at most this far.
const STEP_METRES: f32 = 0.15;
const PROBE_RADIANS: f32 = 0.002;
/// Keeps steps small where a limb is straight.
const DAMPING_SQUARE_METRES: f32 = 0.002;
/// A limb jumps to another solution only if that is this much closer.
const WORTH_A_JUMP_METRES: f32 = 0.02;
/// Past any limb's reach. Farther points are brought in, so that their distance cannot overflow.
const FAR_METRES: f32 = 1000.0;

impl Part {
    /// The upper arm, thigh or chest that this part hangs from, or is.
    pub(super) fn limb_root(self) -> Self {
        match self.joint() {
            Some(Joint { parent, .. })
                if parent != Self::Pelvis && parent.side() == self.side() =>
            {
                parent.limb_root()
            }
            _ => self,
        }
    }
}

impl TargetPose {
    /// Moves the [centre](Self::centre_of) of `part` to `point` in the rig's frame, or as near as the
    /// limits allow. A hand moves the shoulder and elbow, a foot the hip and knee, and the head the
    /// waist and neck. Returns the distance that is left.
    ///
    /// # Errors
    /// If `part` is the pelvis, or `point` is not finite.
    pub fn drag(&mut self, part: Part, point: Vector) -> Result<f32, PosingError> {
        if part == Part::Pelvis {
            return Err(PosingError::PelvisHasNoJoint);
        }
        if !point.is_finite() {
            return Err(PosingError::NotFinite("the point"));
        }
        let chain: Vec<(Part, Joint)> = Part::ALL[part.limb_root() as usize..=part as usize]
            .iter()
            .take(2)
            .filter_map(|&link| Some((link, link.joint()?)))
            .collect();
        let point = point / (point.abs().max_element() / FAR_METRES).max(1.0);

        let mut miss = self.descend(&chain, part, point);
        // A straight limb cannot tell which way to fold, and a limit can bar the short way round.
        for fraction in [0.5, 0.1, 0.9] {
            if miss < WORTH_A_JUMP_METRES {
                break;
            }
            let mut other = *self;
            for (link, Joint { min, max, .. }) in &chain {
                let bend = min.bend + (max.bend - min.bend) * fraction;
                other.angles[*link as usize] = Angles {
                    bend,
                    ..Angles::default()
                };
            }
            let other_miss = other.descend(&chain, part, point);
            if other_miss < (miss - WORTH_A_JUMP_METRES).max(CLOSE_ENOUGH_METRES) {
                (*self, miss) = (other, other_miss);
            }
        }
        Ok(miss)
    }

    /// Goes to the nearest local best, and returns the distance that is left.
    fn descend(&mut self, chain: &[(Part, Joint)], part: Part, point: Vector) -> f32 {
        let mut miss = self.centre_of(part).distance(point);
        let mut reach = STEP_METRES;
        for _ in 0..MAX_ITERATIONS {
            if miss < CLOSE_ENOUGH_METRES || reach < CLOSE_ENOUGH_METRES / 4.0 {
                break;
            }
            let next = self.stepped(chain, part, point, reach);
            let next_miss = next.centre_of(part).distance(point);
            if next_miss < miss {
                (*self, miss) = (next, next_miss);
            } else {
                reach /= 2.0;
            }
        }
        miss
    }

    fn stepped(&self, chain: &[(Part, Joint)], part: Part, point: Vector, reach: f32) -> Self {
        let here = self.centre_of(part);
        let wanted = (point - here).clamp_length_max(reach);

        // How the part moves with each angle, leaving out those that press on a limit.
        let mut columns = Vec::new();
        for (link, joint) in chain {
            let angles = self.angles(*link).to_vector();
            for axis in Vector::AXES {
                let mut probe = *self;
                probe.angles[*link as usize] = Angles::from_vector(angles + axis * PROBE_RADIANS);
                let column = (probe.centre_of(part) - here) / PROBE_RADIANS;
                let pushed = angles + axis * PROBE_RADIANS.copysign(column.dot(wanted));
                if joint.clamp(pushed).to_vector() != angles {
                    columns.push((*link, joint, axis, column));
                }
            }
        }

        let mut gram = Matrix::from_diagonal(Vector::splat(DAMPING_SQUARE_METRES));
        for &(.., column) in &columns {
            gram += Matrix::from_cols(column * column.x, column * column.y, column * column.z);
        }
        let pull = gram.inverse() * wanted;
        let mut next = *self;
        for (link, joint, axis, column) in columns {
            let angles = next.angles(link).to_vector() + axis * column.dot(pull);
            next.angles[link as usize] = joint.clamp(angles);
        }
        next
    }
}
